# Disk quotas: fs/quota/quota.c.
include <linux/dqblk_xfs.h>
include <linux/quota.h>

shape new_limits = struct if_dqblk {
    in dqb_valid
    if dqb_valid & QIF_BLIMITS { in dqb_bhardlimit, dqb_bsoftlimit }
    if dqb_valid & QIF_SPACE { in dqb_curspace }
    if dqb_valid & QIF_ILIMITS { in dqb_ihardlimit, dqb_isoftlimit }
    if dqb_valid & QIF_INODES { in dqb_curinodes }
    if dqb_valid & QIF_BTIME { in dqb_btime }
    if dqb_valid & QIF_ITIME { in dqb_itime }
}

shape new_settings = struct if_dqinfo {
    in dqi_valid
    if dqi_valid & IIF_BGRACE { in dqi_bgrace }
    if dqi_valid & IIF_IGRACE { in dqi_igrace }
    if dqi_valid & IIF_FLAGS { in dqi_flags }
}

shape new_xfs_limits = struct fs_disk_quota {
    in d_fieldmask
    if d_fieldmask & FS_DQ_BHARD { in d_blk_hardlimit }
    if d_fieldmask & FS_DQ_BSOFT { in d_blk_softlimit }
    if d_fieldmask & FS_DQ_IHARD { in d_ino_hardlimit }
    if d_fieldmask & FS_DQ_ISOFT { in d_ino_softlimit }
    if d_fieldmask & FS_DQ_RTBHARD { in d_rtb_hardlimit }
    if d_fieldmask & FS_DQ_RTBSOFT { in d_rtb_softlimit }
    if d_fieldmask & FS_DQ_BCOUNT { in d_bcount }
    if d_fieldmask & FS_DQ_ICOUNT { in d_icount }
    if d_fieldmask & FS_DQ_RTBCOUNT { in d_rtbcount }
    if d_fieldmask & FS_DQ_BWARNS { in d_bwarns }
    if d_fieldmask & FS_DQ_IWARNS { in d_iwarns }
    if d_fieldmask & FS_DQ_RTBWARNS { in d_rtbwarns }
    if d_fieldmask & FS_DQ_BTIMER { in d_btimer; if d_fieldmask & FS_DQ_BIGTIME { in d_btimer_hi } }
    if d_fieldmask & FS_DQ_ITIMER { in d_itimer; if d_fieldmask & FS_DQ_BIGTIME { in d_itimer_hi } }
    if d_fieldmask & FS_DQ_RTBTIMER {
        in d_rtbtimer
        if d_fieldmask & FS_DQ_BIGTIME { in d_rtbtimer_hi }
    }
    ignore *
}

fragment quota_command(command, addr) {
    dispatch command {
        case Q_SYNC, Q_QUOTAON, Q_QUOTAOFF, Q_XQUOTASYNC {}
        case Q_GETFMT { addr -> out u32 named addr }
        case Q_GETINFO { addr -> out struct if_dqinfo named addr }
        case Q_SETINFO { addr -> new_settings named addr }
        case Q_GETQUOTA { addr -> out struct if_dqblk named addr }
        case Q_GETNEXTQUOTA { addr -> out struct if_nextdqblk named addr }
        case Q_SETQUOTA { addr -> new_limits named addr }
        case Q_XQUOTAON, Q_XQUOTAOFF, Q_XQUOTARM { addr -> in u32 named addr }
        case Q_XGETQSTAT { addr -> out struct fs_quota_stat named addr }
        case Q_XGETQSTATV { addr -> out struct fs_quota_statv named addr { in qs_version } }
        case Q_XGETQUOTA, Q_XGETNEXTQUOTA { addr -> out struct fs_disk_quota named addr }
        case Q_XSETQLIM { addr -> new_xfs_limits named addr }
    }
}

const uses_id(command) = command == Q_GETQUOTA || command == Q_GETNEXTQUOTA ||
    command == Q_SETQUOTA || command == Q_XGETQUOTA || command == Q_XGETNEXTQUOTA ||
    command == Q_XSETQLIM

syscall quotactl(uint cmd, special -> in string, u32 id, ptr addr) {
    let command = cmd >> SUBCMDSHIFT
    if uses_id(command) { in id }
    if command == Q_QUOTAON { addr -> in string }
    use quota_command(command, addr)
}

syscall quotactl_fd(fd fd, uint cmd, u32 id, ptr addr) {
    if uses_id(cmd >> SUBCMDSHIFT) { in id }
    use quota_command(cmd >> SUBCMDSHIFT, addr)
}
