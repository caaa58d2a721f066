// The library stores a computed undefined result's very value, through a pointer that it kept,
// and again after a callback has computed it.
// expect: clean
#include "case.h"

void keep(int *value);
void clear_kept(void);
void call_then_clear(void (*callback)(void));

#ifdef LIBRARY
static int *kept;

void keep(int *value)
{
    kept = value;
}

void clear_kept(void)
{
    *kept = 0;
}

void call_then_clear(void (*callback)(void))
{
    callback();
    clear_kept();
}
#else
static int *unset, result;

static void compute(void)
{
    result = *unset == 5;
}

int main(void)
{
    unset = fresh(sizeof *unset);
    keep(&result);
    compute();
    clear_kept();
    if (result)
        sink++;
    call_then_clear(compute);
    if (result)
        sink++;
    return 0;
}
#endif
