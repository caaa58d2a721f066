/* usage: btrfs MOUNT-POINT, of a file system on /dev/ram0; /dev/ram1 is spare. */
#include "devices.h"

#include <linux/btrfs.h>
#include <linux/btrfs_tree.h>
#include <linux/fiemap.h>

#define BLOCK 4096
#define LEVEL_1_GROUP (1ull << BTRFS_QGROUP_LEVEL_SHIFT)
#define NAMED(fd, request, text) \
    WITH(fd, request, struct btrfs_ioctl_vol_args, strcpy(it->name, text))

static int top;

static void search_all(struct btrfs_ioctl_search_key *key)
{
    key->tree_id = BTRFS_ROOT_TREE_OBJECTID;
    key->min_objectid = key->min_offset = key->min_transid = key->min_type = 0;
    key->max_objectid = key->max_offset = key->max_transid = key->max_type = -1;
    key->nr_items = 3;
}

static void file(int fd)
{
    NEED(write(fd, zeros(4 * BLOCK), 4 * BLOCK) > 0 && fsync(fd) == 0);
    struct stat status;
    NEED(fstat(fd, &status) == 0);
    ASK(top, BTRFS_IOC_SYNC, 0);
    WITH(top, BTRFS_IOC_INO_PATHS, struct btrfs_ioctl_ino_path_args, it->inum = status.st_ino,
         it->size = 256, it->fspath = ADDRESS(fresh(256)));
    uint64_t place = WITH_TAIL(fd, FS_IOC_FIEMAP, struct fiemap, sizeof(struct fiemap_extent),
                               CLEAR(*it), it->fm_length = BLOCK, it->fm_extent_count = 1)
                         ->fm_extents[0]
                         .fe_physical;
    struct btrfs_ioctl_logical_ino_args *owners =
        WITH(top, BTRFS_IOC_LOGICAL_INO, struct btrfs_ioctl_logical_ino_args, it->logical = place,
             it->size = 256, it->inodes = ADDRESS(fresh(256)));
    CLEAR(owners->reserved);
    owners->flags = 0;
    ASK(top, BTRFS_IOC_LOGICAL_INO_V2, owners);
    struct iovec extent = {fresh(8 * BLOCK), 8 * BLOCK};
    WITH(fd, BTRFS_IOC_ENCODED_READ, struct btrfs_ioctl_encoded_io_args, it->iov = &extent,
         it->iovcnt = 1, it->offset = it->flags = 0);
    WITH_TAIL(fd, BTRFS_IOC_GET_CSUMS, struct btrfs_ioctl_get_csums_args, 256,
              it->offset = it->flags = 0, it->length = BLOCK, it->buf_size = 256);
    ASK(fd, BTRFS_IOC_DEFRAG, 0);
    WITH(fd, BTRFS_IOC_DEFRAG_RANGE, struct btrfs_ioctl_defrag_range_args,
         it->start = it->flags = it->extent_thresh = 0, it->len = BLOCK);
    WITH(top, BTRFS_IOC_TREE_SEARCH, struct btrfs_ioctl_search_args, search_all(&it->key));
    struct btrfs_ioctl_search_args_v2 *search =
        WITH_TAIL(top, BTRFS_IOC_TREE_SEARCH_V2, struct btrfs_ioctl_search_args_v2, BLOCK,
                  search_all(&it->key), it->buf_size = BLOCK);
    READS(top, BTRFS_IOC_TREE_SEARCH_V2, search, search->key.max_transid);
}

static void subvolumes(void)
{
    NAMED(top, BTRFS_IOC_SUBVOL_CREATE, "a");
    WITH(top, BTRFS_IOC_SUBVOL_CREATE_V2, struct btrfs_ioctl_vol_args_v2, it->flags = 0,
         strcpy(it->name, "b"));
    int a = open_with("a", O_RDONLY);
    WITH(top, BTRFS_IOC_SNAP_CREATE, struct btrfs_ioctl_vol_args, it->fd = a,
         strcpy(it->name, "c"));
    WITH(top, BTRFS_IOC_SNAP_CREATE_V2, struct btrfs_ioctl_vol_args_v2, it->fd = a, it->flags = 0,
         strcpy(it->name, "d"));
    uint64_t id =
        GET(a, BTRFS_IOC_GET_SUBVOL_INFO, struct btrfs_ioctl_get_subvol_info_args)->treeid;
    WITH(top, BTRFS_IOC_GET_SUBVOL_ROOTREF, struct btrfs_ioctl_get_subvol_rootref_args,
         it->min_treeid = 0);
    WITH(top, BTRFS_IOC_INO_LOOKUP, struct btrfs_ioctl_ino_lookup_args, it->treeid = 0,
         it->objectid = BTRFS_FIRST_FREE_OBJECTID);
    WITH(top, BTRFS_IOC_INO_LOOKUP_USER, struct btrfs_ioctl_ino_lookup_user_args, it->treeid = id,
         it->dirid = BTRFS_FIRST_FREE_OBJECTID);
    WITH(a, BTRFS_IOC_SET_RECEIVED_SUBVOL, struct btrfs_ioctl_received_subvol_args,
         memset(it->uuid, 1, sizeof it->uuid), it->stransid = it->stime.sec = it->stime.nsec = 1);
    SET(a, BTRFS_IOC_SUBVOL_SETFLAGS, uint64_t, BTRFS_SUBVOL_RDONLY);
    GET(a, BTRFS_IOC_SUBVOL_GETFLAGS, uint64_t);
    WITH(a, BTRFS_IOC_SEND, struct btrfs_ioctl_send_args, it->send_fd = scratch(),
         it->clone_sources_count = it->parent_root = it->flags = 0);
    SET(top, BTRFS_IOC_DEFAULT_SUBVOL, uint64_t, BTRFS_FS_TREE_OBJECTID);
    NAMED(top, BTRFS_IOC_SNAP_DESTROY, "c");
    WITH(top, BTRFS_IOC_SNAP_DESTROY_V2, struct btrfs_ioctl_vol_args_v2, it->flags = 0,
         strcpy(it->name, "d"));
    WITH(top, BTRFS_IOC_SUBVOL_SYNC_WAIT, struct btrfs_ioctl_subvol_wait,
         it->mode = BTRFS_SUBVOL_SYNC_COUNT);
    ASK(top, BTRFS_IOC_WAIT_SYNC, GET(top, BTRFS_IOC_START_SYNC, uint64_t));
}

static void quotas(void)
{
    WITH(top, BTRFS_IOC_QUOTA_CTL, struct btrfs_ioctl_quota_ctl_args,
         it->cmd = BTRFS_QUOTA_CTL_ENABLE);
    ASK(top, BTRFS_IOC_QUOTA_RESCAN_WAIT, 0);
    WITH(top, BTRFS_IOC_QUOTA_RESCAN, struct btrfs_ioctl_quota_rescan_args, it->flags = 0);
    GET(top, BTRFS_IOC_QUOTA_RESCAN_STATUS, struct btrfs_ioctl_quota_rescan_args);
    ASK(top, BTRFS_IOC_QUOTA_RESCAN_WAIT, 0);
    WITH(top, BTRFS_IOC_QGROUP_CREATE, struct btrfs_ioctl_qgroup_create_args, it->create = 1,
         it->qgroupid = LEVEL_1_GROUP);
    WITH(top, BTRFS_IOC_QGROUP_ASSIGN, struct btrfs_ioctl_qgroup_assign_args, it->assign = 1,
         it->src = BTRFS_FS_TREE_OBJECTID, it->dst = LEVEL_1_GROUP);
    WITH(top, BTRFS_IOC_QGROUP_LIMIT, struct btrfs_ioctl_qgroup_limit_args,
         it->qgroupid = LEVEL_1_GROUP, it->lim.flags = BTRFS_QGROUP_LIMIT_MAX_RFER,
         it->lim.max_rfer = 1 << 30);
    WITH(top, BTRFS_IOC_QUOTA_CTL, struct btrfs_ioctl_quota_ctl_args,
         it->cmd = BTRFS_QUOTA_CTL_DISABLE);
}

static void devices(void)
{
    int control = open_device("/dev/btrfs-control");
    NAMED(control, BTRFS_IOC_SCAN_DEV, "/dev/ram0");
    NAMED(control, BTRFS_IOC_DEVICES_READY, "/dev/ram0");
    ASK(control, BTRFS_IOC_GET_SUPPORTED_FEATURES,
        fresh(3 * sizeof(struct btrfs_ioctl_feature_flags)));
    GET(top, BTRFS_IOC_GET_FEATURES, struct btrfs_ioctl_feature_flags);
    ASK(top, BTRFS_IOC_SET_FEATURES, zeros(2 * sizeof(struct btrfs_ioctl_feature_flags)));
    GET(top, BTRFS_IOC_FS_INFO, struct btrfs_ioctl_fs_info_args);
    WITH(top, BTRFS_IOC_DEV_INFO, struct btrfs_ioctl_dev_info_args, it->devid = 1, CLEAR(it->uuid));
    WITH_TAIL(top, BTRFS_IOC_SPACE_INFO, struct btrfs_ioctl_space_args, 9 * sizeof it->spaces[0],
              it->space_slots = 9);
    WITH(top, BTRFS_IOC_GET_DEV_STATS, struct btrfs_ioctl_get_dev_stats, it->devid = 1,
         it->flags = 0, it->nr_items = 3);
    WITH(top, BTRFS_IOC_DEV_REPLACE, struct btrfs_ioctl_dev_replace_args,
         it->cmd = BTRFS_IOCTL_DEV_REPLACE_CMD_STATUS);
    WITH(top, BTRFS_IOC_SCRUB, struct btrfs_ioctl_scrub_args, it->devid = 1,
         it->start = it->flags = 0, it->end = -1);
    WITH(top, BTRFS_IOC_BALANCE_V2, struct btrfs_ioctl_balance_args, CLEAR(*it));
    NAMED(top, BTRFS_IOC_RESIZE, "max");
    NAMED(top, BTRFS_IOC_ADD_DEV, "/dev/ram1");
    NAMED(top, BTRFS_IOC_RM_DEV, "/dev/ram1");
    NAMED(top, BTRFS_IOC_ADD_DEV, "/dev/ram1");
    WITH(top, BTRFS_IOC_RM_DEV_V2, struct btrfs_ioctl_vol_args_v2, it->flags = 0,
         strcpy(it->name, "/dev/ram1"));
}

int main(int count, char **paths)
{
    NEED(count == 2 && chdir(paths[1]) == 0);
    top = open_with(".", O_RDONLY);
    file(open_with("file", O_RDWR | O_CREAT));
    subvolumes();
    quotas();
    devices();
}
