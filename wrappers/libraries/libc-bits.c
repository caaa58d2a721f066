/* Hooks for libc's helpers that change a few bits of a number, and would make all look set. */
#include "hooks.h"

#include "runtime/shadow/by-value.h"
#include "runtime/shadow/tracking.h"
#include "runtime/shadow/witness.h"

#include <string.h>
#include <termios.h>

/* c_iflag, c_oflag, c_cflag and c_lflag, with which the struct starts. */
#define FLAG_WORDS 4

_Static_assert(offsetof(struct termios, c_lflag) == (FLAG_WORDS - 1) * sizeof(tcflag_t) &&
                   FLAG_WORDS <= DC_HOOK_STATE_WORDS,
               "each word's unset bits have a place");

static const tcflag_t *flags_of(struct defcheck_call *call)
{
    const tcflag_t *flags = dc_pointer_parameter(call, 0);
    return dc_is_addressable((uintptr_t)flags, FLAG_WORDS * sizeof *flags) ? flags : NULL;
}

/* Of a readable number of 4 or 8 bytes. States are exact, so its value counts only without them. */
static uint64_t unset_bits(struct defcheck_call *call, const void *number, size_t size)
{
    uintptr_t address = (uintptr_t)number;
    uint64_t bits = dc_undefined_bits(address, size, false);
    struct dc_bad_run run;
    if (!bits && dc_find_pattern_in_field(address, size, dc_site_of(dc_call_of(call)), &run))
        bits = UINT64_MAX >> (64 - 8 * run.length) << 8 * run.offset;
    return bits;
}

DC_HOOK(dc_note_unset_flags)
{
    const tcflag_t *flags = flags_of(call);
    for (size_t i = 0; flags && i < FLAG_WORDS; i++)
        dc_hook_state(call)[i] = (tcflag_t)unset_bits(call, &flags[i], sizeof *flags);
}

/* A bit that the helper does not decide comes out as it went in. */
static tcflag_t bits_left_alone(struct defcheck_call *call, size_t word)
{
    int (*helper)(struct termios *, speed_t) = (__typeof__(helper))dc_frame_of(call)->target;
    bool takes_speed = dc_frame_of(call)->binding->function.parameter_count > 1;
    speed_t speed = takes_speed ? (speed_t)dc_parameter(call, 1) : 0;
    tcflag_t results[2][FLAG_WORDS];
    for (int start = 0; start < 2; start++) {
        struct termios trial;
        memset(&trial, -start, sizeof trial);
        helper(&trial, speed);
        memcpy(results[start], &trial, sizeof results[start]);
    }
    return results[0][word] ^ results[1][word];
}

DC_HOOK(dc_keep_flags_unset)
{
    const tcflag_t *flags = dc_pointer_parameter(call, 0);
    for (size_t i = 0; i < FLAG_WORDS; i++) {
        uintptr_t address = (uintptr_t)&flags[i], unset = dc_hook_state(call)[i];
        if (!unset)
            continue;
        uintptr_t first_unset = address + (size_t)__builtin_ctzl(unset) / 8;
        struct dc_source source =
            dc_marked_bits(first_unset) ? dc_source_at(first_unset) : (struct dc_source){0};
        struct dc_value value = {flags[i], unset & bits_left_alone(call, i), sizeof *flags};
        dc_track(address, value, source, DC_WITNESS_UNWATCHED);
    }
}

DC_HOOK(dc_check_speed_bits)
{
    const struct termios *settings = (const struct termios *)flags_of(call);
    if (settings && unset_bits(call, &settings->c_cflag, sizeof settings->c_cflag) & CBAUD)
        dc_hook_reads(call, "termios_p", "c_cflag", (uintptr_t)&settings->c_cflag,
                      sizeof settings->c_cflag);
}

/* libc copies sets on their way to the kernel, where the pattern would be reported again. */
DC_HOOK(dc_clear_unset_signals)
{
    void *set = dc_pointer_parameter(call, 0);
    uint64_t signals;
    if (!dc_call_of(call)->reports || !dc_is_addressable((uintptr_t)set, sizeof signals))
        return;
    uint64_t unset = unset_bits(call, set, sizeof signals);
    memcpy(&signals, set, sizeof signals);
    signals &= ~unset;
    if (unset)
        memcpy(set, &signals, sizeof signals);
}
