// A descriptor stays an adapter however it travels, and its number does not once it is closed.
// expect: write(IB_USER_VERBS_CMD_DEALLOC_PD).pd_handle
// expect: write(IB_USER_VERBS_CMD_DEREG_MR).mr_handle
// expect: write(IB_USER_VERBS_CMD_DESTROY_AH).ah_handle
// expect: Syscall param write(buf) points to uninitialised
// expect: not IB_USER_VERBS_CMD_CLOSE_XRCD
// options: --trace-children=yes
// needs: rxe
#include "uverbs.h"

static void release_unset(int fd, uint32_t command)
{
    by_write(fd, command, fresh(sizeof(uint32_t)), sizeof(uint32_t), NULL, 0);
}

static int pass_over_socket(int fd)
{
    int ends[2];
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } control = {{CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    NEED(sendmsg(ends[0], &message, 0) == 0 && recvmsg(ends[1], &message, 0) == 0);
    memcpy(&fd, CMSG_DATA(&control.header), sizeof fd);
    return fd;
}

int main(int argc, char **argv)
{
    enum {
        INHERITED = 40
    };
    if (argc > 1) {
        release_unset(INHERITED, IB_USER_VERBS_CMD_DESTROY_AH);
        return 0;
    }
    int fd = open_adapter();
    release_unset(dup2(fd, INHERITED), IB_USER_VERBS_CMD_DEALLOC_PD);
    release_unset(pass_over_socket(fd), IB_USER_VERBS_CMD_DEREG_MR);
    close(fd);
    NEED(scratch() == fd);
    release_unset(fd, IB_USER_VERBS_CMD_CLOSE_XRCD);
    NEED(execl(argv[0], argv[0], "inherited", NULL) == 0);
}
