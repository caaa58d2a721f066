/* Warns, once each, of calls that no spec describes. */
#include "fd-identity.h"
#include "host.h"

#include <errno.h>
#include <linux/ioctl.h>

#define MAX_WARNINGS 1024
#define TERMINAL_REQUESTS 'T'

/* False too once the table is full: by then, more warnings would tell nothing. */
bool dc_is_first_time(const char *headline, const char *context)
{
    static _Atomic uint64_t seen[MAX_WARNINGS];
    uint64_t key =
        dc_hash_string(dc_hash_string(0xcbf29ce484222325, headline), context) | 1ULL << 63;
    for (size_t i = 0; i < MAX_WARNINGS; i++) {
        uint64_t held = 0;
        if (atomic_compare_exchange_strong(&seen[(key + i) % MAX_WARNINGS], &held, key))
            return true;
        if (held == key)
            break;
    }
    return false;
}

static void warn_once(const struct dc_call *call, struct dc_text *text, bool is_request)
{
    int fd = (int)call->shared.arguments[0];
    if (!dc_is_first_time(text->data, call->wrapper.takes_fd ? dc_fd_identity(fd)->driver : ""))
        return;
    if (call->wrapper.takes_fd) {
        dc_text_add(text, "; ");
        dc_describe_fd(text, fd);
    }
    if (is_request && dc_hooks.advise)
        dc_hooks.advise(call, text);
    dc_backend_warn(text->data);
}

DC_COLD void dc_host_unhandled(struct defcheck_call *shared, const char *what, int64_t value)
{
    const struct dc_call *call = dc_call_of(shared);
    char buffer[320];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled %s", call->wrapper.name);
    if (shared->label.text)
        dc_text_format(&text, "(%s)", shared->label.text);
    dc_text_format(&text, " %s 0x%llx", what, (unsigned long long)value);
    warn_once(call, &text, false);
}

DC_COLD void dc_unhandled_syscall(struct dc_call *call)
{
    char buffer[48];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled syscall %ld", call->syscall->number);
    warn_once(call, &text, false);
}

DC_COLD void dc_unhandled_ioctl(struct dc_call *call, enum defcheck_match match)
{
    uint32_t request = (uint32_t)call->shared.arguments[1];
    /* Asking any descriptor a terminal's question is how a program finds its terminals. */
    if (match == DEFCHECK_MATCH_OTHER_FD && _IOC_TYPE(request) == TERMINAL_REQUESTS &&
        !call->shared.wrote)
        return;
    if (call->shared.result == -EBADF)
        return;

    /* These bits are often wrong, so they may prevent an error but never raise one. */
    uintptr_t argument = call->shared.arguments[2];
    if (call->shared.wrote && _IOC_DIR(request) & _IOC_READ &&
        dc_backend_satisfies(argument, _IOC_SIZE(request), DC_NEED_ADDRESSABLE))
        dc_backend_mark(argument, _IOC_SIZE(request));
    if (call->shared.wrote && dc_hooks.after_unhandled)
        dc_hooks.after_unhandled(call);

    char buffer[1280];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled ioctl 0x%x", request);
    warn_once(call, &text, true);
}
