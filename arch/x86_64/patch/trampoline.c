/*
 *     the instructions before the syscall
 *     lea  AFTER_SYSCALL(%rip), %r11       a syscall clobbers these two registers anyway
 *     lea  1f(%rip), %rcx
 *     jmp  *GATE(%rip)
 * 1:  the overwritten instructions after it
 *     jmp  back
 */
#include "runtime/patch/trampoline.h"
#include "sizes.h"

#include <string.h>

#define LEA_R11 "\x4c\x8d\x1d"
#define LEA_RCX "\x48\x8d\x0d"
#define JUMP_THROUGH "\xff\x25"
#define JUMP "\xe9"
#define BREAKPOINT 0xcc
#define CALL_SIZE (sizeof(LEA_R11 LEA_RCX JUMP_THROUGH) - 1 + 3 * sizeof(int32_t))

const size_t dc_trampoline_size = 64, dc_trampoline_reach = (size_t)1 << 30;

static uint8_t *put_relative(uint8_t *at, const char *opcode, uintptr_t target)
{
    at = mempcpy(at, opcode, strlen(opcode));
    int32_t distance = (int32_t)(target - (uintptr_t)at - sizeof distance);
    return mempcpy(at, &distance, sizeof distance);
}

static uint8_t *put_moved(uint8_t *at, const struct dc_site *site, size_t offset, size_t size)
{
    memcpy(at, (const void *)(site->start + offset), size);
    for (size_t i = 0; i < DC_MAX_RELATIVE_FIELDS && site->relative_fields[i]; i++) {
        size_t field = site->relative_fields[i] - offset;
        int32_t distance;
        if (field >= size)
            continue;
        memcpy(&distance, at + field, sizeof distance);
        distance += (int32_t)(site->start + offset - (uintptr_t)at);
        memcpy(at + field, &distance, sizeof distance);
    }
    return at + size;
}

void dc_write_gate(uint8_t *gate, void (*entry)(void))
{
    memcpy(gate, (const void *)&entry, sizeof entry);
}

void dc_write_trampoline(uint8_t *trampoline, const struct dc_site *site, const uint8_t *gate)
{
    uintptr_t after_syscall = site->start + site->before + SYSCALL_SIZE;
    uint8_t *at = put_moved(trampoline, site, 0, site->before);
    uintptr_t rest = site->after ? (uintptr_t)at + CALL_SIZE : after_syscall;
    at = put_relative(at, LEA_R11, after_syscall);
    at = put_relative(at, LEA_RCX, rest);
    at = put_relative(at, JUMP_THROUGH, (uintptr_t)gate);
    at = put_moved(at, site, site->before + SYSCALL_SIZE, site->after);
    put_relative(at, JUMP, after_syscall + site->after);
}

void dc_write_jump(const struct dc_site *site, const uint8_t *trampoline)
{
    memset((void *)site->start, BREAKPOINT, site->replaced);
    put_relative((uint8_t *)site->start, JUMP, (uintptr_t)trampoline);
}

uintptr_t dc_trampoline_original(const struct dc_site *site, size_t offset)
{
    if (offset < site->before + CALL_SIZE)
        return site->start + dc_min(offset, site->before);
    return site->start + offset - CALL_SIZE + SYSCALL_SIZE;
}
