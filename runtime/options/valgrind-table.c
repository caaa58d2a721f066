/* Valgrind's options that defcheck accepts and does not act on. */
#include "options.h"

/* It only tunes Valgrind, or asks for what defcheck does anyway. */
#define IDLE(option, choices) {.name = (option), .type = DC_OPTION_IGNORED, .values = (choices)}

/* With any value but those in `alike`, the result may differ from Memcheck's. */
#define UNMET(option, choices, harmless, reason) \
    {.name = (option),                           \
     .type = DC_OPTION_IGNORED,                  \
     .values = (choices),                        \
     .alike = (harmless),                        \
     .help = (reason)}

#define USE_GDB "run the program in gdb and break on defcheck_on_report"

const struct dc_option dc_valgrind_option_table[] = {
    IDLE("--tool", "memcheck"),
    IDLE("-v", NULL),
    IDLE("--verbose", NULL),
    IDLE("-d", NULL),
    IDLE("--stats", "no|yes"),
    IDLE("--command-line-only", "no|yes"),
    IDLE("--track-origins", "no|yes"),
    IDLE("--read-var-info", "no|yes"),
    IDLE("--keep-debuginfo", "no|yes"),
    IDLE("--keep-stacktraces", "alloc|free|alloc-and-free|alloc-then-free|none"),
    IDLE("--expensive-definedness-checks", "no|auto|yes"),
    IDLE("--freelist-big-blocks", "N"),
    IDLE("--workaround-gcc296-bugs", "no|yes"),
    IDLE("--ignore-range-below-sp", "RANGE"),
    IDLE("--vgdb", "no|yes|full"),
    IDLE("--vgdb-poll", "N"),
    IDLE("--vgdb-prefix", "PREFIX"),
    IDLE("--vgdb-shadow-registers", "no|yes"),
    IDLE("--input-fd", "N"),
    IDLE("--dsymutil", "no|yes"),
    IDLE("--run-libc-freeres", "no|yes"),
    IDLE("--run-cxx-freeres", "no|yes"),
    IDLE("--fair-sched", "no|yes|try"),
    IDLE("--scheduling-quantum", "N"),
    IDLE("--smc-check", "none|stack|all|all-non-file"),
    IDLE("--sigill-diagnostics", "no|yes"),
    IDLE("--show-emwarns", "no|yes"),
    IDLE("--sim-hints", "HINTS"),
    IDLE("--kernel-variant", "VARIANTS"),
    IDLE("--resync-filter", "no|yes|verbose"),
    IDLE("--max-stackframe", "N"),
    IDLE("--max-threads", "N"),
    IDLE("--valgrind-stacksize", "N"),
    IDLE("--num-transtab-sectors", "N"),
    IDLE("--avg-transtab-entry-size", "N"),
    IDLE("--aspace-minaddr", "ADDRESS"),
    IDLE("--px-default", "SETTING"),
    IDLE("--px-file-backed", "SETTING"),
    IDLE("--vex-iropt-register-updates", "SETTING"),
    IDLE("--vex-guest-max-insns", "N"),
    IDLE("--unw-stack-scan-thresh", "N"),
    IDLE("--unw-stack-scan-frames", "N"),
    IDLE("--xtree-memory-file", "FILE"),
    IDLE("--xtree-leak-file", "FILE"),

    UNMET("--malloc-fill", "BYTE", "", "new blocks hold defcheck's own pattern"),
    UNMET("--free-fill", "BYTE", "", "freed blocks are not overwritten with a chosen value"),
    UNMET("--alignment", "N", "8|16", "blocks are aligned as libc aligns them"),
    UNMET("--partial-loads-ok", "no|yes", "yes", "an aligned load may always cross a block's end"),
    UNMET("--ignore-ranges", "RANGES", "", "call such memory defined, or suppress its errors"),
    UNMET("--soname-synonyms", "SYNONYMS", "somalloc=nouserintercepts",
          "only libc's allocator is replaced"),
    UNMET("--require-text-symbol", "PATTERN", "", "no symbol is required"),
    UNMET("--modify-fds", "no|yes|high", "no", "descriptors get the kernel's numbers"),
    UNMET("--leak-resolution", "low|med|high", "high", "leaks are grouped by their whole stacks"),
    UNMET("--leak-check-heuristics", "HEURISTICS", "all", "all of them are used"),
    UNMET("--merge-recursive-frames", "N", "0", "stacks show every frame"),
    UNMET("--xtree-memory", "none|allocs|full", "none", "use --massif-out-file"),
    UNMET("--xtree-leak", "no|yes", "no", "leaks go to the log"),
    UNMET("--allow-mismatched-debuginfo", "no|yes", "no", "debug files must match their module"),
    UNMET("--enable-debuginfod", "no|yes", "no", "debug files are never downloaded"),
    UNMET("--debuginfo-server", "ADDRESS", "", "debug files are never downloaded"),
    UNMET("--vgdb-error", "N", "999999999", USE_GDB),
    UNMET("--vgdb-stop-at", "EVENTS", "none", USE_GDB),
    UNMET("--db-attach", "no|yes", "no", USE_GDB),
    {0},
};
