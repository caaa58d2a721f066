/*
 * A filter lets defcheck's calls through by their address, which exec changes. So what the filter
 * may do to each call is worked out when it is set, and the next runtime avoids the deadly ones.
 */
#include "wrappers/intercept/exec/exec.h"

#include <linux/audit.h>
#include <linux/seccomp.h>
#include <string.h>

enum outcome {
    MAY_PASS = 1,
    MAY_FAIL = 2,
    MAY_KILL = 4, /* or reach a handler, tracer or supervisor that does not expect it */
};

/* The runtime survives the failure of any other call. The loader uses the last to open the planner.
 */
static const long essential_calls[] = {
    SYS_close,       SYS_exit_group, SYS_fcntl,        SYS_futex,          SYS_getpid,
    SYS_gettid,      SYS_madvise,    DC_SYS_MMAP,      SYS_mprotect,       SYS_munmap,
    SYS_openat,      SYS_read,       SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_sigaltstack, SYS_write,      DC_SYS_FSTATAT,
};

/* What is known of the accumulator where an instruction starts. */
struct state {
    bool is_reached, is_known;
    uint32_t value;
};

static void reach(struct state *next, struct state state)
{
    state.is_known &= !next->is_reached || (next->is_known && next->value == state.value);
    *next = state;
}

static enum outcome outcome_of(uint32_t action)
{
    action &= SECCOMP_RET_ACTION_FULL;
    if (action == SECCOMP_RET_ALLOW || action == SECCOMP_RET_LOG)
        return MAY_PASS;
    return action == SECCOMP_RET_ERRNO ? MAY_FAIL : MAY_KILL;
}

static struct state after(const struct sock_filter *step, struct state state, uint32_t call)
{
    if (step->code == (BPF_LD | BPF_W | BPF_ABS)) {
        bool is_number = step->k == offsetof(struct seccomp_data, nr);
        state.is_known = is_number || step->k == offsetof(struct seccomp_data, arch);
        state.value = is_number ? call : DC_AUDIT_ARCH;
    } else if (step->code == (BPF_LD | BPF_IMM)) {
        state.is_known = true;
        state.value = step->k;
    } else if (step->code == (BPF_ALU | BPF_AND | BPF_K)) {
        state.value &= step->k;
    } else if (BPF_CLASS(step->code) == BPF_LD || BPF_CLASS(step->code) == BPF_ALU ||
               step->code == (BPF_MISC | BPF_TXA)) {
        state.is_known = false;
    }
    return state;
}

static void follow_jump(const struct sock_filter *step, struct state state, struct state *next)
{
    if (BPF_OP(step->code) == BPF_JA) {
        reach(next + step->k, state);
        return;
    }
    bool is_decided = state.is_known && BPF_SRC(step->code) == BPF_K;
    bool is_true = BPF_OP(step->code) == BPF_JEQ   ? state.value == step->k
                   : BPF_OP(step->code) == BPF_JGT ? state.value > step->k
                   : BPF_OP(step->code) == BPF_JGE ? state.value >= step->k
                                                   : (state.value & step->k) != 0;
    if (!is_decided || is_true)
        reach(next + step->jt, state);
    if (!is_decided || !is_true)
        reach(next + step->jf, state);
}

/* With any arguments. The kernel has seen to it that jumps go forward and stay inside. */
static unsigned outcomes_of(const struct sock_filter *code, size_t length, struct state *states,
                            uint32_t call)
{
    unsigned outcomes = 0;
    memset(states, 0, length * sizeof *states);
    states[0] = (struct state){true, true, 0};
    for (size_t i = 0; i < length; i++) {
        const struct sock_filter *step = &code[i];
        struct state state = states[i];
        if (!state.is_reached)
            continue;
        if (step->code == (BPF_RET | BPF_K))
            outcomes |= outcome_of(step->k);
        else if (BPF_CLASS(step->code) == BPF_RET)
            outcomes |= state.is_known ? outcome_of(state.value) : MAY_KILL;
        else if (BPF_CLASS(step->code) == BPF_JMP)
            follow_jump(step, state, &states[i + 1]);
        else
            reach(&states[i + 1], after(step, state, call));
    }
    return outcomes;
}

void dc_note_filter(const struct sock_filter *code, size_t length)
{
    struct dc_confinement *confinement = dc_confinement();
    struct state *states = dc_pages_map(length * sizeof *states);
    if (!states) {
        confinement->filter_prevents_checks = true;
        return;
    }
    for (uint32_t call = 0; call < DC_CALL_SET_SIZE; call++) {
        unsigned outcomes =
            outcomes_of(code, length, states, call == DC_CALL_SET_SIZE - 1 ? DC_HIGH_CALL : call);
        if (outcomes & MAY_KILL)
            confinement->deadly_calls[call / 8] |= 1U << call % 8;
        for (size_t i = 0; i < DC_COUNT(essential_calls); i++)
            if (essential_calls[i] == (long)call && (outcomes & MAY_KILL || !(outcomes & MAY_PASS)))
                confinement->filter_prevents_checks = true;
    }
    dc_pages_unmap(states, length * sizeof *states);
}
