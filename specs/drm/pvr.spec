# Imagination's PowerVR: drivers/gpu/drm/imagination/pvr_drv.c, pvr_vm.c, pvr_context.c,
# pvr_free_list.c, pvr_hwrt.c, pvr_job.c and pvr_sync.c.
include <drm/pvr_drm.h>
import "../common/devices.spec"
import "common.spec"

fd pvr any_size = drm && driver("powervr")
resource free_list "GPU free list"
resource render_target "GPU render target"

# With no array, only the count and the stride come back.
shape answers = struct drm_pvr_obj_array {
    in array
    if array { in stride, count; array -> out byte[count * stride] filled count * stride }
    out stride, count
}
ioctl DRM_IOCTL_PVR_DEV_QUERY on pvr -> struct drm_pvr_ioctl_dev_query_args {
    in type, pointer
    if pointer { in size }
    out size
    let room = pointer ? old size : 0
    switch type {
        case DRM_PVR_DEV_QUERY_QUIRKS_GET {
            pointer -> out struct drm_pvr_dev_query_quirks within room {
                in quirks, _padding_c
                if quirks { in count; quirks -> out u32[count] filled if_it_fits(count, old count) }
            }
        }
        case DRM_PVR_DEV_QUERY_ENHANCEMENTS_GET {
            pointer -> out struct drm_pvr_dev_query_enhancements within room {
                in enhancements, _padding_a, _padding_c
                if enhancements {
                    in count
                    enhancements -> out u32[count] filled if_it_fits(count, old count)
                }
            }
        }
        case DRM_PVR_DEV_QUERY_HEAP_INFO_GET {
            pointer -> struct drm_pvr_dev_query_heap_info within room { heaps: answers }
        }
        case DRM_PVR_DEV_QUERY_STATIC_DATA_AREAS_GET {
            pointer -> struct drm_pvr_dev_query_static_data_areas within room {
                static_data_areas: answers
            }
        }
        default { pointer -> out byte[room] }
    }
}

ioctl DRM_IOCTL_PVR_CREATE_BO on pvr -> in struct drm_pvr_ioctl_create_bo_args {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_PVR_GET_BO_MMAP_OFFSET on pvr -> in struct drm_pvr_ioctl_get_bo_mmap_offset_args {
    out offset
}

ioctl DRM_IOCTL_PVR_CREATE_VM_CONTEXT on pvr -> in struct drm_pvr_ioctl_create_vm_context_args {
    out handle
    creates gpu_address_space handle
}
ioctl DRM_IOCTL_PVR_DESTROY_VM_CONTEXT on pvr -> in struct drm_pvr_ioctl_destroy_vm_context_args {
    releases gpu_address_space handle
}
ioctl DRM_IOCTL_PVR_VM_MAP on pvr -> in struct drm_pvr_ioctl_vm_map_args
ioctl DRM_IOCTL_PVR_VM_UNMAP on pvr -> in struct drm_pvr_ioctl_vm_unmap_args

ioctl DRM_IOCTL_PVR_CREATE_CONTEXT on pvr -> in struct drm_pvr_ioctl_create_context_args {
    static_context_state -> in byte[static_context_state_len]
    out handle
    creates gpu_context handle
}
ioctl DRM_IOCTL_PVR_DESTROY_CONTEXT on pvr -> in struct drm_pvr_ioctl_destroy_context_args {
    releases gpu_context handle
}
ioctl DRM_IOCTL_PVR_CREATE_FREE_LIST on pvr -> in struct drm_pvr_ioctl_create_free_list_args {
    out handle
    creates free_list handle
}
ioctl DRM_IOCTL_PVR_DESTROY_FREE_LIST on pvr -> in struct drm_pvr_ioctl_destroy_free_list_args {
    releases free_list handle
}
ioctl DRM_IOCTL_PVR_CREATE_HWRT_DATASET on pvr -> in struct drm_pvr_ioctl_create_hwrt_dataset_args {
    out handle
    creates render_target handle
}
ioctl DRM_IOCTL_PVR_DESTROY_HWRT_DATASET on pvr ->
    in struct drm_pvr_ioctl_destroy_hwrt_dataset_args {
    releases render_target handle
}

# The fields of a command stream are aligned, and the kernel steps over the bytes between them.
shape job = in struct drm_pvr_job {
    in cmd_stream_len
    cmd_stream -> in u32 within cmd_stream_len
    sync_ops {
        array -> byte[count] step stride { self: in struct drm_pvr_sync_op within stride }
        in *
    }
}
ioctl DRM_IOCTL_PVR_SUBMIT_JOBS on pvr -> struct drm_pvr_ioctl_submit_jobs_args {
    jobs { array -> byte[count] step stride { self: job within stride }; in * }
}
