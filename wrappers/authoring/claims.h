/* What a spec says of each byte in one call, learnt by running its wrappers with another host. */
#ifndef DEFCHECK_AUTHORING_CLAIMS_H
#define DEFCHECK_AUTHORING_CLAIMS_H

#include "authoring.h"

#define DC_MAX_WINDOWS 64
#define DC_MAX_POINTERS 16
#define DC_MAX_WATCHED_BYTES 65536

enum dc_claim {
    DC_CLAIM_READ = 1,
    DC_CLAIM_OUTPUT = 2,    /* must be addressable */
    DC_CLAIM_MAY_WRITE = 4, /* would count as written after the fullest success */
    DC_CLAIM_WROTE = 8,
    DC_CLAIM_SHARED = 16, /* may change at any time */
    DC_CLAIM_CANARY = 32,
};

/* Windows do not overlap. `first` is the index of a window's first byte in the arrays below. */
struct dc_window {
    uintptr_t address;
    size_t size;
    size_t first;
    bool is_stray; /* the spec does not name it, but a pointer leads there */
};

struct dc_pointer {
    uintptr_t held_at; /* 0 for a register */
    uintptr_t target;
};

struct dc_claims {
    struct dc_call call; /* a copy, which the wrappers are run on */
    struct defcheck_host host;
    void (*take)(struct dc_claims *claims, const struct defcheck_place *place, const char *field,
                 uintptr_t address, size_t size, unsigned claim);
    unsigned claim_of_writes;
    const char *request; /* an ioctl's name, or NULL */
    const char *command; /* the innermost that the call carries, or NULL */
    bool met_unhandled;
    size_t margin;

    uintptr_t sought;
    uintptr_t nearest;
    struct dc_text *name;

    size_t register_count; /* through the last that the spec checks */
    size_t pointer_count;
    struct dc_pointer pointers[DC_MAX_POINTERS];

    size_t window_count;
    struct dc_window windows[DC_MAX_WINDOWS];
    uint8_t claims[DC_MAX_WATCHED_BYTES];
    uint8_t before[DC_MAX_WATCHED_BYTES];
};

/* `claims` is zeroed. Copies the memory that the spec names, and `margin` bytes after each piece.
 */
void dc_claims_before(struct dc_claims *claims, const struct dc_call *call, size_t margin);
void dc_claims_after(struct dc_claims *claims, long result);

/* Adds the path of what starts nearest before `address`, and returns the distance. */
size_t dc_claims_name(struct dc_claims *claims, uintptr_t address, struct dc_text *name);

/* strays.c */

/* Adds windows behind the pointers in the registers, and in the memory that the spec names. */
void dc_watch_strays(struct dc_claims *claims);

/* The one of those that points nearest before `address`, or NULL. */
const struct dc_pointer *dc_pointer_before(const struct dc_claims *claims, uintptr_t address);

#endif
