/*
 * A syscall instruction that has trapped often is diverted. The instruction itself stays, so a call
 * that only the trap can handle is sent back to it.
 */
#include "hot-calls.h"
#include "patch/sizes.h"

#include "patch/late-sites.h"
#include "runtime/base/hash.h"
#include "wrappers/intercept/instructions/stock-modules.h"
#include "wrappers/intercept/machine.h"

#include <cpuid.h>
#include <errno.h>

/* So many traps take about as long as a diversion. */
#define HOT_TRAPS 256
#define COUNTER_BITS 9

/* Parts of the state that xsave knows. stubs.S keeps the low halves of the first 16 registers. */
#define UPPER_HALVES 0x44
#define AVX512_ONLY 0xe0
#define ALL_VECTORS 0xe6
#define XSAVE_HEADER 512
#define XSAVE_HEADER_SIZE 64
#define XSAVE_SIZE 2688

#define XSAVE_LEAF 0xd
#define TELLS_PARTS_IN_USE 4

#define EACH_HIGH_REGISTER(instruction) \
    ".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" instruction "\n.endr\n"
#define EACH_MASK(instruction) ".irp n,0,1,2,3,4,5,6,7\n" instruction "\n.endr\n"

/* xsave and xrstor take half as long as a short syscall, so they are the last resort. */
static enum {
    UNDECIDED,
    NO_WIDE_VECTORS,
    BY_XSAVE,
    CLEARING_UPPER_HALVES,
    MOVING_HIGH_REGISTERS, /* and clearing */
} keeping;

static uint32_t extended_control(unsigned number)
{
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(number) : "rdx");
    return low;
}

/* Processors before those with VBMI2 slow down when they move 512 bits. */
static void decide_on_keeping(void)
{
    unsigned features, unused;
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx"))
        keeping = NO_WIDE_VECTORS;
    else if (!__get_cpuid_count(XSAVE_LEAF, 1, &features, &unused, &unused, &unused) ||
             !(features & TELLS_PARTS_IN_USE))
        keeping = BY_XSAVE;
    else if (!(extended_control(0) & AVX512_ONLY))
        keeping = CLEARING_UPPER_HALVES;
    else
        keeping = __builtin_cpu_supports("avx512vbmi2") ? MOVING_HIGH_REGISTERS : BY_XSAVE;
}

void dc_count_trap(uintptr_t after_syscall)
{
    static uint16_t traps[1 << COUNTER_BITS];
    if (dc_trap_source != DC_TRAP_DISPATCH || dc_has_unwatched_thread ||
        ++traps[dc_hash(after_syscall, COUNTER_BITS)] % (UINT16_MAX / 4 + 1) != HOT_TRAPS)
        return;
    int error = errno;
    if (keeping == UNDECIDED)
        decide_on_keeping();
    dc_divert_late(after_syscall - SYSCALL_SIZE, dc_hot_entry, dc_paints_frames_of);
    errno = error;
}

/* These change the registers, or the thread's storage, in ways that a return would not keep. */
static bool needs_trap(long number)
{
    return number == SYS_rt_sigreturn || number == SYS_arch_prctl || number == SYS_clone ||
           number == SYS_clone3 || number == SYS_fork || number == SYS_vfork;
}

static __attribute__((noinline)) long catch_with_xsave(void *registers, struct dc_own_stack *stack)
{
    _Alignas(64) char state[XSAVE_SIZE];
    __builtin_memset(state + XSAVE_HEADER, 0, XSAVE_HEADER_SIZE);
    __asm__ volatile("xsave64 %0" : "+m"(state) : "a"(ALL_VECTORS), "d"(0));
    long result = dc_catch_diverted(registers, stack);
    __asm__ volatile("xrstor64 %0" : : "m"(state), "a"(ALL_VECTORS), "d"(0));
    return result;
}

long dc_catch_hot(void *argument, struct dc_own_stack *stack)
{
    dc_register *registers = argument;
    if (DC_UNLIKELY(needs_trap((int)registers[REG_RAX]) || !dc_dispatch_is_armed())) {
        registers[REG_RCX] -= SYSCALL_SIZE;
        return registers[REG_RAX];
    }
    if (keeping == NO_WIDE_VECTORS)
        return dc_catch_diverted(registers, stack);
    if (keeping == BY_XSAVE || extended_control(1) & UPPER_HALVES)
        return catch_with_xsave(registers, stack);
    /* The masks lie where the first registers would. */
    _Alignas(64) char saved[32 * 64];
    if (keeping == MOVING_HIGH_REGISTERS)
        __asm__ volatile(EACH_HIGH_REGISTER("vmovdqa64 %%zmm\\n, 64 * \\n(%0)")
                             EACH_MASK("kmovq %%k\\n, 8 * \\n(%0)")
                         :
                         : "r"(saved)
                         : "memory");
    long result = dc_catch_diverted(registers, stack);
    if (keeping == MOVING_HIGH_REGISTERS)
        __asm__ volatile(EACH_HIGH_REGISTER("vmovdqa64 64 * \\n(%0), %%zmm\\n")
                             EACH_MASK("kmovq 8 * \\n(%0), %%k\\n")
                         :
                         : "r"(saved)
                         : "memory");
    __asm__ volatile("vzeroupper");
    return result;
}
