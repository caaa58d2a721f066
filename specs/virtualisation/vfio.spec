# Devices that a program drives itself: drivers/vfio/container.c, group.c, vfio_main.c, device_cdev.c,
# vfio_iommu_type1.c and pci/vfio_pci_core.c. Containers and devices reuse each other's numbers.
include <linux/vfio.h>
import "iommufd.spec"

fd vfio_container = (major == 10 && minor == 196) || iommufd
fd vfio_group = class("vfio")
fd vfio_device = anon("vfio-device") || class("vfio-dev")

# Containers.
ioctl VFIO_GET_API_VERSION on vfio_container
ioctl VFIO_CHECK_EXTENSION, VFIO_SET_IOMMU on vfio_container: int

# A chain of capabilities follows each struct of information, if argsz leaves room for it.
ioctl VFIO_IOMMU_GET_INFO on vfio_container -> struct vfio_iommu_type1_info {
    limit argsz
    inout argsz
    out flags, iova_pgsizes
    shared *
    tail: shared byte[]
}
ioctl VFIO_IOMMU_MAP_DMA on vfio_container -> struct vfio_iommu_type1_dma_map {
    in argsz, flags, vaddr, iova, size
    if flags & VFIO_DMA_MAP_FLAG_WRITE { vaddr -> shared byte[size] }
}

# The kernel keeps the bits that were set before.
shape dirty_pages = in struct vfio_bitmap { data -> shared byte[size] }
ioctl VFIO_IOMMU_UNMAP_DMA on vfio_container -> struct vfio_iommu_type1_dma_unmap {
    in argsz, flags, iova
    inout size
    if flags & VFIO_DMA_UNMAP_FLAG_GET_DIRTY_BITMAP { data: dirty_pages }
}
ioctl VFIO_IOMMU_DIRTY_PAGES on vfio_container -> struct vfio_iommu_type1_dirty_bitmap {
    in argsz, flags
    if flags & VFIO_IOMMU_DIRTY_PAGES_FLAG_GET_BITMAP {
        data: in struct vfio_iommu_type1_dirty_bitmap_get { bitmap: dirty_pages }
    }
}

# Groups.
ioctl VFIO_GROUP_GET_STATUS on vfio_group -> struct vfio_group_status { in argsz; out flags }
ioctl VFIO_GROUP_SET_CONTAINER on vfio_group -> in int
ioctl VFIO_GROUP_UNSET_CONTAINER on vfio_group
ioctl VFIO_GROUP_GET_DEVICE_FD on vfio_group { arg -> in string; creates fd ret }

# Devices.
ioctl VFIO_DEVICE_RESET on vfio_device
ioctl VFIO_DEVICE_GET_INFO on vfio_device -> struct vfio_device_info {
    limit argsz
    inout argsz
    out flags, num_regions, num_irqs
    shared *
    tail: shared byte[]
}
ioctl VFIO_DEVICE_GET_REGION_INFO on vfio_device -> struct vfio_region_info {
    limit argsz
    inout argsz
    in .index
    out flags, size, offset
    shared cap_offset
    tail: shared byte[]
}
ioctl VFIO_DEVICE_GET_IRQ_INFO on vfio_device -> struct vfio_irq_info { in argsz, .index; out flags, count }
ioctl VFIO_DEVICE_SET_IRQS on vfio_device -> in struct vfio_irq_set {
    if flags & VFIO_IRQ_SET_DATA_BOOL { data: in u8[count] }
    if flags & VFIO_IRQ_SET_DATA_EVENTFD { data: in s32[count] }
}
ioctl VFIO_DEVICE_IOEVENTFD on vfio_device -> struct vfio_device_ioeventfd {
    in argsz, flags, offset, data, .fd
    ignore *
}
const DEPENDENT_SIZE = sizeof(struct vfio_pci_dependent_device)
ioctl VFIO_DEVICE_GET_PCI_HOT_RESET_INFO on vfio_device -> struct vfio_pci_hot_reset_info {
    limit argsz
    in argsz
    when ret == 0 || ret == -ENOSPC { out flags, count }
    devices: out struct vfio_pci_dependent_device[] filled count * DEPENDENT_SIZE
}
ioctl VFIO_DEVICE_PCI_HOT_RESET on vfio_device -> in struct vfio_pci_hot_reset {
    group_fds: in s32[count]
}

ioctl VFIO_DEVICE_BIND_IOMMUFD on vfio_device -> struct vfio_device_bind_iommufd {
    limit argsz
    in argsz, flags, .iommufd
    out out_devid
    if flags & VFIO_DEVICE_BIND_FLAG_TOKEN { token_uuid_ptr -> in byte[16] }
    tail: in byte[]
}
ioctl VFIO_DEVICE_ATTACH_IOMMUFD_PT on vfio_device -> struct vfio_device_attach_iommufd_pt {
    limit argsz
    in argsz, flags
    inout pt_id
    if flags & VFIO_DEVICE_ATTACH_PASID { in pasid }
}
ioctl VFIO_DEVICE_DETACH_IOMMUFD_PT on vfio_device -> struct vfio_device_detach_iommufd_pt {
    limit argsz
    in argsz, flags
    if flags & VFIO_DEVICE_DETACH_PASID { in pasid }
}

shape migration_state(is_set) = struct vfio_device_feature_mig_state {
    if is_set { in device_state } else { out device_state }
    out data_fd
    when ret == 0 && data_fd >= 0 { creates fd data_fd }
}
shape logging_start = struct vfio_device_feature_dma_logging_control {
    inout page_size
    in num_ranges
    ranges -> in struct vfio_device_feature_dma_logging_range[num_ranges]
    ignore __reserved
}
shape logging_report = in struct vfio_device_feature_dma_logging_report {
    bitmap -> shared byte[align(length / page_size, 8) / 8]
}
ioctl VFIO_DEVICE_FEATURE on vfio_device -> struct vfio_device_feature {
    limit argsz
    in argsz, flags
    if !(flags & VFIO_DEVICE_FEATURE_PROBE) {
        dispatch flags & VFIO_DEVICE_FEATURE_MASK {
            case VFIO_DEVICE_FEATURE_LOW_POWER_ENTRY, VFIO_DEVICE_FEATURE_LOW_POWER_EXIT,
                 VFIO_DEVICE_FEATURE_DMA_LOGGING_STOP, VFIO_DEVICE_FEATURE_MIG_PRECOPY_INFOv2 {}
            case VFIO_DEVICE_FEATURE_LOW_POWER_ENTRY_WITH_WAKEUP { data: in s32 }
            case VFIO_DEVICE_FEATURE_MIGRATION, VFIO_DEVICE_FEATURE_MIG_DATA_SIZE { data: out u64 }
            case VFIO_DEVICE_FEATURE_MIG_DEVICE_STATE {
                data: migration_state(flags & VFIO_DEVICE_FEATURE_SET)
            }
            case VFIO_DEVICE_FEATURE_DMA_LOGGING_START { data: logging_start }
            case VFIO_DEVICE_FEATURE_DMA_LOGGING_REPORT { data: logging_report }
        }
    }
}
