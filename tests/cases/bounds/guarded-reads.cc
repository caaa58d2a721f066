// The optimiser must not move a load above the test that tells whether its block is there.
// expect: clean
#include "case.h"

struct counter {
    int value;
    __attribute__((noinline)) int last_value(bool drops)
    {
        if (drops)
            delete this;
        sink = 0;
        return drops ? 0 : value;
    }
};

static __attribute__((noinline)) int value_or_zero(const int &number, bool exists)
{
    return exists ? number : 0;
}

int main()
{
    sink = (new counter{1})->last_value(!sink);
    int *numbers = new int[4]();
    sink = value_or_zero(numbers[4 + sink], sink);
    return 0;
}
