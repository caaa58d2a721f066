/* --verify-specs: compares what a call changed with what its spec says. */
#include "claims.h"

#include "runtime/errors/report.h"
#include "runtime/options/options.h"
#include "wrappers/intercept/signals/signals.h"

#include <linux/futex.h>
#include <sys/single_threaded.h>

#define LOWEST_CANARY 0x80
#define HIGHEST_CANARY 0xfd
#define MARGIN 32
#define SMALL_WINDOW 256
#define PURE_OUTPUT (DC_CLAIM_OUTPUT | DC_CLAIM_MAY_WRITE)

enum fate {
    FATE_AS_SAID,
    FATE_OMITTED,      /* changed, and not claimed */
    FATE_SPARE_CANARY, /* still there, and not claimed */
    FATE_CLAIMED_CANARY,
};

struct check {
    struct dc_claims claims;
    uint64_t seed;
    bool succeeded;
    bool ran_handler; /* which may have changed any memory */
    struct fault {
        uintptr_t address;
        size_t size;
    } omitted, untouched;
};

/* In these, memory changes by other hands than the kernel's, or the call returns elsewhere. */
static bool is_beyond_checking(long number)
{
    switch (dc_general_call(number)) {
    case SYS_futex:
    case SYS_futex_waitv:
    case SYS_clone:
    case SYS_clone3:
    case SYS_fork:
    case SYS_vfork:
    case SYS_execve:
    case SYS_execveat:
    case SYS_exit:
    case SYS_exit_group:
    case SYS_madvise:
    case SYS_process_madvise:
    case SYS_io_uring_enter:
    case SYS_io_submit:
        return true;
    default:
        return false;
    }
}

/* Never 0, -1 or ASCII, and new in each call, so that what the kernel writes rarely equals it. */
static uint8_t canary(const struct check *check, uintptr_t address)
{
    uint64_t mixed = dc_hash(dc_hash_more(check->seed, address), 32);
    return (uint8_t)(LOWEST_CANARY + mixed % (HIGHEST_CANARY + 1 - LOWEST_CANARY));
}

/* Has the kernel OR 0 into a word, which fails without a fault if the page is read-only. */
static bool is_writable(uintptr_t address)
{
    uint32_t unwatched = 0;
    return !dc_failed(DC_SYSCALL(SYS_futex, &unwatched, FUTEX_WAKE_OP_PRIVATE, 0, 0,
                                 dc_round_down(address, sizeof unwatched),
                                 FUTEX_OP(FUTEX_OP_OR, 0, FUTEX_OP_CMP_LT, 0)));
}

static void plant_canaries(struct check *check, const struct dc_window *window)
{
    uintptr_t writable_page = 0;
    for (size_t i = 0; i < window->size; i++) {
        uint8_t *claim = &check->claims.claims[window->first + i];
        uintptr_t address = window->address + i;
        if (*claim != PURE_OUTPUT)
            continue;
        if (dc_round_down(address, DC_PAGE_SIZE) != writable_page && !is_writable(address))
            return;
        writable_page = dc_round_down(address, DC_PAGE_SIZE);
        *(uint8_t *)address = canary(check, address);
        *claim |= DC_CLAIM_CANARY;
    }
}

static enum fate fate_of(const struct check *check, const struct dc_window *window, size_t offset)
{
    unsigned claim = check->claims.claims[window->first + offset];
    uintptr_t address = window->address + offset;
    uint8_t now = *(const uint8_t *)address;
    if (claim & DC_CLAIM_CANARY && now == canary(check, address))
        return claim & DC_CLAIM_WROTE ? FATE_CLAIMED_CANARY : FATE_SPARE_CANARY;
    if (claim & (DC_CLAIM_WROTE | DC_CLAIM_SHARED))
        return FATE_AS_SAID;
    bool has_changed =
        claim & DC_CLAIM_CANARY || now != check->claims.before[window->first + offset];
    return has_changed ? FATE_OMITTED : FATE_AS_SAID;
}

static void keep_first(struct fault *fault, uintptr_t address, size_t size)
{
    if (!fault->size)
        *fault = (struct fault){address, size};
}

/* A short run of canary among written bytes may be the kernel's own data, and so must stay. */
static void settle(struct check *check, const struct dc_window *window)
{
    size_t telling = window->size <= SMALL_WINDOW ? 4 : 8;
    enum fate previous = FATE_AS_SAID;
    for (size_t start = 0, end = 0; start < window->size; start = end) {
        enum fate fate = fate_of(check, window, start);
        while (end < window->size && fate_of(check, window, end) == fate)
            end++;
        bool is_among_writes = fate == FATE_CLAIMED_CANARY || previous == FATE_OMITTED ||
                               (end < window->size && fate_of(check, window, end) == FATE_OMITTED);
        previous = fate;
        if (fate == FATE_OMITTED && check->succeeded && !(window->is_stray && check->ran_handler))
            keep_first(&check->omitted, window->address + start, end - start);
        if (fate < FATE_SPARE_CANARY || (is_among_writes && end - start < telling))
            continue;
        for (size_t i = start; i < end; i++)
            *(uint8_t *)(window->address + i) = check->claims.before[window->first + i];
        if (fate == FATE_CLAIMED_CANARY)
            keep_first(&check->untouched, window->address + start, end - start);
    }
}

static bool is_still_mapped(const struct dc_window *window)
{
    uint8_t byte = 0;
    for (uintptr_t at = window->address; at - window->address < window->size;
         at = dc_round_down(at, DC_PAGE_SIZE) + DC_PAGE_SIZE)
        if (!dc_backend_read(&byte, at, 1))
            return false;
    return true;
}

static void note_result(const struct check *check, const char *result)
{
    char buffer[192];
    struct dc_text line = DC_TEXT(buffer);
    const char *command = check->claims.command;
    command = command ? command : check->claims.call.shared.label.text;
    dc_text_format(&line, "%s\t%s\n", result, command ? command : check->claims.call.wrapper.name);
    if (dc_options.confirmed_specs && dc_is_first_time(line.data, ""))
        dc_append_line(dc_options.confirmed_specs, &line);
}

static void report(struct check *check, const struct fault *fault, const char *what)
{
    if (!fault->size)
        return;
    char name_buffer[256];
    char text_buffer[512];
    struct dc_text name = DC_TEXT(name_buffer);
    struct dc_text text = DC_TEXT(text_buffer);
    note_result(check, "wrong");
    size_t offset = dc_claims_name(&check->claims, fault->address, &name);
    const struct dc_pointer *pointer = dc_pointer_before(&check->claims, fault->address);
    bool is_unfollowed = pointer && pointer->target > check->claims.nearest;
    if (is_unfollowed) {
        dc_claims_name(&check->claims, pointer->held_at, &name);
        offset = fault->address - pointer->target;
    }
    if (!dc_is_first_time(name.data, what))
        return;
    dc_text_format(&text, "Spec of %s %s: %zu at offset %zu%s", name.data, what, fault->size,
                   offset, is_unfollowed ? ", behind a pointer that it does not follow" : "");
    struct dc_report report = {
        .kind = "SyscallParam", .suppression_kind = "Param", .suppression_detail = name.data};
    dc_report_add(&report, text.data, dc_stack_capture(dc_options.num_callers));
    dc_report_submit(&report, true);
}

long dc_perform_and_verify(struct dc_call *call, dc_syscall_performer *perform, void *context)
{
    static _Atomic uint32_t calls;
    struct check *check =
        is_beyond_checking(call->syscall->number) ? NULL : dc_pages_map(sizeof *check);
    if (!check)
        return dc_make_call(call, perform, context);
    struct dc_claims *claims = &check->claims;
    check->seed =
        dc_hash_more(dc_hash_more(DC_EMPTY_HASH, ++calls), (uint64_t)DC_SYSCALL(SYS_getpid));
    /* Another thread may own what lies beside an argument. */
    dc_claims_before(claims, call, __libc_single_threaded ? MARGIN : 0);
    for (size_t i = 0; !claims->met_unhandled && i < claims->window_count; i++)
        plant_canaries(check, &claims->windows[i]);

    uintptr_t deliveries = dc_signal_deliveries;
    long result = dc_make_call(call, perform, context);
    check->ran_handler = deliveries != dc_signal_deliveries;

    dc_claims_after(claims, result);
    check->succeeded = !dc_failed(result) && !claims->met_unhandled;
    for (size_t i = 0; i < claims->window_count; i++)
        if (is_still_mapped(&claims->windows[i]))
            settle(check, &claims->windows[i]);
    if (check->succeeded && !check->omitted.size && !check->untouched.size)
        note_result(check, "confirmed");
    report(check, &check->omitted, "omits byte(s) that the kernel wrote");
    report(check, &check->untouched, "claims byte(s) that the kernel left alone");
    dc_pages_unmap(check, sizeof *check);
    return result;
}
