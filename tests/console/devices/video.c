#include "../requests.h"

#include <linux/videodev2.h>

#define CAPTURE V4L2_BUF_TYPE_VIDEO_CAPTURE

static int camera;

static void enumerations(void)
{
    GIVES(camera, VIDIOC_QUERYCAP, struct v4l2_capability);
    GIVES(camera, VIDIOC_G_INPUT, int);
    GIVES(camera, VIDIOC_G_PRIORITY, int);

    struct v4l2_input *input = NEW(struct v4l2_input);
    input->index = 0;
    FILLS(camera, VIDIOC_ENUMINPUT, input, input->name);

    struct v4l2_fmtdesc *format = NEW(struct v4l2_fmtdesc);
    format->index = 0;
    format->type = CAPTURE;
    FILLS(camera, VIDIOC_ENUM_FMT, format, format->pixelformat);

    struct v4l2_frmsizeenum *size = NEW(struct v4l2_frmsizeenum);
    size->index = 0;
    size->pixel_format = format->pixelformat;
    FILLS(camera, VIDIOC_ENUM_FRAMESIZES, size, size->discrete);

    struct v4l2_streamparm *timing = NEW(struct v4l2_streamparm);
    timing->type = CAPTURE;
    FILLS(camera, VIDIOC_G_PARM, timing, timing->parm);
    timing->parm.capture.timeperframe = (struct v4l2_fract){1, 60};
    ASK(camera, VIDIOC_S_PARM, timing);
}

static struct v4l2_ext_controls *one_control(uint32_t id)
{
    struct v4l2_ext_controls *list = NEW(struct v4l2_ext_controls);
    list->which = V4L2_CTRL_WHICH_CUR_VAL;
    list->count = 1;
    list->controls = NEW(struct v4l2_ext_control);
    list->controls->id = id;
    return list;
}

static void controls(void)
{
    struct v4l2_control *control = NEW(struct v4l2_control);
    control->id = V4L2_CID_BRIGHTNESS;
    FILLS(camera, VIDIOC_G_CTRL, control, control->value);
    ASK(camera, VIDIOC_S_CTRL, control);

    struct v4l2_ext_controls *list = one_control(V4L2_CID_BRIGHTNESS);
    FILLS(camera, VIDIOC_G_EXT_CTRLS, list, list->controls->value);
    ASK(camera, VIDIOC_S_EXT_CTRLS, list);

    struct v4l2_query_ext_ctrl *query = NEW(struct v4l2_query_ext_ctrl);
    query->id = 0;
    do {
        query->id |= V4L2_CTRL_FLAG_NEXT_CTRL;
        ASK(camera, VIDIOC_QUERY_EXT_CTRL, query);
    } while (query->type != V4L2_CTRL_TYPE_STRING);
    list = one_control(query->id);
    list->controls->size = 32;
    list->controls->string = strcpy(fresh(32), "ab");
    ASK(camera, VIDIOC_S_EXT_CTRLS, list);
    FILLS(camera, VIDIOC_G_EXT_CTRLS, list, BYTES(list->controls->string, sizeof "ab"));
}

/* vivid's own control, whose payload is no larger than a number. */
static struct v4l2_ext_controls *area_control(void)
{
    struct v4l2_ext_controls *list = one_control((V4L2_CID_USER_BASE | 0xf000) + 11);
    list->controls->size = sizeof(struct v4l2_area);
    list->controls->p_area = NEW(struct v4l2_area);
    return list;
}

static void sizes_that_mislead(void)
{
    struct v4l2_ext_controls *list = one_control(V4L2_CID_BRIGHTNESS);
    list->controls->size = sizeof *list->controls;
    list->controls->value = 100;
    ASK(camera, VIDIOC_S_EXT_CTRLS, list);

    list = area_control();
    FILLS(camera, VIDIOC_G_EXT_CTRLS, list, *list->controls->p_area);

    struct v4l2_enum_dv_timings *timings = NEW(struct v4l2_enum_dv_timings);
    timings->index = 0;
    ioctl(camera, VIDIOC_ENUM_DV_TIMINGS, timings);
}

static void events(void)
{
    struct v4l2_event_subscription *subscription = NEW(struct v4l2_event_subscription);
    subscription->type = V4L2_EVENT_CTRL;
    subscription->id = V4L2_CID_BRIGHTNESS;
    subscription->flags = V4L2_EVENT_SUB_FL_SEND_INITIAL;
    ASK(camera, VIDIOC_SUBSCRIBE_EVENT, subscription);
    struct v4l2_event *event = NEW(struct v4l2_event);
    ASK(camera, VIDIOC_DQEVENT, event);
    USE(*event);
}

static struct v4l2_format *small_format(void)
{
    struct v4l2_format *format = NEW(struct v4l2_format);
    format->type = CAPTURE;
    format->fmt.pix.width = format->fmt.pix.height = 16;
    format->fmt.pix.pixelformat = V4L2_PIX_FMT_YUYV;
    format->fmt.pix.field = V4L2_FIELD_NONE;
    format->fmt.pix.bytesperline = 0;
    return format;
}

static struct v4l2_buffer *user_buffer(unsigned index, size_t size)
{
    struct v4l2_buffer *buffer = NEW(struct v4l2_buffer);
    buffer->index = index;
    buffer->type = CAPTURE;
    buffer->memory = V4L2_MEMORY_USERPTR;
    buffer->flags = 0;
    buffer->length = size;
    buffer->m.userptr = (uintptr_t)fresh(size);
    return buffer;
}

/* Captures one frame, and returns its buffer. */
static struct v4l2_buffer *capture(void)
{
    struct v4l2_format *format = small_format();
    ASK(camera, VIDIOC_S_FMT, format);
    FILLS(camera, VIDIOC_G_FMT, format, format->fmt);

    struct v4l2_requestbuffers *request = NEW(struct v4l2_requestbuffers);
    request->count = 2;
    request->type = CAPTURE;
    request->memory = V4L2_MEMORY_USERPTR;
    ASK(camera, VIDIOC_REQBUFS, request);
    for (unsigned i = 0; i < request->count; i++)
        ASK(camera, VIDIOC_QBUF, user_buffer(i, format->fmt.pix.sizeimage));
    ASK(camera, VIDIOC_STREAMON, &request->type);

    struct v4l2_buffer *frame = NEW(struct v4l2_buffer);
    frame->type = CAPTURE;
    ASK(camera, VIDIOC_DQBUF, frame);
    use((void *)frame->m.userptr, frame->bytesused);
    ASK(camera, VIDIOC_STREAMOFF, &request->type);
    FILLS(camera, VIDIOC_QUERYBUF, frame, frame->timestamp);
    return frame;
}

static void faults(struct v4l2_buffer *frame)
{
    // reports: ioctl(VIDIOC_QBUF).length
    UNSET(frame->length);
    ASK(camera, VIDIOC_QBUF, frame);

    // reports: ioctl(VIDIOC_TRY_FMT).fmt.pix.field
    struct v4l2_format *format = small_format();
    UNSET(format->fmt.pix.field);
    ASK(camera, VIDIOC_TRY_FMT, format);

    // reports: ioctl(VIDIOC_TRY_EXT_CTRLS).controls[0].value
    ASK(camera, VIDIOC_TRY_EXT_CTRLS, one_control(V4L2_CID_BRIGHTNESS));

    // reports: ioctl(VIDIOC_TRY_EXT_CTRLS).controls[0].ptr
    ioctl(camera, VIDIOC_TRY_EXT_CTRLS, area_control());

    // reports: ioctl(VIDIOC_CREATE_BUFS).format.fmt.sdr.buffersize
    struct v4l2_create_buffers *more = NEW(struct v4l2_create_buffers);
    more->count = 1;
    more->memory = V4L2_MEMORY_MMAP;
    more->format.type = V4L2_BUF_TYPE_SDR_CAPTURE;
    ioctl(camera, VIDIOC_CREATE_BUFS, more);
}

int main(void)
{
    camera = open_device("/dev/video0");
    enumerations();
    controls();
    sizes_that_mislead();
    events();
    faults(capture());
    return 0;
}
