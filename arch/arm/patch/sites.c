/*
 * Stock code has no table of its functions here, and keeps constants among its instructions. So an
 * svc counts only at the end of a straight run of code that starts by putting its number in r7.
 */
#include "runtime/patch/plan.h"

#include <capstone/capstone.h>
#include <stdlib.h>
#include <string.h>

#define JUMP_SIZE 4
#define LONGEST_RUN 48
#define LARGEST_NUMBER 1023
#define PRIVATE_CALLS 0xf0000

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_straight(const cs_insn *instruction)
{
    static const char *const kinds[] = {"mov", "ldr", "ldm", "str", "add", "sub", "mvn", "push"};
    for (size_t i = 0; i < DC_COUNT(kinds); i++)
        if (starts_with(instruction->mnemonic, kinds[i]))
            return !starts_with(instruction->op_str, "pc") && !strstr(instruction->op_str, "pc}");
    return false;
}

static bool sets_r7(const cs_insn *instruction)
{
    return (starts_with(instruction->mnemonic, "mov") || instruction->id == ARM_INS_LDR) &&
           starts_with(instruction->op_str, "r7, ");
}

/* The number that the instruction puts in r7, or -1 if it is no constant. */
static long number_in(const cs_insn *instruction)
{
    const char *source = instruction->op_str + strlen("r7, ");
    return *source == '#' ? strtol(source + 1, NULL, 0) : -1;
}

/* Too many bits for a coincidence: a 32-bit move, or a 16-bit one just after r7 was saved. */
static bool is_certain(const cs_insn *setting)
{
    enum {
        THUMB_PUSH_MASK = 0xfe80,
        THUMB_PUSH_WITH_R7 = 0xb480,
    };
    long number = number_in(setting);
    if (setting->size == 4)
        return number <= LARGEST_NUMBER || number >= PRIVATE_CALLS;
    uint16_t previous = ((const uint16_t *)(uintptr_t)setting->address)[-1];
    return number < 0 && setting->id == ARM_INS_MOV &&
           (previous & THUMB_PUSH_MASK) == THUMB_PUSH_WITH_R7;
}

/* As certain: a wrapper for any call, which gets its last arguments from the stack. */
static bool loads_arguments(const cs_insn *last)
{
    return last->id == ARM_INS_LDM && starts_with(last->op_str, "ip, {");
}

static void plan_run(const struct dc_code *code, const cs_insn *run, size_t count, bool is_thumb,
                     struct dc_plan *plan)
{
    const cs_insn *last = &run[count - 1];
    long number = number_in(run);
    /* Unwinders know these calls by their bytes. */
    if (number == SYS_sigreturn || number == SYS_rt_sigreturn)
        return;
    if (!(is_certain(run) || loads_arguments(last)) || (is_thumb && strstr(last->op_str, "pc")))
        plan->uncertain += run->id != ARM_INS_LDR;
    else if (is_thumb)
        dc_plan_add(plan, code,
                    (struct dc_site){
                        .start = last->address | 1, .replaced = JUMP_SIZE, .before = last->size});
    else
        dc_plan_add(plan, code,
                    (struct dc_site){.start = last->address + last->size, .replaced = JUMP_SIZE});
}

/* The run's instructions if it is a straight one that sets r7 and ends at `end`; otherwise 0. */
static size_t decode_run(csh decoder, const struct dc_code *code, size_t start, size_t end,
                         cs_insn *run)
{
    const uint8_t *bytes = code->bytes + start;
    size_t left = end - start, count = 0;
    for (uint64_t address = code->address + start; left; count++)
        if (!cs_disasm_iter(decoder, &bytes, &left, &address, &run[count]) ||
            !(count ? is_straight(&run[count]) : sets_r7(run)))
            return 0;
    return count;
}

static void plan_call(const struct dc_code *code, size_t offset, bool is_thumb,
                      struct dc_plan *plan)
{
    static cs_insn run[LONGEST_RUN / 2];
    size_t step = is_thumb ? 2 : 4, count = 0;
    for (size_t back = step; !count && back <= LONGEST_RUN && back < offset; back += step) {
        /* A new decoder each time, since garbage may look like the start of an IT block. */
        csh decoder;
        if (cs_open(CS_ARCH_ARM, is_thumb ? CS_MODE_THUMB : CS_MODE_ARM, &decoder) != CS_ERR_OK)
            return;
        count = decode_run(decoder, code, offset - back, offset, run);
        cs_close(&decoder);
    }
    if (count)
        plan_run(code, run, count, is_thumb, plan);
}

void dc_find_sites(const struct dc_code *code, struct dc_plan *plan)
{
    for (size_t offset = 0; offset + 2 <= code->size; offset += 2) {
        const uint16_t *halves = (const uint16_t *)(code->bytes + offset);
        if (*halves == DC_THUMB_SVC)
            plan_call(code, offset, true, plan);
        else if (*halves == DC_ARM_SVC >> 16 && (code->address + offset) % 4 == 2 && offset &&
                 !halves[-1])
            plan_call(code, offset - 2, false, plan);
    }
}
