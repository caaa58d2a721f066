/* Has stock code paint its new frames and make its client requests. */
#ifndef DEFCHECK_PATCH_STOCK_H
#define DEFCHECK_PATCH_STOCK_H

#include "runtime/base/base.h"

#include <link.h>
#include <signal.h>
#include <ucontext.h>

#define DC_UNREADABLE_FILE "its file cannot be read"

struct dc_stock_settings {
    uint64_t pattern;
    void (*request_entry)(void);
    bool is_debugged;
};

/* Needs dc_patcher_open. */
void dc_stock_start(const struct dc_stock_settings *settings);

/*
 * These patch code that no thread runs yet, one module at a time, and return NULL or why they did
 * nothing. The second takes the segment that the loader has just mapped from that offset.
 */
const char *dc_patch_module(int fd, const struct link_map *module, bool paints_frames);
const char *dc_patch_mapping(int fd, uint64_t offset, uintptr_t address, bool paints_frames);

/* Frees the trampolines of the code in a range that the loader has unmapped. */
void dc_forget_patches(uintptr_t address, size_t size);

/* Takes the painting out of code that the program has made writable, and so may change or copy. */
void dc_withdraw_patches(uintptr_t address, size_t size);

/* If set, does the same for syscall instructions that were diverted as the program ran. */
extern void (*dc_withdraw_late_sites)(uintptr_t address, size_t size);

/* dc_undo_patches, for these sites only. */
void dc_undo_stock_patches(uintptr_t address, void *copy, size_t size);

/*
 * Moves an interrupted thread from a trampoline to its function, so that handlers and unwinders
 * find it there. True if only the painting caused the signal, which the program must then not see.
 */
bool dc_leave_painting(const siginfo_t *info, ucontext_t *context);

#endif
