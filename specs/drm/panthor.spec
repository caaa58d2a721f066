# Mali with a command stream front end: drivers/gpu/drm/panthor/panthor_drv.c, panthor_mmu.c and
# panthor_sched.c. The tyr driver answers to the same name.
include <drm/panthor_drm.h>
import "../common/devices.spec"
import "common.spec"

fd panthor any_size = drm && driver("panthor")
resource tiler_heap "GPU tiler heap"

# An array says how large its elements are, so that they can grow.
shape syncs = struct drm_panthor_obj_array {
    in count
    if count { in stride }
    array -> byte[count] step stride { self: in struct drm_panthor_sync_op within stride }
}

# With no pointer, only the size comes back. Room past the kernel's own struct is cleared.
ioctl DRM_IOCTL_PANTHOR_DEV_QUERY on panthor -> struct drm_panthor_dev_query {
    in type, pointer
    if !pointer {
        out size
    } else if type == DRM_PANTHOR_DEV_QUERY_TIMESTAMP_INFO {
        in size
        pointer -> out struct drm_panthor_timestamp_info within size { in flags; tail: out byte[] }
    } else {
        in size
        pointer -> out byte[size]
    }
}
ioctl DRM_IOCTL_PANTHOR_SET_USER_MMIO_OFFSET on panthor ->
    in struct drm_panthor_set_user_mmio_offset

ioctl DRM_IOCTL_PANTHOR_VM_CREATE on panthor -> in struct drm_panthor_vm_create {
    out id
    inout user_va_range
    creates gpu_address_space id
}
ioctl DRM_IOCTL_PANTHOR_VM_DESTROY on panthor -> in struct drm_panthor_vm_destroy {
    releases gpu_address_space id
}
ioctl DRM_IOCTL_PANTHOR_VM_GET_STATE on panthor -> in struct drm_panthor_vm_get_state { out state }
ioctl DRM_IOCTL_PANTHOR_VM_BIND on panthor -> in struct drm_panthor_vm_bind {
    ops {
        in count
        if count { in stride }
        array -> byte[count] step stride {
            self: in struct drm_panthor_vm_bind_op within stride { syncs: syncs }
        }
    }
}

ioctl DRM_IOCTL_PANTHOR_BO_CREATE on panthor -> in struct drm_panthor_bo_create {
    inout size
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_PANTHOR_BO_MMAP_OFFSET on panthor -> in struct drm_panthor_bo_mmap_offset {
    out offset
}
ioctl DRM_IOCTL_PANTHOR_BO_SET_LABEL on panthor -> in struct drm_panthor_bo_set_label {
    label -> in string
}
ioctl DRM_IOCTL_PANTHOR_BO_QUERY_INFO on panthor -> struct drm_panthor_bo_query_info {
    in handle
    out *
}
ioctl DRM_IOCTL_PANTHOR_BO_SYNC on panthor -> struct drm_panthor_bo_sync {
    ops {
        in count
        if count { in stride }
        array -> byte[count] step stride { self: in struct drm_panthor_bo_sync_op within stride }
    }
}

ioctl DRM_IOCTL_PANTHOR_GROUP_CREATE on panthor -> in struct drm_panthor_group_create {
    queues {
        array -> byte[count] step stride { self: in struct drm_panthor_queue_create within stride }
        in *
    }
    out group_handle
    creates gpu_context group_handle
}
ioctl DRM_IOCTL_PANTHOR_GROUP_DESTROY on panthor -> in struct drm_panthor_group_destroy {
    releases gpu_context group_handle
}
ioctl DRM_IOCTL_PANTHOR_GROUP_GET_STATE on panthor -> out struct drm_panthor_group_get_state {
    in group_handle, pad
}
ioctl DRM_IOCTL_PANTHOR_GROUP_SUBMIT on panthor -> in struct drm_panthor_group_submit {
    queue_submits {
        in count
        if count { in stride }
        array -> byte[count] step stride {
            self: in struct drm_panthor_queue_submit within stride { syncs: syncs }
        }
    }
}

ioctl DRM_IOCTL_PANTHOR_TILER_HEAP_CREATE on panthor -> in struct drm_panthor_tiler_heap_create {
    out handle, tiler_heap_ctx_gpu_va, first_heap_chunk_gpu_va
    creates tiler_heap handle
}
ioctl DRM_IOCTL_PANTHOR_TILER_HEAP_DESTROY on panthor -> in struct drm_panthor_tiler_heap_destroy {
    releases tiler_heap handle
}
