/* Tests of the instruction pointer, which libseccomp cannot express. */
#include "filter.h"

#include "runtime/base/base.h"

#include <linux/seccomp.h>

#define ROOM (BPF_MAXINSNS * sizeof(struct sock_filter))
#define POINTER_LOW offsetof(struct seccomp_data, instruction_pointer)
#define POINTER_HIGH (POINTER_LOW + sizeof(uint32_t))

bool dc_bpf_open(struct dc_bpf *program)
{
    *program = (struct dc_bpf){.code = dc_pages_map(ROOM)};
    return program->code != NULL;
}

void dc_bpf_close(struct dc_bpf *program)
{
    dc_pages_unmap(program->code, ROOM);
}

void dc_bpf_append(struct dc_bpf *program, const struct sock_filter *code, size_t length)
{
    for (size_t i = 0; i < length; i++, program->length++)
        if (program->length < BPF_MAXINSNS)
            program->code[program->length] = code[i];
}

/* Runs `then` if start <= instruction pointer < end, comparing a 32-bit half at a time. */
static void append_test(struct dc_bpf *program, uint64_t start, uint64_t end,
                        struct sock_filter then)
{
    const struct sock_filter test[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, POINTER_HIGH),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, start >> 32, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, start >> 32, 0, 8),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, POINTER_LOW),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, (uint32_t)start, 0, 6),

        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, POINTER_HIGH),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, end >> 32, 4, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, end >> 32, 0, 2),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, POINTER_LOW),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, (uint32_t)end, 1, 0),
        then,
    };
    dc_bpf_append(program, test, DC_COUNT(test));
}

void dc_bpf_allow_code(struct dc_bpf *program, uintptr_t start, uintptr_t end)
{
    append_test(program, start, end,
                (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
}

size_t dc_bpf_jump_if_code(struct dc_bpf *program, uintptr_t start, uintptr_t end)
{
    append_test(program, start, end, (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, 0));
    return program->length - 1;
}

void dc_bpf_land(struct dc_bpf *program, size_t jump)
{
    if (jump < BPF_MAXINSNS)
        program->code[jump].k = program->length - jump - 1;
}
