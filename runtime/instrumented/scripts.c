/* Follows the scripts that the plugin makes of cold paths. */
#include "hooks.h"

#include <string.h>

#define HOOK_CODE(name) HOOK_##name,
enum {
    BEFORE_HOOKS = DC_SCRIPT_HOOKS - 1,
    DC_COLD_HOOKS(HOOK_CODE)
};

#define POINTER(value) ((void *)(uintptr_t)(value))

static inline uint64_t call_hook(uint8_t code, uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    switch (code) {
    case HOOK_load:
        return DC_COLD(load)(a, b);
    case HOOK_receive:
        return DC_COLD(receive)(a, POINTER(b), c, POINTER(d));
    case HOOK_load_wide:
        DC_COLD(load_wide)(a, b, POINTER(c));
        break;
    case HOOK_store:
        DC_COLD(store)(a, b, c, d);
        break;
    case HOOK_store_wide:
        DC_COLD(store_wide)(a, b, POINTER(c), POINTER(d));
        break;
    case HOOK_store_defined:
        DC_COLD(store_defined)(a, b);
        break;
    case HOOK_copy_rarely:
        DC_COLD(copy_rarely)(a, b, c);
        break;
    case HOOK_check_read:
        DC_COLD(check_read)(a, b);
        break;
    case HOOK_check_overlap:
        DC_COLD(check_overlap)(a, b, c);
        break;
    case HOOK_check:
        DC_COLD(check)(a, b);
        break;
    case HOOK_check_argument:
        DC_COLD(check_argument)(a, b, POINTER(c));
        break;
    case HOOK_check_branch:
        DC_COLD(check_branch)(a, b);
        break;
    case HOOK_check_use:
        DC_COLD(check_use)(a, b);
        break;
    case HOOK_blame:
        DC_COLD(blame)(a, POINTER(b));
        break;
    case HOOK_expose:
        DC_COLD(expose)(a, b, POINTER(c));
        break;
    case HOOK_pass:
        DC_COLD(pass)(a, POINTER(b), c, POINTER(d));
        break;
    case HOOK_give_result:
        DC_COLD(give_result)(a, POINTER(b), c, d);
        break;
    case HOOK_take_result:
        DC_COLD(take_result)(a, POINTER(b), c);
        break;
    default:
        __builtin_trap();
    }
    return 0;
}

static inline size_t size_of(const struct dc_script_step *step)
{
    return sizeof(uint64_t) - step->spare_bits / 8;
}

/* Byte by byte: libc's memcpy may not be bound yet, as in a checked resolver. */
static inline uint64_t load(const volatile uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint64_t store(volatile uint8_t *bytes, size_t size, uint64_t value)
{
    for (; size--; value >>= 8)
        *bytes++ = (uint8_t)value;
    return 0;
}

static inline uint64_t perform(const struct dc_script_step *step, const uint64_t *values)
{
    if (step->code == DC_SCRIPT_CONSTANT) {
        int32_t constant;
        memcpy(&constant, step->operands, sizeof constant);
        return (uint64_t)constant;
    }
    uint64_t a = values[step->operands[0]], b = values[step->operands[1]];
    switch (step->code) {
    case DC_SCRIPT_COPY:
    case DC_SCRIPT_EXTEND_SIGN:
        return a;
    case DC_SCRIPT_AND:
        return a & b;
    case DC_SCRIPT_OR:
        return a | b;
    case DC_SCRIPT_XOR:
        return a ^ b;
    case DC_SCRIPT_ADD:
        return a + b;
    case DC_SCRIPT_SUBTRACT:
        return a - b;
    case DC_SCRIPT_MULTIPLY:
        return a * b;
    case DC_SCRIPT_SHIFT_LEFT:
        return a << b % 64;
    case DC_SCRIPT_SHIFT_RIGHT:
        return a >> b % 64;
    case DC_SCRIPT_SHIFT_RIGHT_SIGNED:
        return (uint64_t)((int64_t)a >> b % 64);
    case DC_SCRIPT_EQUAL:
        return a == b;
    case DC_SCRIPT_UNEQUAL:
        return a != b;
    case DC_SCRIPT_LESS:
        return a < b;
    case DC_SCRIPT_LESS_SIGNED:
        return (int64_t)a < (int64_t)b;
    case DC_SCRIPT_SELECT:
        return a ? b : values[step->operands[2]];
    case DC_SCRIPT_LOAD:
        return load(POINTER(a), size_of(step));
    case DC_SCRIPT_STORE:
        return store(POINTER(a), size_of(step), b);
    case DC_SCRIPT_CLEAR:
        return store(POINTER(a), b, 0);
    default:
        return call_hook(step->code, a, b, values[step->operands[2]], values[step->operands[3]]);
    }
}

uint64_t dc_follow_script(const struct dc_script *script, const uintptr_t *inputs)
{
    uint64_t values[script->input_count + script->step_count], *next = values, value = 0;
    for (size_t i = 0; i < script->input_count; i++)
        *next++ = ((const volatile uintptr_t *)inputs)[i];
    const struct dc_script_step *step = (const void *)(script + 1),
                                *end = step + script->step_count;
    for (; step < end; step++) {
        value = perform(step, values) << step->spare_bits;
        *next++ = value = step->code == DC_SCRIPT_EXTEND_SIGN
                              ? (uint64_t)((int64_t)value >> step->spare_bits)
                              : value >> step->spare_bits;
    }
    return value;
}
