#include "devices.h"

#include <limits.h>
#include <sound/asound.h>

#define FRAMES 256
#define CHANNELS 2

static void name_element(struct snd_ctl_elem_info *info)
{
    info->id.iface = SNDRV_CTL_ELEM_IFACE_MIXER;
    info->id.device = info->id.subdevice = info->id.index = 0;
    strcpy((char *)info->id.name, "Test Volume");
    info->type = SNDRV_CTL_ELEM_TYPE_INTEGER;
    info->access = SNDRV_CTL_ELEM_ACCESS_READWRITE | SNDRV_CTL_ELEM_ACCESS_TLV_WRITE;
    info->count = info->owner = 1;
    info->value.integer.min = info->value.integer.step = 0;
    info->value.integer.max = 9;
}

static void elements(int fd)
{
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_ADD, struct snd_ctl_elem_info, name_element(it));
    unsigned id = WITH(fd, SNDRV_CTL_IOCTL_ELEM_REPLACE, struct snd_ctl_elem_info, name_element(it))
                      ->id.numid;
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_UNLOCK, struct snd_ctl_elem_id, it->numid = id);
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_LOCK, struct snd_ctl_elem_id, it->numid = id);
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_INFO, struct snd_ctl_elem_info, it->id.numid = id);
    struct snd_ctl_elem_value *value =
        WITH(fd, SNDRV_CTL_IOCTL_ELEM_WRITE, struct snd_ctl_elem_value, it->id.numid = id,
             it->value.integer.value[0] = 7);
    READS(fd, SNDRV_CTL_IOCTL_ELEM_WRITE, value, value->value);
    value = WITH(fd, SNDRV_CTL_IOCTL_ELEM_READ, struct snd_ctl_elem_value, it->id.numid = id);
    CHECK(value->value.integer.value[0] == 7);
    WITH_TAIL(fd, SNDRV_CTL_IOCTL_TLV_WRITE, struct snd_ctl_tlv, 8, it->numid = id, it->length = 8,
              it->tlv[0] = it->tlv[1] = 0);
    WITH_TAIL(fd, SNDRV_CTL_IOCTL_TLV_READ, struct snd_ctl_tlv, 64, it->numid = id,
              it->length = 64);
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_REMOVE, struct snd_ctl_elem_id, it->numid = id);
    WITH(fd, SNDRV_CTL_IOCTL_ELEM_LIST, struct snd_ctl_elem_list, it->offset = 0, it->space = 3,
         it->pids = fresh(3 * sizeof *it->pids));
}

static void card(void)
{
    int fd = open_device("/dev/snd/controlC0");
    GET(fd, SNDRV_CTL_IOCTL_PVERSION, int);
    GET(fd, SNDRV_CTL_IOCTL_POWER_STATE, int);
    GET(fd, SNDRV_CTL_IOCTL_CARD_INFO, struct snd_ctl_card_info);
    if (NEWEST)
        WITH(fd, SNDRV_CTL_IOCTL_CARD_BYTES, struct snd_ctl_card_bytes,
             it->type = SND_CTL_CARD_BTYPE_COMPONENTS, it->data_allocated = 64,
             it->data = ADDRESS(fresh(64)));
    SET(fd, SNDRV_CTL_IOCTL_SUBSCRIBE_EVENTS, int, -1);
    SET(fd, SNDRV_CTL_IOCTL_HWDEP_NEXT_DEVICE, int, -1);
    SET(fd, SNDRV_CTL_IOCTL_PCM_NEXT_DEVICE, int, -1);
    SET(fd, SNDRV_CTL_IOCTL_PCM_PREFER_SUBDEVICE, int, -1);
    WITH(fd, SNDRV_CTL_IOCTL_PCM_INFO, struct snd_pcm_info,
         it->device = it->subdevice = it->stream = 0);
    elements(fd);
}

static void choose(struct snd_pcm_hw_params *params, int which, unsigned value)
{
    if (which <= SNDRV_PCM_HW_PARAM_LAST_MASK)
        params->masks[which] = (struct snd_mask){{1u << value}};
    else
        params->intervals[which - SNDRV_PCM_HW_PARAM_FIRST_INTERVAL] =
            (struct snd_interval){.min = value, .max = value};
}

static int stream(const char *path, int access)
{
    int fd = open_device(path);
    struct snd_pcm_hw_params *params = NEW(struct snd_pcm_hw_params);
    params->flags = 0;
    params->rmask = ~0u;
    memset(params->masks, 0xff, sizeof params->masks);
    for (size_t i = 0; i < sizeof params->intervals / sizeof *params->intervals; i++)
        params->intervals[i] = (struct snd_interval){.max = UINT_MAX};
    choose(params, SNDRV_PCM_HW_PARAM_ACCESS, access);
    choose(params, SNDRV_PCM_HW_PARAM_FORMAT, SNDRV_PCM_FORMAT_S16_LE);
    choose(params, SNDRV_PCM_HW_PARAM_CHANNELS, CHANNELS);
    choose(params, SNDRV_PCM_HW_PARAM_RATE, 8000);
    choose(params, SNDRV_PCM_HW_PARAM_PERIOD_SIZE, FRAMES);
    choose(params, SNDRV_PCM_HW_PARAM_PERIODS, 8);
    ASK(fd, SNDRV_PCM_IOCTL_HW_REFINE, params);
    ASK(fd, SNDRV_PCM_IOCTL_HW_PARAMS, params);

    /* The stream never stops by itself, however slow the guest is. */
    WITH(fd, SNDRV_PCM_IOCTL_SW_PARAMS, struct snd_pcm_sw_params, it->tstamp_mode = it->proto = 0,
         it->period_step = it->avail_min = 1, it->start_threshold = it->stop_threshold = LONG_MAX,
         it->silence_threshold = it->silence_size = 0);
    ASK(fd, SNDRV_PCM_IOCTL_PREPARE, 0);
    return fd;
}

static void positions(int fd)
{
    ASK(fd, SNDRV_PCM_IOCTL_HWSYNC, 0);
    GET(fd, SNDRV_PCM_IOCTL_DELAY, long);
    GET(fd, SNDRV_PCM_IOCTL_STATUS, struct snd_pcm_status);
    WITH(fd, SNDRV_PCM_IOCTL_STATUS_EXT, struct snd_pcm_status, it->audio_tstamp_data = 0);
    struct snd_pcm_sync_ptr *sync =
        WITH(fd, SNDRV_PCM_IOCTL_SYNC_PTR, struct snd_pcm_sync_ptr,
             it->flags = SNDRV_PCM_SYNC_PTR_APPL | SNDRV_PCM_SYNC_PTR_AVAIL_MIN);
    sync->flags = SNDRV_PCM_SYNC_PTR_APPL;
    READS(fd, SNDRV_PCM_IOCTL_SYNC_PTR, sync, sync->c.control.avail_min);
}

static void interleaved(void)
{
    int out = stream("/dev/snd/pcmC0D0p", SNDRV_PCM_ACCESS_RW_INTERLEAVED);
    int in = stream("/dev/snd/pcmC0D1c", SNDRV_PCM_ACCESS_RW_INTERLEAVED);
    GET(out, SNDRV_PCM_IOCTL_PVERSION, int);
    GET(out, SNDRV_PCM_IOCTL_INFO, struct snd_pcm_info);
    SET(out, SNDRV_PCM_IOCTL_USER_PVERSION, int, SNDRV_PCM_VERSION);
    SET(out, SNDRV_PCM_IOCTL_TTSTAMP, int, SNDRV_PCM_TSTAMP_TYPE_MONOTONIC);
    ASK(out, SNDRV_PCM_IOCTL_TSTAMP, 0);
    WITH(out, SNDRV_PCM_IOCTL_CHANNEL_INFO, struct snd_pcm_channel_info, it->channel = 1);

    int16_t(*frames)[CHANNELS] = zeros((FRAMES + 1) * sizeof *frames);
    DEFCHECK_MAKE_MEM_UNDEFINED(frames[FRAMES], sizeof *frames);
    struct snd_xferi *transfer = WITH(out, SNDRV_PCM_IOCTL_WRITEI_FRAMES, struct snd_xferi,
                                      it->buf = frames, it->frames = FRAMES);
    READS(out, SNDRV_PCM_IOCTL_WRITEI_FRAMES, transfer, frames[FRAMES - 1][CHANNELS - 1]);
    SET(out, SNDRV_PCM_IOCTL_REWIND, long, 16);
    SET(out, SNDRV_PCM_IOCTL_FORWARD, long, 16);
    ASK(out, SNDRV_PCM_IOCTL_LINK, in);
    ASK(out, SNDRV_PCM_IOCTL_START, 0);
    ASK(out, SNDRV_PCM_IOCTL_UNLINK, 0);
    WITH(in, SNDRV_PCM_IOCTL_READI_FRAMES, struct snd_xferi,
         it->buf = fresh(FRAMES * sizeof *frames), it->frames = FRAMES);
    positions(out);
    ASK(out, SNDRV_PCM_IOCTL_PAUSE, 1);
    ASK(out, SNDRV_PCM_IOCTL_PAUSE, 0);
    ASK(out, SNDRV_PCM_IOCTL_RESET, 0);
    ASK(out, SNDRV_PCM_IOCTL_XRUN, 0);
    ASK(in, SNDRV_PCM_IOCTL_DRAIN, 0);
    ASK(out, SNDRV_PCM_IOCTL_DROP, 0);
    ASK(out, SNDRV_PCM_IOCTL_HW_FREE, 0);
    close(in);
    close(out);
}

static void channel_by_channel(void)
{
    int out = stream("/dev/snd/pcmC0D0p", SNDRV_PCM_ACCESS_RW_NONINTERLEAVED);
    int in = stream("/dev/snd/pcmC0D1c", SNDRV_PCM_ACCESS_RW_NONINTERLEAVED);
    int16_t *channels[CHANNELS] = {zeros(FRAMES * 2), zeros(FRAMES * 2)};
    struct snd_xfern *transfer = WITH(out, SNDRV_PCM_IOCTL_WRITEN_FRAMES, struct snd_xfern,
                                      it->bufs = (void **)channels, it->frames = FRAMES);
    READS(out, SNDRV_PCM_IOCTL_WRITEN_FRAMES, transfer, channels[1][FRAMES - 1]);
    ASK(in, SNDRV_PCM_IOCTL_START, 0);
    ASK(in, SNDRV_PCM_IOCTL_READN_FRAMES, transfer);
}

static void midi(void)
{
    int control = open_device("/dev/snd/controlC1");
    SET(control, SNDRV_CTL_IOCTL_RAWMIDI_NEXT_DEVICE, int, -1);
    SET(control, SNDRV_CTL_IOCTL_RAWMIDI_PREFER_SUBDEVICE, int, -1);
    WITH(control, SNDRV_CTL_IOCTL_RAWMIDI_INFO, struct snd_rawmidi_info,
         it->device = it->subdevice = it->stream = 0);
    int fd = open_device("/dev/snd/midiC1D0");
    GET(fd, SNDRV_RAWMIDI_IOCTL_PVERSION, int);
    WITH(fd, SNDRV_RAWMIDI_IOCTL_INFO, struct snd_rawmidi_info, it->stream = 0);
    WITH(fd, SNDRV_RAWMIDI_IOCTL_PARAMS, struct snd_rawmidi_params, it->stream = 0,
         it->buffer_size = 64, it->avail_min = 1);
    WITH(fd, SNDRV_RAWMIDI_IOCTL_STATUS, struct snd_rawmidi_status, it->stream = 0);
    SET(fd, SNDRV_RAWMIDI_IOCTL_USER_PVERSION, int, SNDRV_RAWMIDI_VERSION);
    SET(fd, SNDRV_RAWMIDI_IOCTL_DRAIN, int, SNDRV_RAWMIDI_STREAM_OUTPUT);
    SET(fd, SNDRV_RAWMIDI_IOCTL_DROP, int, SNDRV_RAWMIDI_STREAM_OUTPUT);
}

static void system_timer(struct snd_timer_id *id)
{
    id->dev_class = SNDRV_TIMER_CLASS_GLOBAL;
    id->device = SNDRV_TIMER_GLOBAL_SYSTEM;
    id->subdevice = 0;
}

static void timer(void)
{
    int fd = open_device("/dev/snd/timer");
    GET(fd, SNDRV_TIMER_IOCTL_PVERSION, int);
    SET(fd, SNDRV_TIMER_IOCTL_TREAD_OLD, int, 1);
    SET(fd, SNDRV_TIMER_IOCTL_TREAD64, int, 1);
    WITH(fd, SNDRV_TIMER_IOCTL_NEXT_DEVICE, struct snd_timer_id, it->dev_class = -1);
    WITH(fd, SNDRV_TIMER_IOCTL_GINFO, struct snd_timer_ginfo, system_timer(&it->tid));
    WITH(fd, SNDRV_TIMER_IOCTL_GSTATUS, struct snd_timer_gstatus, system_timer(&it->tid));
    WITH(fd, SNDRV_TIMER_IOCTL_SELECT, struct snd_timer_select, system_timer(&it->id));
    GET(fd, SNDRV_TIMER_IOCTL_INFO, struct snd_timer_info);
    WITH(fd, SNDRV_TIMER_IOCTL_PARAMS, struct snd_timer_params, it->flags = SNDRV_TIMER_PSFLG_AUTO,
         it->ticks = 100, it->queue_size = it->filter = 0);
    ASK(fd, SNDRV_TIMER_IOCTL_START, 0);
    ASK(fd, SNDRV_TIMER_IOCTL_PAUSE, 0);
    ASK(fd, SNDRV_TIMER_IOCTL_CONTINUE, 0);
    GET(fd, SNDRV_TIMER_IOCTL_STATUS, struct snd_timer_status);
    ASK(fd, SNDRV_TIMER_IOCTL_STOP, 0);
}

int main(void)
{
    card();
    interleaved();
    timer();
    if (NEWEST) {
        channel_by_channel();
        midi();
    }
}
