# I/O address spaces: drivers/iommu/iommufd/. Each struct starts with its own size.
include <linux/iommufd.h>

fd iommufd = major == 10 && path("/dev/iommu")

ioctl IOMMU_DESTROY on iommufd -> in struct iommu_destroy
ioctl IOMMU_OPTION on iommufd -> in struct iommu_option {
    if op == IOMMU_OPTION_OP_SET { in val64 } else { out val64 }
}
ioctl IOMMU_VFIO_IOAS on iommufd -> in struct iommu_vfio_ioas {
    if op == IOMMU_VFIO_IOAS_SET { in ioas_id }
    if op == IOMMU_VFIO_IOAS_GET { out ioas_id }
}

# Address spaces.
ioctl IOMMU_IOAS_ALLOC on iommufd -> in struct iommu_ioas_alloc { out out_ioas_id }
ioctl IOMMU_IOAS_CHANGE_PROCESS on iommufd -> in struct iommu_ioas_change_process
ioctl IOMMU_IOAS_ALLOW_IOVAS on iommufd -> in struct iommu_ioas_allow_iovas {
    allowed_iovas -> in struct iommu_iova_range[num_iovas]
}
ioctl IOMMU_IOAS_IOVA_RANGES on iommufd -> in struct iommu_ioas_iova_ranges {
    when ret == 0 || ret == -EMSGSIZE {
        inout num_iovas
        allowed_iovas -> out struct iommu_iova_range[num_iovas] filled num_iovas
        out out_iova_alignment
    }
}

# The kernel checks an address's range even when it is to choose another.
ioctl IOMMU_IOAS_MAP on iommufd -> in struct iommu_ioas_map {
    if flags & IOMMU_IOAS_MAP_FIXED_IOVA { in iova } else { shared iova }
    in user_va
    if flags & IOMMU_IOAS_MAP_WRITEABLE { user_va -> shared byte[length] }
}
ioctl IOMMU_IOAS_MAP_FILE on iommufd -> in struct iommu_ioas_map_file {
    if flags & IOMMU_IOAS_MAP_FIXED_IOVA { in iova } else { shared iova }
}
ioctl IOMMU_IOAS_COPY on iommufd -> in struct iommu_ioas_copy {
    if flags & IOMMU_IOAS_MAP_FIXED_IOVA { in dst_iova } else { shared dst_iova }
}
ioctl IOMMU_IOAS_UNMAP on iommufd -> in struct iommu_ioas_unmap { inout length }
ioctl IOMMU_IOAS_NOIOMMU_GET_PA on iommufd -> in struct iommu_ioas_noiommu_get_pa {
    inout length
    out out_phys
}

# Page tables. The data that a request carries for a maker's hardware is not checked.
ioctl IOMMU_GET_HW_INFO on iommufd -> struct iommu_hw_info {
    limit size
    in size, flags, dev_id, __reserved
    inout data_len
    data_uptr -> out byte[data_len]
    if flags & IOMMU_HW_INFO_FLAG_INPUT_TYPE { in in_data_type }
    out out_data_type, out_max_pasid_log2, out_capabilities
}
ioctl IOMMU_HWPT_ALLOC on iommufd -> struct iommu_hwpt_alloc {
    limit size
    in size, flags, dev_id, pt_id, __reserved, data_type, data_len
    if data_len { in data_uptr }
    if flags & IOMMU_HWPT_FAULT_ID_VALID { in fault_id }
    out out_hwpt_id
    ignore __reserved2
}
ioctl IOMMU_HWPT_SET_DIRTY_TRACKING on iommufd -> in struct iommu_hwpt_set_dirty_tracking {
    ignore __reserved
}
ioctl IOMMU_HWPT_GET_DIRTY_BITMAP on iommufd -> in struct iommu_hwpt_get_dirty_bitmap {
    data -> shared byte[align(length / page_size, 8) / 8]
}
ioctl IOMMU_HWPT_INVALIDATE on iommufd -> struct iommu_hwpt_invalidate {
    in size, hwpt_id, data_type, __reserved
    when true { inout entry_num }
    if entry_num { in data_uptr, entry_len }
}
ioctl IOMMU_FAULT_QUEUE_ALLOC on iommufd -> in struct iommu_fault_alloc {
    out out_fault_id, out_fault_fd
    creates fd out_fault_fd
}

# Virtual IOMMUs.
ioctl IOMMU_VIOMMU_ALLOC on iommufd -> struct iommu_viommu_alloc {
    limit size
    in size, flags, type, dev_id, hwpt_id, data_len
    data_uptr -> shared byte[data_len]
    out out_viommu_id
    ignore __reserved
}
ioctl IOMMU_VDEVICE_ALLOC on iommufd -> in struct iommu_vdevice_alloc { out out_vdevice_id }
ioctl IOMMU_VEVENTQ_ALLOC on iommufd -> in struct iommu_veventq_alloc {
    out out_veventq_id, out_veventq_fd
    creates fd out_veventq_fd
}
ioctl IOMMU_HW_QUEUE_ALLOC on iommufd -> in struct iommu_hw_queue_alloc { out out_hw_queue_id }
