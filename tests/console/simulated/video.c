#include "simulator.h"

#include <linux/media.h>
#include <linux/v4l2-subdev.h>
#include <linux/videodev2.h>

static int video;

static long two_filled_planes(void *argument)
{
    struct v4l2_buffer *buffer = argument;
    static char pixels[2][64];
    for (int i = 0; i < 2; i++) {
        REPLY(BYTES(pixels[i], 48), 0);
        REPLY(buffer->m.planes[i], .bytesused = 48, .length = 64, .m.userptr = POINTER(pixels[i]));
    }
    REPLY(buffer->length, 2);
    REPLY(buffer->memory, V4L2_MEMORY_USERPTR);
    return 0;
}

static void planes(void)
{
    struct v4l2_plane planes[VIDEO_MAX_PLANES] = {0};
    struct v4l2_buffer buffer = {
        .type = V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE,
        .memory = V4L2_MEMORY_DMABUF,
        .m.planes = planes,
        .length = VIDEO_MAX_PLANES,
    };
    IOCTL(video, VIDIOC_QBUF, &buffer, NULL);
    READS(planes[0].bytesused, ".m.planes[0].bytesused");
    READS(planes[0].m.fd, ".m.planes[0].m.fd");
    IGNORES(planes[VIDEO_MAX_PLANES - 1]);
    IGNORES(buffer.request_fd);

    buffer.type = V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
    IGNORES(planes[0].bytesused);
    IOCTL(video, VIDIOC_DQBUF, &buffer, two_filled_planes);
    IGNORES(buffer.index);
    LEAVES(planes[2]);
}

static long one_edid_block(void *argument)
{
    struct v4l2_edid *edid = argument;
    REPLY(BYTES(edid->edid, 128), 0);
    REPLY(edid->blocks, 1);
    return 0;
}

static void sub_device(void)
{
    struct v4l2_subdev_selection selection = {0};
    IOCTL(video, VIDIOC_SUBDEV_S_SELECTION, &selection, NULL);
    READS(selection.r.height, ".r.height");
    IGNORES(selection.reserved);

    uint8_t blocks[2][128];
    struct v4l2_edid edid = {.blocks = 2, .edid = blocks[0]};
    IOCTL(video, VIDIOC_G_EDID, &edid, one_edid_block);
    LEAVES(blocks[1]);
}

static long one_entity(void *argument)
{
    struct media_v2_topology *graph = argument;
    REPLY(*TARGET(struct media_v2_entity, graph->ptr_entities), .id = 1);
    REPLY(graph->num_entities, 1);
    REPLY(graph->num_pads, 2);
    return 0;
}

static void media_graph(void)
{
    int media = simulate_device(&(struct device){.class = "media", .major = 240});
    struct media_v2_entity entities[2];
    struct media_v2_topology graph = {.num_entities = 2, .ptr_entities = POINTER(entities)};
    IOCTL(media, MEDIA_IOC_G_TOPOLOGY, &graph, one_entity);
    READS(graph.ptr_links, ".ptr_links");
    IGNORES(graph.num_pads);
    LEAVES(entities[1]);
}

void run_scenarios(void)
{
    video = simulate_device(&(struct device){.class = "video4linux", .major = 81});
    planes();
    sub_device();
    media_graph();
}
