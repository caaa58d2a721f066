/* A stand-in for the shadow memory: it plants one fault, and records what the wrappers do. */
#ifndef DEFCHECK_TESTS_SIMULATOR_BACKEND_H
#define DEFCHECK_TESTS_SIMULATOR_BACKEND_H

#include "simulator.h"
#include "wrappers/backend/call.h"

#define MAX_MARKS 4096
#define LOG_SIZE 2048

/* Each log has a line for each event. */
extern struct run {
    struct span faulty;
    enum fault fault;
    char reports[LOG_SIZE];
    char warnings[LOG_SIZE];
    char notes[LOG_SIZE];
    struct span marks[MAX_MARKS];
    size_t mark_count;
} run;

size_t count_marked(struct span span);

/* quick.c: false if the quick wrapper leaves the call to the ordinary one. */
bool run_quickly(const struct dc_syscall *syscall, dc_syscall_performer *perform);

/* How `run`, which was quick, departs from the ordinary run of the same call; or NULL. */
const char *quick_difference(const struct run *ordinary);

#endif
