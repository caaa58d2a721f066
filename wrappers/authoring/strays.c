/* Watches what a call's pointers lead to, whether or not its spec follows them. */
#include "claims.h"

#include "runtime/base/initial-stack.h"
#include "runtime/modules/modules.h"
#include "runtime/shadow/origin.h"

#include <linux/ioctl.h>
#include <sys/single_threaded.h>

#define MAX_SEARCHED_SIZE 512
#define MAX_TARGET_SIZE 1024
#define MAX_STACK_DEPTH ((size_t)8 << 20)

/* 0 for other memory, which a device, another process or libc may change at any time. */
static size_t room_in_programs_object(uintptr_t address)
{
    struct dc_container container = dc_container_at(address);
    if (container.kind == DC_CONTAINER_HEAP_BLOCK || container.kind == DC_CONTAINER_STACK_VARIABLE)
        return address - container.start < container.size
                   ? container.start + container.size - address
                   : 0;
    if (container.kind != DC_CONTAINER_UNKNOWN)
        return 0;
    size_t depth = (uintptr_t)dc_initial_stack() - address;
    if (depth < MAX_STACK_DEPTH)
        return depth;
    const struct dc_module *module = dc_loaded_module_at(address);
    return module && module->is_program ? module->end - address : 0;
}

static struct dc_window *window_at(struct dc_claims *claims, uintptr_t address)
{
    for (size_t i = 0; i < claims->window_count; i++)
        if (address - claims->windows[i].address < claims->windows[i].size)
            return &claims->windows[i];
    return NULL;
}

static void watch_first_gap(struct dc_claims *claims, uintptr_t start, uintptr_t end)
{
    for (const struct dc_window *window; (window = window_at(claims, start));)
        start = window->address + window->size;
    for (size_t i = 0; i < claims->window_count; i++)
        if (claims->windows[i].address > start)
            end = dc_min(end, claims->windows[i].address);
    if (start < end && claims->window_count < DC_MAX_WINDOWS)
        claims->windows[claims->window_count++] =
            (struct dc_window){.address = start, .size = end - start, .is_stray = true};
}

static void consider(struct dc_claims *claims, uintptr_t held_at, uintptr_t target)
{
    if (target < DC_PAGE_SIZE || claims->pointer_count == DC_MAX_POINTERS)
        return;
    for (size_t i = 0; i < claims->pointer_count; i++)
        if (claims->pointers[i].target == target)
            return;
    /* Another thread may own what follows a piece that the spec describes. */
    if (!__libc_single_threaded && window_at(claims, target))
        return;
    size_t size = dc_min(room_in_programs_object(target), MAX_TARGET_SIZE);
    if (!size)
        return;
    claims->pointers[claims->pointer_count++] = (struct dc_pointer){held_at, target};
    watch_first_gap(claims, target, target + size);
}

static void search(struct dc_claims *claims, uintptr_t address, size_t size)
{
    uintptr_t words[MAX_SEARCHED_SIZE / sizeof(uintptr_t)];
    size_t count = dc_min(size / sizeof *words, DC_COUNT(words));
    if (count && dc_backend_read(words, address, count * sizeof *words))
        for (size_t i = 0; i < count; i++)
            consider(claims, address + i * sizeof *words, words[i]);
}

/* With other threads about, only a value that the kernel reads is surely no stale pointer. */
static void search_piece(struct dc_claims *claims, const struct defcheck_place *place,
                         const char *field, uintptr_t address, size_t size, unsigned claim)
{
    (void)place;
    if (claim == DC_CLAIM_READ ? field && dc_is_field((int64_t)size)
                               : !claim && __libc_single_threaded)
        search(claims, address, size);
}

static void count_register(struct defcheck_call *shared, unsigned index, size_t size,
                           const char *name)
{
    (void)size, (void)name;
    struct dc_claims *claims = (struct dc_claims *)shared;
    claims->register_count = dc_max(claims->register_count, index + 1);
}

/* These change memory by mapping other pages over it. */
static bool replaces_pages(long number)
{
    return number == DC_SYS_MMAP || number == SYS_mremap || number == SYS_shmat;
}

void dc_watch_strays(struct dc_claims *claims)
{
    static const unsigned long all_in_doubt[] = {[0 ... DC_SYSCALL_ARGUMENTS - 1] = 1};
    struct defcheck_call *shared = &claims->call.shared;
    long number = claims->call.syscall->number;
    if (replaces_pages(number) || (number != SYS_ioctl && !__libc_single_threaded))
        return;

    const unsigned long *undefined_bits = shared->undefined_bits;
    shared->undefined_bits = all_in_doubt;
    claims->host.argument = count_register;
    claims->take = search_piece;
    dc_run_phase(&claims->call, claims->call.wrapper.pre);
    shared->undefined_bits = undefined_bits;

    if (number == SYS_ioctl) {
        uint32_t request = (uint32_t)shared->arguments[1];
        if (__libc_single_threaded)
            search(claims, shared->arguments[2], _IOC_SIZE(request));
        if (__libc_single_threaded || _IOC_DIR(request) & _IOC_READ)
            consider(claims, 0, shared->arguments[2]);
        return;
    }
    /* A parameter that the spec ignores may come after those that it checks. */
    for (size_t i = 0; i < dc_min(claims->register_count + 1, DC_SYSCALL_ARGUMENTS); i++)
        consider(claims, 0, shared->arguments[i]);
}

const struct dc_pointer *dc_pointer_before(const struct dc_claims *claims, uintptr_t address)
{
    const struct dc_pointer *nearest = NULL;
    for (size_t i = 0; i < claims->pointer_count; i++) {
        const struct dc_pointer *pointer = &claims->pointers[i];
        if (address - pointer->target < MAX_TARGET_SIZE &&
            (!nearest || pointer->target > nearest->target))
            nearest = pointer;
    }
    return nearest;
}
