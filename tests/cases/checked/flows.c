// Undefined bits survive each way of moving a value, and are reported where they decide something.
// expect: through_result
// expect: through_argument
// expect: through_pointer_call
// expect: through_variadic_integer
// expect: through_variadic_double
// expect: through_variadic_stack
// expect: through_float
// expect: through_long_double
// expect: through_vector
// expect: through_overlapping_move
// expect: through_odd_copy
// expect: through_realloc
// expect: through_flag
// expect: through_switch
// expect: from 14 contexts
#include "case.h"
#include <stdarg.h>

#define PATH __attribute__((noinline)) void

static int *unset;

__attribute__((noinline)) int incremented(int value)
{
    return value + 1;
}

PATH through_result(void)
{
    if (incremented(*unset) == 3)
        sink++;
}

PATH through_argument(int known, int value)
{
    if (known && value > 0)
        sink++;
}

PATH through_pointer_call(int known, int value)
{
    if (known && value < 0)
        sink++;
}

PATH through_variadic_integer(int count, ...)
{
    va_list list;
    va_start(list, count);
    if (va_arg(list, int) == 1)
        sink++;
    if (va_arg(list, int) == 1)
        sink++;
    va_end(list);
}

PATH through_variadic_double(int count, ...)
{
    va_list list;
    va_start(list, count);
    if (va_arg(list, double) > 1)
        sink++;
    va_end(list);
}

PATH through_variadic_stack(int count, ...)
{
    va_list list;
    va_start(list, count);
    while (count--)
        if (va_arg(list, int) == 1)
            sink++;
    va_end(list);
}

PATH through_float(void)
{
    volatile float copy = *(float *)unset * 3;
    if (copy > 0)
        sink++;
}

PATH through_long_double(void)
{
    volatile long double copy = *(long double *)unset;
    if (copy > 0)
        sink++;
}

PATH through_vector(void)
{
    typedef int vector __attribute__((vector_size(16)));
    volatile vector sum = (vector){1, 2, 3, 4} + (vector){0, 0, *unset, 0};
    if (sum[0] == 5)
        sink++;
    if (sum[2] == 5)
        sink++;
}

PATH through_overlapping_move(void)
{
    char *bytes = fresh(64);
    memset(bytes, 1, 16);
    memmove(bytes + 5, bytes, 40 + (size_t)(sink & 0));
    use(bytes, 21);
    if (bytes[21] == 1)
        sink++;
    free(bytes);
}

PATH through_odd_copy(void)
{
    static char copy[32];
    memcpy(copy + 3, unset, 9);
    use(copy, 3);
    use(copy + 12, 20);
    if (*(volatile char *)&copy[11] == 1)
        sink++;
}

PATH through_realloc(void)
{
    int *numbers = fresh(2 * sizeof *numbers);
    numbers[0] = 1;
    NEED(numbers = realloc(numbers, 4000));
    use(numbers, sizeof *numbers);
    if (numbers[1] == 1)
        sink++;
    free(numbers);
}

__attribute__((noinline)) void set_flag(volatile int *flag)
{
    *flag = *unset == 5;
}

PATH through_flag(void)
{
    static volatile int flag;
    set_flag(&flag);
    close(scratch());
    if (flag)
        sink++;
}

PATH through_switch(void)
{
    switch (*unset) {
    case 1:
        sink++;
        break;
    case 7:
        sink--;
        break;
    default:
        break;
    }
}

int main(void)
{
    void (*volatile pointer)(int, int) = through_pointer_call;
    unset = fresh(64);
    through_result();
    through_argument(getpid(), *unset);
    pointer(1, *unset);
    through_variadic_integer(2, 7, *unset);
    through_variadic_double(1, *(double *)unset);
    through_variadic_stack(8, 2, 2, 2, 2, 2, 2, 2, *unset);
    through_float();
    through_long_double();
    through_vector();
    through_overlapping_move();
    through_odd_copy();
    through_realloc();
    through_flag();
    through_switch();
    free(unset);
    return 0;
}
