#include "simulator.h"

#include <linux/blkzoned.h>
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/fsverity.h>
#include <linux/pr.h>
#include <scsi/sg.h>

static int disk;

static long one_zone(void *argument)
{
    struct blk_zone_report *report = argument;
    REPLY(report->zones[0], .len = 8);
    REPLY(report->nr_zones, 1);
    REPLY(report->flags, BLK_ZONE_REP_CAPACITY);
    return 0;
}

static void zones_and_reservations(void)
{
    uint64_t words[32] = {0};
    struct blk_zone_report *report = (void *)words;
    report->nr_zones = 2;
    IOCTL(disk, BLKREPORTZONE, report, one_zone);
    READS(report->sector, ".sector");
    NEEDS(report->zones[1], ".zones");
    LEAVES(report->zones[1]);

    struct pr_registration registration = {0};
    IOCTL(disk, IOC_PR_REGISTER, &registration, NULL);
    READS(registration.old_key, ".old_key");
    IGNORES(registration.__pad);
}

static long short_inquiry(void *argument)
{
    struct sg_io_hdr *command = argument;
    REPLY(BYTES(command->dxferp, 36), 0);
    REPLY(command->resid, (int)command->dxfer_len - 36);
    REPLY(command->sb_len_wr, 0);
    return 0;
}

static void scsi_command(void)
{
    unsigned char inquiry[6] = {0x12}, data[96] = {0}, sense[32];
    struct sg_io_hdr command = {
        .interface_id = 'S',
        .dxfer_direction = SG_DXFER_FROM_DEV,
        .cmd_len = sizeof inquiry,
        .cmdp = inquiry,
        .dxfer_len = sizeof data,
        .dxferp = data,
        .mx_sb_len = sizeof sense,
        .sbp = sense,
    };
    IOCTL(disk, SG_IO, &command, short_inquiry);
    READS(inquiry[5], ".cmdp");
    LEAVES(data[36]);
    LEAVES(sense);

    command.dxfer_direction = SG_DXFER_TO_DEV;
    READS(data[95], ".dxferp");
}

static long two_extents(void *argument)
{
    struct fiemap *map = argument;
    for (unsigned i = 0; i < 2 && i < map->fm_extent_count; i++)
        REPLY(map->fm_extents[i], .fe_length = 4096);
    REPLY(map->fm_mapped_extents, 2);
    return 0;
}

static void extents(void)
{
    uint64_t words[32] = {0};
    struct fiemap *map = (void *)words;
    IOCTL(disk, FS_IOC_FIEMAP, map, two_extents);
    LEAVES(map->fm_extents[0]);
    map->fm_extent_count = 3;
    IOCTL(disk, FS_IOC_FIEMAP, map, two_extents);
    READS(map->fm_length, ".fm_length");
    LEAVES(map->fm_extents[2]);
}

static void protected_files(void)
{
    struct fscrypt_remove_key_arg key = {.key_spec.type = FSCRYPT_KEY_SPEC_TYPE_DESCRIPTOR};
    IOCTL(disk, FS_IOC_REMOVE_ENCRYPTION_KEY, &key, NULL);
    READS(key.key_spec.u.descriptor, ".key_spec.u.descriptor");
    IGNORES(key.key_spec.u.identifier[FSCRYPT_KEY_DESCRIPTOR_SIZE]);
    WRITES(key.removal_status_flags);

    char salt[8] = "";
    struct fsverity_enable_arg verity = {.salt_size = 4, .salt_ptr = POINTER(salt)};
    IOCTL(disk, FS_IOC_ENABLE_VERITY, &verity, NULL);
    READS(salt[3], ".salt_ptr");
    IGNORES(salt[4]);
    IGNORES(verity.sig_ptr);
}

void run_scenarios(void)
{
    disk = simulate_device(&(struct device){.class = "block", .major = 8});
    zones_and_reservations();
    scsi_command();
    extents();
    protected_files();
}
