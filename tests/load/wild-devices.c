/* Wild arguments in requests to a guest's devices. */
#include "wild.h"

#include <drm/drm.h>
#include <drm/virtgpu_drm.h>
#include <linux/fb.h>
#include <linux/kd.h>
#include <linux/videodev2.h>
#include <linux/vt.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/rdma_user_cm.h>
#include <rdma/rdma_user_ioctl_cmds.h>

static void console(void)
{
    int tty = must(open("/dev/tty1", O_RDWR | O_NOCTTY));
    TRY(ioctl(tty, TCGETS, pointer))
    TRY(ioctl(tty, TIOCSWINSZ, pointer))
    TRY(ioctl(tty, VT_GETSTATE, pointer))
    TRY(ioctl(tty, KDGKBSENT, pointer))
    TRY(ioctl(tty, KDGKBDIACR, pointer))
    TRY_IOCTL(tty, GIO_UNIMAP, struct unimapdesc, n, pointer)
    TRY_IOCTL(tty, KDFONTOP, struct console_font_op, KD_FONT_OP_GET, 0, 32, 32, n, pointer)
    int screen = must(open("/dev/fb0", O_RDWR));
    TRY_IOCTL(screen, FBIOGETCMAP, struct fb_cmap, 0, n, pointer, pointer, pointer)
}

static void video(void)
{
    int fd = must(open("/dev/video0", O_RDWR));
    TRY(ioctl(fd, VIDIOC_QUERYCAP, pointer))
    TRY_IOCTL(fd, VIDIOC_G_EXT_CTRLS, struct v4l2_ext_controls, .count = n, .controls = pointer)
    TRY_IOCTL(fd, VIDIOC_TRY_EXT_CTRLS, struct v4l2_ext_controls, .count = 1,
              .controls = &(struct v4l2_ext_control){V4L2_CID_BRIGHTNESS, n, .ptr = pointer})
    TRY_IOCTL(fd, VIDIOC_QUERYBUF, struct v4l2_buffer, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE,
              .length = n, .m.planes = pointer)
    TRY_IOCTL(fd, VIDIOC_G_EDID, struct v4l2_edid, .blocks = n, .edid = pointer)
}

static void graphics(void)
{
    int fd = must(open("/dev/dri/card0", O_RDWR));
    must(ioctl(fd, DRM_IOCTL_SET_CLIENT_CAP,
               &(struct drm_set_client_cap){DRM_CLIENT_CAP_ATOMIC, 1}));
    TRY_IOCTL(fd, DRM_IOCTL_VERSION, struct drm_version, .name_len = n, .name = pointer)
    TRY_IOCTL(fd, DRM_IOCTL_MODE_GETRESOURCES, struct drm_mode_card_res, .crtc_id_ptr = p,
              .count_crtcs = n)
    TRY_IOCTL(fd, DRM_IOCTL_MODE_ATOMIC, struct drm_mode_atomic, DRM_MODE_ATOMIC_TEST_ONLY, n, p, p,
              p, p)
    TRY_IOCTL(fd, DRM_IOCTL_MODE_CREATEPROPBLOB, struct drm_mode_create_blob, p, n)
    TRY_IOCTL(fd, DRM_IOCTL_SYNCOBJ_WAIT, struct drm_syncobj_wait, .handles = p, .count_handles = n)
    TRY_IOCTL(fd, DRM_IOCTL_VIRTGPU_GETPARAM, struct drm_virtgpu_getparam, 1, p)
    TRY_IOCTL(fd, DRM_IOCTL_VIRTGPU_EXECBUFFER, struct drm_virtgpu_execbuffer, .size = n,
              .command = p)
}

static int query_port(int fd, uint64_t answer, uint16_t size, uint16_t attributes)
{
    uint64_t words[16] = {0};
    struct ib_uverbs_ioctl_hdr *header = (void *)words;
    header->length = sizeof *header + attributes * sizeof *header->attrs;
    header->object_id = UVERBS_OBJECT_DEVICE;
    header->method_id = UVERBS_METHOD_QUERY_PORT;
    header->num_attrs = attributes;
    header->driver_id = RDMA_DRIVER_RXE;
    header->attrs[0] = (struct ib_uverbs_attr){UVERBS_ATTR_QUERY_PORT_PORT_NUM, 8, .data = 1};
    header->attrs[1] = (struct ib_uverbs_attr){UVERBS_ATTR_QUERY_PORT_RESP, size, .data = answer};
    return ioctl(fd, RDMA_VERBS_IOCTL, header);
}

static long command(int fd, uint32_t number, uint64_t answer, uint16_t in_words, uint16_t out_words)
{
    struct {
        struct ib_uverbs_cmd_hdr header;
        uint64_t answer;
    } request = {{number, in_words, out_words}, answer};
    return write(fd, &request, sizeof request);
}

static long create_id(int fd, uint64_t answer, uint16_t size)
{
    struct {
        struct rdma_ucm_cmd_hdr header;
        struct rdma_ucm_create_id body;
    } request = {{RDMA_USER_CM_CMD_CREATE_ID, sizeof request.body, size},
                 {.response = answer, .ps = RDMA_PS_TCP}};
    return write(fd, &request, sizeof request);
}

static void rdma(void)
{
    int fd = must(open("/dev/infiniband/uverbs0", O_RDWR));
    uint64_t answer[8];
    must(command(fd, IB_USER_VERBS_CMD_GET_CONTEXT, (uintptr_t)answer, 4, 2));
    TRY(ioctl(fd, RDMA_VERBS_IOCTL, pointer))
    TRY(query_port(fd, p, n, 2))
    TRY(query_port(fd, p, 64, n))
    TRY(write(fd, pointer, n))
    TRY(command(fd, IB_USER_VERBS_CMD_QUERY_DEVICE, p, 4, n))
    TRY(command(fd, IB_USER_VERBS_CMD_POST_SEND, p, n, n))
    int manager = must(open("/dev/infiniband/rdma_cm", O_RDWR));
    TRY(write(manager, pointer, n))
    TRY(create_id(manager, p, n))
}

int main(void)
{
    console();
    video();
    graphics();
    rdma();
}
