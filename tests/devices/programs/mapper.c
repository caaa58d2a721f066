#include "devices.h"

#include <linux/dm-ioctl.h>

#define ROOM 2048

static struct dm_ioctl *header(const char *name)
{
    struct dm_ioctl *header = NEW_WITH_TAIL(struct dm_ioctl, ROOM);
    header->version[0] = DM_VERSION_MAJOR;
    header->version[1] = header->flags = header->event_nr = header->dev = header->uuid[0] = 0;
    header->data_size = sizeof *header + ROOM;
    header->data_start = sizeof *header;
    strcpy(header->name, name);
    return header;
}

static struct dm_ioctl *with_text(const char *name, size_t offset, const char *text)
{
    struct dm_ioctl *request = header(name);
    memset(request + 1, 0, offset);
    strcpy((char *)(request + 1) + offset, text);
    return request;
}

static struct dm_ioctl *two_targets(void)
{
    struct dm_ioctl *table = header("a");
    table->target_count = 2;
    struct dm_target_spec *targets = (struct dm_target_spec *)(table + 1);
    for (int i = 0; i < 2; i++) {
        struct dm_target_spec *target = &targets[2 * i];
        target->sector_start = 8 * i;
        target->length = 8;
        strcpy(target->target_type, "error");
        *(char *)(target + 1) = '\0';
    }
    targets->next = 2 * sizeof *targets;
    return table;
}

int main(void)
{
    int fd = open_device("/dev/mapper/control");
    ASK(fd, DM_VERSION, header(""));
    ASK(fd, DM_LIST_VERSIONS, header(""));
    ASK(fd, DM_GET_TARGET_VERSION, header("linear"));
    ASK(fd, DM_DEV_CREATE, header("a"));
    ASK(fd, DM_TABLE_LOAD, two_targets());
    ASK(fd, DM_TABLE_CLEAR, header("a"));
    struct dm_ioctl *table = two_targets();
    READS(fd, DM_TABLE_LOAD, table, ((struct dm_target_spec *)(table + 1))[2].length);
    ASK(fd, DM_DEV_SUSPEND, header("a"));
    ASK(fd, DM_DEV_STATUS, header("a"));
    ASK(fd, DM_TABLE_DEPS, header("a"));
    ASK(fd, DM_LIST_DEVICES, header(""));
    ASK(fd, DM_DEV_ARM_POLL, header(""));
    struct dm_ioctl *secret = header("a");
    secret->flags = DM_SECURE_DATA_FLAG;
    ASK(fd, DM_TABLE_STATUS, secret);
    struct dm_ioctl *past_event = header("a");
    past_event->event_nr = 99;
    ASK(fd, DM_DEV_WAIT, past_event);
    ASK(fd, DM_DEV_SET_GEOMETRY, with_text("a", 0, "1 1 16 0"));
    ASK(fd, DM_TARGET_MSG, with_text("a", sizeof(struct dm_target_msg), "@stats_list"));
    ASK(fd, DM_DEV_RENAME, with_text("a", 0, "b"));
    ASK(fd, DM_DEV_REMOVE, header("b"));
    ASK(fd, DM_REMOVE_ALL, header(""));
}
