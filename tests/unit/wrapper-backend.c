#include "wrapper-backend.h"

#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define RECORD(...) \
    (void)snprintf(strchr(events, '\0'), sizeof events - strlen(events), __VA_ARGS__)

char events[4096];
static _Alignas(16) char arena[1 << 20];
static bool is_undefined[sizeof arena];
static size_t arena_used;

void *undefined(size_t size)
{
    memset(is_undefined + arena_used, true, size);
    arena_used += dc_round_up(size, 16);
    return arena + arena_used - dc_round_up(size, 16);
}

size_t count_defined(const void *start, size_t size)
{
    size_t count = 0;
    for (size_t at = (uintptr_t)start - (uintptr_t)arena; size--; at++)
        count += at >= sizeof arena || !is_undefined[at];
    return count;
}

long call_kernel(const struct dc_syscall *syscall, void *context)
{
    (void)context;
    const long *in = syscall->registers;
    return dc_kernel_call(syscall->number, in[0], in[1], in[2], in[3], in[4], in[5]);
}

bool dc_backend_read(void *to, uintptr_t from, size_t size)
{
    struct iovec local = {to, size};
    struct iovec remote = {(void *)from, size};
    return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) == (ssize_t)size;
}

bool dc_backend_satisfies(uintptr_t address, size_t size, enum dc_need need)
{
    char byte = 0;
    if (!dc_backend_read(&byte, address, 1) || !dc_backend_read(&byte, address + size - 1, 1))
        return false;
    return need == DC_NEED_ADDRESSABLE || count_defined((void *)address, size) == size;
}

void dc_backend_mark(uintptr_t address, size_t size)
{
    if (address - (uintptr_t)arena < sizeof arena)
        memset(is_undefined + (address - (uintptr_t)arena), false, size);
}

void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need)
{
    (void)need;
    bool is_there = dc_backend_satisfies(address, size, DC_NEED_ADDRESSABLE);
    RECORD("%s %s\n", blame->param, is_there ? "undefined" : "unaddressable");
}

void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size)
{
    (void)syscall;
    RECORD("%s register %u size %zu; %s\n", blame->param, index, size, blame->detail);
}

void dc_backend_warn(const char *text)
{
    RECORD("%s\n", text);
}

void dc_backend_note(const struct dc_resource_note *note)
{
    RECORD("%s %s %lld size %lld\n", note->released ? "released" : "created", note->kind,
           (long long)note->id, (long long)note->size);
}

/* Nothing here writes memory between calls. */
void dc_backend_before_judging(void (*catch_up)(void))
{
    (void)catch_up;
}
