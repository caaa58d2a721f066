/*
 * What the engine needs from a tool's shadow memory and reports. The engine itself knows no
 * tool. Everything here is async-signal-safe and takes wild addresses.
 */
#ifndef DEFCHECK_BACKEND_H
#define DEFCHECK_BACKEND_H

#include "call.h"

enum dc_need {
    DC_NEED_ADDRESSABLE,
    DC_NEED_DEFINED
};

/* What the kernel reads a range as. */
struct dc_reading {
    uintptr_t site; /* the same for each call of a wrapper */
    bool is_field;  /* a number, not a buffer */
};

struct dc_blame {
    const char *param;  /* "write(buf)" */
    const char *detail; /* "fd 3 is /dev/null", or NULL */
    struct dc_reading reading;
    bool is_of_function; /* of a library, not of a syscall */
};

struct dc_resource_note {
    const char *kind; /* "GEM buffer", DEFCHECK_RESOURCE_FD or DEFCHECK_RESOURCE_MAPPING */
    int64_t id;
    int owner; /* a descriptor, or -1 */
    int64_t size;
    bool released;
    bool succeeded; /* false only for a release that the kernel refused */
};

bool dc_backend_satisfies(uintptr_t address, size_t size, enum dc_need need);
void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need);
void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size);
void dc_backend_warn(const char *text);
void dc_backend_mark(uintptr_t address, size_t size);
bool dc_backend_read(void *to, uintptr_t from, size_t size);

/* From now on, calls `catch_up` before it judges bytes undefined. */
void dc_backend_before_judging(void (*catch_up)(void));
void dc_backend_note(const struct dc_resource_note *note);

struct dc_metered_call {
    const char *name;
    const char *request; /* an ioctl's or a command's name, or NULL */
    const struct dc_syscall *syscall;
    dc_syscall_performer *perform;
    void *context;
};

/* If the tool sets this, it makes each call that has a spec, between the two wrappers. */
extern long (*dc_call_meter)(const struct dc_metered_call *call);

/*
 * Only for a tool with memory that a wild pointer is likely to hit. The first keeps the kernel from
 * an unaddressable byte until the second; if it returns false, the call is not made.
 */
__attribute__((weak)) bool dc_backend_fence(const void *call, uintptr_t address);
__attribute__((weak)) void dc_backend_unfence(const void *call);

/*
 * Whether the program only wants to know if the kernel can use a range that failed its check.
 * `is_argument` is false if the range was reached through an array or another pointer.
 */
__attribute__((weak)) bool dc_backend_is_probe(const struct dc_syscall *syscall, uintptr_t address,
                                               bool is_argument);

/* Whether the range is mapped and not freed, in a time that does not grow with its size. A tool
 * that lacks this has the whole of every buffer checked. */
__attribute__((weak)) bool dc_backend_exists(uintptr_t address, size_t size);

/* If the word is a pointer, defines what it leads to, also through further pointers.
 * `stated_size` is the size of its target, or 0 if that is not known. */
__attribute__((weak)) void dc_backend_mark_reachable(uintptr_t word, size_t stated_size);

/*
 * Only for a tool that also knows unset bytes by their value, which then has all of these. The
 * ranges of the first two are addressable. If the second is false, so is the first for every part.
 */
__attribute__((weak)) bool dc_backend_holds_unset(uintptr_t address, size_t size,
                                                  struct dc_reading reading);
__attribute__((weak)) bool dc_backend_may_hold_unset(uintptr_t address, size_t size);
__attribute__((weak)) bool dc_backend_is_unset(unsigned long value, size_t size, uintptr_t site);

/* Only for a tool that knows single bits. 0 for a byte that cannot be read. */
__attribute__((weak)) uint8_t dc_backend_unset_bits(uintptr_t address);

/* In place of dc_backend_mark: for what a file or a peer sent, and for what is written later. */
__attribute__((weak)) void dc_backend_mark_input(uintptr_t address, size_t size);
__attribute__((weak)) void dc_backend_mark_lent(uintptr_t address, size_t size);

#endif
