// In a no_sanitize("memory") function all values count as defined. Its addresses are still checked.
// expect: not wrong count
// expect: Invalid read of size 4
#include "tries.h"

#define EXEMPT __attribute__((no_sanitize("memory")))

EXEMPT static int branch_and_return(const int *number);

static int branch_and_return(const int *number)
{
    int value = *number;
    if (value == 77)
        sink++;
    return value;
}

namespace inner
{
template <typename Item> struct copier {
    __attribute__((no_sanitize_memory)) static void copy(Item *to, const Item *from)
    {
        *to = *from;
    }
};
} // namespace inner

__attribute__((no_sanitize("thread"))) static void branch(const int *number)
{
    if (*number == 77)
        sink++;
}

int main()
{
    int *numbers = (int *)fresh(2 * sizeof *numbers);
    SILENT(if (branch_and_return(numbers) == 78) sink++);
    REPORTED(branch(numbers));
    SILENT(inner::copier<int>::copy(numbers + 1, numbers); use(numbers + 1, sizeof *numbers));
    REPORTED(sink = branch_and_return(numbers + 2));
    return 0;
}
