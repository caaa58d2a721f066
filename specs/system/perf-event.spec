# Opening performance counters: kernel/events/core.c.
include <linux/perf_event.h>

# A kprobe's or uprobe's config1 points to a name, but their types are numbered at boot, so it is
# checked as a number.
shape perf_attributes = in struct perf_event_attr {
    limit size ? size : PERF_ATTR_SIZE_VER0
    if type == PERF_TYPE_BREAKPOINT { in bp_type }
    if sample_type & PERF_SAMPLE_BRANCH_STACK { in branch_sample_type }
    if sample_type & PERF_SAMPLE_REGS_USER { in sample_regs_user }
    if sample_type & PERF_SAMPLE_STACK_USER { in sample_stack_user }
    if sample_type & PERF_SAMPLE_REGS_INTR { in sample_regs_intr }
    if use_clockid { in clockid }
    if defined(aux_action) { in aux_action } else { in __reserved_3 }
    in defer_callchain, defer_output, config3, config4, sample_simd_regs_enabled
    if sample_simd_regs_enabled {
        in sample_simd_pred_reg_qwords, sample_simd_vec_reg_qwords, sample_simd_pred_reg_intr
        in sample_simd_pred_reg_user, sample_simd_vec_reg_intr, sample_simd_vec_reg_user
    }
    ignore __reserved_4
    ignore sig_data
    tail: in byte[]
}

syscall perf_event_open(attr -> perf_attributes, int pid, int cpu, fd group_fd, ulong flags) {
    creates fd ret
}
