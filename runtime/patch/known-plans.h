/*
 * Planning for libc would be half of a small program's start-up. So the build plans for its own
 * libc and dynamic linker, and the planner knows those by their build ids.
 */
#ifndef DEFCHECK_PATCH_KNOWN_PLANS_H
#define DEFCHECK_PATCH_KNOWN_PLANS_H

#include "stock-plan.h"

#define DC_LONGEST_BUILD_ID 32

/* What tells one build of a module from another. Has no padding. */
struct dc_module_key {
    uint64_t file_size;
    uint8_t build_id[DC_LONGEST_BUILD_ID];
};

/* For a module with one segment of code. Addresses are as the linker gave them. */
struct dc_known_plan {
    struct dc_module_key key;
    const struct dc_site *syscalls;
    size_t syscall_count, uncertain_syscalls;

    /* With painting, with no debugger, and after the syscalls have been diverted. */
    const struct dc_stock_site *sites;
    const struct dc_recipe *recipes;
    size_t site_count;
};

/* The build writes these, if it can run what it compiles. */
extern const struct dc_known_plan *const dc_known_plans[]
    __attribute__((weak, visibility("hidden"))); /* ends with NULL */

/* False if the file has no build id. */
bool dc_module_key_of(const uint8_t *file, size_t size, struct dc_module_key *key);

/* NULL if there is none. */
const struct dc_known_plan *dc_known_plan_for(const uint8_t *file, size_t size);

#endif
