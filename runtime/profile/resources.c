/* Descriptors, and the kernel objects that belong to the open files behind them. */
#include "profile.h"

#include "runtime/base/fatal.h"
#include "runtime/base/sparse.h"
#include "runtime/errors/report.h"
#include "runtime/options/options.h"
#include "runtime/process/memory-owner.h"
#include "wrappers/engine/fd-identity.h"

#include <fcntl.h>
#include <string.h>

#define BUCKET_BITS 16

/* What duplicates of a descriptor share. */
struct open_file {
    unsigned references;
    struct object *objects;
    char device[DC_DESCRIPTION_SIZE];
};

/* It stays listed after its release, until its number is used again or its file is closed. */
struct object {
    struct object *next_of_file, *next_in_bucket;
    struct open_file *file;
    struct dc_share *share;
    int64_t id, size;
    dc_stack_id released;
    enum dc_maker maker;
    unsigned generation;
};

struct descriptor {
    struct open_file *file; /* made when first needed */
    dc_stack_id opened, closed;
};

static struct dc_sparse descriptors, buckets;
static unsigned descriptors_end;
static struct object *spare_objects;

/* How many forks lie between the first process and this one. */
static unsigned generation;

/* The descriptor that the thread's current call duplicates, plus 1. */
static __thread unsigned duplicated;

static dc_stack_id stack_here(void)
{
    return dc_stack_capture(dc_options.num_callers);
}

static void *allocate(size_t size)
{
    void *memory = dc_allocate_forever(size);
    if (!memory)
        dc_fatal(DC_NO_ROOM_MESSAGE);
    return memory;
}

static struct descriptor *descriptor_of(unsigned fd)
{
    descriptors_end = (unsigned)dc_max(descriptors_end, fd + 1);
    return dc_sparse_make(&descriptors, fd, sizeof(struct descriptor));
}

const char *dc_what_fd_is(struct dc_text text, int fd)
{
    dc_describe_fd(&text, fd);
    const char *verb = strstr(text.data, " is ");
    return verb ? verb + strlen(" is ") : "";
}

static struct open_file *file_of(unsigned fd)
{
    struct descriptor *descriptor = descriptor_of(fd);
    if (!descriptor->file) {
        descriptor->file = allocate(sizeof *descriptor->file);
        descriptor->file->references = 1;
    }
    return descriptor->file;
}

static struct object **bucket_of(const struct open_file *file, int64_t id)
{
    return dc_sparse_make(&buckets, dc_hash((uint64_t)id + (uintptr_t)file, BUCKET_BITS),
                          sizeof(void *));
}

static struct object *find_object(const struct open_file *file, const char *kind, int64_t id)
{
    struct object *object = *bucket_of(file, id);
    while (object &&
           (object->file != file || object->id != id || strcmp(object->share->label, kind) != 0))
        object = object->next_in_bucket;
    return object;
}

void dc_resources_after_fork(void)
{
    generation++;
}

/* What a child inherited is its parent's to release. A membership ends unseen with its identifier.
 */
static bool is_abandoned(const struct object *object)
{
    return !object->released && object->maker != DC_MADE_BY_LIBRARY &&
           object->generation == generation &&
           strcmp(object->share->label, "RDMA multicast membership") != 0;
}

static void report_abandoned(const struct open_file *file, dc_stack_id closed)
{
    for (const struct object *object = file->objects; object; object = object->next_of_file) {
        if (is_abandoned(object)) {
            object->share->abandoned_count++;
            object->share->abandoned_bytes += object->size;
        }
    }
    for (const struct object *object = file->objects; object; object = object->next_of_file) {
        if (!is_abandoned(object))
            continue;
        struct dc_share *share = object->share;
        /* A driver may keep one buffer for itself, but it does not pile them up. */
        if (share->abandoned_count > (object->maker == DC_MADE_THROUGH_GBM ? 1 : 0))
            dc_report_abandoned(share, file->device, closed);
        share->abandoned_count = share->abandoned_bytes = 0;
    }
}

static void drop_objects(struct open_file *file)
{
    for (struct object *object; (object = file->objects);) {
        if (!object->released)
            dc_share_change(object->share, -1, -object->size);
        struct object **link = bucket_of(file, object->id);
        while (*link != object)
            link = &(*link)->next_in_bucket;
        *link = object->next_in_bucket;
        file->objects = object->next_of_file;
        object->next_of_file = spare_objects;
        spare_objects = object;
    }
}

static void close_descriptor(unsigned fd, dc_stack_id stack)
{
    struct descriptor *descriptor = descriptor_of(fd);
    if (descriptor->file && --descriptor->file->references == 0) {
        if (dc_options.track_resources)
            report_abandoned(descriptor->file, stack);
        drop_objects(descriptor->file);
    }
    descriptor->file = NULL;
    descriptor->closed = stack;
}

static void open_descriptor(unsigned fd, dc_stack_id stack)
{
    if (duplicated == fd + 1)
        return;
    /* Unless this is dup2, the number's last file was closed unseen. */
    close_descriptor(fd, duplicated ? stack : 0);
    *descriptor_of(fd) =
        (struct descriptor){.file = duplicated ? file_of(duplicated - 1) : NULL, .opened = stack};
    if (duplicated)
        descriptor_of(fd)->file->references++;
}

static void create_object(const struct dc_resource_note *note, dc_stack_id stack)
{
    struct open_file *file = file_of((unsigned)note->owner);
    struct object *object = find_object(file, note->kind, note->id);
    /* Importing a buffer that the file has already gives the same handle. */
    if (object && !object->released)
        return;
    if (!object) {
        object = spare_objects ? spare_objects : allocate(sizeof *object);
        spare_objects = object->next_of_file;
        *object = (struct object){file->objects, *bucket_of(file, note->id), file, .id = note->id};
        file->objects = *bucket_of(file, note->id) = object;
    }
    char buffer[DC_DESCRIPTION_SIZE];
    if (!*file->device)
        memccpy(file->device, dc_what_fd_is(DC_TEXT(buffer), note->owner), '\0', sizeof buffer);
    object->share = dc_share_for(&dc_holding_shares, stack, note->kind);
    object->share->device = file->device;
    object->size = note->size;
    object->released = 0;
    object->maker = dc_maker_here();
    object->generation = generation;
    dc_share_change(object->share, 1, note->size);
}

static void report_second_release(const char *kind, int64_t id, dc_stack_id released,
                                  dc_stack_id created)
{
    char buffer[128];
    struct dc_text headline = DC_TEXT(buffer);
    bool is_fd = strcmp(kind, DEFCHECK_RESOURCE_FD) == 0;
    dc_text_format(&headline, "%s %lld is already %s", is_fd ? "File descriptor" : kind,
                   (long long)id, is_fd ? "closed" : "released");
    struct dc_report report = {.kind = is_fd ? "FdBadClose" : "ResourceBadRelease",
                               .suppression_kind = "Resource"};
    dc_report_add(&report, headline.data, stack_here());
    dc_report_add(&report, is_fd ? "Previously closed" : "Previously released", released);
    if (created)
        dc_report_add(&report, is_fd ? "Originally opened" : "Originally created", created);
    dc_report_submit_once(&report);
}

/* Returns the object as it was, if this is a refused release of one that is gone. */
static struct object release_object(const struct dc_resource_note *note, dc_stack_id stack)
{
    struct object *object = find_object(file_of((unsigned)note->owner), note->kind, note->id);
    if (object && object->released && !note->succeeded)
        return *object;
    if (object && !object->released && note->succeeded) {
        object->released = stack;
        dc_share_change(object->share, -1, -object->size);
    }
    return (struct object){0};
}

static void note_descriptor(const struct dc_resource_note *note, dc_stack_id stack)
{
    if (!note->released)
        open_descriptor((unsigned)note->id, stack);
    /* A range. A single close is counted before it is made, when the number is still its own. */
    for (int64_t fd = note->id;
         note->released && note->succeeded && fd < descriptors_end && fd - note->id < note->size;
         fd++)
        if (!descriptor_of((unsigned)fd)->closed)
            close_descriptor((unsigned)fd, stack);
}

void dc_resources_note(const struct dc_resource_note *note)
{
    if (!dc_call_meter || !dc_owns_memory())
        return;
    dc_stack_id stack = stack_here();
    struct object gone = {0};
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    if (strcmp(note->kind, DEFCHECK_RESOURCE_FD) == 0)
        note_descriptor(note, stack);
    else if (strcmp(note->kind, DEFCHECK_RESOURCE_MAPPING) == 0 && note->succeeded)
        dc_mappings_set((uintptr_t)note->id, (size_t)note->size,
                        note->released ? NULL
                                       : dc_share_for(&dc_holding_shares, stack, note->kind));
    else if (note->owner >= 0 && note->released)
        gone = release_object(note, stack);
    else if (note->owner >= 0)
        create_object(note, stack);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
    if (gone.released && dc_options.track_resources)
        report_second_release(note->kind, note->id, gone.released, gone.share->stack);
}

static bool duplicates(const struct dc_syscall *syscall)
{
    long number = dc_general_call(syscall->number);
    int command = (int)syscall->registers[1];
    return number == SYS_dup || number == SYS_dup2 || number == SYS_dup3 ||
           (number == SYS_fcntl && (command == F_DUPFD || command == F_DUPFD_CLOEXEC));
}

bool dc_fd_is_open(long fd)
{
    return DC_SYSCALL(SYS_fcntl, fd, F_GETFD) >= 0;
}

void dc_resources_before_call(const struct dc_syscall *syscall)
{
    int fd = (int)syscall->registers[0];
    duplicated = duplicates(syscall) ? (unsigned)fd + 1 : 0;
    if (syscall->number != SYS_close || fd < 0 || !dc_owns_memory())
        return;
    dc_stack_id stack = stack_here();
    bool was_open = dc_fd_is_open(fd);
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    struct descriptor before = *descriptor_of((unsigned)fd);
    if (was_open)
        close_descriptor((unsigned)fd, stack);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
    if (!was_open && before.closed && (dc_options.track_fds || dc_options.track_resources))
        report_second_release(DEFCHECK_RESOURCE_FD, fd, before.closed, before.opened);
}

dc_stack_id dc_fd_opened_at(int fd)
{
    const struct descriptor *descriptor = descriptor_of((unsigned)fd);
    return descriptor->closed ? 0 : descriptor->opened;
}
