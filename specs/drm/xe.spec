# Intel's Xe: drivers/gpu/drm/xe/xe_query.c, xe_bo.c, xe_vm.c, xe_vm_madvise.c, xe_exec.c,
# xe_exec_queue.c, xe_sync.c, xe_wait_user_fence.c, xe_oa.c and xe_eu_stall.c.
include <drm/xe_drm.h>
import "../common/devices.spec"
import "common.spec"

fd xe any_size = drm && driver("xe")
fd xe_stream = anon("xe_oa", "xe_eu_stall")

# A size of 0 asks for the size. Any other must be exact.
ioctl DRM_IOCTL_XE_DEVICE_QUERY on xe -> in struct drm_xe_device_query {
    inout size
    if size {
        switch query {
            case DRM_XE_DEVICE_QUERY_ENGINE_CYCLES {
                data -> struct drm_xe_query_engine_cycles within size {
                    eci: engine
                    in clockid
                    out *
                }
            }
            case DRM_XE_DEVICE_QUERY_UC_FW_VERSION {
                data -> out struct drm_xe_query_uc_fw_version within size {
                    in uc_type, pad, pad2, reserved
                }
            }
            default { data -> out byte[size] }
        }
    }
}
shape engine = in struct drm_xe_engine_class_instance { ignore pad }

# Every extension so far sets a property, and is number 0 of its request.
shape properties = in struct drm_xe_user_extension linked next_extension {
    if name == 0 {
        self: struct drm_xe_ext_set_property { in property, pad, .value; ignore base, reserved }
    } else {
        unhandled "extension" name
    }
}

# `handle` must start as zero.
ioctl DRM_IOCTL_XE_GEM_CREATE on xe -> in struct drm_xe_gem_create {
    extensions -> properties
    inout handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_XE_GEM_MMAP_OFFSET on xe -> in struct drm_xe_gem_mmap_offset { out offset }

ioctl DRM_IOCTL_XE_VM_CREATE on xe -> in struct drm_xe_vm_create {
    out vm_id
    creates gpu_address_space vm_id
}
ioctl DRM_IOCTL_XE_VM_DESTROY on xe -> in struct drm_xe_vm_destroy {
    releases gpu_address_space vm_id
}

# A binding's user fence lies in the program's memory, and a job's at an address of the GPU.
shape syncs(count, is_binding) = struct drm_xe_sync[count] {
    in type, flags, addr, reserved
    if type != DRM_XE_SYNC_TYPE_SYNCOBJ { in timeline_value }
    if type == DRM_XE_SYNC_TYPE_USER_FENCE && is_binding { addr -> async u64 }
    ignore extensions
}
shape binding = struct drm_xe_vm_bind_op {
    in obj, pat_index, obj_offset, range, addr, op, flags, prefetch_mem_region_instance
    if op == DRM_XE_VM_BIND_OP_MAP_USERPTR {
        userptr -> user_pages(range, !(flags & DRM_XE_VM_BIND_FLAG_READONLY))
    }
    ignore extensions, pad, pad2, reserved
}
ioctl DRM_IOCTL_XE_VM_BIND on xe -> in struct drm_xe_vm_bind {
    if num_binds == 1 { bind: binding } else { vector_of_binds -> binding[num_binds] }
    syncs -> syncs(num_syncs, true)
}
ioctl DRM_IOCTL_XE_VM_GET_PROPERTY on xe -> in struct drm_xe_vm_get_property {
    inout size
    data -> out byte[size]
}
ioctl DRM_IOCTL_XE_VM_QUERY_MEM_RANGE_ATTRS on xe -> struct drm_xe_vm_query_mem_range_attr {
    in vm_id, start, range, vector_of_mem_attr
    inout num_mem_ranges, sizeof_mem_range_attr
    vector_of_mem_attr -> out struct drm_xe_mem_range_attr[num_mem_ranges] filled num_mem_ranges
    ignore extensions, reserved
}
ioctl DRM_IOCTL_XE_MADVISE on xe -> struct drm_xe_madvise {
    in start, range, vm_id, type, reserved
    switch type {
        case DRM_XE_MEM_RANGE_ATTR_PREFERRED_LOC { in preferred_mem_loc }
        case DRM_XE_MEM_RANGE_ATTR_ATOMIC { in atomic }
        case DRM_XE_MEM_RANGE_ATTR_PAT { in pat_index }
        case DRM_XE_VMA_ATTR_PURGEABLE_STATE { purge_state_val { retained_ptr -> inout u32; in * } }
    }
    ignore extensions
}

ioctl DRM_IOCTL_XE_EXEC_QUEUE_CREATE on xe -> in struct drm_xe_exec_queue_create {
    extensions -> properties
    instances -> engine[width * num_placements]
    out exec_queue_id
    creates submit_queue exec_queue_id
}
ioctl DRM_IOCTL_XE_EXEC_QUEUE_DESTROY on xe -> in struct drm_xe_exec_queue_destroy {
    releases submit_queue exec_queue_id
}
ioctl DRM_IOCTL_XE_EXEC_QUEUE_GET_PROPERTY on xe -> in struct drm_xe_exec_queue_get_property {
    out .value
    ignore extensions
}
ioctl DRM_IOCTL_XE_EXEC_QUEUE_SET_PROPERTY on xe -> in struct drm_xe_exec_queue_set_property {
    ignore extensions
}

# With several batches, `address` points to their addresses.
ioctl DRM_IOCTL_XE_EXEC on xe -> in struct drm_xe_exec {
    syncs -> syncs(num_syncs, false)
    if num_batch_buffer > 1 { address -> in u64[num_batch_buffer] }
    if num_batch_buffer == 1 { in address }
}
ioctl DRM_IOCTL_XE_WAIT_USER_FENCE on xe -> in struct drm_xe_wait_user_fence {
    addr -> shared u64
    inout timeout
}

ioctl DRM_IOCTL_XE_OBSERVATION on xe -> in struct drm_xe_observation_param {
    switch observation_op {
        case DRM_XE_OBSERVATION_OP_STREAM_OPEN { param -> properties; creates fd ret }
        case DRM_XE_OBSERVATION_OP_ADD_CONFIG {
            param -> in struct drm_xe_oa_config { regs_ptr -> in u32[n_regs * 2] }
        }
        case DRM_XE_OBSERVATION_OP_REMOVE_CONFIG { param -> in u64 }
    }
}
ioctl DRM_XE_OBSERVATION_IOCTL_ENABLE, DRM_XE_OBSERVATION_IOCTL_DISABLE on xe_stream
ioctl DRM_XE_OBSERVATION_IOCTL_CONFIG on xe_stream -> properties
ioctl DRM_XE_OBSERVATION_IOCTL_STATUS on xe_stream -> out struct drm_xe_oa_stream_status
ioctl DRM_XE_OBSERVATION_IOCTL_INFO on xe_stream -> out struct drm_xe_oa_stream_info
