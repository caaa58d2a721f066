/* Reports the descriptors, mappings and kernel objects that the program holds. */
#include "profile.h"

#include "defcheck/wrapper.h"
#include "runtime/base/private-fd.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/ledger.h"
#include "runtime/errors/report.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/options/options.h"
#include "runtime/process/proc.h"

#include <string.h>

static void report_open(const char *kind, const char *headline, dc_stack_id stack, bool is_error)
{
    struct dc_report report = {.kind = kind, .suppression_kind = "Resource"};
    dc_report_add(&report, headline, stack);
    dc_report_submit(&report, is_error);
}

static void list_descriptor(long fd, void *list)
{
    if (dc_private_fd_next((unsigned)fd) != fd)
        DC_PUSH(list, int) = (int)fd;
}

static void report_descriptors(bool as_errors)
{
    struct dc_vector listed = {0};
    dc_for_each_number_in("/proc/thread-self/fd", list_descriptor, &listed);
    size_t open = 0, standard = 0;
    DC_FOR_EACH(int, fd, &listed)
    {
        *fd = dc_fd_is_open(*fd) ? *fd : -1;
        open += *fd >= 0;
        standard += *fd >= 0 && *fd <= 2;
    }
    bool tells_all = !as_errors || !dc_leader_sums_up();
    if (tells_all)
        dc_print("FILE DESCRIPTORS: %zu open (%zu std)%s.", open, standard,
                 as_errors ? " at exit" : "");
    DC_FOR_EACH(int, fd, &listed)
    {
        if (*fd < (dc_options.track_fds == DC_TRACK_ALL_FDS ? 0 : 3))
            continue;
        dc_stack_id opened = dc_fd_opened_at(*fd);
        char buffer[2 * DC_DESCRIPTION_SIZE], description[DC_DESCRIPTION_SIZE];
        struct dc_text headline = DC_TEXT(buffer);
        dc_text_format(&headline, "Open file descriptor %d: %s", *fd,
                       dc_what_fd_is(DC_TEXT(description), *fd));
        if (opened)
            report_open("FdNotClosed", headline.data, opened, as_errors && *fd > 2);
        else if (tells_all)
            dc_print("%s\n   <inherited from parent, or opened unseen>\n", headline.data);
    }
    dc_vector_release(&listed);
}

/* libc keeps libraries, locales and threads' stacks mapped, and the program cannot help it. */
static bool is_libcs(const struct dc_share *share)
{
    struct dc_stack stack = dc_stack_get(share->stack);
    return strcmp(share->label, DEFCHECK_RESOURCE_MAPPING) == 0 &&
           (stack.depth < 2 || dc_is_libc_code(stack.frames[1]) ||
            dc_is_loader_code(stack.frames[1]));
}

static void add_objects(struct dc_text *text, const char *kind, int64_t count, int64_t bytes,
                        const char *device)
{
    dc_text_add(text, kind);
    if (count > 1)
        dc_text_format(text, ", %lld of them", (long long)count);
    if (bytes) {
        dc_text_add(text, ", ");
        dc_text_add_grouped(text, (uint64_t)bytes);
        dc_text_add(text, " bytes");
    }
    if (device)
        dc_text_format(text, ", on %s", device);
}

void dc_report_abandoned(const struct dc_share *share, const char *device, dc_stack_id closed)
{
    char buffer[2 * DC_DESCRIPTION_SIZE];
    struct dc_text headline = DC_TEXT(buffer);
    dc_text_add(&headline, "Still open when its device was closed: ");
    add_objects(&headline, share->label, share->abandoned_count, share->abandoned_bytes, device);
    struct dc_report report = {.kind = "ResourceNotReleased", .suppression_kind = "Resource"};
    dc_report_add(&report, headline.data, share->stack);
    if (closed)
        dc_report_add(&report, "The device was closed", closed);
    dc_report_submit_once(&report);
}

static void report_objects(bool as_errors)
{
    for (const struct dc_share *share = dc_holding_shares.first; share; share = share->next) {
        if (!*share->label || !share->count || is_libcs(share))
            continue;
        char buffer[2 * DC_DESCRIPTION_SIZE];
        struct dc_text headline = DC_TEXT(buffer);
        dc_text_add(&headline, "Still open: ");
        add_objects(&headline, share->label, share->count, share->bytes, share->device);
        report_open("ResourceNotReleased", headline.data, share->stack, as_errors);
    }
}

void dc_resources_report(bool as_errors)
{
    if (!dc_options.track_fds && !dc_options.track_resources)
        return;
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    report_descriptors(as_errors);
    if (dc_options.track_resources)
        report_objects(as_errors);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}
