/*
 * Descriptors that defcheck takes for each class of device, with no driver behind them that garbage
 * could harm. The kernel gives EBADF for a node that was opened with O_PATH.
 */
#include "sweep.h"

#include <linux/capability.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

/* On this descriptor a filter makes every call succeed, so that post wrappers meet the garbage. */
enum {
    AGREEABLE_FD = 400
};

enum {
    BTPROTO_HCI = 1,
    BTPROTO_RFCOMM = 3,
};

#define DRM(driver) {driver, 226, 200, "drm", driver}
#define DRM_AS(class, driver) {class, 226, 200, "drm", driver}
#define VERBS(provider) {provider, 231, 200, "infiniband_verbs", provider}
#define ANONYMOUS(class, name) {class, .path = "anon_inode:" name}

static const struct disguise {
    const char *class;
    unsigned major, minor;
    const char *subsystem, *driver, *path;
    int domain, protocol;
} disguises[] = {
    {"drm", 226, 200},
    DRM("amdgpu"),
    DRM("etnaviv"),
    DRM("i915"),
    DRM("lima"),
    DRM("msm"),
    DRM("panfrost"),
    DRM("radeon"),
    DRM("v3d"),
    DRM("vc4"),
    DRM("vgem"),
    DRM("virtio_gpu"),
    DRM("asahi"),
    DRM("ethosu"),
    DRM("exynos"),
    DRM("habanalabs"),
    DRM("nouveau"),
    DRM("panthor"),
    DRM("qaic"),
    DRM("qxl"),
    DRM("rocket"),
    DRM("tegra"),
    DRM("vmwgfx"),
    DRM("xe"),
    DRM_AS("amdxdna", "amdxdna_accel_driver"),
    DRM_AS("armada", "armada-drm"),
    DRM_AS("ivpu", "intel_vpu"),
    DRM_AS("nova", "nova-drm"),
    DRM_AS("omap", "omapdrm"),
    DRM_AS("pvr", "powervr"),
    {"uverbs", 231, 200, "infiniband_verbs"},
    VERBS("mlx4"),
    VERBS("mlx5"),
    VERBS("mthca"),
    VERBS("rxe"),
    VERBS("siw"),
    VERBS("bnxt_re"),
    VERBS("cxgb4"),
    VERBS("efa"),
    VERBS("erdma"),
    VERBS("hns"),
    VERBS("ionic"),
    VERBS("irdma"),
    VERBS("mana"),
    VERBS("ocrdma"),
    VERBS("qedr"),
    VERBS("qib"),
    VERBS("usnic"),
    VERBS("vmw_pvrdma"),
    {"umad", 231, 0, .path = "/dev/infiniband/umad0"},
    {"rdma_cm", 10, 100, .path = "/dev/infiniband/rdma_cm"},
    {"block", 240, 0, "block"},
    {"dma_heap", 240, 0, "dma_heap"},
    {"drive", 21, 0},
    {"evdev", 13, 100},
    {"framebuffer", 29, 9},
    {"media_controller", 240, 0, "media"},
    {"rtc", 240, 0, "rtc"},
    {"tty", 4, 60},
    {"tun", 10, 200},
    {"udmabuf", 10, 100, .path = "/dev/udmabuf"},
    {"uinput", 10, 223},
    {"userfaultfd_device", 10, 100, .path = "/dev/userfaultfd"},
    {"v4l2", 81, 200},
    {"btrfs_control", 10, 234},
    {"i2c", 89, 0},
    {"joystick", 13, 0},
    {"kvm", 10, 232},
    {"mapper_control", 10, 236},
    {"mtd", 90, 0},
    {"rfkill", 10, 242},
    {"scsi_generic", 21, 0},
    {"sound", 116, 0},
    {"spi", 153, 0},
    {"usbfs", 189, 0},
    {"vfio_container", 10, 196},
    {"vhost", 10, 238},
    {"watchdog", 10, 130},
    {"cec", 240, 0, "cec"},
    {"gpio_chip", 240, 0, "gpio"},
    {"hfi1", 240, 0, "hfi1"},
    {"hidraw", 240, 0, "hidraw"},
    {"kfd", 240, 0, "kfd"},
    {"lirc", 240, 0, "lirc"},
    {"nvme", 240, 0, "nvme"},
    {"pps", 240, 0, "pps"},
    {"ptp", 240, 0, "ptp"},
    {"pwm", 240, 0, "pwm"},
    {"ubi", 240, 0, "ubi"},
    {"vfio_group", 240, 0, "vfio"},
    {"hiddev", 180, 100, .path = "/dev/usb/hiddev0"},
    {"iommufd", 10, 100, .path = "/dev/iommu"},
    {"ubi_control", 10, 100, .path = "/dev/ubi_ctrl"},
    {"usbtmc", 180, 100, .path = "/dev/usbtmc0"},
    ANONYMOUS("epoll", "[eventpoll]"),
    ANONYMOUS("gpio_handle", "gpio-linehandle"),
    ANONYMOUS("gpio_lines", "gpio-line"),
    ANONYMOUS("inotify", "inotify"),
    ANONYMOUS("kvm_machine", "kvm-vm"),
    ANONYMOUS("kvm_processor", "kvm-vcpu:0"),
    ANONYMOUS("kvm_vfio", "kvm-vfio"),
    ANONYMOUS("timerfd", "[timerfd]"),
    ANONYMOUS("user_driven_timer", "snd-utimer0"),
    ANONYMOUS("vfio_device", "[vfio-device]"),
    ANONYMOUS("xe_stream", "[xe_oa]"),
    ANONYMOUS("dma_buf", "dmabuf"),
    ANONYMOUS("i915_perf", "[i915_perf]"),
    ANONYMOUS("media_request", "request"),
    ANONYMOUS("perf_event", "[perf_event]"),
    ANONYMOUS("seccomp_listener", "seccomp notify"),
    ANONYMOUS("sync_file", "sync_file"),
    ANONYMOUS("userfaultfd", "[userfaultfd]"),
    ANONYMOUS("verbs_events", "[infinibandevent]"),
    {"ipv4_socket", .domain = AF_INET},
    {"ipv6_socket", .domain = AF_INET6},
    {"unix_socket", .domain = AF_UNIX},
    {"any_socket", .domain = AF_UNIX},
    {"netlink", .domain = AF_NETLINK},
    {"hci_socket", .domain = AF_BLUETOOTH, .protocol = BTPROTO_HCI},
    {"rfcomm_socket", .domain = AF_BLUETOOTH, .protocol = BTPROTO_RFCOMM},
    {"stored_file"}, /* an eventfd passes for one */
    {"", .domain = AF_INET},
};

static int bluetooth_sockets[BTPROTO_RFCOMM + 1];

/* Bluetooth exists only in the first network namespace. */
static void open_bluetooth(void)
{
    bluetooth_sockets[BTPROTO_HCI] = must(socket(AF_BLUETOOTH, SOCK_RAW, BTPROTO_HCI));
    bluetooth_sockets[BTPROTO_RFCOMM] = must(socket(AF_BLUETOOTH, SOCK_STREAM, BTPROTO_RFCOMM));
}

static int open_socket(const struct disguise *as)
{
    return as->domain == AF_BLUETOOTH ? dup(bluetooth_sockets[as->protocol])
                                      : socket(as->domain, SOCK_DGRAM, 0);
}

static void relink(const char *target, const char *folder, const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    unlink(path);
    if (target)
        must(symlink(target, path));
}

static void begin_disguises(void)
{
    must(mount("tmpfs", "/sys/dev/char", "tmpfs", 0, NULL));
    must(mount("tmpfs", "/proc/thread-self/fd", "tmpfs", 0, NULL));
    answer_by_filter(offsetof(struct seccomp_data, args), &(uint32_t){AGREEABLE_FD}, 1, 0);
    /* With more rights, each garbage interface name would start modprobe. */
    const uint32_t rights = 1U << CAP_MKNOD;
    must(syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3},
                 (struct __user_cap_data_struct[2]){{rights, rights}}));
}

/* Each node stays, since defcheck knows one by its inode. */
static int open_node(const struct disguise *as)
{
    char folder[64], path[128];
    snprintf(folder, sizeof folder, "/sys/dev/char/%u:%u", as->major, as->minor);
    mkdir(folder, 0700);
    snprintf(path, sizeof path, "%s/device", folder);
    mkdir(path, 0700);
    relink(as->subsystem, folder, "subsystem");
    relink(as->driver, folder, "device/driver");
    snprintf(path, sizeof path, "%s/%s.node", folder, as->class);
    mknod(path, S_IFCHR | 0600, makedev(as->major, as->minor));
    return open(path, O_PATH);
}

/* AGREEABLE_FD becomes a copy of the result. */
static int open_disguised(const char *class)
{
    const struct disguise *as = disguises;
    while (strcmp(as->class, class) != 0)
        if (++as == disguises + COUNT(disguises))
            errx(2, "disguises.h lacks the class %s", class);
    int fd = must(as->major    ? open_node(as)
                  : as->domain ? open_socket(as)
                               : eventfd(0, EFD_NONBLOCK));
    const int copies[] = {fd, must(dup2(fd, AGREEABLE_FD))};
    for (size_t i = 0; i < COUNT(copies); i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", copies[i]);
        relink(as->path, "/proc/thread-self/fd", name);
    }
    return fd;
}
