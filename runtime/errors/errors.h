/* Telling the user. Everything here is async-signal-safe and leaves errno alone. */
#ifndef DEFCHECK_ERRORS_H
#define DEFCHECK_ERRORS_H

#include "runtime/base/vector.h"
#include "runtime/shadow/ranges.h"

#include <signal.h>

enum dc_error_kind {
    DC_ERROR_PARAM_UNDEFINED,      /* Syscall param X points to uninitialised byte(s) */
    DC_ERROR_PARAM_UNADDRESSABLE,  /* Syscall param X points to unaddressable byte(s) */
    DC_ERROR_PARAM_VALUE,          /* Syscall param X contains uninitialised byte(s) */
    DC_ERROR_CONDITION,            /* Conditional jump or move depends on ... */
    DC_ERROR_VALUE,                /* Use of uninitialised value of size N */
    DC_ERROR_INVALID_READ,         /* Invalid read of size N */
    DC_ERROR_INVALID_WRITE,        /* Invalid write of size N */
    DC_ERROR_OVERLAP,              /* Source and destination overlap in X */
    DC_ERROR_INVALID_FREE,         /* Invalid free() / delete / delete[] / realloc() */
    DC_ERROR_MISMATCHED_FREE,      /* Mismatched free() / delete / delete [] */
    DC_ERROR_MISMATCHED_SIZE,      /* Mismatched new/delete size value: N */
    DC_ERROR_MISMATCHED_ALIGNMENT, /* Mismatched new/delete alignment alloc value: ... */
    DC_ERROR_FISHY_VALUE,          /* Argument 'size' of function malloc has a fishy ... */
    DC_ERROR_REALLOC_SIZE_ZERO,    /* realloc() with size 0 */
    DC_ERROR_INVALID_SIZE,         /* memalign() invalid size value: 0 */
    DC_ERROR_INVALID_ALIGNMENT,    /* Invalid alignment value: N */
    DC_ERROR_CLIENT_UNDEFINED,     /* Uninitialised byte(s) found during client check request */
    DC_ERROR_CLIENT_UNADDRESSABLE, /* Unaddressable byte(s) found during client check request */
};

struct dc_error {
    enum dc_error_kind kind;
    const char *headline; /* for the kinds whose wording depends on the call */
    const char *param;    /* "write(buf)", "ioctl(TIOCSWINSZ).ws_xpixel" */
    uintptr_t address;    /* the start of the checked range, or the pointer that was freed */
    size_t size;          /* of the range or the value */
    uint64_t value;       /* of an argument */
    struct dc_bad_run bad;
    const char *function;             /* of libc, which checked code is calling; or NULL */
    const char *call;                 /* with overlapping arguments: "memcpy(0x1000, 0x1004, 8)" */
    const char *detail;               /* "fd 3 is /dev/dri/card0 (virtio_gpu)", or NULL */
    dc_stack_id detail_stack;         /* where that happened, or 0 */
    const struct dc_container *block; /* what the address belongs to, if the caller knows best */
    dc_stack_id stack;                /* stands in for the calling stack, unless it is 0 */
    bool is_of_function;              /* the param is a library's, not a syscall's */
    bool needs_debug_data;            /* without it, the error may be none */
};

/* Counts the error at the calling stack, and prints it if its context is new. */
void dc_report_error(const struct dc_error *error);

/* The errors so far, with repeats, that nothing has hidden. */
unsigned long dc_error_count(void);

/* Make the calling thread's errors go unseen and uncounted, and undo that. They nest. */
void dc_reports_disable(void);
void dc_reports_enable(void);

/* Prints "Warning: " and `text`, which may span lines, then the calling stack. Not an error. */
void dc_warn(const char *text);

/* Prints `text` with no stack, unless the run is quiet. */
void dc_notice(const char *text);

/* The same for one line or a few, in dc_text_format's notation. */
__attribute__((format(printf, 1, 2))) void dc_print(const char *format, ...);

/* Like dc_print, for what even a quiet run must show, such as that a program goes unchecked. */
__attribute__((format(printf, 1, 2))) void dc_caution(const char *format, ...);

/* A file that an option names is unusable. That stops a run from starting, but ends no child. */
void dc_reject_file(const char *mistake);

/* For the handler of a signal that will end the process: names it, and finishes as an exit does. */
void dc_report_fatal_signal(const siginfo_t *info);

/* Until it is called with NULL, what would be logged is added to `text`, even in a quiet run. */
void dc_divert_log(struct dc_vector *text);

#endif
