#include <fcntl.h>
#include <unistd.h>

namespace wire
{
template <typename T> struct Channel {
    __attribute__((noinline)) bool send(const T *items, int count)
    {
        return write(open("/dev/null", O_WRONLY), items, count * sizeof(T)) > 0;
    }
};
} // namespace wire

int main()
{
    int *items = new int[16];
    bool is_sent = wire::Channel<int>().send(items, 16);
    delete[] items;
    return is_sent ? 0 : 2;
}
