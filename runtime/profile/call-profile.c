/* Syscalls and requests, by stack. */
#include "profile.h"

#include "runtime/errors/profile-link.h"
#include "runtime/options/options.h"

#include <linux/ioctl.h>
#include <string.h>

static int64_t bytes_moved(const struct dc_metered_call *call, long result)
{
    static const char *const counting_bytes[] = {
        "read",      "readv",  "pread64",  "preadv",   "preadv2",         "recvfrom", "recvmsg",
        "write",     "writev", "pwrite64", "pwritev",  "pwritev2",        "sendto",   "sendmsg",
        "sendfile",  "splice", "tee",      "vmsplice", "copy_file_range", "getdents", "getdents64",
        "getrandom",
    };
    if (dc_failed(result))
        return 0;
    if (call->syscall->number == SYS_ioctl)
        return _IOC_SIZE(call->syscall->registers[1]);
    for (size_t i = 0; i < DC_COUNT(counting_bytes); i++)
        if (strcmp(call->name, counting_bytes[i]) == 0)
            return result;
    return 0;
}

void dc_call_profile_add(const struct dc_metered_call *call, long result, int64_t nanoseconds)
{
    char buffer[128];
    struct dc_text label = DC_TEXT(buffer);
    dc_text_add(&label, call->name);
    if (call->request)
        dc_text_format(&label, "(%s)", call->request);
    else if (call->syscall->number == SYS_ioctl)
        dc_text_format(&label, "(0x%x)", (unsigned)call->syscall->registers[1]);
    dc_stack_id stack = dc_stack_capture(dc_options.num_callers);
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    struct dc_share *share = dc_share_for(&dc_calling_shares, stack, label.data);
    share->count++;
    share->nanoseconds += nanoseconds;
    share->bytes += bytes_moved(call, result);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}

void dc_call_profile_render(struct dc_vector *file)
{
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    dc_shares_send(&dc_calling_shares);
    for (const struct dc_share *share = dc_calling_shares.first; share; share = share->next)
        dc_profile_add_samples(&(struct dc_sample){share->number, (uint64_t)share->bytes,
                                                   (uint64_t)share->count,
                                                   (uint64_t)share->nanoseconds},
                               1);
    dc_profile_render(DC_PROFILE_CALLGRIND, file);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}
