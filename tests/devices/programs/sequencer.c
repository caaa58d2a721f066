#include "devices.h"

#include <sound/asequencer.h>

static int fd;
static int client;

static void clients(void)
{
    GET(fd, SNDRV_SEQ_IOCTL_PVERSION, int);
    if (NEWEST)
        SET(fd, SNDRV_SEQ_IOCTL_USER_PVERSION, int, 0x10002);
    client = *GET(fd, SNDRV_SEQ_IOCTL_CLIENT_ID, int);
    GET(fd, SNDRV_SEQ_IOCTL_SYSTEM_INFO, struct snd_seq_system_info);
    WITH(fd, SNDRV_SEQ_IOCTL_RUNNING_MODE, struct snd_seq_running_info, it->client = client,
         it->big_endian = 0, it->cpu_mode = sizeof(long));
    WITH(fd, SNDRV_SEQ_IOCTL_QUERY_NEXT_CLIENT, struct snd_seq_client_info, it->client = -1);
    struct snd_seq_client_info *info =
        WITH(fd, SNDRV_SEQ_IOCTL_GET_CLIENT_INFO, struct snd_seq_client_info, it->client = client);
    ASK(fd, SNDRV_SEQ_IOCTL_SET_CLIENT_INFO, info);
    READS(fd, SNDRV_SEQ_IOCTL_SET_CLIENT_INFO, info, info->name[1]);
    WITH(fd, SNDRV_SEQ_IOCTL_GET_CLIENT_POOL, struct snd_seq_client_pool, it->client = client);
    WITH(fd, SNDRV_SEQ_IOCTL_SET_CLIENT_POOL, struct snd_seq_client_pool, it->client = client,
         it->output_pool = it->input_pool = it->output_room = 50);
}

static struct snd_seq_port_info *new_port(void)
{
    return WITH(fd, SNDRV_SEQ_IOCTL_CREATE_PORT, struct snd_seq_port_info, it->addr.client = client,
                strcpy(it->name, "port"),
                it->capability = SNDRV_SEQ_PORT_CAP_READ | SNDRV_SEQ_PORT_CAP_WRITE,
                it->kernel = NULL,
                it->type = it->flags = it->midi_channels = it->midi_voices = it->synth_voices = 0);
}

static void ports(void)
{
    struct snd_seq_port_info *from = new_port();
    struct snd_seq_port_info *to = new_port();
    ASK(fd, SNDRV_SEQ_IOCTL_SET_PORT_INFO, from);
    READS(fd, SNDRV_SEQ_IOCTL_SET_PORT_INFO, from, from->capability);
    WITH(fd, SNDRV_SEQ_IOCTL_GET_PORT_INFO, struct snd_seq_port_info, it->addr = to->addr);
    WITH(fd, SNDRV_SEQ_IOCTL_QUERY_NEXT_PORT, struct snd_seq_port_info, it->addr = from->addr);
    struct snd_seq_port_subscribe *link =
        WITH(fd, SNDRV_SEQ_IOCTL_SUBSCRIBE_PORT, struct snd_seq_port_subscribe,
             it->sender = from->addr, it->dest = to->addr, it->flags = 0);
    WITH(fd, SNDRV_SEQ_IOCTL_GET_SUBSCRIPTION, struct snd_seq_port_subscribe,
         it->sender = from->addr, it->dest = to->addr);
    WITH(fd, SNDRV_SEQ_IOCTL_QUERY_SUBS, struct snd_seq_query_subs, it->root = from->addr,
         it->type = SNDRV_SEQ_QUERY_SUBS_READ, it->index = 0);
    ASK(fd, SNDRV_SEQ_IOCTL_UNSUBSCRIBE_PORT, link);
    WITH(fd, SNDRV_SEQ_IOCTL_DELETE_PORT, struct snd_seq_port_info, it->addr = to->addr);
}

static void queues(void)
{
    int queue = WITH(fd, SNDRV_SEQ_IOCTL_CREATE_QUEUE, struct snd_seq_queue_info, it->flags = 0,
                     it->name[0] = '\0')
                    ->queue;
    WITH(fd, SNDRV_SEQ_IOCTL_SET_QUEUE_INFO, struct snd_seq_queue_info, it->queue = queue,
         it->owner = client, strcpy(it->name, "queue"));
    WITH(fd, SNDRV_SEQ_IOCTL_GET_NAMED_QUEUE, struct snd_seq_queue_info, strcpy(it->name, "queue"));
    WITH(fd, SNDRV_SEQ_IOCTL_GET_QUEUE_INFO, struct snd_seq_queue_info, it->queue = queue);
    WITH(fd, SNDRV_SEQ_IOCTL_GET_QUEUE_STATUS, struct snd_seq_queue_status, it->queue = queue);
    ASK(fd, SNDRV_SEQ_IOCTL_SET_QUEUE_TEMPO,
        WITH(fd, SNDRV_SEQ_IOCTL_GET_QUEUE_TEMPO, struct snd_seq_queue_tempo, it->queue = queue));
    ASK(fd, SNDRV_SEQ_IOCTL_SET_QUEUE_TIMER,
        WITH(fd, SNDRV_SEQ_IOCTL_GET_QUEUE_TIMER, struct snd_seq_queue_timer, it->queue = queue));
    WITH(fd, SNDRV_SEQ_IOCTL_SET_QUEUE_CLIENT, struct snd_seq_queue_client, it->queue = queue,
         it->used = 1);
    WITH(fd, SNDRV_SEQ_IOCTL_GET_QUEUE_CLIENT, struct snd_seq_queue_client, it->queue = queue);
    struct snd_seq_remove_events *removal =
        WITH(fd, SNDRV_SEQ_IOCTL_REMOVE_EVENTS, struct snd_seq_remove_events,
             it->remove_mode = SNDRV_SEQ_REMOVE_OUTPUT | SNDRV_SEQ_REMOVE_TAG_MATCH, it->tag = 1);
    READS(fd, SNDRV_SEQ_IOCTL_REMOVE_EVENTS, removal, removal->tag);
    WITH(fd, SNDRV_SEQ_IOCTL_DELETE_QUEUE, struct snd_seq_queue_info, it->queue = queue);
}

int main(void)
{
    fd = open_device("/dev/snd/seq");
    clients();
    ports();
    queues();
}
