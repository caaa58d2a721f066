/* What cache-server and cache-client share. Each connection has one line under way at a time. */
#include <arpa/inet.h>
#include <err.h>
#include <stdbool.h>
#include <sys/socket.h>

#define CONNECTIONS 8
#define LONGEST_LINE 2048

static long must(long result)
{
    if (result < 0)
        err(1, "a call failed");
    return result;
}

static struct sockaddr_in loopback_address(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* Drops the newline. False at the end of the connection. */
static bool receive_line(int fd, char line[LONGEST_LINE])
{
    long size = 0;
    do {
        long part = must(recv(fd, line + size, LONGEST_LINE - size, 0));
        if (!part)
            return false;
        size += part;
    } while (line[size - 1] != '\n');
    line[size - 1] = '\0';
    return true;
}
