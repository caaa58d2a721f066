/*
 * How a shipped spec joins the library. The build puts this before the spec's generated C, with
 * DC_SPEC_NAME set to the spec's path as an identifier, such as fs_io.
 */
#ifndef DEFCHECK_ENGINE_BUILT_IN_H
#define DEFCHECK_ENGINE_BUILT_IN_H

#include <defcheck/wrapper.h>

struct dc_finders {
    defcheck_finder *syscall; /* either may be NULL */
    defcheck_finder *ioctl;
};

/* The linker lays these side by side, in an order that means nothing. */
struct dc_built_in {
    struct dc_finders full;
    const struct dc_finders *quick; /* NULL if the spec's quick build is not linked in */
};

#define DC_BUILT_IN_SECTION "defcheck_modules"

#define DC_JOIN_WORDS(first, second) first##second
#define DC_JOIN(first, second) DC_JOIN_WORDS(first, second)
#define DC_QUICK_FINDERS DC_JOIN(dc_quick_finders_of_, DC_SPEC_NAME)

#define DC_LISTER_SECTION "defcheck_listers"

#undef DEFCHECK_FUNCTIONS
#define DEFCHECK_FUNCTIONS(lister)                                                               \
    __attribute__((used, section(DC_LISTER_SECTION))) static defcheck_lister *const own_lister = \
        lister

#undef DEFCHECK_MODULE
#ifdef DC_QUICK_BUILD
#define DEFCHECK_MODULE(abi, find_syscall, find_ioctl) \
    const struct dc_finders DC_QUICK_FINDERS = {find_syscall, find_ioctl}
#else
#define DEFCHECK_MODULE(abi, find_syscall, find_ioctl)                                           \
    extern const struct dc_finders DC_QUICK_FINDERS __attribute__((weak, visibility("hidden"))); \
    __attribute__((used, section(DC_BUILT_IN_SECTION),                                           \
                   aligned(sizeof(void *)))) static const struct dc_built_in built_in = {        \
        {find_syscall, find_ioctl}, &DC_QUICK_FINDERS}
#endif

#endif
