/*
 * Client requests: what a program can tell defcheck, or ask of it.
 *
 * They need no library at link time. Without defcheck each costs one branch and gives 0; with
 * DEFCHECK_DISABLE defined, or on a platform that defcheck does not support, not even that. Each
 * evaluates its arguments once. Only those that declare a new block write to it, as malloc may.
 */
#ifndef DEFCHECK_H
#define DEFCHECK_H

#include <stdint.h>

/* 1 under defcheck. */
#define DEFCHECK_RUNNING DEFCHECK_REQUEST_(RUNNING, 0, 0, 0, 0)

#define DEFCHECK_MAKE_MEM_DEFINED(address, size) DEFCHECK_REQUEST_(DEFINED, address, size, 0, 0)
#define DEFCHECK_MAKE_MEM_UNDEFINED(address, size) DEFCHECK_REQUEST_(UNDEFINED, address, size, 0, 0)
#define DEFCHECK_MAKE_MEM_NOACCESS(address, size) DEFCHECK_REQUEST_(NOACCESS, address, size, 0, 0)
#define DEFCHECK_MAKE_MEM_DEFINED_IF_ADDRESSABLE(address, size) \
    DEFCHECK_REQUEST_(DEFINED_IF_ADDRESSABLE, address, size, 0, 0)

/* These report an error and give the address of the first bad byte, or give 0. */
#define DEFCHECK_CHECK_MEM_IS_DEFINED(address, size) \
    DEFCHECK_REQUEST_(CHECK_DEFINED, address, size, 0, 0)
#define DEFCHECK_CHECK_MEM_IS_ADDRESSABLE(address, size) \
    DEFCHECK_REQUEST_(CHECK_ADDRESSABLE, address, size, 0, 0)
#define DEFCHECK_CHECK_VALUE_IS_DEFINED(lvalue) \
    DEFCHECK_CHECK_MEM_IS_DEFINED(&(lvalue), sizeof(lvalue))

/* A set bit in `bits` is an undefined one. These give 1, or 3 if a range is unaddressable. */
#define DEFCHECK_GET_VBITS(address, bits, size) DEFCHECK_REQUEST_(GET_VBITS, address, bits, size, 0)
#define DEFCHECK_SET_VBITS(address, bits, size) DEFCHECK_REQUEST_(SET_VBITS, address, bits, size, 0)

/* For allocators. `redzone` bytes on each side of a block become unaddressable. */
#define DEFCHECK_MALLOCLIKE_BLOCK(address, size, redzone, is_zeroed) \
    DEFCHECK_REQUEST_(MALLOCLIKE, address, size, redzone, is_zeroed)
#define DEFCHECK_RESIZEINPLACE_BLOCK(address, old_size, new_size, redzone) \
    DEFCHECK_REQUEST_(RESIZEINPLACE, address, old_size, new_size, redzone)
#define DEFCHECK_FREELIKE_BLOCK(address, redzone) \
    DEFCHECK_REQUEST_(FREELIKE, address, redzone, 0, 0)

/* A pool is named by any address. With both flags, freeing one of its chunks also frees the
 * MALLOCLIKE blocks inside. */
#define DEFCHECK_MEMPOOL_AUTO_FREE 1
#define DEFCHECK_MEMPOOL_METAPOOL 2
#define DEFCHECK_CREATE_MEMPOOL(pool, redzone, is_zeroed) \
    DEFCHECK_CREATE_MEMPOOL_EXT(pool, redzone, is_zeroed, 0)
#define DEFCHECK_CREATE_MEMPOOL_EXT(pool, redzone, is_zeroed, flags) \
    DEFCHECK_REQUEST_(POOL_CREATE, pool, redzone, is_zeroed, flags)
#define DEFCHECK_DESTROY_MEMPOOL(pool) DEFCHECK_REQUEST_(POOL_DESTROY, pool, 0, 0, 0)
#define DEFCHECK_MEMPOOL_ALLOC(pool, address, size) \
    DEFCHECK_REQUEST_(POOL_ALLOC, pool, address, size, 0)
#define DEFCHECK_MEMPOOL_FREE(pool, address) DEFCHECK_REQUEST_(POOL_FREE, pool, address, 0, 0)
#define DEFCHECK_MEMPOOL_TRIM(pool, address, size) \
    DEFCHECK_REQUEST_(POOL_TRIM, pool, address, size, 0)
#define DEFCHECK_MOVE_MEMPOOL(pool, new_pool) DEFCHECK_REQUEST_(POOL_MOVE, pool, new_pool, 0, 0)
#define DEFCHECK_MEMPOOL_CHANGE(pool, address, new_address, size) \
    DEFCHECK_REQUEST_(POOL_CHANGE, pool, address, new_address, size)
#define DEFCHECK_MEMPOOL_EXISTS(pool) DEFCHECK_REQUEST_(POOL_EXISTS, pool, 0, 0, 0)

/* Search for leaks now: with their stacks, with only those that grew, or with just the totals. */
#define DEFCHECK_DO_LEAK_CHECK DEFCHECK_REQUEST_(LEAK_CHECK, 0, 0, 0, 0)
#define DEFCHECK_DO_ADDED_LEAK_CHECK DEFCHECK_REQUEST_(LEAK_CHECK, 0, 1, 0, 0)
#define DEFCHECK_DO_QUICK_LEAK_CHECK DEFCHECK_REQUEST_(LEAK_CHECK, 1, 0, 0, 0)

/* The bytes, or blocks, that the last search found definitely or indirectly lost. */
#define DEFCHECK_LEAKED_BYTES DEFCHECK_REQUEST_(LEAKED, 0, 0, 0, 0)
#define DEFCHECK_LEAKED_BLOCKS DEFCHECK_REQUEST_(LEAKED, 1, 0, 0, 0)

/* The errors so far. As in Valgrind, macros with no arguments take no parentheses. */
#define DEFCHECK_COUNT_ERRORS DEFCHECK_REQUEST_(COUNT_ERRORS, 0, 0, 0, 0)

/* For the calling thread; pairs may nest. */
#define DEFCHECK_DISABLE_ERROR_REPORTING DEFCHECK_REQUEST_(REPORTING, 1, 0, 0, 0)
#define DEFCHECK_ENABLE_ERROR_REPORTING DEFCHECK_REQUEST_(REPORTING, -1, 0, 0, 0)

/* The rest is how the macros work. Built programs hold these numbers, so they never change. */
enum defcheck_request_kind {
    DEFCHECK_KIND_RUNNING = 1,
    DEFCHECK_KIND_DEFINED = 2,
    DEFCHECK_KIND_UNDEFINED = 3,
    DEFCHECK_KIND_NOACCESS = 4,
    DEFCHECK_KIND_DEFINED_IF_ADDRESSABLE = 5,
    DEFCHECK_KIND_CHECK_DEFINED = 6,
    DEFCHECK_KIND_CHECK_ADDRESSABLE = 7,
    DEFCHECK_KIND_GET_VBITS = 8,
    DEFCHECK_KIND_SET_VBITS = 9,
    DEFCHECK_KIND_MALLOCLIKE = 10,
    DEFCHECK_KIND_RESIZEINPLACE = 11,
    DEFCHECK_KIND_FREELIKE = 12,
    DEFCHECK_KIND_POOL_CREATE = 13,
    DEFCHECK_KIND_POOL_DESTROY = 14,
    DEFCHECK_KIND_POOL_ALLOC = 15,
    DEFCHECK_KIND_POOL_FREE = 16,
    DEFCHECK_KIND_POOL_TRIM = 17,
    DEFCHECK_KIND_POOL_MOVE = 18,
    DEFCHECK_KIND_POOL_CHANGE = 19,
    DEFCHECK_KIND_POOL_EXISTS = 20,
    DEFCHECK_KIND_COUNT_ERRORS = 21,
    DEFCHECK_KIND_REPORTING = 22,
    DEFCHECK_KIND_LEAK_CHECK = 23,
    DEFCHECK_KIND_LEAKED = 24
};

/* Or-ed into the kind. */
#define DEFCHECK_FROM_CHECKED_CODE 0x100
#ifdef __DEFCHECK__
#define DEFCHECK_KIND_(kind) (DEFCHECK_FROM_CHECKED_CODE | (kind))
#else
#define DEFCHECK_KIND_(kind) (kind)
#endif

typedef uintptr_t defcheck_request_function(uintptr_t kind, uintptr_t, uintptr_t, uintptr_t,
                                            uintptr_t);

#ifdef __cplusplus
#define DEFCHECK_WORD_(value) uintptr_t(value)
#else
#define DEFCHECK_WORD_(value) ((uintptr_t)(value))
#endif

/* Reads the entry's address from the GOT. Plain C would not do: in a program that is not
 * position-independent, the linker settles a weak reference as null. */
#if defined(DEFCHECK_DISABLE) || !defined(__linux__)
#elif defined(__x86_64__) && defined(__LP64__)
#define DEFCHECK_FIND_ENTRY_(entry)                                                             \
    __asm__(                                                                                    \
        ".weak defcheck_request\n\t"                                                            \
        "{movq defcheck_request@GOTPCREL(%%rip), %0|mov %0, [rip + defcheck_request@GOTPCREL]}" \
        : "=r"(entry))
#elif defined(__arm__) && defined(__ARM_PCS_VFP)
#define DEFCHECK_FIND_ENTRY_(entry)                 \
    __asm__(".weak defcheck_request\n\t"            \
            "adr %0, 1f\n\t"                        \
            "ldr ip, [%0]\n\t"                      \
            "ldr %0, [%0, ip]\n\t"                  \
            "b 2f\n\t"                              \
            ".balign 4\n"                           \
            "1: .word defcheck_request(GOT_PREL)\n" \
            "2:"                                    \
            : "=r"(entry)                           \
            :                                       \
            : "ip")
#endif

#ifdef DEFCHECK_FIND_ENTRY_
/* Without debug information of its own, this adds no frame to a report. */
#ifdef __clang__
__attribute__((__nodebug__))
#else
__attribute__((__artificial__))
#endif
__attribute__((__always_inline__)) static __inline__ uintptr_t
defcheck_send_(uintptr_t kind, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d)
{
    defcheck_request_function *entry;
    DEFCHECK_FIND_ENTRY_(entry);
    return __builtin_expect(!entry, 1) ? 0 : entry(kind, a, b, c, d);
}
#else
static __inline__ uintptr_t defcheck_send_(uintptr_t kind, uintptr_t a, uintptr_t b, uintptr_t c,
                                           uintptr_t d)
{
    (void)kind, (void)a, (void)b, (void)c, (void)d;
    return 0;
}
#endif

#define DEFCHECK_REQUEST_(kind, a, b, c, d)                                                    \
    defcheck_send_(DEFCHECK_KIND_(DEFCHECK_KIND_##kind), DEFCHECK_WORD_(a), DEFCHECK_WORD_(b), \
                   DEFCHECK_WORD_(c), DEFCHECK_WORD_(d))

#endif
