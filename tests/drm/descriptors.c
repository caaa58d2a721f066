/*
 * usage: descriptors 3<VGEM
 * Gets vgem's descriptor in every way there is, and makes one faulty request on each. Number 0x41
 * is FENCE_ATTACH on vgem and MAP on virtio-gpu, so a report shows which driver was assumed.
 */
#include "drm/card.h"

#include <drm/vgem_drm.h>

#define INHERITED 3

/* To vgem the second word is `flags`. To virtio-gpu the third is `handle`. */
#define MAKE_REQUEST(fd)                                                              \
    do {                                                                              \
        struct drm_vgem_fence_attach *request = NEW(struct drm_vgem_fence_attach, 1); \
        request->handle = request->pad = 0;                                           \
        fprintf(stderr, "%s:\n", #fd);                                                \
        NEED(ioctl(fd, DRM_IOCTL_VGEM_FENCE_ATTACH, request) == -1);                  \
    } while (0)

static int pass_over_socket(int fd)
{
    int ends[2];
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } control = {.header = {CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
    NEED(sendmsg(ends[0], &message, 0) == 0 && recvmsg(ends[1], &message, 0) == 0);
    memcpy(&fd, CMSG_DATA(&control.header), sizeof fd);
    return fd;
}

int main(void)
{
    int inherited = INHERITED;
    MAKE_REQUEST(inherited);
    int duplicated = dup(inherited);
    MAKE_REQUEST(duplicated);
    int passed = pass_over_socket(inherited);
    MAKE_REQUEST(passed);

    close(duplicated);
    int reused = open_card(VIRTIO_GPU);
    NEED(reused == duplicated);
    MAKE_REQUEST(reused);
    int replaced = dup2(inherited, reused);
    MAKE_REQUEST(replaced);

    /* This close happens inside libc. */
    fclose(fdopen(replaced, "r"));
    int not_a_card = open_card("/dev/null");
    NEED(not_a_card == replaced);
    MAKE_REQUEST(not_a_card);

    /* radeon's CP_RESET, on a driver that has fewer requests. */
    fprintf(stderr, "unknown:\n");
    NEED(ioctl(inherited, 0x6443) == -1);
    return 0;
}
