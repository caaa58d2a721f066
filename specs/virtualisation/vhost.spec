# Virtio devices that the kernel serves: drivers/vhost/vhost.c, net.c, vsock.c, scsi.c and vdpa.c.
include <linux/vhost.h>

fd vhost = class("vhost-vdpa") || (major == 10 && (minor == 238 || minor == 241)) ||
    (major >= 0 && path("/dev/vhost-*"))

ioctl VHOST_SET_OWNER, VHOST_RESET_OWNER on vhost
ioctl VHOST_GET_FEATURES, VHOST_GET_BACKEND_FEATURES on vhost -> out u64
ioctl VHOST_SET_FEATURES, VHOST_SET_BACKEND_FEATURES, VHOST_SET_LOG_BASE on vhost -> in u64
ioctl VHOST_GET_FEATURES_ARRAY on vhost -> struct vhost_features_array {
    in count
    features: out u64[count]
}
ioctl VHOST_SET_FEATURES_ARRAY on vhost -> struct vhost_features_array {
    in count
    features: in u64[count]
}
ioctl VHOST_SET_LOG_FD on vhost -> in int
ioctl VHOST_GET_FORK_FROM_OWNER on vhost -> out u8
ioctl VHOST_SET_FORK_FROM_OWNER on vhost -> in u8

# The kernel's worker may write these regions at any time.
ioctl VHOST_SET_MEM_TABLE on vhost -> struct vhost_memory {
    in nregions, padding
    regions: struct vhost_memory_region[nregions] {
        in guest_phys_addr, memory_size
        userspace_addr -> shared byte[memory_size]
        ignore flags_padding
    }
}

ioctl VHOST_NEW_WORKER on vhost -> out struct vhost_worker_state
ioctl VHOST_FREE_WORKER on vhost -> in struct vhost_worker_state
ioctl VHOST_ATTACH_VRING_WORKER on vhost -> in struct vhost_vring_worker
ioctl VHOST_GET_VRING_WORKER on vhost -> struct vhost_vring_worker { in .index; out worker_id }

ioctl VHOST_SET_VRING_NUM, VHOST_SET_VRING_BASE, VHOST_SET_VRING_ENDIAN,
      VHOST_SET_VRING_BUSYLOOP_TIMEOUT, VHOST_VDPA_SET_VRING_ENABLE,
      VHOST_VDPA_SET_GROUP_ASID on vhost -> in struct vhost_vring_state
ioctl VHOST_GET_VRING_BASE, VHOST_GET_VRING_ENDIAN, VHOST_GET_VRING_BUSYLOOP_TIMEOUT,
      VHOST_VDPA_GET_VRING_GROUP, VHOST_VDPA_GET_VRING_DESC_GROUP,
      VHOST_VDPA_GET_VRING_SIZE on vhost -> struct vhost_vring_state { in .index; out num }
ioctl VHOST_SET_VRING_ADDR on vhost -> in struct vhost_vring_addr
ioctl VHOST_SET_VRING_KICK, VHOST_SET_VRING_CALL, VHOST_SET_VRING_ERR,
      VHOST_NET_SET_BACKEND on vhost -> in struct vhost_vring_file

ioctl VHOST_VSOCK_SET_GUEST_CID on vhost -> in u64
ioctl VHOST_VSOCK_SET_RUNNING on vhost -> in int

ioctl VHOST_SCSI_SET_ENDPOINT, VHOST_SCSI_CLEAR_ENDPOINT on vhost -> struct vhost_scsi_target {
    vhost_wwpn: in string
    in reserved
    ignore abi_version, vhost_tpgt
}
ioctl VHOST_SCSI_GET_ABI_VERSION, VHOST_SCSI_GET_EVENTS_MISSED on vhost -> out u32
ioctl VHOST_SCSI_SET_EVENTS_MISSED on vhost -> in u32

ioctl VHOST_VDPA_SUSPEND, VHOST_VDPA_RESUME on vhost
ioctl VHOST_VDPA_GET_DEVICE_ID, VHOST_VDPA_GET_CONFIG_SIZE, VHOST_VDPA_GET_AS_NUM,
      VHOST_VDPA_GET_VQS_COUNT, VHOST_VDPA_GET_GROUP_NUM on vhost -> out u32
ioctl VHOST_VDPA_GET_VRING_NUM on vhost -> out u16
ioctl VHOST_VDPA_GET_STATUS on vhost -> out u8
ioctl VHOST_VDPA_SET_STATUS on vhost -> in u8
ioctl VHOST_VDPA_SET_CONFIG_CALL on vhost -> in int
ioctl VHOST_VDPA_GET_IOVA_RANGE on vhost -> out struct vhost_vdpa_iova_range
ioctl VHOST_VDPA_GET_CONFIG on vhost -> in struct vhost_vdpa_config { buf: out byte[len] }
ioctl VHOST_VDPA_SET_CONFIG on vhost -> in struct vhost_vdpa_config { buf: in byte[len] }
