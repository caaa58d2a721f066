/* Calls that no spec describes: each warns once, and defines what it may have written. */
#include "fd-identity.h"
#include "host.h"

#include "runtime/base/hash.h"

#include <errno.h>
#include <linux/ioctl.h>

#define MAX_WARNINGS 1024
#define TERMINAL_REQUESTS 'T'
#define REMEMBERED_WORDS 16

/* False too once the table is full: by then, more warnings would tell nothing. */
bool dc_is_first_time(const char *headline, const char *context)
{
    static _Atomic uint64_t seen[MAX_WARNINGS];
    uint64_t key = dc_hash_more_text(dc_hash_text(headline), context);
    key += !key; /* 0 marks a free slot */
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

DC_COLD void dc_mark_reach(const struct dc_call *call)
{
    const unsigned long *arguments = call->shared.arguments;
    if (!dc_backend_mark_reachable)
        return;
    if (call->syscall->number == SYS_ioctl)
        dc_backend_mark_reachable(arguments[2], _IOC_SIZE((uint32_t)arguments[1]));
    else
        for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
            dc_backend_mark_reachable(arguments[i], 0);
}

DC_COLD void dc_host_unhandled(struct defcheck_call *shared, const char *what, int64_t value)
{
    struct dc_call *call = dc_call_of(shared);
    call->met_unhandled = true;
    call->needs_full_check = true;
    char buffer[320];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled %s", call->wrapper.name);
    if (shared->label.text)
        dc_text_format(&text, "(%s)", shared->label.text);
    dc_text_format(&text, " %s 0x%llx", what, (unsigned long long)value);
    warn_once(call, &text, false);
}

DC_COLD long dc_make_unhandled_syscall(struct dc_call *call, dc_syscall_performer *perform,
                                       void *context)
{
    char buffer[48];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled syscall %ld", call->syscall->number);
    warn_once(call, &text, false);
    long result = perform(call->syscall, context);
    if (!dc_failed(result))
        dc_mark_reach(call);
    return result;
}

static DC_COLD void warn_of_request(const struct dc_call *call, uint32_t request)
{
    char buffer[1280];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "unhandled ioctl 0x%x", request);
    warn_once(call, &text, true);
}

/* Returns how many there are. */
static size_t read_first_words(uintptr_t address, uintptr_t words[REMEMBERED_WORDS])
{
    size_t count = 0;
    while (count < REMEMBERED_WORDS && address >= DC_PAGE_SIZE &&
           dc_backend_read(&words[count], address + count * sizeof *words, sizeof *words))
        count++;
    return count;
}

/* A reply may take the place of the pointers that the driver followed. */
static void mark_through_lost_words(uintptr_t argument, const uintptr_t *before, size_t count)
{
    uintptr_t after[REMEMBERED_WORDS];
    count = dc_min(count, read_first_words(argument, after));
    for (size_t i = 0; dc_backend_mark_reachable && i < count; i++)
        if (before[i] != after[i])
            dc_backend_mark_reachable(before[i], 0);
}

DC_COLD long dc_make_unhandled_ioctl(struct dc_call *call, enum defcheck_match match,
                                     dc_syscall_performer *perform, void *context)
{
    uint32_t request = (uint32_t)call->shared.arguments[1];
    uintptr_t argument = call->shared.arguments[2], first_words[REMEMBERED_WORDS];
    size_t word_count = read_first_words(argument, first_words);
    call->met_unhandled = true;
    long result = dc_make_and_finish_call(call, false, perform, context);

    if (!dc_failed(result)) {
        /* These bits are often wrong, so they may prevent an error but never raise one. */
        if (_IOC_DIR(request) & _IOC_READ &&
            dc_backend_satisfies(argument, _IOC_SIZE(request), DC_NEED_ADDRESSABLE))
            dc_backend_mark(argument, _IOC_SIZE(request));
        mark_through_lost_words(argument, first_words, word_count);
    } else if (result == -EBADF ||
               (match == DEFCHECK_MATCH_OTHER_FD && _IOC_TYPE(request) == TERMINAL_REQUESTS)) {
        /* Asking any descriptor a terminal's question is how a program finds its terminals. */
        return result;
    } else if (result != -ENOTTY && dc_hooks.after_unhandled) {
        dc_hooks.after_unhandled(call);
    }
    warn_of_request(call, request);
    return result;
}
