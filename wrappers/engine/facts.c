/* Asks the kernel what a call's arguments do not say. */
#include "drm.h"
#include "host.h"
#include "rings.h"

#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/if_arp.h>
#include <linux/sem.h>
#include <linux/sockios.h>
#include <linux/videodev2.h>
#include <sound/asound.h>

#define MAX_PCM_CHANNELS 128
#define V4L2_MAJOR 81

static bool is_writable(int fd)
{
    long flags = DC_SYSCALL(SYS_fcntl, fd, F_GETFL);
    return !dc_failed(flags) && (flags & O_ACCMODE) != O_RDONLY;
}

static int64_t semaphores_in(int set)
{
    struct semid64_ds status = {0};
    DC_SYSCALL(SYS_semctl, set, 0, IPC_STAT | DC_IPC_LAYOUT, &status);
    return (int64_t)status.sem_nsems;
}

/* Counts a list such as "0-3,8\n". */
static unsigned count_cpus(const char *list)
{
    unsigned total = 0, first = 0, number = 0;
    bool is_range = false;
    for (; *list; list++) {
        if (*list >= '0' && *list <= '9') {
            number = number * 10 + (unsigned)(*list - '0');
            continue;
        }
        if (*list == '-')
            first = number;
        else
            total += is_range ? number - first + 1 : 1;
        is_range = *list == '-';
        number = 0;
    }
    return total;
}

/* At least 1, which is also the answer where sysfs is not mounted. */
static unsigned possible_cpus(void)
{
    static _Atomic unsigned count;
    if (!count) {
        char list[128] = "";
        long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, "/sys/devices/system/cpu/possible", O_CLOEXEC);
        if (!dc_failed(fd)) {
            DC_SYSCALL(SYS_read, fd, list, sizeof list - 1);
            DC_SYSCALL(SYS_close, fd);
        }
        count = dc_max(count_cpus(list), 1);
    }
    return count;
}

static struct bpf_map_info map_info(struct defcheck_call *shared, int fd)
{
    struct bpf_map_info info = {0};
    union bpf_attr request = {.info = {(uint32_t)fd, sizeof info, (uintptr_t)&info}};
    if (dc_host_fd_matches(shared, fd, DEFCHECK_FD_ANON, "bpf-map"))
        DC_SYSCALL(SYS_bpf, BPF_OBJ_GET_INFO_BY_FD, &request, sizeof request.info);
    return info;
}

static int64_t map_value_size(struct defcheck_call *shared, int fd)
{
    struct bpf_map_info info = map_info(shared, fd);
    switch (info.type) {
    case BPF_MAP_TYPE_PERCPU_HASH:
    case BPF_MAP_TYPE_LRU_PERCPU_HASH:
    case BPF_MAP_TYPE_PERCPU_ARRAY:
    case BPF_MAP_TYPE_PERCPU_CGROUP_STORAGE:
        return defcheck_align(info.value_size, sizeof(uint64_t)) * possible_cpus();
    default:
        return info.value_size;
    }
}

/* Both ABIs are little-endian, so a reply of any width lands in the low bytes. */
static int64_t answer_to(int fd, uint32_t request)
{
    int64_t answer = 0;
    if (_IOC_SIZE(request) > sizeof answer ||
        dc_failed(DC_SYSCALL(SYS_ioctl, fd, request, &answer)))
        return 0;
    return answer;
}

/* Negative if there is no such channel, and 0 if the stream cannot be mapped. */
static int64_t pcm_step(int fd, unsigned channel)
{
    struct snd_pcm_channel_info info = {.channel = channel};
    long result = DC_SYSCALL(SYS_ioctl, fd, SNDRV_PCM_IOCTL_CHANNEL_INFO, &info);
    return dc_failed(result) ? -1 : (int64_t)info.step;
}

static unsigned pcm_channels(int fd)
{
    unsigned count = 0;
    while (count < MAX_PCM_CHANNELS && pcm_step(fd, count) >= 0)
        count++;
    return count;
}

static struct v4l2_query_ext_ctrl describe_control(struct defcheck_call *shared, int fd,
                                                   uint32_t id)
{
    struct v4l2_query_ext_ctrl control = {.id = id & V4L2_CTRL_ID_MASK};
    if (dc_host_fd_number(shared, fd, DEFCHECK_FD_MAJOR) != V4L2_MAJOR ||
        DC_SYSCALL(SYS_ioctl, fd, VIDIOC_QUERY_EXT_CTRL, &control) != 0)
        return (struct v4l2_query_ext_ctrl){0};
    return control;
}

/* A dynamic array's dimensions say how far it may grow; `elems` is only its present length. */
static int64_t payload_size(struct v4l2_query_ext_ctrl control)
{
    int64_t size = control.flags & V4L2_CTRL_FLAG_HAS_PAYLOAD ? control.elem_size : 0;
    for (size_t i = 0; i < dc_min(control.nr_of_dims, V4L2_CTRL_MAX_DIMS); i++)
        size *= control.dims[i];
    return size;
}

/* The socket decides in which network namespace the index counts. */
static bool is_ethernet(struct defcheck_call *shared, int socket, int index)
{
    struct ifreq request = {.ifr_ifindex = index};
    return dc_host_fd_number(shared, socket, DEFCHECK_FD_DOMAIN) >= 0 &&
           DC_SYSCALL(SYS_ioctl, socket, SIOCGIFNAME, &request) == 0 &&
           DC_SYSCALL(SYS_ioctl, socket, SIOCGIFHWADDR, &request) == 0 &&
           (request.ifr_hwaddr.sa_family == ARPHRD_ETHER ||
            request.ifr_hwaddr.sa_family == ARPHRD_LOOPBACK);
}

int64_t dc_host_fact(struct defcheck_call *shared, enum defcheck_fact fact, int64_t subject)
{
    struct dc_call *call = dc_call_of(shared);
    int fd = (int)shared->arguments[0];
    switch (fact) {
    case DEFCHECK_FACT_NUMBER:
        return call->syscall->number;
    case DEFCHECK_FACT_WRITABLE:
        return is_writable((int)subject);
    case DEFCHECK_FACT_ANSWER:
        return answer_to(fd, (uint32_t)subject);
    case DEFCHECK_FACT_PCM_STEP: {
        int64_t step = pcm_step((int)subject, 0);
        return step < 0 ? 0 : step;
    }
    case DEFCHECK_FACT_PCM_CHANNELS:
        return pcm_channels((int)subject);
    case DEFCHECK_FACT_SEMAPHORES:
        return semaphores_in((int)subject);
    case DEFCHECK_FACT_MAP_KEY_SIZE:
        return map_info(shared, (int)subject).key_size;
    case DEFCHECK_FACT_MAP_VALUE_SIZE:
        return map_value_size(shared, (int)subject);
    case DEFCHECK_FACT_SUBMISSIONS:
        return dc_ring_submissions(call, (uint32_t)subject);
    case DEFCHECK_FACT_SUBMISSION:
        return (int64_t)dc_ring_submission(call, (uint32_t)subject);
    case DEFCHECK_FACT_IS_OUT_FENCE:
        return dc_host_fd_number(shared, fd, DEFCHECK_FD_MAJOR) == DC_DRM_MAJOR &&
               dc_drm_is_out_fence(fd, (uint32_t)subject);
    case DEFCHECK_FACT_LACKS_3D:
        return dc_host_fd_matches(shared, (int)subject, DEFCHECK_FD_DRIVER, "virtio_gpu") &&
               dc_virtio_gpu_lacks_3d((int)subject);
    case DEFCHECK_FACT_MAP_TYPE:
        return map_info(shared, (int)subject).type;
    case DEFCHECK_FACT_MAP_ELEMENT_SIZE:
        return map_info(shared, (int)subject).value_size;
    case DEFCHECK_FACT_CONTROL_TYPE:
        return describe_control(shared, fd, (uint32_t)subject).type;
    case DEFCHECK_FACT_CONTROL_PAYLOAD:
        return payload_size(describe_control(shared, fd, (uint32_t)subject));
    case DEFCHECK_FACT_IS_ETHERNET:
        return is_ethernet(shared, fd, (int)subject);
    case DEFCHECK_FACT_UNSET_BITS:
        return dc_backend_unset_bits ? dc_backend_unset_bits((uintptr_t)subject) : 0;
    }
    return 0;
}
