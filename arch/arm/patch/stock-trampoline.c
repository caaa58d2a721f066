/*
 * Each site has a trampoline of its own, in its own instruction set:
 *
 *     the site's instructions, up to its sub
 *     push  {r0-r3, ip, lr}
 *     movw  r0, #WORDS
 *     blx   ip                   to paint.S
 *     pop   {r0-r3, ip, lr}
 *     the site's instruction after the sub
 *     b     back
 */
#include "runtime/patch/stock-trampoline.h"

#include "encodings.h"

#include <string.h>

#define TRAMPOLINE_SIZE 64
#define IP 12
#define LR 14
#define SAVED_FOR_PAINT (0xf | 1 << IP | 1 << LR)
#define SAVED_FOR_REQUEST (1 << IP | 1 << LR)
#define PUSH 0xe92d0000 /* the same in both instruction sets */
#define POP 0xe8bd0000
#define ARM_MOVW 0xe3000000
#define THUMB_MOVW 0xf2400000
#define THUMB_SUB_SP 0xb080
#define ARM_BLX_IP 0xe12fff3c
#define THUMB_BLX_IP 0x47e0
#define THUMB_BRANCH_TO_ITSELF 0xe7fe
#define FLAGS 0xf8000000

/* A step over a whole guard page needs a frame at least this large. */
#define PROBED_SIZE (DC_PAGE_SIZE / 2)

/* paint.S */
void dc_paint_frame(void), dc_probe_frame(void);
extern const char dc_painters_end[] __attribute__((visibility("hidden")));
uint64_t dc_paint;

const size_t dc_stock_trampoline_size = TRAMPOLINE_SIZE;

/* Before an instruction that the patcher wrote. */
struct progress {
    size_t lowered; /* since the site's start */
    unsigned saved; /* the registers that lie at the stack pointer */
    bool has_run;   /* the function can only go on after the site */
    bool is_paint;  /* the instruction */
};

struct writer {
    uint8_t *at;
    const struct dc_recipe *recipe;
    struct progress now;
    const uint8_t *watched;
    struct progress at_watched;
};

void dc_stock_trampolines_start(void)
{
    dc_paint = dc_stock_settings.pattern;
}

/* Each trampoline holds the addresses that it needs. */
void dc_write_stock_gate(uint8_t *gate)
{
    (void)gate;
}

static bool is_thumb(const struct dc_recipe *recipe)
{
    return recipe->operand;
}

static void *begin(struct writer *writer, size_t size)
{
    if (writer->watched && writer->at <= writer->watched)
        writer->at_watched = writer->now;
    writer->at += size;
    return writer->at - size;
}

static void put_wide(struct writer *writer, uint32_t bits)
{
    uint32_t stored = is_thumb(writer->recipe) ? bits << 16 | bits >> 16 : bits;
    memcpy(begin(writer, sizeof stored), &stored, sizeof stored);
}

static void put_narrow(struct writer *writer, uint16_t bits)
{
    memcpy(begin(writer, sizeof bits), &bits, sizeof bits);
}

/* movw, or movt. */
static void put_half(struct writer *writer, uint32_t number, uint32_t half, bool is_top)
{
    put_wide(writer,
             is_thumb(writer->recipe)
                 ? THUMB_MOVW | is_top << 23 | (half >> 11 & 1) << 26 | half >> 12 << 16 |
                       (half >> 8 & 7) << 12 | number << 8 | (half & 0xff)
                 : ARM_MOVW | is_top << 22 | half >> 12 << 16 | number << 12 | (half & 0xfff));
}

static void put_constant(struct writer *writer, uint32_t number, uint32_t value)
{
    put_half(writer, number, value & 0xffff, false);
    put_half(writer, number, value >> 16, true);
}

static void put_branch(struct writer *writer, const void *target)
{
    if (is_thumb(writer->recipe))
        dc_put_thumb_branch(begin(writer, 4), DC_THUMB_B, target);
    else
        dc_put_arm_branch(begin(writer, 4), DC_ARM_B, target);
}

/* 12 bytes in either instruction set. */
static void put_call(struct writer *writer, void (*function)(void))
{
    put_constant(writer, IP, (uintptr_t)function);
    if (is_thumb(writer->recipe)) {
        put_narrow(writer, DC_THUMB_NOP);
        put_narrow(writer, THUMB_BLX_IP);
    } else {
        put_wide(writer, ARM_BLX_IP);
    }
}

static void save(struct writer *writer, unsigned registers)
{
    put_wide(writer, PUSH | registers);
    writer->now.saved = registers;
    writer->now.lowered += 4 * __builtin_popcount(registers);
}

static void restore(struct writer *writer)
{
    put_wide(writer, POP | writer->now.saved);
    writer->now.lowered -= 4 * __builtin_popcount(writer->now.saved);
    writer->now.saved = 0;
}

static void call_painter(struct writer *writer, void (*painter)(void))
{
    writer->now.is_paint = true;
    save(writer, SAVED_FOR_PAINT);
    put_half(writer, 0, writer->recipe->size / 4, false);
    put_call(writer, painter);
    restore(writer);
    writer->now.is_paint = false;
}

/* A load from beside the code becomes the constant that it would find. */
static void put_neighbour(struct writer *writer, size_t offset, size_t size)
{
    uint16_t halves[2] = {0};
    memcpy(halves, writer->recipe->original + offset, size);
    const uint32_t *literals =
        (const uint32_t *)dc_round_down(writer->recipe->target + offset + DC_THUMB_PC_AHEAD, 4);
    if ((halves[0] & DC_THUMB_LOAD_LITERAL_MASK) == DC_THUMB_LOAD_LITERAL)
        put_constant(writer, halves[0] >> 8 & 7, literals[halves[0] & 0xff]);
    else if (halves[0] == DC_THUMB_WIDE_LOAD_LITERAL)
        put_constant(writer, halves[1] >> 12, literals[(halves[1] & 0xfff) / 4]);
    else if (size)
        memcpy(begin(writer, size), halves, size);
}

static void write_frame(struct writer *writer)
{
    const struct dc_recipe *recipe = writer->recipe;
    bool is_narrow = is_thumb(recipe) && recipe->original[recipe->before + 1] == THUMB_SUB_SP >> 8;
    size_t sub_size = is_narrow ? 2 : 4, sub_end = recipe->before + sub_size;
    put_neighbour(writer, 0, recipe->before);
    writer->now.lowered = recipe->pushed;
    writer->now.has_run = recipe->before || sub_end == recipe->length;
    if (recipe->size >= PROBED_SIZE)
        call_painter(writer, dc_probe_frame);
    memcpy(begin(writer, sub_size), recipe->original + recipe->before, sub_size);
    writer->now.lowered += recipe->size;
    call_painter(writer, dc_paint_frame);
    put_neighbour(writer, sub_end, recipe->length - sub_end);
    writer->now.has_run = true;
    put_branch(writer, (const void *)(recipe->target + recipe->length));
}

/* It fills the marker's 20 bytes exactly. */
static void write_request(struct writer *writer)
{
    save(writer, SAVED_FOR_REQUEST);
    put_call(writer, dc_stock_settings.request_entry);
    writer->now.has_run = true;
    restore(writer);
}

void dc_write_stock_trampoline(uint8_t *trampoline, const struct dc_recipe *recipe,
                               const uint8_t *gate)
{
    (void)gate;
    if (recipe->kind == DC_NEW_FRAME)
        write_frame(&(struct writer){.at = trampoline, .recipe = recipe});
}

bool dc_needs_no_trampoline(const struct dc_recipe *recipe)
{
    return recipe->kind == DC_CLIENT_REQUEST;
}

void dc_write_stock_site(uint8_t *site, const struct dc_recipe *recipe, const uint8_t *trampoline,
                         const uint8_t *gate)
{
    (void)gate;
    struct writer writer = {.at = site, .recipe = recipe};
    if (recipe->kind == DC_CLIENT_REQUEST)
        write_request(&writer);
    else
        put_branch(&writer, trampoline);
    if (writer.at < site + recipe->length)
        put_narrow(&writer, DC_THUMB_NOP);
}

static void store(uint8_t *to, const void *bytes, size_t size)
{
    uint32_t word = 0;
    memcpy(&word, bytes, size);
    if (size == sizeof word)
        *(volatile uint32_t *)to = word;
    else
        *(volatile uint16_t *)to = (uint16_t)word;
    __builtin___clear_cache((char *)to, (char *)to + size);
}

void dc_restore_stock_site(uint8_t *site, const struct dc_recipe *recipe)
{
    size_t unit = is_thumb(recipe) ? sizeof(uint16_t) : sizeof(uint32_t);
    if (is_thumb(recipe))
        store(site, &(uint16_t){THUMB_BRANCH_TO_ITSELF}, unit);
    for (size_t end = recipe->length; end; end -= unit)
        store(site + end - unit, recipe->original + end - unit, unit);
}

uintptr_t dc_interrupted_address(const ucontext_t *context)
{
    return context->uc_mcontext.arm_pc;
}

static bool leave(ucontext_t *context, const struct dc_recipe *recipe, uintptr_t site,
                  struct progress progress)
{
    mcontext_t *machine = &context->uc_mcontext;
    unsigned long *registers = (unsigned long *)((char *)machine + offsetof(mcontext_t, arm_r0));
    const unsigned long *saved = (const unsigned long *)machine->arm_sp;
    for (unsigned rest = progress.saved; rest; rest &= rest - 1)
        registers[__builtin_ctz(rest)] = *saved++;
    machine->arm_sp += progress.lowered - (progress.has_run ? recipe->pushed + recipe->size : 0);
    machine->arm_pc = site + (progress.has_run ? recipe->length : 0);
    return progress.is_paint && progress.has_run;
}

bool dc_leave_trampoline(ucontext_t *context, const struct dc_recipe *recipe, size_t offset)
{
    _Alignas(uint32_t) uint8_t scratch[TRAMPOLINE_SIZE] = {0};
    struct writer writer = {.at = scratch, .recipe = recipe, .watched = scratch + offset};
    write_frame(&writer);
    return leave(context, recipe, recipe->target, writer.at_watched);
}

void dc_leave_site(ucontext_t *context, const struct dc_recipe *recipe, size_t offset)
{
    uint8_t scratch[DC_LONGEST_SITE];
    struct writer writer = {.at = scratch, .recipe = recipe, .watched = scratch + offset};
    if (recipe->kind != DC_CLIENT_REQUEST)
        return;
    write_request(&writer);
    leave(context, recipe, context->uc_mcontext.arm_pc - offset, writer.at_watched);
}

/* It only gets the thread back to its trampoline. */
bool dc_leave_painter(ucontext_t *context)
{
    mcontext_t *machine = &context->uc_mcontext;
    uintptr_t pc = machine->arm_pc;
    if (pc < (uintptr_t)dc_paint_frame || pc >= (uintptr_t)dc_painters_end)
        return false;
    if (pc != (uintptr_t)dc_paint_frame && pc != (uintptr_t)dc_probe_frame)
        machine->arm_cpsr = (machine->arm_cpsr & ~FLAGS) | (machine->arm_ip & FLAGS);
    machine->arm_cpsr |= machine->arm_lr & 1 ? DC_THUMB_STATE : 0;
    machine->arm_pc = dc_code_address(machine->arm_lr);
    return false;
}
