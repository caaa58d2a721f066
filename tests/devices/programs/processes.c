/* <linux/fcntl.h> would clash with the <fcntl.h> of libc. */
#define _LINUX_FCNTL_H
#include "devices.h"

#include <linux/eventpoll.h>
#include <linux/fs.h>
#include <linux/nsfs.h>
#include <linux/pidfd.h>
#include <sched.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>

#define PAGE 4096

static void namespaces(int pidfd)
{
    ASK(pidfd, PIDFD_GET_CGROUP_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_IPC_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_NET_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_PID_FOR_CHILDREN_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_TIME_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_TIME_FOR_CHILDREN_NAMESPACE, 0);
    ASK(pidfd, PIDFD_GET_USER_NAMESPACE, 0);
    GET(ASK(pidfd, PIDFD_GET_UTS_NAMESPACE, 0), NS_GET_ID, uint64_t);

    int pids = ASK(pidfd, PIDFD_GET_PID_NAMESPACE, 0);
    ASK(pids, NS_GET_PID_FROM_PIDNS, getpid());
    ASK(pids, NS_GET_TGID_FROM_PIDNS, getpid());
    ASK(pids, NS_GET_PID_IN_PIDNS, getpid());
    ASK(pids, NS_GET_TGID_IN_PIDNS, getpid());

    int mounts = ASK(pidfd, PIDFD_GET_MNT_NAMESPACE, 0);
    NEED(unshare(CLONE_NEWNS) == 0);
    GET(mounts, NS_GET_MNTNS_ID, uint64_t);
    GET(mounts, NS_MNT_GET_INFO, struct mnt_ns_info);
    int next = ASK(mounts, NS_MNT_GET_NEXT, NEW(struct mnt_ns_info));
    GET(next, NS_MNT_GET_PREV, struct mnt_ns_info);
}

static void process(int pidfd)
{
    struct pidfd_info *info =
        WITH(pidfd, PIDFD_GET_INFO, struct pidfd_info, it->mask = PIDFD_INFO_PID);
    READS(pidfd, PIDFD_GET_INFO, info, info->mask);
    WITH_TAIL(pidfd, _IOWR(PIDFS_IOCTL_MAGIC, 11, char[PIDFD_INFO_SIZE_VER0]), uint64_t,
              PIDFD_INFO_SIZE_VER0 - 8, *it = 0);
    WITH_TAIL(pidfd, _IOWR(PIDFS_IOCTL_MAGIC, 11, char[256]), uint64_t, 248, *it = 0);
}

static void address_space(void)
{
    WITH(open_with("/proc/self/maps", O_RDONLY), PROCMAP_QUERY, struct procmap_query,
         it->size = sizeof *it, it->query_flags = 0, it->query_addr = ADDRESS(address_space),
         it->vma_name_size = 256, it->vma_name_addr = ADDRESS(fresh(256)), it->build_id_size = 64,
         it->build_id_addr = ADDRESS(fresh(64)));
    WITH(open_with("/proc/self/pagemap", O_RDONLY), PAGEMAP_SCAN, struct pm_scan_arg, CLEAR(*it),
         it->size = sizeof *it, it->start = ADDRESS(address_space) & -PAGE,
         it->end = it->start + PAGE, it->vec_len = 4,
         it->vec = ADDRESS(fresh(4 * sizeof(struct page_region))),
         it->return_mask = PAGE_IS_PRESENT);
}

static void notifiers(void)
{
    int epoll = (int)syscall(SYS_epoll_create1, 0);
    struct epoll_params *params = GET(epoll, EPIOCGPARAMS, struct epoll_params);
    ASK(epoll, EPIOCSPARAMS, params);
    READS(epoll, EPIOCSPARAMS, params, params->__pad);
    SET(timerfd_create(CLOCK_MONOTONIC, 0), _IOW('T', 0, uint64_t), uint64_t, 1);
    ASK(inotify_init(), _IOW('I', 0, int), 5);
}

int main(void)
{
    int pidfd = (int)syscall(SYS_pidfd_open, getpid(), 0);
    process(pidfd);
    namespaces(pidfd);
    address_space();
    notifiers();
}
