/* Garbage in every ioctl and device command that has a spec, and cycles in those that take lists.
 */
#include "disguises.h"

#include <drm/i915_drm.h>
#include <drm/v3d_drm.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

enum {
    ROUNDS = 6,
    COMMANDS = 64,
    OBJECTS = 20,
    METHODS = 8,
    ATTRIBUTES = 12,
};

static void request(int fd, uint32_t number, const void *argument)
{
    note_result(ioctl(fd, number, argument));
    note_result(ioctl(AGREEABLE_FD, number, argument));
}

static void sweep_ioctl(int fd, const struct entry *entry)
{
    for (int round = 0; round < ROUNDS; round++) {
        /* Bits outside the mask are a size or an index. */
        uint32_t number = entry->number ^ (round == 1 ? (uint32_t)random() & ~entry->mask : 0);
        request(fd, number, fresh_garbage(round));
    }
    /* Not into the shadow: a socket copies the argument even of a request that takes none. */
    request(fd, entry->number, (void *)wild_pointer((size_t)random() % POINTERS_BELOW_SHADOW));
}

static void transfer(int fd, long number, const void *buffer, size_t size)
{
    note_result(syscall(number, fd, buffer, size));
    note_result(syscall(number, AGREEABLE_FD, buffer, size));
}

/* The verbs and the connection manager have the same header, but count words and bytes. */
static void sweep_commands(int fd, long number)
{
    for (uint32_t command = 0; command < 2 * COMMANDS; command++) {
        struct ib_uverbs_cmd_hdr *header = fresh_garbage((int)command % ROUNDS);
        header->command = command / 2 | (command % 2 ? IB_USER_VERBS_CMD_FLAG_EXTENDED : 0);
        header->in_words = command % 3 ? 128 : UINT16_MAX;
        transfer(fd, number, header, 512);
    }
    for (size_t i = 0; i < POINTERS; i++)
        transfer(fd, number, (void *)wild_pointer(i), lengths[i % COUNT(lengths)]);
}

/* The second half of the ids are the driver's own. */
static uint16_t id_of(unsigned index, unsigned count)
{
    return (uint16_t)(index % count | index / count << UVERBS_ID_NS_SHIFT);
}

static void sweep_methods(int fd)
{
    for (unsigned i = 0; i < 2 * OBJECTS * 2 * METHODS; i++) {
        struct ib_uverbs_ioctl_hdr *header = fresh_garbage((int)i % ROUNDS);
        header->object_id = id_of(i / (2 * METHODS), OBJECTS);
        header->method_id = id_of(i % (2 * METHODS), METHODS);
        header->num_attrs = 2 * ATTRIBUTES;
        header->length = sizeof *header + header->num_attrs * sizeof *header->attrs;
        for (unsigned a = 0; a < header->num_attrs; a++)
            header->attrs[a] = (struct ib_uverbs_attr){
                id_of(a, ATTRIBUTES), (uint16_t)garbage_word(), .data = garbage_word()};
        request(fd, RDMA_VERBS_IOCTL, header);
    }
}

static void sweep_providers(void)
{
    for (size_t i = 0; i < COUNT(disguises); i++) {
        if (!disguises[i].driver || strcmp(disguises[i].subsystem, "infiniband_verbs") != 0)
            continue;
        int fd = open_disguised(disguises[i].class);
        fprintf(results, "%s", disguises[i].class);
        sweep_commands(fd, SYS_write);
        sweep_methods(fd);
        fputc('\n', results);
        close(fd);
    }
}

/* Two links that name each other. All else in the second is unset, which shows it was reached. */
static uint64_t cycle_of(uint32_t name)
{
    uint64_t *first = calloc(32, sizeof *first), *second = malloc(32 * sizeof *second);
    if (!first || !second)
        err(2, "malloc");
    first[0] = (uintptr_t)second;
    second[0] = (uintptr_t)first;
    first[1] = second[1] = name;
    return (uintptr_t)first;
}

static void sweep_cycles(void)
{
    fprintf(results, "cycles");
    int fd = open_disguised("i915");
    request(fd, DRM_IOCTL_I915_GEM_CREATE_EXT,
            &(struct drm_i915_gem_create_ext){.extensions =
                                                  cycle_of(I915_GEM_CREATE_EXT_MEMORY_REGIONS)});
    request(fd, DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT,
            &(struct drm_i915_gem_context_create_ext){
                .flags = I915_CONTEXT_CREATE_FLAGS_USE_EXTENSIONS,
                .extensions = cycle_of(I915_CONTEXT_CREATE_EXT_SETPARAM)});
    request(fd, DRM_IOCTL_I915_GEM_EXECBUFFER2,
            &(struct drm_i915_gem_execbuffer2){
                .flags = I915_EXEC_USE_EXTENSIONS,
                .cliprects_ptr = cycle_of(DRM_I915_GEM_EXECBUFFER_EXT_TIMELINE_FENCES)});
    request(open_disguised("v3d"), DRM_IOCTL_V3D_SUBMIT_CL,
            &(struct drm_v3d_submit_cl){.flags = DRM_V3D_SUBMIT_EXTENSION,
                                        .extensions = cycle_of(DRM_V3D_EXT_ID_MULTI_SYNC)});
    fputc('\n', results);
}

int main(void)
{
    open_bluetooth();
    begin_sweep();
    begin_disguises();
    sweep_cycles();
    for (struct entry entry; read_entry(&entry);) {
        bool is_ioctl = !strcmp(entry.kind, "ioctl");
        if (!is_ioctl && !*entry.class)
            continue;
        int fd = open_disguised(entry.class);
        fprintf(results, "%s on %s", entry.name, entry.class);
        if (is_ioctl)
            sweep_ioctl(fd, &entry);
        else
            sweep_commands(fd, entry.number);
        fputc('\n', results);
        close(fd);
    }
    sweep_providers();
    return fclose(results) != 0;
}
