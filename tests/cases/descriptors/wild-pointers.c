// A wild pointer gets a report and the kernel's own EFAULT, wherever it is.
// expect: Syscall param writev(iov)[0].iov_len points to unaddressable
// expect: Syscall param sendmsg(msg).msg_control[0].cmsg_len points to unaddressable
// expect: Syscall param read(buf) points to unaddressable
// stock: yes
// needs: kernel
#include "case.h"

int main(void)
{
    int ends[2];
    void *volatile wild = (void *)0x2000;
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0 && write(ends[0], "x", 1) == 1);
    NEED(writev(ends[0], wild, 1000) == -1 && errno == EFAULT);
    struct msghdr message = {.msg_control = wild, .msg_controllen = 1024};
    NEED(sendmsg(ends[0], &message, 0) == -1 && errno == EFAULT);
    NEED(read(ends[1], wild, 1) == -1 && errno == EFAULT);
    return 0;
}
