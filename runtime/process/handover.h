/* What a process tells the program that it becomes, in a variable that only the runtime sees. */
#ifndef DEFCHECK_PROCESS_HANDOVER_H
#define DEFCHECK_PROCESS_HANDOVER_H

#include "runtime/base/base.h"

#define DC_HANDOVER_VARIABLE "DEFCHECK_STATE"

/* Makes the number of hidden variables even; see wrappers/intercept/exec/environment.c. */
#define DC_PADDING_VARIABLE "DEFCHECK_PAD"

enum {
    DC_ADDRESS_LIMIT,
    DC_DATA_LIMIT,
    DC_MEMORY_LIMITS,
};

/* As the program set it. The kernel's is higher, by what defcheck needs. */
struct dc_memory_limit {
    uint64_t soft, hard;
    bool is_set;
};

/* What the program has imposed on itself and its descendants. */
struct dc_confinement {
    bool filter_prevents_checks;
    uint8_t
        deadly_calls[DC_CALL_SET_SIZE / 8]; /* a bit for each that a seccomp filter may punish */
    struct dc_memory_limit limits[DC_MEMORY_LIMITS];
};

/* What becomes of a report. */
enum dc_fate {
    DC_FATE_KEPT,
    DC_FATE_SUPPRESSED,
    DC_FATE_IN_BASELINE,
    DC_FATE_IN_OTHER_MODULE,
    DC_FATE_COUNT,
};

struct dc_tally {
    unsigned long errors;
    unsigned long contexts;
};

struct dc_reporter_state {
    uint64_t rights; /* a hash of those that it was last told of */
    int keeper;      /* in process 1: the child that holds the reporters, or 0 */
    bool is_inherited;
    bool has_lost_rights;
    bool has_other_root; /* it could not enter the program's */
};

struct dc_handover {
    uint32_t layout;
    struct dc_confinement confinement;

    /* The rest is for the process with this id alone. */
    int pid;
    int log_fd, reporter_fd, ledger_fd; /* 0 for none */
    unsigned member;                    /* its number in the ledger, or 0 */
    uint64_t log_identity;
    uint64_t options; /* a hash of those that the reporter has */
    struct dc_reporter_state reporter;
    struct dc_tally tallies[DC_FATE_COUNT];
    uint32_t seed_of_errors;
    long ptracer;
};

#define DC_HANDOVER_TEXT_SIZE (2 * sizeof(struct dc_handover) + 1)

/* All zero if nothing was handed over. */
extern struct dc_handover dc_inherited;

/* Fills in dc_inherited. It runs while the loader relocates, before the runtime's first syscall. */
void dc_handover_receive(void);

/* `text` has room for DC_HANDOVER_TEXT_SIZE bytes. Returns its end. */
char *dc_handover_write(char *text, const struct dc_handover *handover);

#endif
