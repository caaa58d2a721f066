# Apple's GPUs. Linux has this driver's header but not the driver, so only what the header's
# comments state is checked: of a command, only its own header.
include <drm/asahi_drm.h>
import "../common/devices.spec"
import "common.spec"

fd asahi any_size = drm && driver("asahi")

ioctl DRM_IOCTL_ASAHI_GET_PARAMS on asahi -> in struct drm_asahi_get_params {
    pointer -> out struct drm_asahi_params_global within size
}
ioctl DRM_IOCTL_ASAHI_GET_TIME on asahi -> in struct drm_asahi_get_time { out gpu_timestamp }

ioctl DRM_IOCTL_ASAHI_VM_CREATE on asahi -> in struct drm_asahi_vm_create {
    out vm_id
    creates gpu_address_space vm_id
}
ioctl DRM_IOCTL_ASAHI_VM_DESTROY on asahi -> in struct drm_asahi_vm_destroy {
    releases gpu_address_space vm_id
}
ioctl DRM_IOCTL_ASAHI_VM_BIND on asahi -> in struct drm_asahi_vm_bind {
    userptr -> byte[num_binds] step stride {
        self: in struct drm_asahi_gem_bind_op within stride {
            if !(flags & DRM_ASAHI_BIND_UNBIND) { in handle, offset }
        }
    }
}

ioctl DRM_IOCTL_ASAHI_GEM_CREATE on asahi -> in struct drm_asahi_gem_create {
    if flags & DRM_ASAHI_GEM_VM_PRIVATE { in vm_id }
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ASAHI_GEM_MMAP_OFFSET on asahi -> in struct drm_asahi_gem_mmap_offset { out offset }
ioctl DRM_IOCTL_ASAHI_GEM_BIND_OBJECT on asahi -> struct drm_asahi_gem_bind_object {
    in op, pad
    if op == DRM_ASAHI_BIND_OBJECT_OP_BIND {
        in flags, handle, vm_id, offset, range
        out object_handle
    } else {
        in object_handle
    }
}

ioctl DRM_IOCTL_ASAHI_QUEUE_CREATE on asahi -> in struct drm_asahi_queue_create {
    out queue_id
    creates submit_queue queue_id
}
ioctl DRM_IOCTL_ASAHI_QUEUE_DESTROY on asahi -> in struct drm_asahi_queue_destroy {
    releases submit_queue queue_id
}
ioctl DRM_IOCTL_ASAHI_SUBMIT on asahi -> in struct drm_asahi_submit {
    syncs -> in struct drm_asahi_sync[in_sync_count + out_sync_count] {
        if sync_type == DRM_ASAHI_SYNC_TIMELINE_SYNCOBJ { in timeline_value }
    }
    cmdbuf -> in struct drm_asahi_cmd_header[] within cmdbuf_size step sizeof(self) + size {}
}
