#include "../requests.h"

#include <linux/blkpg.h>
#include <linux/blkzoned.h>
#include <linux/fs.h>
#include <linux/loop.h>

#define SECTOR 512L

static int attach(void)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/loop%d",
             ASK(open_device("/dev/loop-control"), LOOP_CTL_GET_FREE, 0));
    int disk = open_device(path);

    struct loop_config *config = NEW(struct loop_config);
    config->fd = scratch();
    NEED(ftruncate((int)config->fd, 256 * SECTOR) == 0);
    config->block_size = SECTOR;
    config->info.lo_offset = config->info.lo_sizelimit = 0;
    config->info.lo_encrypt_type = config->info.lo_encrypt_key_size = 0;
    config->info.lo_flags = LO_FLAGS_PARTSCAN | LO_FLAGS_AUTOCLEAR;
    config->info.lo_file_name[0] = '\0';
    ASK(disk, LOOP_CONFIGURE, config);
    return disk;
}

static void queries(int disk)
{
    GIVES(disk, LOOP_GET_STATUS, struct loop_info);
    GIVES(disk, BLKGETSIZE64, uint64_t);
    GIVES(disk, BLKGETDISKSEQ, uint64_t);
    GIVES(disk, BLKGETSIZE, long);
    GIVES(disk, BLKRAGET, long);
    GIVES(disk, BLKBSZGET, int);
    GIVES(disk, BLKSSZGET, int);
    GIVES(disk, BLKPBSZGET, int);
    GIVES(disk, BLKROGET, int);
    GIVES(disk, BLKIOMIN, int);
    GIVES(disk, BLKIOOPT, int);
    GIVES(disk, BLKALIGNOFF, int);
    GIVES(disk, BLKGETNRZONES, int);
    GIVES(disk, BLKSECTGET, short);
    GIVES(disk, BLKROTATIONAL, short);
}

static void change_partition(int disk, int operation, struct blkpg_partition *partition)
{
    struct blkpg_ioctl_arg *change = NEW(struct blkpg_ioctl_arg);
    change->op = operation;
    change->data = partition;
    ASK(disk, BLKPG, change);
}

int main(void)
{
    int disk = attach();
    queries(disk);
    uint64_t range[2] = {0, 8 * SECTOR};
    ASK(disk, BLKZEROOUT, range);
    ASK(disk, BLKFLSBUF, 0);

    struct loop_info64 *status = NEW(struct loop_info64);
    FILLS(disk, LOOP_GET_STATUS64, status, *status);
    ASK(disk, LOOP_SET_STATUS64, status);

    struct blkpg_partition *partition = NEW(struct blkpg_partition);
    partition->pno = 1;
    partition->start = partition->length = 64 * SECTOR;
    change_partition(disk, BLKPG_ADD_PARTITION, partition);

    // reports: ioctl(BLKPG).data.length
    UNSET(partition->length);
    change_partition(disk, BLKPG_RESIZE_PARTITION, partition);
    change_partition(disk, BLKPG_DEL_PARTITION, partition);

    // reports: ioctl(LOOP_SET_STATUS64).lo_sizelimit
    UNSET(status->lo_sizelimit);
    ASK(disk, LOOP_SET_STATUS64, status);
    return 0;
}
