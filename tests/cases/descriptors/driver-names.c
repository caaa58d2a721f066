// A descriptor's driver is known however the descriptor came to be.
// expect: clean
// expect: unhandled ioctl 0xee01; fd 40 is /dev/dri/card0 (virtio_gpu)
// expect: unhandled ioctl 0xee01; fd 40 is /dev/dri/card1 (vgem)
// expect: unhandled ioctl 0xee02; fd 40 is /dev/dri/card0 (virtio_gpu)
// stock: only
// needs: guest virtio-gpu vgem
#include "case.h"

static int passed(int fd)
{
    int ends[2];
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof fd)] = {0};
    struct msghdr message = {.msg_control = space, .msg_controllen = sizeof space};
    struct cmsghdr *control = CMSG_FIRSTHDR(&message);
    *control = (struct cmsghdr){CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &fd, sizeof fd);
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    NEED(sendmsg(ends[0], &message, 0) == 0 && recvmsg(ends[1], &message, 0) == 0);
    memcpy(&fd, CMSG_DATA(control), sizeof fd);
    return fd;
}

int main(void)
{
    int gpu = open("/dev/dri/card0", O_RDWR);
    NEED(dup2(gpu, 40) == 40 && ioctl(40, 0xee01, 0) == -1);
    NEED(dup2(open("/dev/dri/card1", O_RDWR), 40) == 40 && ioctl(40, 0xee01, 0) == -1);
    NEED(close(40) == 0 && fcntl(passed(gpu), F_DUPFD, 40) == 40 && ioctl(40, 0xee02, 0) == -1);
    return 0;
}
