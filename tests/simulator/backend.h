/* A stand-in for the shadow memory: it plants one fault, and records what the wrappers do. */
#ifndef DEFCHECK_TESTS_SIMULATOR_BACKEND_H
#define DEFCHECK_TESTS_SIMULATOR_BACKEND_H

#include "simulator.h"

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

#endif
