#include "devices.h"

#include <mtd/mtd-user.h>
#include <mtd/ubi-user.h>

static void raw_flash(int fd)
{
    struct mtd_info_user *info = GET(fd, MEMGETINFO, struct mtd_info_user);
    uint32_t page = info->writesize;
    GET(fd, MEMGETREGIONCOUNT, int);
    GET(fd, MEMGETOOBSEL, struct nand_oobinfo);
    GET(fd, ECCGETLAYOUT, struct nand_ecclayout_user);
    GET(fd, ECCGETSTATS, struct mtd_ecc_stats);
    SET(fd, MEMGETBADBLOCK, int64_t, 0);
    SET(fd, MEMSETBADBLOCK, int64_t, info->size - info->erasesize);
    ASK(fd, MTDFILEMODE, MTD_FILE_MODE_NORMAL);

    uint8_t *data = zeros(page);
    struct mtd_write_req *writing =
        WITH(fd, MEMWRITE, struct mtd_write_req, it->start = it->usr_oob = 0,
             it->mode = MTD_OPS_PLACE_OOB, it->len = page, it->usr_data = ADDRESS(data));
    READS(fd, MEMWRITE, writing, data[page - 1]);
    WITH(fd, MEMREAD, struct mtd_read_req, it->start = 0, it->mode = MTD_OPS_PLACE_OOB,
         it->len = page, it->usr_data = ADDRESS(fresh(page)), it->ooblen = 64,
         it->usr_oob = ADDRESS(fresh(64)));
    WITH(fd, MEMWRITEOOB, struct mtd_oob_buf, it->start = 2 * page, it->length = 4, it->ptr = data);
    WITH(fd, MEMWRITEOOB64, struct mtd_oob_buf64, it->start = 3 * page, it->length = 4,
         it->usr_ptr = ADDRESS(data));
    WITH(fd, MEMREADOOB, struct mtd_oob_buf, it->start = 0, it->length = 8, it->ptr = fresh(8));
    WITH(fd, MEMREADOOB64, struct mtd_oob_buf64, it->start = 0, it->length = 8,
         it->usr_ptr = ADDRESS(fresh(8)));
    WITH(fd, MEMERASE, struct erase_info_user, it->start = 0, it->length = info->erasesize);
    WITH(fd, MEMERASE64, struct erase_info_user64, it->start = 0, it->length = info->erasesize);
    close(fd);
}

static void volume(int fd)
{
    WITH(fd, UBI_IOCEBMAP, struct ubi_map_req, it->lnum = 0);
    SET(fd, UBI_IOCEBISMAP, int, 0);
    SET(fd, UBI_IOCEBUNMAP, int, 0);
    SET(fd, UBI_IOCEBER, int, 0);
    WITH(fd, UBI_IOCEBCH, struct ubi_leb_change_req, it->lnum = it->bytes = 0);
    WITH(fd, UBI_IOCSETVOLPROP, struct ubi_set_vol_prop_req,
         it->property = UBI_VOL_PROP_DIRECT_WRITE, it->value = 1);
    SET(fd, UBI_IOCVOLUP, int64_t, 0);
    close(fd);
}

static void volumes(int fd)
{
    int id = WITH(fd, UBI_IOCMKVOL, struct ubi_mkvol_req, it->vol_id = UBI_VOL_NUM_AUTO,
                  it->alignment = it->bytes = it->name_len = 1, it->vol_type = UBI_DYNAMIC_VOLUME,
                  it->flags = 0, strcpy(it->name, "a"))
                 ->vol_id;
    WITH(fd, UBI_IOCRSVOL, struct ubi_rsvol_req, it->vol_id = id, it->bytes = 20000);
    struct ubi_rnvol_req *renaming =
        WITH(fd, UBI_IOCRNVOL, struct ubi_rnvol_req, it->count = it->ents[0].name_len = 1,
             it->ents[0].vol_id = id, it->ents[0].name[0] = 'b');
    READS(fd, UBI_IOCRNVOL, renaming, renaming->ents[0].name[0]);
    if (NEWEST)
        WITH_TAIL(fd, UBI_IOCECNFO, struct ubi_ecinfo_req, 400, it->start = 0, it->length = 100);
    volume(open_device("/dev/ubi0_0"));
    SET(fd, UBI_IOCRMVOL, int, id);
    close(fd);
}

int main(void)
{
    raw_flash(open_device("/dev/mtd0"));
    int control = open_device("/dev/ubi_ctrl");
    int number = WITH(control, UBI_IOCATT, struct ubi_attach_req, CLEAR(*it),
                      it->ubi_num = UBI_DEV_NUM_AUTO, it->max_beb_per1024 = 4)
                     ->ubi_num;
    volumes(open_device("/dev/ubi0"));
    SET(control, UBI_IOCDET, int, number);
}
