/*
 * Between defcheck-ctl and a running program. The command stops the threads, fills in this block,
 * and has one thread run `serve`. The runtime's ELF entry address is that of the block.
 */
#ifndef DEFCHECK_CONTROL_PROTOCOL_H
#define DEFCHECK_CONTROL_PROTOCOL_H

#include "runtime/base/vector.h"
#include "runtime/process/threads.h"

/* Changes with the layout of anything here. */
#define DC_CONTROL_MAGIC 0x64634301

enum dc_command {
    DC_COMMAND_STATUS,
    DC_COMMAND_ON,
    DC_COMMAND_OFF,
    DC_COMMAND_LEAKS,
    DC_COMMAND_NEW_LEAKS,
    DC_COMMAND_SNAPSHOT,
};

enum dc_answer {
    DC_ANSWER_DONE,
    DC_ANSWER_BUSY, /* a thread was stopped inside defcheck: let it go, and try again */
    DC_ANSWER_REFUSED,
};

struct dc_control {
    uint32_t magic;
    const struct dc_control *self; /* once the library is relocated */
    void (*serve)(void);
    void *stack_top;
    struct dc_stopped_threads *threads;

    enum dc_command command;
    enum dc_answer answer;
    struct dc_vector text; /* for the user, or the reason for a refusal */
    struct dc_vector file;
};

#endif
