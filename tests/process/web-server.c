/* Prints its port on the loopback address, then answers each request until it is told to stop. */
#include "../cases/case.h"

int main(void)
{
    static const char reply[] = "HTTP/1.0 200 OK\r\nContent-Length: 6\r\n\r\nhello\n";
    struct sockaddr_in address = loopback();
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    NEED(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0);
    NEED(getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    printf("%d\n", ntohs(address.sin_port));
    fclose(stdout);
    alarm(120);
    for (;;) {
        char request[4096];
        int client = accept(listener, NULL, NULL);
        NEED(read(client, request, sizeof request) > 0);
        NEED(write(client, reply, sizeof reply - 1) > 0 && close(client) == 0);
    }
}
