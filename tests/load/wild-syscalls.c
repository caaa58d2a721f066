/* Wild arguments to syscalls, on files and sockets made here. */
#include "wild.h"

#include <linux/filter.h>
#include <linux/futex.h>
#include <net/if.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <time.h>

static int rewound(int file)
{
    must(ftruncate(file, 100));
    must(lseek(file, 0, SEEK_SET));
    return file;
}

static void files(void)
{
    int file = must(memfd_create("wild", 0));
    int null = must(open("/dev/null", O_RDWR));
    int folder = must(open(".", O_RDONLY));
    TRY(syscall(SYS_write, rewound(file), p, n))
    TRY(syscall(SYS_read, rewound(file), p, n))
    TRY(syscall(SYS_write, null, p, n))
    TRY(syscall(SYS_read, null, p, n))
    TRY(syscall(SYS_write, -1, p, n))
    TRY(syscall(SYS_writev, rewound(file), p, n))
    TRY(writev(rewound(file), (struct iovec[]){{pointer, n}, {pointer, 1}}, 2))
    TRY(readv(rewound(file), (struct iovec[]){{pointer, n}, {pointer, 1}}, 2))
    TRY(syscall(SYS_faccessat, folder, p, 0))
    TRY(syscall(SYS_statx, folder, ".", 0, 0, p))
    TRY(syscall(SYS_openat2, folder, "absent", p, n))
    TRY(syscall(SYS_readlinkat, folder, "/proc/self/exe", p, n))
    TRY(syscall(SYS_getcwd, p, n))
    TRY(syscall(SYS_fcntl, file, F_OFD_GETLK, p))
}

static void sockets(void)
{
    int ends[2];
    must(socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, ends));
    int fd = ends[0];
    TRY(sendmsg(fd, pointer, 0))
    TRY(sendmsg(fd, &(struct msghdr){.msg_iov = pointer, .msg_iovlen = n}, 0))
    TRY(sendmsg(fd, &(struct msghdr){.msg_control = pointer, .msg_controllen = n}, 0))
    struct cmsghdr control[4] = {{0, SOL_SOCKET, SCM_RIGHTS}};
    TRY((
        control->cmsg_len = n - 1,
        sendmsg(fd, &(struct msghdr){.msg_control = control, .msg_controllen = sizeof control}, 0)))
    TRY(sendmmsg(fd, pointer, n, 0))
    TRY(recvmsg(ends[1], &(struct msghdr){.msg_iov = pointer, .msg_iovlen = n}, 0))
    TRY(getsockname(fd, (struct sockaddr *)pointer, &(socklen_t){n}))
    TRY(getsockopt(fd, SOL_SOCKET, SO_TYPE, pointer, &(socklen_t){n}))
    TRY(setsockopt(fd, SOL_SOCKET, SO_ATTACH_FILTER, &(struct sock_fprog){n, pointer},
                   sizeof(struct sock_fprog)))
    TRY_IOCTL(fd, SIOCGIFCONF, struct ifconf, .ifc_len = n, .ifc_buf = pointer)
}

/* Most of these are calls that defcheck itself has to look into. */
static void process(void)
{
    TRY(syscall(SYS_rt_sigaction, SIGUSR1, p, 0, 8))
    TRY(syscall(SYS_rt_sigaction, SIGSYS, 0, p, 8))
    TRY(syscall(SYS_rt_sigprocmask, SIG_BLOCK, p, 0, 8))
    TRY(syscall(SYS_rt_sigprocmask, SIG_BLOCK, 0, p, 8))
    TRY(syscall(SYS_sigaltstack, p, 0))
    TRY(syscall(SYS_sigaltstack, 0, p))
    TRY(syscall(SYS_execve, p, 0, 0))
    TRY(syscall(SYS_execve, "absent", (char *[]){pointer, NULL}, p))
    TRY(syscall(SYS_clone3, p ? p : 1, n | 128))
    TRY(syscall(SYS_ppoll, p, n, &(long[2]){0}, 0, 8))
    TRY(syscall(SYS_pselect6, n, p, 0, 0, &(long[2]){0}, 0))
    TRY(syscall(SYS_futex, p, FUTEX_WAIT, 1, 0))
    TRY(syscall(SYS_getrandom, p, n, 0))
    TRY(syscall(SYS_uname, p))
    /* Pointers that lead back to their own array. */
    static struct iovec loop = {&loop, sizeof loop};
    static char *words[] = {(char *)words, (char *)words, NULL};
    int null = must(open("/dev/null", O_WRONLY));
    TRY(syscall(SYS_writev, null, &loop, n == 64 ? 1 : n))
    TRY(syscall(SYS_execve, "absent", words, p))
    TRY(syscall(SYS_sched_getaffinity, 0, n, p))
    TRY(syscall(SYS_io_uring_setup, 1, p))
}

int main(void)
{
    files();
    sockets();
    process();
}
