# drivers/gpu/drm/amd/amdgpu/amdgpu_kms.c, amdgpu_gem.c, amdgpu_ctx.c, amdgpu_vm.c, amdgpu_sched.c,
# amdgpu_bo_list.c, amdgpu_cs.c and amdgpu_userq*.c. Most requests are a union of `in` and `out`.
include <drm/amdgpu_drm.h>
import "../common/devices.spec"
import "common.spec"

fd amdgpu any_size = drm && driver("amdgpu")

# Every answer is cut to `return_size`.
ioctl DRM_IOCTL_AMDGPU_INFO on amdgpu -> struct drm_amdgpu_info {
    in return_size, query
    switch query {
        case AMDGPU_INFO_CRTC_FROM_ID { in mode_crtc.id; ignore mode_crtc._pad }
        case AMDGPU_INFO_HW_IP_INFO { in query_hw_ip }
        case AMDGPU_INFO_HW_IP_COUNT, AMDGPU_INFO_NUM_HANDLES, AMDGPU_INFO_UQ_FW_AREAS {
            in query_hw_ip.type
        }
        case AMDGPU_INFO_SENSOR { in sensor_info }
        case AMDGPU_INFO_VIDEO_CAPS { in video_cap }
        case AMDGPU_INFO_READ_MMR_REG { read_mmr_reg { ignore flags; in * } }
        case AMDGPU_INFO_FW_VERSION {
            query_fw {
                in fw_type, ip_instance
                if fw_type == AMDGPU_INFO_FW_GFX_MEC || fw_type == AMDGPU_INFO_FW_SDMA ||
                   fw_type == AMDGPU_INFO_FW_TA { in .index }
                ignore _pad
            }
        }
        case AMDGPU_INFO_VBIOS {
            vbios_info { in type; if type == AMDGPU_INFO_VBIOS_IMAGE { in offset } }
        }
    }
    let answer_size = query == AMDGPU_INFO_READ_MMR_REG ? read_mmr_reg.count * sizeof(u32) : (
        query == AMDGPU_INFO_VBIOS ? vbios_size(vbios_info.type, return_size) :
        fixed_size(query, return_size))
    return_pointer -> out byte[min(return_size, answer_size)]
}

# The kernel does not say where the image ends, and a later kernel's answers may be of any size.
const vbios_size(type, room) = type == AMDGPU_INFO_VBIOS_SIZE ? sizeof(u32) : (
    type == AMDGPU_INFO_VBIOS_INFO ? sizeof(struct drm_amdgpu_info_vbios) : room)
const fixed_size(query, room) = (
    is_u32(query) ? sizeof(u32) :
    is_u64(query) ? sizeof(u64) :
    query == AMDGPU_INFO_HW_IP_INFO ? sizeof(struct drm_amdgpu_info_hw_ip) :
    query == AMDGPU_INFO_FW_VERSION ? sizeof(struct drm_amdgpu_info_firmware) :
    query == AMDGPU_INFO_GDS_CONFIG ? sizeof(struct drm_amdgpu_info_gds) :
    query == AMDGPU_INFO_VRAM_GTT ? sizeof(struct drm_amdgpu_info_vram_gtt) :
    query == AMDGPU_INFO_MEMORY ? sizeof(struct drm_amdgpu_memory_info) :
    query == AMDGPU_INFO_DEV_INFO ? sizeof(struct drm_amdgpu_info_device) :
    query == AMDGPU_INFO_VCE_CLOCK_TABLE ? sizeof(struct drm_amdgpu_info_vce_clock_table) :
    query == AMDGPU_INFO_NUM_HANDLES ? sizeof(struct drm_amdgpu_info_num_handles) :
    query == AMDGPU_INFO_VIDEO_CAPS ? sizeof(struct drm_amdgpu_info_video_caps) : room)
const is_u32(query) = query == AMDGPU_INFO_ACCEL_WORKING || query == AMDGPU_INFO_CRTC_FROM_ID ||
    query == AMDGPU_INFO_HW_IP_COUNT || query == AMDGPU_INFO_SENSOR ||
    query == AMDGPU_INFO_VRAM_LOST_COUNTER
const is_u64(query) = query == AMDGPU_INFO_TIMESTAMP || query == AMDGPU_INFO_NUM_BYTES_MOVED ||
    query == AMDGPU_INFO_NUM_EVICTIONS || query == AMDGPU_INFO_NUM_VRAM_CPU_PAGE_FAULTS ||
    query == AMDGPU_INFO_VRAM_USAGE || query == AMDGPU_INFO_VIS_VRAM_USAGE ||
    query == AMDGPU_INFO_GTT_USAGE || query == AMDGPU_INFO_RAS_ENABLED_FEATURES

ioctl DRM_IOCTL_AMDGPU_GEM_CREATE on amdgpu -> union drm_amdgpu_gem_create {
    in .in
    out .out
    creates gem_buffer .out.handle size old .in.bo_size
}
ioctl DRM_IOCTL_AMDGPU_GEM_USERPTR on amdgpu -> in struct drm_amdgpu_gem_userptr {
    addr -> user_pages(size, !(flags & AMDGPU_GEM_USERPTR_READONLY))
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_AMDGPU_GEM_MMAP on amdgpu -> union drm_amdgpu_gem_mmap {
    in .in.handle
    ignore .in._pad
    out .out
}
ioctl DRM_IOCTL_AMDGPU_GEM_WAIT_IDLE on amdgpu -> union drm_amdgpu_gem_wait_idle {
    in .in.handle, .in.timeout
    ignore .in.flags
    out .out
}
ioctl DRM_IOCTL_AMDGPU_GEM_METADATA on amdgpu -> struct drm_amdgpu_gem_metadata {
    in handle, op
    if op == AMDGPU_GEM_METADATA_OP_SET_METADATA {
        data { data: in byte[data_size_bytes]; in * }
    } else if op == AMDGPU_GEM_METADATA_OP_GET_METADATA {
        data { data: out byte[] filled data_size_bytes; out * }
    }
}
ioctl DRM_IOCTL_AMDGPU_GEM_OP on amdgpu -> in struct drm_amdgpu_gem_op {
    if op == AMDGPU_GEM_OP_GET_GEM_CREATE_INFO {
        .value -> out struct drm_amdgpu_gem_create_in
    } else if op == AMDGPU_GEM_OP_GET_MAPPING_INFO {
        inout num_entries
        .value -> out struct drm_amdgpu_gem_vm_entry[num_entries] filled (
            if_it_fits(num_entries, old num_entries))
    } else {
        in .value
    }
    in padding
}
ioctl DRM_IOCTL_AMDGPU_GEM_LIST_HANDLES on amdgpu -> struct drm_amdgpu_gem_list_handles {
    inout num_entries
    entries -> out struct drm_amdgpu_gem_list_handles_entry[num_entries] filled (
        if_it_fits(num_entries, old num_entries))
    ignore padding
}
ioctl DRM_IOCTL_AMDGPU_GEM_VA on amdgpu -> in struct drm_amdgpu_gem_va {
    if operation != AMDGPU_VA_OP_CLEAR && !(flags & AMDGPU_VM_PAGE_PRT) { in handle }
    if operation == AMDGPU_VA_OP_MAP || operation == AMDGPU_VA_OP_REPLACE { in offset_in_bo }
    in vm_timeline_syncobj_out, num_syncobj_handles
    if vm_timeline_syncobj_out { in vm_timeline_point }
    input_fence_syncobj_handles -> in u32[num_syncobj_handles]
    ignore _pad
}

ioctl DRM_IOCTL_AMDGPU_CTX on amdgpu -> union drm_amdgpu_ctx {
    in .in.op, .in.flags
    if old .in.op == AMDGPU_CTX_OP_ALLOC_CTX { in .in.priority } else { in .in.ctx_id }
    switch old .in.op {
        case AMDGPU_CTX_OP_ALLOC_CTX {
            out .out.alloc.ctx_id
            ignore .out.alloc._pad
            creates gpu_context .out.alloc.ctx_id
        }
        case AMDGPU_CTX_OP_FREE_CTX { releases gpu_context .in.ctx_id }
        case AMDGPU_CTX_OP_QUERY_STATE { out .out.state }
        case AMDGPU_CTX_OP_QUERY_STATE2 { out .out.state.flags, .out.state.hangs }
        since 5.18 case AMDGPU_CTX_OP_GET_STABLE_PSTATE {
            out .out.pstate.flags
            ignore .out.pstate._pad
        }
    }
}
ioctl DRM_IOCTL_AMDGPU_VM on amdgpu -> union drm_amdgpu_vm { in .in }
ioctl DRM_IOCTL_AMDGPU_SCHED on amdgpu -> union drm_amdgpu_sched {
    .in { if op == AMDGPU_SCHED_OP_CONTEXT_PRIORITY_OVERRIDE { in ctx_id }; in * }
}

ioctl DRM_IOCTL_AMDGPU_BO_LIST on amdgpu -> union drm_amdgpu_bo_list {
    .in: buffer_entries
    in .in.operation
    if old .in.operation != AMDGPU_BO_LIST_OP_CREATE { in .in.list_handle }
    out .out
    switch old .in.operation {
        case AMDGPU_BO_LIST_OP_CREATE { creates buffer_list .out.list_handle }
        case AMDGPU_BO_LIST_OP_DESTROY { releases buffer_list old .in.list_handle }
    }
}
shape buffer_entries = struct drm_amdgpu_bo_list_in {
    in bo_number
    if bo_number { in bo_info_size }
    bo_info_ptr -> byte[bo_number] step bo_info_size {
        self: in struct drm_amdgpu_bo_list_entry within bo_info_size
    }
    ignore operation, list_handle
}

shape chunk = in struct drm_amdgpu_cs_chunk {
    let size = length_dw * sizeof(u32)
    switch chunk_id {
        case AMDGPU_CHUNK_ID_IB {
            chunk_data -> in struct drm_amdgpu_cs_chunk_ib within size { ignore _pad }
        }
        case AMDGPU_CHUNK_ID_FENCE { chunk_data -> in struct drm_amdgpu_cs_chunk_fence within size }
        case AMDGPU_CHUNK_ID_BO_HANDLES { chunk_data -> buffer_entries within size }
        case AMDGPU_CHUNK_ID_DEPENDENCIES, AMDGPU_CHUNK_ID_SCHEDULED_DEPENDENCIES {
            chunk_data -> in struct drm_amdgpu_cs_chunk_dep[] within size
        }
        case AMDGPU_CHUNK_ID_SYNCOBJ_IN, AMDGPU_CHUNK_ID_SYNCOBJ_OUT {
            chunk_data -> in struct drm_amdgpu_cs_chunk_sem[] within size
        }
        case AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_WAIT {
            chunk_data -> in struct drm_amdgpu_cs_chunk_syncobj[] within size
        }
        case AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL {
            chunk_data -> in struct drm_amdgpu_cs_chunk_syncobj[] within size { ignore flags }
        }
        case AMDGPU_CHUNK_ID_CP_GFX_SHADOW {
            chunk_data -> in struct drm_amdgpu_cs_chunk_cp_gfx_shadow within size
        }
        default { unhandled "chunk" chunk_id }
    }
}
ioctl DRM_IOCTL_AMDGPU_CS on amdgpu -> union drm_amdgpu_cs {
    .in { chunks -> u64[num_chunks] { value -> chunk }; in * }
    out .out
}
ioctl DRM_IOCTL_AMDGPU_WAIT_CS on amdgpu -> union drm_amdgpu_wait_cs { in .in; out .out }
ioctl DRM_IOCTL_AMDGPU_WAIT_FENCES on amdgpu -> union drm_amdgpu_wait_fences {
    .in { fences -> in struct drm_amdgpu_fence[fence_count]; in * }
    out .out
}
ioctl DRM_IOCTL_AMDGPU_FENCE_TO_HANDLE on amdgpu -> union drm_amdgpu_fence_to_handle {
    in .in.fence, .in.what
    ignore .in.pad
    out .out
    if .in.what == AMDGPU_FENCE_TO_HANDLE_GET_SYNCOBJ {
        creates syncobj .out.handle
    } else {
        creates fd .out.handle
    }
}

ioctl DRM_IOCTL_AMDGPU_PROC_OPTIONS on amdgpu -> in struct drm_amdgpu_proc_options

# To free a queue, all but its number must be zero.
ioctl DRM_IOCTL_AMDGPU_USERQ on amdgpu -> union drm_amdgpu_userq {
    .in {
        if op == AMDGPU_USERQ_OP_FREE { in queue_id, mqd } else { mqd -> in byte[mqd_size] }
        in *
    }
    if old .in.op == AMDGPU_USERQ_OP_FREE {
        releases submit_queue .in.queue_id
    } else {
        out .out.queue_id
        ignore .out._pad
        creates submit_queue .out.queue_id
    }
}
ioctl DRM_IOCTL_AMDGPU_USERQ_SIGNAL on amdgpu -> in struct drm_amdgpu_userq_signal {
    syncobj_handles -> in u32[num_syncobj_handles]
    bo_read_handles -> in u32[num_bo_read_handles]
    bo_write_handles -> in u32[num_bo_write_handles]
    ignore pad, pad0, pad1
}
ioctl DRM_IOCTL_AMDGPU_USERQ_WAIT on amdgpu -> in struct drm_amdgpu_userq_wait {
    syncobj_handles -> in u32[num_syncobj_handles]
    syncobj_timeline_handles -> in u32[num_syncobj_timeline_handles]
    syncobj_timeline_points -> in u64[num_syncobj_timeline_handles]
    bo_read_handles -> in u32[num_bo_read_handles]
    bo_write_handles -> in u32[num_bo_write_handles]
    inout num_fences
    if old num_fences { in waitq_id }
    out_fences -> out struct drm_amdgpu_userq_fence_info[num_fences] filled num_fences
    ignore pad, pad0
}
