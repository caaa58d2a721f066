/*
 * Between the patcher and the planner. The planner decodes instructions, so it is a module of its
 * own, whose symbols and decoder the program does not see.
 */
#ifndef DEFCHECK_PATCH_PLAN_H
#define DEFCHECK_PATCH_PLAN_H

#include "runtime/base/base.h"

#include <link.h>

#define DC_PLANNER_NAME "planner.so"
#define DC_MAX_RELATIVE_FIELDS 2
#define DC_LONGEST_SITE 20

/* The most bytes that move to a trampoline from each side of a syscall instruction. */
#define DC_MAX_MOVED 16

/* A syscall instruction, and the neighbours that a trampoline runs in their stead. */
struct dc_site {
    uintptr_t start;  /* of the jump; on ARM the lowest bit says Thumb */
    uint8_t replaced; /* whole instructions that the jump overwrites, in bytes */
    uint8_t before;   /* bytes from the start to the syscall instruction */
    uint8_t after;    /* overwritten bytes that follow it */
    uint8_t relative_fields[DC_MAX_RELATIVE_FIELDS]; /* offsets of 32-bit distances, or 0 */
    uint8_t original[DC_LONGEST_SITE];               /* what is replaced */
};

struct dc_plan {
    struct dc_site *sites;
    size_t room;
    size_t count;
    size_t uncertain;   /* likely syscall instructions that must be left alone */
    uintptr_t code_end; /* of the segment that holds the sites */
};

/* Finds the module's sites, in address order. False if its file cannot be read. */
typedef bool dc_planner(const struct link_map *module, const char *path, struct dc_plan *plan);
DC_EXPORT dc_planner defcheck_plan_syscalls;

/* A section of code as its file has it, free of breakpoints and other patchers' work. */
struct dc_code {
    const uint8_t *bytes;
    size_t size;
    uintptr_t address;
};

/*
 * Where an architecture can divert code that is running: adds a site for the syscall at that
 * offset, if one instruction before it can be overwritten at a stroke.
 */
typedef void dc_late_planner(const struct dc_code *code, size_t offset, struct dc_plan *plan);
DC_EXPORT dc_late_planner defcheck_plan_late_site;

/* Between the files of the planner: */

/* Each architecture has its own. */
void dc_find_sites(const struct dc_code *code, struct dc_plan *plan);

/* Adds the site, unless somebody has changed its instructions in memory. */
void dc_plan_add(struct dc_plan *plan, const struct dc_code *code, struct dc_site site);

#endif
