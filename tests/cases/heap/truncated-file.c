// A page that was readable is gone once its file shrinks. The kernel says so, and no signal does.
// expect: points to unaddressable byte(s)
// stock: yes
// needs: kernel
#include "footprint.h"

int main(void)
{
    int file = scratch(), sink_fd = scratch();
    for (int way = 0; way < 3; way++) {
        NEED(ftruncate(file, 2 * PAGE) == 0);
        struct iovec *vector = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (way == 2)
            vector = mremap(vector, PAGE, 64 * MIB, MREMAP_MAYMOVE);
        *vector = (struct iovec){"text", 4};
        NEED(writev(sink_fd, vector, 1) == 4);
        NEED(way == 0 ? ftruncate(file, 0) == 0 : HOLDS_IN_CHILD(ftruncate(file, 0) == 0));
        NEED(writev(sink_fd, vector, 1) == -1 && errno == EFAULT);
    }
    return 0;
}
