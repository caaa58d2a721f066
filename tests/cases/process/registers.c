// A trapped call leaves the registers, the flags and the red zone as a real one does.
// expect: clean
// stock: only
// needs: x86_64
#include "process.h"

int main(void)
{
    long number = SYS_getppid;
    long first = 1, second = 2, red_zone;
    double vector = 2.5;
    char carry, overflow, zero;
    __asm__ volatile("movq $77, -128(%%rsp)\n"
                     "mov $0x80, %%cl; add %%cl, %%cl\n"
                     "syscall\n"
                     "setc %[carry]; seto %[overflow]; setz %[zero]\n"
                     "mov -128(%%rsp), %[red_zone]"
                     : "+a"(number), "+D"(first), "+d"(second), "+x"(vector), [carry] "=r"(carry),
                       [overflow] "=r"(overflow), [zero] "=r"(zero), [red_zone] "=r"(red_zone)
                     :
                     : "rcx", "r11", "cc", "memory");
    NEED(number == getppid() && first == 1 && second == 2 && vector == 2.5);
    NEED(carry && overflow && zero && red_zone == 77);
    return 0;
}
