// Stacks are taken below made-up return addresses and wrong unwind rules, with faults blocked too.
// expect: clean
// stock: yes
// needs: x86_64
#include "process.h"

void allocate(void);
void call_with_wrong_rules(void);

void allocate(void)
{
    free(fresh(10));
}

/* Its rules say that the frame is found through rbx, which holds nothing of the kind. */
__asm__(".text\n"
        "call_with_wrong_rules: .cfi_startproc\n"
        "push %rbx; mov $64, %ebx; .cfi_def_cfa %rbx, 16\n"
        "call allocate; pop %rbx; ret; .cfi_endproc");

static void coroutine(void)
{
    allocate();
    _exit(0);
}

int main(void)
{
    call_with_wrong_rules();
    block_everything();
    call_with_wrong_rules();
    static _Alignas(16) uintptr_t stack[4096];
    uintptr_t *top = stack + 4079;
    *top = 0xdeaddeaddeaddead;
    __asm__ volatile("mov %0, %%rsp; jmp *%1" ::"r"(top), "r"(coroutine) : "memory");
}
