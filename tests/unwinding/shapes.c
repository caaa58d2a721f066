/*
 * One chain of calls through frames of every shape. At its end are a faulty write, a leaked block
 * and a leaked descriptor. An argument ends it in another way: "abort", "fault" or "signal".
 */
#include <alloca.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))

static const char *ending = "";
static volatile int sink;
static volatile double real = 1.5;
static int *volatile nowhere;
static void *volatile lost;

FRAME void misbehave(void)
{
    int fd = open("/dev/null", O_WRONLY);
    lost = malloc(8);
    sink += (int)write(fd, lost, 8);
    lost = NULL;
}

FRAME void handle(int number)
{
    misbehave();
    sink = number;
    if (sink)
        _exit(0);
}

FRAME void leaf(void)
{
    *nowhere = sink;
}

FRAME void innermost(void)
{
    if (strcmp(ending, "abort") == 0)
        abort();
    if (strcmp(ending, "signal") == 0)
        signal(SIGSEGV, handle);
    if (*ending)
        leaf();
    else
        misbehave();
    sink++;
}

FRAME int compare(const void *left, const void *right)
{
    innermost();
    return *(const int *)left - *(const int *)right;
}

FRAME void through_libc(void)
{
    int numbers[] = {sink, 1};
    qsort(numbers, 2, sizeof *numbers, compare);
    sink += numbers[0];
}

FRAME void with_floats(void)
{
    double first = real * 3, second = real + 7;
    through_libc();
    real = real * first + second;
}

FRAME void with_large_frame(void)
{
    volatile char large[70000];
    large[sink & 1] = 1;
    with_floats();
    sink += large[sink & 1] & 0;
}

FRAME void with_array(size_t size)
{
    volatile char array[size];
    array[0] = 1;
    with_large_frame();
    sink += array[0];
}

FRAME void with_alloca(int times)
{
    while (times--)
        *(volatile char *)alloca(24) = 1;
    with_array((size_t)sink % 64 + 100);
    sink++;
}

FRAME void with_arguments(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    with_alloca(va_arg(arguments, int));
    va_end(arguments);
    sink += count;
}

FRAME void with_switch(void)
{
    for (int step = 0;; step++)
        switch (step + (sink & 0)) {
        case 0:
            sink += 3;
            break;
        case 1:
            sink ^= 5;
            break;
        case 2:
            with_arguments(1, 2);
            break;
        case 3:
            sink *= 7;
            break;
        case 4:
            sink -= getpid();
            break;
        case 5:
            return;
        default:
            abort();
        }
}

FRAME void with_computed_jumps(void)
{
    static void *volatile const steps[] = {&&first, &&second, &&last};
    void *volatile const *step = steps;
    goto **step++;
first:
    with_switch();
    goto **step++;
second:
    sink += getpid();
    goto **step++;
last:
    sink++;
}

FRAME void with_early_return(int wanted)
{
    if (!wanted)
        return;
    with_computed_jumps();
    sink += wanted;
}

/* clang would keep no return address here. */
#ifndef __clang__
FRAME
__attribute__((noreturn))
#else
FRAME
__attribute__((optnone))
#endif
    void
    without_return(int wanted)
{
    with_early_return(wanted);
#ifndef __clang__
    exit(0);
#endif
}

/* Only layouts.test looks at these two. From clang, a path leads out of one into the other. */
FRAME int ends_with_abort(int number)
{
    if (number < 0)
        abort();
    return getpid() + number;
}

FRAME __attribute__((noreturn)) void without_prologue(int number)
{
    close(number);
    exit(number);
}

int main(int count, char **arguments)
{
    ending = count > 1 ? arguments[1] : "";
    without_return(count);
    return sink & 0;
}
