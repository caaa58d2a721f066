// A software RDMA provider has no driver in sysfs, and is still named.
// expect: clean
// expect: is /dev/infiniband/uverbs0 (rxe)
// stock: only
// needs: guest rxe
#include "case.h"

int main(void)
{
    NEED(ioctl(open("/dev/infiniband/uverbs0", O_RDWR), 0xee01, 0) == -1);
    return 0;
}
