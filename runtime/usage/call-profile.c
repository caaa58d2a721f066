/* Syscalls and requests, by stack. */
#include "usage.h"

#include "internal/options.h"
#include "internal/record.h"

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
    uint64_t mask = dc_lock_without_signals(&dc_usage_lock);
    struct dc_site *site = dc_site_for(&dc_calling_sites, stack, label.data);
    site->count++;
    site->nanoseconds += nanoseconds;
    site->bytes += bytes_moved(call, result);
    dc_unlock_with_signals(&dc_usage_lock, mask);
}

void dc_call_profile_render(struct dc_vector *file)
{
    uint64_t mask = dc_lock_without_signals(&dc_usage_lock);
    dc_sites_send(&dc_calling_sites);
    for (const struct dc_site *site = dc_calling_sites.first; site; site = site->next)
        dc_profile_add_samples(&(struct dc_sample){site->number, (uint64_t)site->bytes,
                                                   (uint64_t)site->count,
                                                   (uint64_t)site->nanoseconds},
                               1);
    dc_profile_render(DC_PROFILE_CALLGRIND, file);
    dc_unlock_with_signals(&dc_usage_lock, mask);
}
