/*
 * A site is one call, with prefixes to fill it, so it returns to where the function goes on and
 * unwinders have rules for. A small frame is painted by pushes, which need no register:
 *
 *     pop   -40(%rsp)          the return address goes just below the coming frame
 *     push  %rbx               the site's own instructions
 *     sub   $24, %rsp
 *     lea   24(%rsp), %rsp
 *     push  PATTERN(%rip)      three times
 *     lea   -8(%rsp), %rsp
 *     ret
 *
 * All that it needs lies in the red zone meanwhile. Other frames go to paint.S.
 */
#include "runtime/patch/stock-trampoline.h"

#include <string.h>

#define WORD ((int)sizeof(uint64_t))
#define TRAMPOLINE_SIZE 128
#define CALL_SIZE 5
#define REX 0x40
#define REX_W 0x48
#define PUSH_REGISTER 0x50
#define IDLE_PREFIX 0x2e

#define POP_TO_STACK "\x8f\x44\x24"
#define PUSH_THROUGH "\xff\x35"
#define PUSH_NUMBER "\x68"
#define NEAR_LEA_RSP "\x48\x8d\x64\x24"
#define FAR_LEA_RSP "\x48\x8d\xa4\x24"
#define CALL "\xe8"
#define CALL_THROUGH "\xff\x15"
#define JUMP "\xe9"
#define JUMP_THROUGH "\xff\x25"
#define JUMP_TO_ITSELF "\xeb\xfe"
#define RETURN "\xc3"
#define RETURN_AND_POP "\xc2"
#define NOP_OF_8 "\x0f\x1f\x84\x00\x00\x00\x00\x00"

struct gate {
    uint64_t pattern;
    void (*paint_down_by)(void), (*paint_down_to)(void), (*request_entry)(void);
};

/* paint.S */
void dc_paint_down_by(void), dc_paint_down_to(void);
extern const char dc_paint_probe[] __attribute__((visibility("hidden")));
_Alignas(16) uint64_t dc_paint[2];

struct painters_notes {
    greg_t rcx, rax, size, return_address;
};

/* For the entry of requests. */
bool dc_has_wide_vectors;

const size_t dc_stock_trampoline_size = TRAMPOLINE_SIZE;

/* Before an instruction of a trampoline. Distances count down from the site's stack pointer. */
struct progress {
    int stack_pointer, return_address;
    bool has_run;  /* the function can only go on after the site */
    bool is_paint; /* the instruction */
};

struct writer {
    uint8_t *at;
    const struct dc_recipe *recipe;
    const struct gate *gate;
    struct progress now;
    const uint8_t *watched;
    struct progress at_watched;
};

void dc_stock_trampolines_start(void)
{
    dc_paint[0] = dc_paint[1] = dc_stock_settings.pattern;
    __builtin_cpu_init();
    dc_has_wide_vectors = __builtin_cpu_supports("avx");
}

void dc_write_stock_gate(uint8_t *gate)
{
    *(struct gate *)gate = (struct gate){dc_stock_settings.pattern, dc_paint_down_by,
                                         dc_paint_down_to, dc_stock_settings.request_entry};
}

static void begin(struct writer *writer, const void *bytes, size_t size)
{
    if (writer->at <= writer->watched)
        writer->at_watched = writer->now;
    writer->at = mempcpy(writer->at, bytes, size);
}

/* The low bytes of the number follow the opcode. */
static void put(struct writer *writer, const char *opcode, int32_t number, size_t size)
{
    begin(writer, opcode, strlen(opcode));
    writer->at = mempcpy(writer->at, &number, size);
}

static void put_relative(struct writer *writer, const char *opcode, const void *target)
{
    uintptr_t end = (uintptr_t)writer->at + strlen(opcode) + sizeof(int32_t);
    put(writer, opcode, (int32_t)((uintptr_t)target - end), sizeof(int32_t));
}

static void move_stack_pointer(struct writer *writer, int to)
{
    int distance = writer->now.stack_pointer - to;
    if (distance > INT8_MAX)
        put(writer, FAR_LEA_RSP, distance, sizeof(int32_t));
    else if (distance)
        put(writer, NEAR_LEA_RSP, distance, 1);
    writer->now.stack_pointer = to;
}

static void move_return_address(struct writer *writer, int to)
{
    if (to == writer->now.return_address) {
        move_stack_pointer(writer, 0);
        return;
    }
    put(writer, POP_TO_STACK, -to, 1);
    writer->now = (struct progress){.return_address = to};
}

static void put_original(struct writer *writer, size_t start, size_t end)
{
    const struct dc_recipe *recipe = writer->recipe;
    uint8_t *instruction = writer->at;
    if (start == end)
        return;
    begin(writer, recipe->original + start, end - start);
    int32_t distance = (int32_t)(recipe->target - (uintptr_t)writer->at);
    if (!start && recipe->relative_field)
        memcpy(instruction + recipe->relative_field, &distance, sizeof distance);
}

static void put_instruction_before(struct writer *writer)
{
    put_original(writer, 0, writer->recipe->before);
    writer->now.stack_pointer += writer->recipe->pushed;
    writer->now.has_run = writer->recipe->before;
}

static void paint(struct writer *writer, int bottom)
{
    writer->now.is_paint = true;
    for (int word = (int)writer->recipe->size / WORD; word-- > 0;)
        if (!(writer->recipe->spared >> word & 1)) {
            move_stack_pointer(writer, bottom - (word + 1) * WORD);
            put_relative(writer, PUSH_THROUGH, &writer->gate->pattern);
            writer->now.stack_pointer += WORD;
        }
    writer->now.is_paint = false;
}

/* `bottom` is where the stack pointer must end. */
static void put_return(struct writer *writer, int bottom)
{
    int surplus = writer->now.return_address - WORD - bottom;
    writer->now.has_run = true;
    move_stack_pointer(writer, writer->now.return_address);
    put(writer, surplus ? RETURN_AND_POP : RETURN, surplus, surplus ? sizeof(uint16_t) : 0);
}

static void write_small_frame(struct writer *writer, int bottom)
{
    move_return_address(writer, bottom + WORD);
    put_instruction_before(writer);
    put_original(writer, writer->recipe->before, writer->recipe->length);
    writer->now = (struct progress){bottom, bottom + WORD, .has_run = true};
    paint(writer, bottom);
    put_return(writer, bottom);
}

static void write_other_frame(struct writer *writer)
{
    const struct dc_recipe *recipe = writer->recipe;
    if (recipe->before) {
        move_return_address(writer, recipe->pushed + WORD);
        put_instruction_before(writer);
        move_stack_pointer(writer, writer->now.return_address);
    }
    const uint8_t push_register[] = {REX | recipe->operand >> 3,
                                     PUSH_REGISTER | (recipe->operand & 7)};
    if (recipe->kind == DC_NEW_FRAME)
        put(writer, PUSH_NUMBER, (int32_t)recipe->size, sizeof(int32_t));
    else
        begin(writer, push_register, sizeof push_register);
    writer->now.stack_pointer += WORD;
    put_relative(writer, JUMP_THROUGH,
                 recipe->kind == DC_LOWERED_TO ? &writer->gate->paint_down_to
                                               : &writer->gate->paint_down_by);
}

/* The site's instructions may store into the frame, so they come last. */
static void write_existing_frame(struct writer *writer, int bottom)
{
    const struct dc_recipe *recipe = writer->recipe;
    if (bottom)
        move_return_address(writer, bottom + WORD);
    paint(writer, bottom);
    if (recipe->kind == DC_FIRST_CALL) {
        move_stack_pointer(writer, WORD);
        put_relative(writer, JUMP, (const void *)recipe->target);
        return;
    }
    move_stack_pointer(writer, 0);
    put_original(writer, 0, recipe->before);
    put_original(writer, recipe->before, recipe->length);
    put_return(writer, 0);
}

/* Returns the progress at the offset. */
static struct progress write_trampoline(uint8_t *trampoline, const struct dc_recipe *recipe,
                                        const uint8_t *gate, size_t offset)
{
    struct writer writer = {.at = trampoline,
                            .recipe = recipe,
                            .gate = (const struct gate *)gate,
                            .now = {.stack_pointer = WORD, .return_address = WORD},
                            .watched = trampoline + offset};
    int bottom = recipe->pushed + (int)recipe->size;
    if (recipe->kind == DC_NEW_FRAME && bottom + WORD <= DC_RED_ZONE)
        write_small_frame(&writer, bottom);
    else if (recipe->kind == DC_RECENT_FRAME || recipe->kind == DC_FIRST_CALL)
        write_existing_frame(&writer, 0);
    else if (recipe->kind == DC_RED_ZONE_FRAME)
        write_existing_frame(&writer, bottom);
    else if (recipe->kind != DC_CLIENT_REQUEST)
        write_other_frame(&writer);
    return writer.at_watched;
}

void dc_write_stock_trampoline(uint8_t *trampoline, const struct dc_recipe *recipe,
                               const uint8_t *gate)
{
    write_trampoline(trampoline, recipe, gate, 0);
}

bool dc_needs_no_trampoline(const struct dc_recipe *recipe)
{
    (void)recipe;
    return false;
}

void dc_write_stock_site(uint8_t *site, const struct dc_recipe *recipe, const uint8_t *trampoline,
                         const uint8_t *gate)
{
    struct writer writer = {.at = site, .watched = site};
    if (recipe->kind == DC_CLIENT_REQUEST) {
        move_stack_pointer(&writer, DC_RED_ZONE);
        put_relative(&writer, CALL_THROUGH, &((const struct gate *)gate)->request_entry);
        begin(&writer, NOP_OF_8, sizeof NOP_OF_8 - 1);
        return;
    }
    /* When a uprobe is removed, the file's first byte comes back. This one is harmless on a call.
     */
    for (; writer.at < site + recipe->length - CALL_SIZE; writer.at++)
        *writer.at = writer.at == site && *site == REX_W ? REX_W : IDLE_PREFIX;
    put_relative(&writer, CALL, trampoline);
}

static void replace_start(uint8_t *site, const void *bytes)
{
    uint16_t start;
    memcpy(&start, bytes, sizeof start);
    __asm__ volatile("xchg %0, %1" : "+r"(start), "+m"(*(uint8_t(*)[2])site) : : "memory");
}

void dc_restore_stock_site(uint8_t *site, const struct dc_recipe *recipe)
{
    size_t head = strlen(JUMP_TO_ITSELF);
    replace_start(site, JUMP_TO_ITSELF);
    memcpy(site + head, recipe->original + head, recipe->length - head);
    replace_start(site, recipe->original);
}

uintptr_t dc_interrupted_address(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RIP];
}

static greg_t stack_pointer_after(const struct dc_recipe *recipe, const greg_t *registers,
                                  greg_t before)
{
    static const int in_context[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                     REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                     REG_R12, REG_R13, REG_R14, REG_R15};
    switch (recipe->kind) {
    case DC_NEW_FRAME:
        return before - recipe->pushed - recipe->size;
    case DC_LOWERED_BY:
        return before - recipe->pushed - registers[in_context[recipe->operand]];
    case DC_LOWERED_TO:
        return registers[in_context[recipe->operand]];
    default:
        return before;
    }
}

bool dc_leave_trampoline(ucontext_t *context, const struct dc_recipe *recipe, size_t offset)
{
    greg_t *registers = context->uc_mcontext.gregs;
    uint8_t scratch[TRAMPOLINE_SIZE] = {0};
    struct progress progress = write_trampoline(scratch, recipe, scratch, offset);
    greg_t before = registers[REG_RSP] + progress.stack_pointer;
    greg_t site_end = *(const greg_t *)(before - progress.return_address);
    registers[REG_RIP] = progress.has_run ? site_end : site_end - recipe->length;
    registers[REG_RSP] = progress.has_run ? stack_pointer_after(recipe, registers, before) : before;
    return progress.is_paint && progress.has_run;
}

void dc_leave_site(ucontext_t *context, const struct dc_recipe *recipe, size_t offset)
{
    /* Between the step over the red zone and the call, the function's unwind rules are wrong. */
    if (recipe->kind == DC_CLIENT_REQUEST && offset == strlen(NEAR_LEA_RSP) + 1) {
        context->uc_mcontext.gregs[REG_RIP] -= (greg_t)offset;
        context->uc_mcontext.gregs[REG_RSP] += DC_RED_ZONE;
    }
}

bool dc_leave_painter(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    if (registers[REG_RIP] != (greg_t)dc_paint_probe)
        return false;
    const struct painters_notes *notes = (const void *)registers[REG_RSP];
    registers[REG_RCX] = notes->rcx;
    registers[REG_RAX] = notes->rax;
    registers[REG_RIP] = notes->return_address;
    registers[REG_RSP] = (greg_t)(notes + 1) - notes->size;
    return true;
}
