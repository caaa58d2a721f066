// After closefrom, no higher descriptor answers any call. bash asks before "exec 1000>file".
// expect: clean
// stock: yes
// The listings leave bytes changed beyond their end, which is no fault of a spec.
// options: --suppressions=/dev/null --verify-specs=no
#include "case.h"
#include <dirent.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

#define IS_CLOSED(call) NEED((call) == -1 && errno == EBADF)

static void ask(int fd, int epoll)
{
    char byte = 0;
    struct stat status;
    IS_CLOSED(fcntl(fd, F_GETFD));
    IS_CLOSED(dup(fd));
    IS_CLOSED(dup2(fd, 9));
    IS_CLOSED(write(fd, &byte, 0));
    IS_CLOSED(recv(fd, &byte, 1, MSG_DONTWAIT));
    IS_CLOSED(read(fd, &byte, 0));
    IS_CLOSED(fstat(fd, &status));
    IS_CLOSED(ioctl(fd, FIOCLEX));
    IS_CLOSED(lseek(fd, 0, SEEK_CUR));
    IS_CLOSED(openat(fd, "name", O_RDONLY));
    IS_CLOSED(epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN}));
    IS_CLOSED((long)mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0));

    struct pollfd polled = {fd, POLLIN};
    NEED(poll(&polled, 1, -1) == 1 && polled.revents == POLLNVAL && polled.fd == fd);
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    IS_CLOSED(select(fd + 1, NULL, &set, NULL, &(struct timeval){0}));
}

static int highest_listed(const char *path)
{
    int highest = 0;
    DIR *folder = opendir(path);
    NEED(folder);
    for (struct dirent *entry; (entry = readdir(folder));)
        highest = atoi(entry->d_name) > highest ? atoi(entry->d_name) : highest;
    closedir(folder);
    return highest;
}

int main(void)
{
    closefrom(3);
    int epoll = epoll_create1(0);
    NEED(dup2(epoll, 1023) == 1023 && close(1023) == 0);
    for (int fd = 995; fd < 1010; fd++)
        ask(fd, epoll);
    NEED(highest_listed("/proc/self/fd") == 4 && highest_listed("/proc/self/fdinfo") == 4);
    for (int fd = 1002; fd >= 998; fd--)
        NEED(fcntl(epoll, F_DUPFD, fd) == fd && close(fd) == 0);
    return 0;
}
