/* Options that are met before the program starts: sockets for reports, and the stack's size. */
#include "launcher.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define DEFAULT_PORT "1500" /* valgrind-listener's */

/* Out of the way of the program, which expects its first descriptor to be 3. */
#define LOWEST_SOCKET 900

int dc_connect(const char *option, const char *destination)
{
    char *port = dc_format("%s", destination);
    const char *host = strsep(&port, ":");
    struct addrinfo *address;
    int failure = getaddrinfo(host, port ? port : DEFAULT_PORT,
                              &(struct addrinfo){.ai_family = AF_INET,
                                                 .ai_socktype = SOCK_STREAM,
                                                 .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV},
                              &address);
    if (failure)
        error(EXIT_FAILURE, 0, "%s takes ADDRESS or ADDRESS:PORT, in numbers, not '%s'", option,
              destination);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || connect(fd, address->ai_addr, address->ai_addrlen) != 0)
        error(EXIT_FAILURE, errno, "%s: cannot connect to %s", option, destination);
    freeaddrinfo(address);
    int moved = fcntl(fd, F_DUPFD, LOWEST_SOCKET);
    if (moved < 0)
        return fd;
    close(fd);
    return moved;
}

void dc_enlarge_stack(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= dc_options.main_stacksize)
        return;
    limit.rlim_cur = dc_options.main_stacksize;
    if (setrlimit(RLIMIT_STACK, &limit) != 0)
        error(0, 0, "--main-stacksize has no effect: it is above the hard limit of ulimit -s");
}
