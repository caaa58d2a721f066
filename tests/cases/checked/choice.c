// Without optimisation, a choice between two constants is a branch like any other.
// expect: Conditional jump
#include "case.h"

__attribute__((optnone, noinline)) static void choose(const int *number)
{
    sink = *number < 5 ? 12 : 23;
}

int main(void)
{
    choose(fresh(sizeof(int)));
    return 0;
}
