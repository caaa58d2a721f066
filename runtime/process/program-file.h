/* What exec would make of a file. For the launcher and the runtime; makes raw syscalls only. */
#ifndef DEFCHECK_PROCESS_PROGRAM_FILE_H
#define DEFCHECK_PROCESS_PROGRAM_FILE_H

#include "runtime/base/base.h"

#define DC_RUNTIME_NAME "libdefcheck.so"

/* One of these is in each sanitizer that has a heap or a shadow of its own. */
#define DC_SANITIZER_SYMBOLS(each) \
    each(__asan_init) each(__msan_init) each(__tsan_init) each(__lsan_init) each(__dfsan_set_label)
#define DC_SANITIZER_OBSTACLE                                                              \
    "it is a sanitizer build, with a heap and shadow memory of its own; build it without " \
    "-fsanitize"

/* The kernel reads no more of a #! line. */
#define DC_SCRIPT_LINE_SIZE 256

enum dc_program_kind {
    DC_PROGRAM_STOCK,       /* the runtime can be preloaded, for all that the file shows */
    DC_PROGRAM_CHECKED,     /* it loads the runtime by itself */
    DC_PROGRAM_UNCHECKABLE, /* `obstacle` says why */
    DC_PROGRAM_FORMLESS,    /* neither ELF nor #!: exec refuses it, unless binfmt_misc knows it */
    DC_PROGRAM_UNRUNNABLE,  /* exec fails with `error`; `obstacle` may say more */
};

struct dc_program {
    enum dc_program_kind kind;
    int error;
    char obstacle[160];
    char interpreter[DC_SCRIPT_LINE_SIZE]; /* if not empty, the file that the rest is about */
};

/* The arguments are execveat's. */
void dc_examine_program(struct dc_program *program, int folder, const char *path, int flags);

/* Between the two files that do this. */
void dc_examine_elf(struct dc_program *program, int fd, bool is_dynamic_linker);

#endif
