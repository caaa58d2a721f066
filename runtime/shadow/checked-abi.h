/* What the clang plugin and the runtime agree on. Any change here needs a new version. */
#ifndef DEFCHECK_SHADOW_CHECKED_ABI_H
#define DEFCHECK_SHADOW_CHECKED_ABI_H

#define DC_CHECKED_ABI_VERSION 4

/* Entries for rare paths. On x86_64 they follow clang's preserve_most convention, and take their
 * arguments on the stack. */
#define DC_COLD_HOOKS(X) \
    X(load)              \
    X(load_wide)         \
    X(store)             \
    X(store_wide)        \
    X(store_defined)     \
    X(copy_rarely)       \
    X(check_read)        \
    X(check_overlap)     \
    X(check)             \
    X(check_argument)    \
    X(check_branch)      \
    X(check_use)         \
    X(blame)             \
    X(expose)            \
    X(pass)              \
    X(receive)           \
    X(give_result)       \
    X(take_result)

#ifndef __ASSEMBLER__
#include <stdint.h>

/* x86_64: the state of the byte at A is at (A ^ FLIP) + OFFSET. The offset keeps a byte and its
 * state out of the same L1 cache set. */
#define DC_SHADOW_FLIP (UINT64_C(1) << 46)
#define DC_SHADOW_OFFSET 0x35800

/* armhf: the state of the byte at A is at A + __defcheck_shadow_deltas[A >> SHIFT]. */
#define DC_SHADOW_CHUNK_SHIFT 20

/* Fresh memory is filled with the 64-bit word __defcheck_pattern, by address modulo this. */
#define DC_GRANULE 8

/* The states that checked code writes by itself, besides 0 for a defined byte. */
#define DC_STATE_FRESH 0x01
#define DC_STATE_TRAILER 0x04

/* A store clears states by itself only if none of them has this bit. */
#define DC_STATE_NOACCESS 0x08

/* Or-ed into the size argument of a hook. */
enum {
    DC_HOOK_SIZE_MASK = 0xffffff,
    DC_HOOK_PRIVATE = 1 << 24,     /* load: the variable's address never leaves its function */
    DC_HOOK_SURE_ORIGIN = 1 << 25, /* store, check: the bits have one possible source */
    DC_HOOK_NO_POINTERS = 1 << 26, /* pass: the callee is given nothing that it could write to */
    DC_HOOK_CHECKS_READ = 1 << 27, /* load: does the job of check_read too */
    DC_HOOK_FROM_MAIN = 1 << 28,   /* give_result: it may become the exit status */
};

/* The byte of __defcheck_attention that checked code clears where another thread's writes show. */
#define DC_ATTENTION_WATCHING 2

/* How many pointers a call site shows to the expose hook. */
#define DC_EXPOSURES_PER_SITE 255

/* Undefined bits of arguments and results travel in 8-byte slots; those beyond count as set. */
#define DC_ARGUMENT_SLOTS 24
#define DC_RESULT_SLOTS 8

/* A function's parking word has a bit for each slot that holds undefined bits, from this one up.
 * Unless the word is zero, its lowest byte is DC_ANY_BAY, which is no state. */
#define DC_FIRST_BAY_BIT 8
#define DC_ANY_BAY 0xff

/* Where va_arg finds a slot: an offset into x86_64's register save area, or
 * DC_POSITION_ON_STACK plus an offset from the first variadic argument on the stack. */
#define DC_POSITION_ON_STACK 176
#define DC_POSITION_NONE 0xffff

/* What a variadic function keeps from its entry to its va_start. */
struct dc_variadic_shadows {
    uint32_t count;
    uint32_t origin;
    uint64_t undefined_bits[DC_ARGUMENT_SLOTS];
    uint16_t positions[DC_ARGUMENT_SLOTS];
};

/*
 * A script stands for the code of a cold path. Its values are numbered: first the inputs, then the
 * result of each step. The last is the script's result.
 */
enum dc_script_code {
    DC_SCRIPT_CONSTANT, /* the operands' bytes, as a signed number */
    DC_SCRIPT_COPY,
    DC_SCRIPT_EXTEND_SIGN, /* this one's spare bits are those of its operand */
    DC_SCRIPT_AND,
    DC_SCRIPT_OR,
    DC_SCRIPT_XOR,
    DC_SCRIPT_ADD,
    DC_SCRIPT_SUBTRACT,
    DC_SCRIPT_MULTIPLY,
    DC_SCRIPT_SHIFT_LEFT,
    DC_SCRIPT_SHIFT_RIGHT,
    DC_SCRIPT_SHIFT_RIGHT_SIGNED,
    DC_SCRIPT_EQUAL,
    DC_SCRIPT_UNEQUAL,
    DC_SCRIPT_LESS,
    DC_SCRIPT_LESS_SIGNED,
    DC_SCRIPT_SELECT,
    DC_SCRIPT_LOAD,
    DC_SCRIPT_STORE,
    DC_SCRIPT_CLEAR,
    DC_SCRIPT_HOOKS, /* a code for each of DC_COLD_HOOKS, from here on */
    DC_SCRIPT_LAST_CODE = UINT8_MAX,
};

struct dc_script_step {
    uint8_t code;
    uint8_t spare_bits; /* how many of the result's 64 are cleared */
    uint8_t operands[4];
};

/* The steps follow it. */
struct dc_script {
    uint8_t input_count, step_count;
};

#define DC_SCRIPT_MAX_VALUES 128

#define DC_VARIABLE_MAGIC 0x76436664

/*
 * A stack variable is padded to whole granules and followed by a trailer, which points here. If
 * the size is known only at run time, it is 0 here and follows the pointer.
 */
struct dc_variable {
    uint32_t magic;
    uint32_t size;
    uint32_t line;
    uint32_t origin; /* set by the runtime */
    const char *name;
    const char *function;
    const char *file;
};

#define DC_TRAILER_SIZE 8
#define DC_DYNAMIC_TRAILER_SIZE 16

#endif
#endif
