/* Finds a device's class and driver. */
#include "drm.h"
#include "fd-identity.h"

#include <fcntl.h>
#include <string.h>

/*
 * Many providers show the driver of the network card beneath them. So may the software ones, which
 * is why they come first.
 */
static const struct {
    char shown[24];
    char provider[8];
} rdma_providers[] = {
    {"rxe", "rxe"},           {"Software iWARP stack", "siw"},
    {"mlx4_core", "mlx4"},    {"mlx5_core", "mlx5"},
    {"mlx5_core.sf", "mlx5"}, {"ib_mthca", "mthca"},
    {"bnxt_en", "bnxt_re"},   {"i40e", "irdma"},
    {"ice", "irdma"},         {"idpf", "irdma"},
    {"hns3", "hns"},          {"qede", "qedr"},
    {"be2net", "ocrdma"},     {"enic", "usnic"},
    {"ib_qib", "qib"},
};

static void set_name(char *name, size_t capacity, const char *value)
{
    struct dc_text text = dc_text_in(name, capacity);
    dc_text_add(&text, value);
}

static void read_link_name(const char *folder, const char *link, char *name, size_t capacity)
{
    char buffer[96];
    char target[192];
    struct dc_text path = DC_TEXT(buffer);
    dc_text_format(&path, "%s/%s", folder, link);
    long length = DC_SYSCALL(SYS_readlink, path.data, target, sizeof target - 1);
    target[dc_failed(length) ? 0 : length] = '\0';
    const char *slash = strrchr(target, '/');
    set_name(name, capacity, slash ? slash + 1 : target);
}

static void read_line(const char *folder, const char *file, char *line, size_t capacity)
{
    char buffer[128];
    struct dc_text path = DC_TEXT(buffer);
    dc_text_format(&path, "%s/%s", folder, file);
    long fd = DC_SYSCALL(SYS_open, path.data, O_RDONLY | O_CLOEXEC);
    long length = dc_failed(fd) ? 0 : DC_SYSCALL(SYS_read, fd, line, capacity - 1);
    line[dc_failed(length) ? 0 : length] = '\0';
    line[strcspn(line, "\n")] = '\0';
    if (!dc_failed(fd))
        DC_SYSCALL(SYS_close, fd);
}

static void find_rdma_provider(struct dc_fd_identity *device, const char *folder)
{
    char name[65];
    char buffer[96];
    read_line(folder, "ibdev", name, sizeof name);
    struct dc_text adapter = DC_TEXT(buffer);
    dc_text_format(&adapter, "/sys/class/infiniband/%s", name);
    read_line(adapter.data, "node_desc", name, sizeof name);
    for (size_t i = 0; i < DC_COUNT(rdma_providers); i++) {
        const char *shown = rdma_providers[i].shown;
        if (!strcmp(shown, name) || !strcmp(shown, device->driver)) {
            set_name(device->driver, sizeof device->driver, rdma_providers[i].provider);
            return;
        }
    }
}

void dc_identify_driver(struct dc_fd_identity *device, int fd, bool is_block, unsigned major,
                        unsigned minor)
{
    char buffer[48];
    struct dc_text folder = DC_TEXT(buffer);
    dc_text_format(&folder, "/sys/dev/%s/%u:%u", is_block ? "block" : "char", major, minor);
    read_link_name(folder.data, "subsystem", device->class, sizeof device->class);
    read_link_name(folder.data, "device/driver", device->driver, sizeof device->driver);
    if (is_block)
        set_name(device->class, sizeof device->class, "block");
    else if (major == DC_DRM_MAJOR || major == DC_ACCEL_MAJOR)
        dc_drm_driver_name(fd, device->driver, sizeof device->driver);
    else if (!strcmp(device->class, "infiniband_verbs") || !strcmp(device->class, "infiniband_mad"))
        find_rdma_provider(device, folder.data);
}
