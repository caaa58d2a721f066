/* The seccomp filter that traps where there is no syscall user dispatch. */
#ifndef DEFCHECK_INTERCEPT_INSTRUCTIONS_FILTER_H
#define DEFCHECK_INTERCEPT_INSTRUCTIONS_FILTER_H

#include <linux/filter.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reaches the handler as si_errno, and tells our traps from those of the program's filters. */
#define DC_FILTER_TAG 0xdefc

/* NULL, or why the filter cannot be used in this process. */
const char *dc_filter_obstacle(void);
bool dc_filter_install(void);

/* Sets any filter on the calling thread. Returns -errno on failure. */
long dc_seccomp_set_filter(const struct sock_fprog *filter);

/* Whether an ancestor may have left its filter on this process. */
bool dc_filter_may_be_inherited(void);

/* A BPF program being put together, in room for BPF_MAXINSNS instructions. */
struct dc_bpf {
    struct sock_filter *code;
    size_t length; /* exceeds BPF_MAXINSNS if the program did not fit */
};

bool dc_bpf_open(struct dc_bpf *program);
void dc_bpf_close(struct dc_bpf *program);
void dc_bpf_append(struct dc_bpf *program, const struct sock_filter *code, size_t length);

/* Appends a test that allows the calls made from `start` up to `end`. */
void dc_bpf_allow_code(struct dc_bpf *program, uintptr_t start, uintptr_t end);

/* Appends a test that jumps if the call is made from there. Returns the jump, for dc_bpf_land. */
size_t dc_bpf_jump_if_code(struct dc_bpf *program, uintptr_t start, uintptr_t end);
void dc_bpf_land(struct dc_bpf *program, size_t jump);

#endif
