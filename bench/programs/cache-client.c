/* usage: cache-client PORT-FILE ROUNDS
 * The load on cache-server. Each round sends one request on every connection, and a third of them
 * set a value. Connections have keys of their own, so the replies do not depend on the timing. */
#include "cache-protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEYS 4000
#define LONGEST_VALUE 1000

static int read_port(const char *path)
{
    char text[16];
    FILE *file = fopen(path, "r");
    if (!file || !fgets(text, sizeof text, file))
        errx(1, "%s names no port", path);
    fclose(file);
    return atoi(text);
}

static void send_request(int fd, int connection)
{
    static unsigned random = 1;
    char line[LONGEST_LINE];
    random = random * 1664525 + 1013904223;
    int size = snprintf(line, sizeof line, "key:%d:%u", connection, (random >> 8) % KEYS);
    if ((random >> 4) % 3 == 0) {
        int length = 1 + (int)((random >> 20) % LONGEST_VALUE);
        line[size++] = '=';
        memset(line + size, 'a' + length % 26, length);
        size += length;
    }
    line[size++] = '\n';
    must(send(fd, line, size, 0));
}

int main(int count, char **words)
{
    if (count != 3)
        errx(2, "usage: cache-client PORT-FILE ROUNDS");
    struct sockaddr_in address = loopback_address(read_port(words[1]));
    int fds[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++) {
        fds[i] = must(socket(AF_INET, SOCK_STREAM, 0));
        must(connect(fds[i], (struct sockaddr *)&address, sizeof address));
    }
    for (long round = atol(words[2]); round > 0; round--) {
        char reply[LONGEST_LINE];
        for (int i = 0; i < CONNECTIONS; i++)
            send_request(fds[i], i);
        for (int i = 0; i < CONNECTIONS; i++)
            if (!receive_line(fds[i], reply))
                errx(1, "the server has gone");
    }
    return 0;
}
