/* usage: vfio GROUP-NODE PCI-ADDRESS */
#include "devices.h"

#include <linux/vfio.h>
#include <sys/eventfd.h>

static void device(int fd)
{
    WITH(fd, VFIO_DEVICE_GET_INFO, struct vfio_device_info, it->argsz = sizeof *it);
    WITH_TAIL(fd, VFIO_DEVICE_GET_INFO, uint32_t, 12, *it = 16);
    uint64_t registers = WITH(fd, VFIO_DEVICE_GET_REGION_INFO, struct vfio_region_info,
                              it->argsz = sizeof *it, it->index = 0)
                             ->offset;
    WITH(fd, VFIO_DEVICE_GET_IRQ_INFO, struct vfio_irq_info, it->argsz = sizeof *it,
         it->index = VFIO_PCI_INTX_IRQ_INDEX);
    struct vfio_irq_set *set =
        WITH_TAIL(fd, VFIO_DEVICE_SET_IRQS, struct vfio_irq_set, sizeof(int),
                  it->argsz = sizeof *it + sizeof(int),
                  it->flags = VFIO_IRQ_SET_DATA_EVENTFD | VFIO_IRQ_SET_ACTION_TRIGGER,
                  it->index = it->start = 0, it->count = 1, *(int *)it->data = eventfd(0, 0));
    READS(fd, VFIO_DEVICE_SET_IRQS, set, set->data[3]);
    WITH(fd, VFIO_DEVICE_IOEVENTFD, struct vfio_device_ioeventfd, it->argsz = sizeof *it,
         it->flags = VFIO_DEVICE_IOEVENTFD_32, it->offset = registers + 4, it->data = 1,
         it->fd = eventfd(0, 0));
    WITH(fd, VFIO_DEVICE_FEATURE, struct vfio_device_feature, it->argsz = sizeof *it,
         it->flags = VFIO_DEVICE_FEATURE_PROBE | VFIO_DEVICE_FEATURE_LOW_POWER_ENTRY);
    close(fd);
}

static void mappings(int container)
{
    enum {
        SIZE = 4096,
        BUS_ADDRESS = 1 << 20
    };
    WITH_TAIL(container, VFIO_IOMMU_GET_INFO, struct vfio_iommu_type1_info, 256,
              it->argsz = sizeof *it + 256);
    char *page = aligned_alloc(SIZE, SIZE);
    WITH(container, VFIO_IOMMU_MAP_DMA, struct vfio_iommu_type1_dma_map, it->argsz = sizeof *it,
         it->flags = VFIO_DMA_MAP_FLAG_WRITE, it->vaddr = ADDRESS(page), it->iova = BUS_ADDRESS,
         it->size = SIZE);
    SILENT(use(page, SIZE));
    WITH(container, VFIO_IOMMU_UNMAP_DMA, struct vfio_iommu_type1_dma_unmap, it->argsz = sizeof *it,
         it->flags = 0, it->iova = BUS_ADDRESS, it->size = SIZE);
}

int main(int count, char **words)
{
    NEED(count == 3);
    int container = open_device("/dev/vfio/vfio");
    int group = open_device(words[1]);
    ASK(container, VFIO_GET_API_VERSION, 0);
    ASK(container, VFIO_CHECK_EXTENSION, VFIO_TYPE1v2_IOMMU);
    WITH(group, VFIO_GROUP_GET_STATUS, struct vfio_group_status, it->argsz = sizeof *it);
    SET(group, VFIO_GROUP_SET_CONTAINER, int, container);
    ASK(container, VFIO_SET_IOMMU, VFIO_TYPE1v2_IOMMU);
    mappings(container);
    device(ASK(group, VFIO_GROUP_GET_DEVICE_FD, words[2]));
    ASK(group, VFIO_GROUP_UNSET_CONTAINER, 0);
}
