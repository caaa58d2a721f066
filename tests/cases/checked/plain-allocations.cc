// The optimiser must not fold away what malloc and new leave unset.
// expect: from_malloc
// expect: from_new
// expect: Widget::is_ready() const
// expect: from 3 contexts
#include <cstdlib>

static volatile int sink;

struct Widget {
    Widget() : size(1)
    {
    }

    __attribute__((noinline)) void is_ready() const
    {
        if (ready)
            sink++;
    }

    int size;
    bool ready;
};

__attribute__((noinline)) void from_malloc()
{
    int *number = static_cast<int *>(std::malloc(sizeof(int)));
    if (*number == 1)
        sink++;
    std::free(number);
}

__attribute__((noinline)) void from_new()
{
    int *numbers = new int[4];
    if (numbers[2] == 1)
        sink++;
    delete[] numbers;
}

int main()
{
    from_malloc();
    from_new();
    Widget().is_ready();
}
