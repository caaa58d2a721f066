/* The functions that the plugin calls. `size` arguments of type uint32_t carry DC_HOOK_ flags. */
#ifndef DEFCHECK_INSTRUMENTED_HOOKS_H
#define DEFCHECK_INSTRUMENTED_HOOKS_H

#include "instrumented/arch.h"
#include "runtime/base/base.h"
#include "runtime/shadow/checked-abi.h"

#include <stdarg.h>
#include <stddef.h>

DC_COLD_HOOK(uint64_t, load)(uintptr_t address, uint32_t size);
DC_COLD_HOOK(void, load_wide)(uintptr_t address, uint32_t size, uint8_t *undefined_bits);

/* These come before the store itself. */
DC_COLD_HOOK(void, store)(uintptr_t address, uint32_t size, uint64_t undefined_bits,
                          uint64_t bytes);
DC_COLD_HOOK(void, store_wide)(uintptr_t address, uint32_t size, const uint8_t *undefined_bits,
                               const uint8_t *bytes);
DC_COLD_HOOK(void, store_defined)(uintptr_t address, uint32_t size);
DC_COLD_HOOK(void, copy_rarely)(uintptr_t to, uintptr_t from, size_t size);

/* Unlike those, it ends NOACCESS marks and reports nothing. */
DC_EXPORT void __defcheck_define(uintptr_t address, size_t size);

/* A load's bits may be asked for many times, or never; this is called once. */
DC_COLD_HOOK(void, check_read)(uintptr_t address, uint32_t size);

/* For a short memcpy whose ranges meet. */
DC_COLD_HOOK(void, check_overlap)(uintptr_t to, uintptr_t from, size_t size);

/* Reports a use of undefined bits; a size of 0 means a branch. */
DC_COLD_HOOK(void, check)(uint64_t undefined_bits, uint32_t size);

/* The same for an argument of libc's `function`, which suppressions may name. */
DC_COLD_HOOK(void, check_argument)(uint64_t undefined_bits, uint32_t size, const char *function);

/* A load and a check in one. */
DC_COLD_HOOK(void, check_branch)(uintptr_t address, uint32_t size);
DC_COLD_HOOK(void, check_use)(uintptr_t address, uint32_t size);

/* Names the variable, kept in a register, that the bits came from. */
DC_COLD_HOOK(void, blame)(uint64_t undefined_bits, struct dc_variable *variable);

/* Fills a stack variable and writes its trailer. */
DC_EXPORT void __defcheck_start_variable(uintptr_t address, size_t size,
                                         struct dc_variable *variable);

/* Shows a pointer that `callee` is about to get. The site calls this until `left` is 0. */
DC_COLD_HOOK(void, expose)(uintptr_t callee, uintptr_t pointer, uint8_t *left);

DC_COLD_HOOK(void, pass)(uintptr_t callee, const uint64_t *slots, uint32_t size,
                         const uint16_t *positions);
/* Returns the parking word for the slots. */
DC_COLD_HOOK(uint64_t, receive)(uintptr_t self, uint64_t *slots, uint32_t size,
                                struct dc_variadic_shadows *variadic);
DC_COLD_HOOK(void, give_result)(uintptr_t self, const uint64_t *slots, uint32_t size,
                                uintptr_t return_address);
DC_COLD_HOOK(void, take_result)(uintptr_t callee, uint64_t *slots, uint32_t size);
DC_EXPORT void __defcheck_va_start(const void *list, const struct dc_variadic_shadows *variadic);

/* The body of __defcheck_follow, whose inputs lie on the stack. */
uint64_t dc_follow_script(const struct dc_script *script, const uintptr_t *inputs);

/* Called once by each module; `anchor` is any address in it. */
DC_EXPORT void __defcheck_module_start(uint32_t abi_version, void *anchor);
DC_EXPORT void __defcheck_module_end(void *anchor);

/*
 * What libc's functions read, decide on and write. Each gets the function's name. Those that get
 * its result are called just after it, and the others just before.
 */
#define DC_LIBC_HOOK(name, ...) DC_EXPORT void __defcheck_##name(const char *function, __VA_ARGS__)

DC_LIBC_HOOK(copy, uintptr_t to, uintptr_t from, size_t size);
DC_LIBC_HOOK(move, uintptr_t to, uintptr_t from, size_t size);
DC_LIBC_HOOK(fill, uintptr_t to, size_t size);
DC_LIBC_HOOK(copy_until, uintptr_t to, const void *from, size_t last, size_t size);
DC_LIBC_HOOK(compare_bytes, const uint8_t *a, const uint8_t *b, size_t size);
DC_LIBC_HOOK(search_bytes, const void *bytes, size_t wanted, size_t size);
DC_LIBC_HOOK(searched_backwards, const char *bytes, size_t size, const char *found);
DC_LIBC_HOOK(define_items, uintptr_t address, size_t size, size_t count);

DC_LIBC_HOOK(copy_wide, uintptr_t to, uintptr_t from, size_t count);
DC_LIBC_HOOK(move_wide, uintptr_t to, uintptr_t from, size_t count);
DC_LIBC_HOOK(fill_wide, uintptr_t to, size_t count);
DC_LIBC_HOOK(compare_wide, const uint8_t *a, const uint8_t *b, size_t count);
DC_LIBC_HOOK(search_wide, const wchar_t *items, size_t wanted, size_t count);

DC_LIBC_HOOK(use_string, const char *text, size_t limit);
DC_LIBC_HOOK(copy_string, uintptr_t to, const char *from);
DC_LIBC_HOOK(copy_padded_string, uintptr_t to, const char *from, size_t count);
DC_LIBC_HOOK(append_string, const char *to, const char *from, size_t limit);
DC_LIBC_HOOK(compare_strings, const char *a, const char *b, size_t limit);
DC_LIBC_HOOK(search_string, const char *text, size_t wanted);
DC_LIBC_HOOK(searched_for_string, const char *text, const char *wanted, const char *found);
DC_LIBC_HOOK(searched_for_any, const char *text, const char *set, const char *found);
DC_LIBC_HOOK(spanned, const char *text, const char *set, size_t length);

DC_LIBC_HOOK(use_wide_string, const wchar_t *text, size_t limit);
DC_LIBC_HOOK(copy_wide_string, uintptr_t to, const wchar_t *from);
DC_LIBC_HOOK(copy_padded_wide_string, uintptr_t to, const wchar_t *from, size_t count);
DC_LIBC_HOOK(append_wide_string, const wchar_t *to, const wchar_t *from, size_t limit);
DC_LIBC_HOOK(compare_wide_strings, const wchar_t *a, const wchar_t *b, size_t limit);
DC_LIBC_HOOK(search_wide_string, const wchar_t *text, size_t wanted);

DC_LIBC_HOOK(use_integer, const char *text, size_t base);
DC_LIBC_HOOK(use_decimal, const char *text);
DC_LIBC_HOOK(use_real, const char *text);

DC_LIBC_HOOK(use_format, const char *format, ...);
DC_LIBC_HOOK(define_printed, uintptr_t address, size_t limit, size_t length);

#endif
