/* libdw decodes expressions, and leaves it to its user to compute them. */
#include "frame-values.h"

#include <dwarf.h>
#include <string.h>

#define MAX_OPERANDS 16

struct machine {
    struct dc_frame_view *frame;
    Dwarf_Word operands[MAX_OPERANDS];
    size_t count;
    bool is_value; /* the result is no address */
};

static bool push(struct machine *machine, Dwarf_Word value)
{
    if (machine->count == MAX_OPERANDS)
        return false;
    machine->operands[machine->count++] =
        machine->frame->question.word_size == 4 ? (uint32_t)value : value;
    return true;
}

static bool pop(struct machine *machine, Dwarf_Word *value)
{
    if (!machine->count)
        return false;
    *value = machine->operands[--machine->count];
    return true;
}

static bool push_register(struct machine *machine, Dwarf_Word number, Dwarf_Word offset)
{
    const struct dc_frame_question *question = &machine->frame->question;
    return number < DC_COUNT(question->registers) && question->known_registers >> number & 1 &&
           push(machine, question->registers[number] + offset);
}

static bool read_word(const struct dc_frame_view *frame, Dwarf_Word address, Dwarf_Word *word)
{
    size_t size = dc_min(frame->question.word_size, sizeof *word);
    Dwarf_Word depth = frame->question.end - address;
    if (depth > frame->top.size || depth < size)
        return false;
    *word = 0;
    memcpy(word, frame->top.bytes + frame->top.size - depth, size);
    return true;
}

static bool push_frame_offset(struct machine *machine, Dwarf_Word offset);

/* Knows what compilers use for variables on the stack, and for the bounds of arrays. */
static bool step(struct machine *machine, const Dwarf_Op *operation)
{
    unsigned atom = operation->atom;
    Dwarf_Word left, right;
    if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31)
        return push(machine, atom - DW_OP_lit0);
    if (atom >= DW_OP_const1u && atom <= DW_OP_consts)
        return push(machine, operation->number);
    if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31)
        return push_register(machine, atom - DW_OP_breg0, operation->number);
    machine->is_value = atom == DW_OP_stack_value || (atom >= DW_OP_reg0 && atom <= DW_OP_reg31);
    switch (atom) {
    case DW_OP_stack_value:
        return true;
    case DW_OP_call_frame_cfa:
        return push(machine, machine->frame->question.end);
    case DW_OP_fbreg:
        return push_frame_offset(machine, operation->number);
    case DW_OP_deref:
        return pop(machine, &left) && read_word(machine->frame, left, &right) &&
               push(machine, right);
    case DW_OP_plus_uconst:
        return pop(machine, &left) && push(machine, left + operation->number);
    case DW_OP_plus:
        return pop(machine, &right) && pop(machine, &left) && push(machine, left + right);
    case DW_OP_minus:
        return pop(machine, &right) && pop(machine, &left) && push(machine, left - right);
    default:
        return machine->is_value && push_register(machine, atom - DW_OP_reg0, 0);
    }
}

static bool run(struct machine *machine, const Dwarf_Op *operations, size_t count,
                Dwarf_Word *result)
{
    for (size_t i = 0; i < count; i++)
        if (!step(machine, &operations[i]))
            return false;
    return pop(machine, result);
}

/* Of a list of expressions, the one for where the frame stands in its function. */
static size_t expression_in(const struct dc_frame_view *frame, Dwarf_Die *die, unsigned name,
                            Dwarf_Op **operations)
{
    Dwarf_Attribute attribute;
    size_t count;
    return dwarf_attr(die, name, &attribute) &&
                   dwarf_getlocation_addr(&attribute, frame->pc, operations, &count, 1) == 1
               ? count
               : 0;
}

static bool push_frame_offset(struct machine *machine, Dwarf_Word offset)
{
    struct dc_frame_view *frame = machine->frame;
    Dwarf_Op *operations = NULL;
    Dwarf_Word base;
    size_t count = expression_in(frame, &frame->function, DW_AT_frame_base, &operations);
    for (size_t i = 0; i < count; i++)
        if (operations[i].atom == DW_OP_fbreg)
            return false;
    return run(&(struct machine){.frame = frame}, operations, count, &base) &&
           push(machine, base + offset);
}

/* An optimiser may split a variable into pieces, and keep only some of them in memory. */
bool dc_offset_in_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word size,
                           Dwarf_Word *offset)
{
    Dwarf_Op *operations = NULL;
    size_t count = expression_in(frame, variable, DW_AT_location, &operations);
    Dwarf_Word piece_offset = 0;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        for (; end < count && operations[end].atom != DW_OP_piece; end++)
            if (operations[end].atom == DW_OP_bit_piece)
                return false;
        struct machine machine = {.frame = frame};
        Dwarf_Word start, piece_size = end < count ? operations[end].number : size;
        if (run(&machine, operations + first, end - first, &start) && !machine.is_value &&
            frame->question.address - start < piece_size) {
            *offset = piece_offset + frame->question.address - start;
            return *offset < size;
        }
        piece_offset += piece_size;
    }
    return false;
}

bool dc_is_in_pieces(struct dc_frame_view *frame, Dwarf_Die *variable)
{
    Dwarf_Op *operations = NULL;
    size_t count = expression_in(frame, variable, DW_AT_location, &operations);
    return count && operations[count - 1].atom == DW_OP_piece;
}

bool dc_word_in_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word *word)
{
    struct machine machine = {.frame = frame};
    Dwarf_Op *operations = NULL;
    size_t count = expression_in(frame, variable, DW_AT_location, &operations);
    return run(&machine, operations, count, word) &&
           (machine.is_value || read_word(frame, *word, word));
}

bool dc_number_in_frame(struct dc_frame_view *frame, Dwarf_Die *die, unsigned name,
                        Dwarf_Word *number)
{
    struct machine machine = {.frame = frame};
    Dwarf_Attribute attribute;
    Dwarf_Die variable;
    Dwarf_Op *operations = NULL;
    if (!dwarf_attr(die, name, &attribute))
        return false;
    if (dwarf_formudata(&attribute, number) == 0)
        return true;
    if (dwarf_formref_die(&attribute, &variable))
        return dc_word_in_variable(frame, &variable, number);
    size_t count = expression_in(frame, die, name, &operations);
    return run(&machine, operations, count, number);
}
