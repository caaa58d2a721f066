// Stand-ins whose arguments differ from the kernel's give libc's results and errno.
// expect: clean
// stock: yes
// libs: -O2 -D_FORTIFY_SOURCE=2
#include "process.h"

#include <poll.h>
#include <sys/select.h>
#include <sys/timerfd.h>
#include <termios.h>

#define FAR ((off64_t)5 << 30)
#define MAPPED ((off64_t)3 << 30) /* qemu-user cannot map beyond 4 GiB */

static volatile size_t four = 4;

static void check_offsets(void)
{
    int fd = open64("sparse", O_RDWR | O_CREAT, 0600);
    char text[8] = "";
    NEED(pwrite64(fd, "near", 4, 4096) == 4 && pread(fd, text, four, 4096) == 4);
    NEED(pwritev64(fd, &(struct iovec){"far.", 4}, 1, FAR) == 4);
    NEED(pread64(fd, text + 4, four, FAR) == 4 && memcmp(text, "nearfar.", 8) == 0);
    NEED(preadv64v2(fd, &(struct iovec){text, 4}, 1, FAR, 0) == 4 && text[0] == 'f');
    NEED(lseek64(fd, 0, SEEK_END) == FAR + 4 && lseek(fd, -1, SEEK_SET) == -1 && errno == EINVAL);
    NEED(lseek64(fd, 0xffffffff, SEEK_SET) == 0xffffffff);
    NEED(pwrite64(fd, "m", 1, MAPPED) == 1);
    NEED(*(char *)mmap64(NULL, 4, PROT_READ, MAP_PRIVATE, fd, MAPPED) == 'm');
    NEED(*(char *)mmap(NULL, 4, PROT_READ, MAP_PRIVATE, fd, 4096) == 'n');
    NEED(mmap(NULL, 4, PROT_READ, MAP_PRIVATE, fd, 1) == MAP_FAILED && errno == EINVAL);

    struct stat64 large;
    NEED(ftruncate64(fd, FAR + 1) == 0 && fstat64(fd, &large) == 0 && large.st_size == FAR + 1);
    NEED(ftruncate(fd, 3) == 0 && stat64("sparse", &large) == 0 && large.st_size == 3);
    NEED(fstat64(AT_FDCWD, &large) == -1 && errno == EBADF && (large.st_mode & 0777) == 0600);
}

static void check_control(void)
{
    int fd = scratch();
    struct flock lock = {.l_type = F_WRLCK, .l_start = 3, .l_len = 4};
    NEED(fcntl(fd, F_SETLKW, &lock) == 0 && fcntl(fd, F_OFD_GETLK, &lock) == 0);
    NEED(lock.l_type == F_WRLCK && lock.l_start == 3 && lock.l_len == 4);
    NEED(fcntl(fd, F_SETOWN, -getpgrp()) == 0 && fcntl(fd, F_GETOWN) == -getpgrp());
    struct termios modes;
    NEED(tcgetattr(fd, &modes) == -1 && errno == ENOTTY);
}

static void check_time(void)
{
    struct timespec brief = {0, 1000000};
    struct timespec wrong = {0, -1};
    errno = 0;
    NEED(clock_nanosleep(CLOCK_MONOTONIC, 0, &wrong, NULL) == EINVAL && errno == 0);
    NEED(clock_nanosleep(CLOCK_THREAD_CPUTIME_ID, 0, &brief, NULL) == EINVAL);
    NEED(nanosleep(&brief, NULL) == 0 && nanosleep(&wrong, NULL) == -1 && errno == EINVAL);
    NEED(ppoll(NULL, 0, &brief, NULL) == 0 && brief.tv_nsec == 1000000);

    struct itimerspec timer = {.it_interval = {7, 0}, .it_value = brief};
    struct pollfd ready = {.fd = timerfd_create(CLOCK_MONOTONIC, 0), .events = POLLIN};
    NEED(timerfd_settime(ready.fd, 0, &timer, NULL) == 0 && poll(&ready, four / 4, -1) == 1);
    fd_set set;
    FD_ZERO(&set);
    FD_SET(ready.fd, &set);
    NEED(select(ready.fd + 1, &set, NULL, NULL, NULL) == 1 && FD_ISSET(ready.fd, &set));
    NEED(timerfd_gettime(ready.fd, &timer) == 0 && timer.it_interval.tv_sec == 7);
}

int main(void)
{
    check_offsets();
    check_control();
    check_time();
    return 0;
}
