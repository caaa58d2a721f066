/* Works in a folder where ext4, f2fs and vfat are mounted under their own names. */
#include "devices.h"

#include <linux/ext4.h>
#include <linux/f2fs.h>
#include <linux/msdos_fs.h>

#define BLOCK 4096

static int new_file(const char *path, size_t size)
{
    int fd = open_with(path, O_RDWR | O_CREAT);
    NEED(write(fd, zeros(size + 1), size) >= 0 && fsync(fd) == 0);
    return fd;
}

static void ext4(void)
{
    int fd = new_file("ext4/file", 2 * BLOCK);
    GET(fd, FS_IOC_GETFSUUID, struct fsuuid2);
    GET(fd, FS_IOC_GETFSSYSFSPATH, struct fs_sysfs_path);
    ASK(fd, EXT4_IOC_SETVERSION, GET(fd, EXT4_IOC_GETVERSION, int));
    GET(fd, EXT4_IOC_GETSTATE, int);
    ASK(fd, EXT4_IOC_ALLOC_DA_BLKS, 0);
    ASK(fd, EXT4_IOC_CLEAR_ES_CACHE, 0);
    ASK(fd, EXT4_IOC_PRECACHE_EXTENTS, 0);
    WITH_TAIL(fd, EXT4_IOC_GET_ES_CACHE, struct fiemap, 4 * sizeof it->fm_extents[0],
              it->fm_start = it->fm_flags = 0, it->fm_length = -1, it->fm_extent_count = 4);
    struct move_extent *move = WITH(fd, EXT4_IOC_MOVE_EXT, struct move_extent,
                                    it->donor_fd = new_file("ext4/donor", 2 * BLOCK),
                                    it->orig_start = it->donor_start = 0, it->len = 1);
    READS(fd, EXT4_IOC_MOVE_EXT, move, move->donor_start);
    SET(fd, EXT4_IOC_CHECKPOINT, int, 0);
    WITH(fd, EXT4_IOC_GETFSUUID, struct fsuuid, it->fsu_len = 0);
    ASK(fd, EXT4_IOC_SETFSUUID,
        WITH_TAIL(fd, EXT4_IOC_GETFSUUID, struct fsuuid, 16, it->fsu_len = 16, it->fsu_flags = 0));
    uint64_t blocks = GET(fd, EXT4_IOC_GET_TUNE_SB_PARAM, struct ext4_tune_sb_params)->blocks_count;
    WITH(fd, EXT4_IOC_SET_TUNE_SB_PARAM, struct ext4_tune_sb_params,
         it->set_flags = EXT4_TUNE_FL_MNT_COUNT, it->mnt_count = 3, it->mount_opts[0] = '\0');
    SET(fd, EXT4_IOC_GROUP_EXTEND, uint32_t, blocks + 64);
    SET(fd, EXT4_IOC_RESIZE_FS, uint64_t, blocks + 128);
    ASK(fd, EXT4_IOC_SWAP_BOOT, 0);
    SET(fd, FS_IOC_SHUTDOWN, int, EXT4_GOING_FLAGS_LOGFLUSH);
}

static void f2fs(void)
{
    int fd = new_file("f2fs/file", 8 * BLOCK);
    GET(fd, F2FS_IOC_GET_FEATURES, int);
    GET(fd, F2FS_IOC_GET_DEV_ALIAS_FILE, int);
    SET(fd, F2FS_IOC_SET_PIN_FILE, int, *GET(fd, F2FS_IOC_GET_PIN_FILE, int));
    SET(fd, F2FS_IOC_IO_PRIO, int, 0);
    ASK(fd, F2FS_IOC_START_ATOMIC_WRITE, 0);
    ASK(fd, F2FS_IOC_COMMIT_ATOMIC_WRITE, 0);
    ASK(fd, F2FS_IOC_PRECACHE_EXTENTS, 0);
    ASK(fd, F2FS_IOC_WRITE_CHECKPOINT, 0);
    WITH(fd, F2FS_IOC_DEFRAGMENT, struct f2fs_defragment, it->start = 0, it->len = BLOCK);
    WITH(fd, F2FS_IOC_SEC_TRIM_FILE, struct f2fs_sectrim_range, it->start = 0, it->len = BLOCK,
         it->flags = F2FS_TRIM_FILE_ZEROOUT);
    WITH(fd, F2FS_IOC_MOVE_RANGE, struct f2fs_move_range, it->dst_fd = new_file("f2fs/other", 0),
         it->pos_in = it->pos_out = 0, it->len = BLOCK);
    ASK(fd, F2FS_IOC_START_ATOMIC_REPLACE, 0);
    ASK(fd, F2FS_IOC_ABORT_ATOMIC_WRITE, 0);

    fd = new_file("f2fs/compressed", 0);
    SET(fd, FS_IOC_SETFLAGS, int, *GET(fd, FS_IOC_GETFLAGS, int) | FS_COMPR_FL);
    ASK(fd, F2FS_IOC_SET_COMPRESS_OPTION,
        GET(fd, F2FS_IOC_GET_COMPRESS_OPTION, struct f2fs_comp_option));
    NEED(write(fd, zeros(8 * BLOCK), 8 * BLOCK) > 0 && fsync(fd) == 0);
    ASK(fd, F2FS_IOC_COMPRESS_FILE, 0);
    GET(fd, F2FS_IOC_GET_COMPRESS_BLOCKS, uint64_t);
    GET(fd, F2FS_IOC_RELEASE_COMPRESS_BLOCKS, uint64_t);
    GET(fd, F2FS_IOC_RESERVE_COMPRESS_BLOCKS, uint64_t);
    ASK(fd, F2FS_IOC_DECOMPRESS_FILE, 0);
}

static void fat(void)
{
    int fd = new_file("vfat/file", 1);
    GET(fd, FAT_IOCTL_GET_VOLUME_ID, int);
    ASK(fd, FAT_IOCTL_SET_ATTRIBUTES, GET(fd, FAT_IOCTL_GET_ATTRIBUTES, int));
}

int main(int count, char **paths)
{
    NEED(count == 2 && chdir(paths[1]) == 0);
    ext4();
    f2fs();
    fat();
}
