/* The undefined bits that checked code passes to a stand-in. */
#ifndef DEFCHECK_INSTRUMENTED_ARGUMENTS_H
#define DEFCHECK_INSTRUMENTED_ARGUMENTS_H

#include "runtime/blocks/container.h"
#include "runtime/process/foreign-threads.h"
#include "runtime/shadow/epochs.h"

#define DC_MAX_ARGUMENTS 8

/* The undefined bits of a call's arguments, by position in the C call, variadic ones included. */
struct dc_argument_shadows {
    uint64_t undefined_bits[DC_MAX_ARGUMENTS];
    dc_origin_id origin;
};

bool dc_collect_argument_shadows(const void *callee, struct dc_argument_shadows *shadows);

/* The same for all DC_ARGUMENT_SLOTS slots, which a caller may have sent to either address. */
bool dc_collect_argument_slots(uintptr_t callee, uintptr_t alias, uint64_t *slots,
                               dc_origin_id *origin);

/* The function that undefined bits are waiting for, or 0. They stay there. */
uintptr_t dc_peek_at_argument_shadows(struct dc_argument_shadows *shadows);

/* Checked code that has called this address finds the result wholly undefined. */
void dc_give_undefined_result(uintptr_t callee, dc_origin_id origin);

/*
 * Every stand-in calls this first, with its own address. It is true, and fills `shadows`, only if
 * checked code has just passed undefined bits to `callee`.
 */
static inline bool dc_take_argument_shadows(const void *callee, struct dc_argument_shadows *shadows)
{
    return !dc_is_foreign_thread() && DC_UNLIKELY(__defcheck_attention.arguments_pending) &&
           dc_collect_argument_shadows(callee, shadows);
}

/* Reports a syscall's argument, named as in "exit_group(status)", that has undefined bits. */
void dc_report_unset_argument(const char *param, uint64_t undefined_bits, size_t size);

#endif
