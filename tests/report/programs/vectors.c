/* Calls whose parameters Memcheck names in its own way. */
#include "bug.h"

#include <sys/socket.h>
#include <sys/uio.h>

int main(void)
{
    int ends[2];
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    struct iovec parts[] = {{"set", 3}, {half_set_block(), SIZE}};
    NEED(writev(sink, parts, 2) > 0);
    NEED(send(ends[0], half_set_block(), SIZE, 0) > 0);
    NEED(sendto(ends[0], half_set_block(), SIZE, 0, NULL, 0) > 0);
    NEED(sendmsg(ends[0], &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0) > 0);
    SEND(half_set_block());
    FILE *stream = fdopen(sink, "w");
    NEED(stream && setvbuf(stream, NULL, _IONBF, 0) == 0);
    NEED(fwrite(half_set_block(), SIZE, 1, stream) == 1);
    char *volatile block = half_set_block();
    free(block);
    free(block);
    return 0;
}
