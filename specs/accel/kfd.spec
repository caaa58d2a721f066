# AMD's compute interface, which ROCm uses: drivers/gpu/drm/amd/amdkfd/kfd_chardev.c, kfd_events.c,
# kfd_svm.c and kfd_debug.c. Like DRM, it finds a request by its number alone.
include <linux/kfd_ioctl.h>
import "../drm/common.spec"

fd kfd any_size = class("kfd") || (major >= 0 && path("/dev/kfd"))
resource kfd_event "KFD event"
resource kfd_memory "KFD memory"

unimplemented ioctl AMDKFD_IOC_DBG_REGISTER_DEPRECATED, AMDKFD_IOC_DBG_UNREGISTER_DEPRECATED,
    AMDKFD_IOC_DBG_ADDRESS_WATCH_DEPRECATED, AMDKFD_IOC_DBG_WAVE_CONTROL_DEPRECATED on kfd

ioctl AMDKFD_IOC_GET_VERSION on kfd -> out struct kfd_ioctl_get_version_args
ioctl AMDKFD_IOC_CREATE_PROCESS on kfd
ioctl AMDKFD_IOC_ACQUIRE_VM on kfd -> in struct kfd_ioctl_acquire_vm_args
ioctl AMDKFD_IOC_GET_CLOCK_COUNTERS on kfd -> struct kfd_ioctl_get_clock_counters_args {
    in gpu_id
    ignore pad
    out *
}
ioctl AMDKFD_IOC_AVAILABLE_MEMORY on kfd -> struct kfd_ioctl_get_available_memory_args {
    in gpu_id
    out available
    ignore pad
}
ioctl AMDKFD_IOC_GET_PROCESS_APERTURES on kfd -> out struct kfd_ioctl_get_process_apertures_args
ioctl AMDKFD_IOC_GET_PROCESS_APERTURES_NEW on kfd ->
    struct kfd_ioctl_get_process_apertures_new_args {
    inout num_of_nodes
    kfd_process_device_apertures_ptr ->
        out struct kfd_process_device_apertures[num_of_nodes] filled num_of_nodes
    ignore pad
}
ioctl AMDKFD_IOC_GET_TILE_CONFIG on kfd -> struct kfd_ioctl_get_tile_config_args {
    in gpu_id
    inout num_tile_configs, num_macro_tile_configs
    tile_config_ptr -> out u32[num_tile_configs] filled num_tile_configs
    macro_tile_config_ptr -> out u32[num_macro_tile_configs] filled num_macro_tile_configs
    out *
}
ioctl AMDKFD_IOC_SET_MEMORY_POLICY on kfd -> in struct kfd_ioctl_set_memory_policy_args {
    if defined(pad) { ignore pad }
    ignore misc_process_flag
}
ioctl AMDKFD_IOC_SET_SCRATCH_BACKING_VA on kfd -> in struct kfd_ioctl_set_scratch_backing_va_args {
    ignore pad
}
ioctl AMDKFD_IOC_SET_TRAP_HANDLER on kfd -> in struct kfd_ioctl_set_trap_handler_args { ignore pad }
ioctl AMDKFD_IOC_SET_XNACK_MODE on kfd -> inout struct kfd_ioctl_set_xnack_mode_args
ioctl AMDKFD_IOC_SMI_EVENTS on kfd -> in struct kfd_ioctl_smi_events_args {
    out anon_fd
    creates fd anon_fd
}
ioctl AMDKFD_IOC_RUNTIME_ENABLE on kfd -> struct kfd_ioctl_runtime_enable_args {
    in mode_mask
    if mode_mask & KFD_RUNTIME_ENABLE_MODE_ENABLE_MASK { in r_debug }
    ignore capabilities_mask
}

# A queue's ring and pointers are addresses of the GPU, whose memory was allocated before.
ioctl AMDKFD_IOC_CREATE_QUEUE on kfd -> in struct kfd_ioctl_create_queue_args {
    if queue_type == KFD_IOC_QUEUE_TYPE_SDMA_BY_ENG_ID { in sdma_engine_id }
    if queue_type == KFD_IOC_QUEUE_TYPE_COMPUTE_AQL { in metadata_ring_size }
    if defined(pad) { ignore pad }
    out queue_id, doorbell_offset
    creates submit_queue queue_id
}
ioctl AMDKFD_IOC_DESTROY_QUEUE on kfd -> in struct kfd_ioctl_destroy_queue_args {
    ignore pad
    releases submit_queue queue_id
}
ioctl AMDKFD_IOC_UPDATE_QUEUE on kfd -> in struct kfd_ioctl_update_queue_args
ioctl AMDKFD_IOC_SET_CU_MASK on kfd -> in struct kfd_ioctl_set_cu_mask_args {
    cu_mask_ptr -> in u32[num_cu_mask / 32]
}
ioctl AMDKFD_IOC_ALLOC_QUEUE_GWS on kfd -> in struct kfd_ioctl_alloc_queue_gws_args {
    out first_gws
    ignore pad
}

# How much of the control stack is written depends on the GPU.
ioctl AMDKFD_IOC_GET_QUEUE_WAVE_STATE on kfd -> struct kfd_ioctl_get_queue_wave_state_args {
    in ctl_stack_address, queue_id
    out ctl_stack_used_size, save_area_used_size
    ignore pad
}

ioctl AMDKFD_IOC_CREATE_EVENT on kfd -> struct kfd_ioctl_create_event_args {
    inout event_page_offset
    in event_type, auto_reset
    out event_id, event_trigger_data, event_slot_index
    ignore node_id
    creates kfd_event event_id
}
ioctl AMDKFD_IOC_DESTROY_EVENT on kfd -> in struct kfd_ioctl_destroy_event_args {
    ignore pad
    releases kfd_event event_id
}
ioctl AMDKFD_IOC_SET_EVENT on kfd -> in struct kfd_ioctl_set_event_args { ignore pad }
ioctl AMDKFD_IOC_RESET_EVENT on kfd -> in struct kfd_ioctl_reset_event_args { ignore pad }

# Only the event knows its type, and so which of its data is read or written.
ioctl AMDKFD_IOC_WAIT_EVENTS on kfd -> in struct kfd_ioctl_wait_events_args {
    events_ptr -> struct kfd_event_data[num_events] {
        in event_id
        shared memory_exception_data
        ignore *
    }
    when true { out wait_result }
}

# For the program's own pages, `mmap_offset` is their address.
ioctl AMDKFD_IOC_ALLOC_MEMORY_OF_GPU on kfd -> in struct kfd_ioctl_alloc_memory_of_gpu_args {
    if flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR {
        old mmap_offset ->
            user_pages(size, flags & KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE) named mmap_offset
        in mmap_offset
    }
    out handle, mmap_offset
    creates kfd_memory handle size size
}
ioctl AMDKFD_IOC_FREE_MEMORY_OF_GPU on kfd -> in struct kfd_ioctl_free_memory_of_gpu_args {
    releases kfd_memory handle
}
ioctl AMDKFD_IOC_MAP_MEMORY_TO_GPU on kfd -> in struct kfd_ioctl_map_memory_to_gpu_args {
    device_ids_array_ptr -> in u32[n_devices]
    inout n_success
}
ioctl AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU on kfd -> in struct kfd_ioctl_unmap_memory_from_gpu_args {
    device_ids_array_ptr -> in u32[n_devices]
    inout n_success
}
ioctl AMDKFD_IOC_GET_DMABUF_INFO on kfd -> struct kfd_ioctl_get_dmabuf_info_args {
    in dmabuf_fd, metadata_ptr
    if metadata_ptr {
        in metadata_size
        metadata_ptr -> out byte[metadata_size] filled metadata_size
    }
    out size, metadata_size, gpu_id, flags
}
ioctl AMDKFD_IOC_IMPORT_DMABUF on kfd -> in struct kfd_ioctl_import_dmabuf_args {
    out handle
    creates kfd_memory handle
}
ioctl AMDKFD_IOC_EXPORT_DMABUF on kfd -> in struct kfd_ioctl_export_dmabuf_args {
    out dmabuf_fd
    creates fd dmabuf_fd
}

# To ask about access, `value` names the GPU and `type` comes back as the answer.
ioctl AMDKFD_IOC_SVM on kfd -> in struct kfd_ioctl_svm_args {
    attrs: struct kfd_ioctl_svm_attribute[nattr] {
        in type
        if op == KFD_IOCTL_SVM_OP_SET_ATTR || type == KFD_IOCTL_SVM_ATTR_ACCESS { in .value }
        if op == KFD_IOCTL_SVM_OP_GET_ATTR { out self }
    }
}

ioctl AMDKFD_IOC_CRIU_OP on kfd -> struct kfd_ioctl_criu_args {
    in op
    switch op {
        case KFD_CRIU_OP_PROCESS_INFO { out pid, num_devices, num_bos, num_objects, priv_data_size }
        case KFD_CRIU_OP_CHECKPOINT {
            in num_devices, num_bos, num_objects, priv_data_size
            devices -> out struct kfd_criu_device_bucket[num_devices]
            bos -> out struct kfd_criu_bo_bucket[num_bos]
            priv_data -> shared byte[priv_data_size]
        }
        case KFD_CRIU_OP_RESTORE {
            in num_devices, num_bos, num_objects, priv_data_size, priv_data
            devices -> in struct kfd_criu_device_bucket[num_devices] { ignore pad }
            bos -> out struct kfd_criu_bo_bucket[num_bos] { in addr, size, gpu_id, alloc_flags }
        }
        case KFD_CRIU_OP_RESUME { in pid }
    }
}

ioctl AMDKFD_IOC_PROFILER on kfd -> struct kfd_ioctl_profiler_args {
    in op
    switch op {
        case KFD_IOC_PROFILER_VERSION { out version }
        case KFD_IOC_PROFILER_PMC { in pmc }
        case KFD_IOC_PROFILER_PTL_CONTROL { in ptl }
    }
}

# The entries of a snapshot lie at the caller's stride, whatever size comes back.
shape snapshot(room, stride, count, size) = byte[room] step stride filled count {
    self: out byte[stride] filled size
}
ioctl AMDKFD_IOC_DBG_TRAP on kfd -> struct kfd_ioctl_dbg_trap_args {
    in pid, op
    switch op {
        case KFD_IOC_DBG_TRAP_ENABLE {
            enable { inout rinfo_size; rinfo_ptr -> out byte[rinfo_size] filled rinfo_size; in * }
        }
        case KFD_IOC_DBG_TRAP_SEND_RUNTIME_EVENT { in send_runtime_event }
        case KFD_IOC_DBG_TRAP_SET_EXCEPTIONS_ENABLED { in set_exceptions_enabled }
        case KFD_IOC_DBG_TRAP_SET_WAVE_LAUNCH_OVERRIDE {
            launch_override {
                in override_mode
                inout enable_mask, support_request_mask
                ignore pad
            }
        }
        case KFD_IOC_DBG_TRAP_SET_WAVE_LAUNCH_MODE { launch_mode { in launch_mode; ignore pad } }
        case KFD_IOC_DBG_TRAP_SUSPEND_QUEUES {
            suspend_queues { queue_array_ptr -> inout u32[num_queues]; in * }
        }
        case KFD_IOC_DBG_TRAP_RESUME_QUEUES {
            resume_queues { in num_queues; queue_array_ptr -> inout u32[num_queues]; ignore pad }
        }
        case KFD_IOC_DBG_TRAP_SET_NODE_ADDRESS_WATCH { set_node_address_watch { out id; in * } }
        case KFD_IOC_DBG_TRAP_CLEAR_NODE_ADDRESS_WATCH { in clear_node_address_watch }
        case KFD_IOC_DBG_TRAP_SET_FLAGS { set_flags { inout flags; ignore pad } }
        case KFD_IOC_DBG_TRAP_QUERY_DEBUG_EVENT {
            query_debug_event { inout exception_mask; out * }
        }
        case KFD_IOC_DBG_TRAP_QUERY_EXCEPTION_INFO {
            query_exception_info {
                inout info_size
                info_ptr -> out byte[info_size] filled info_size
                in *
            }
        }
        case KFD_IOC_DBG_TRAP_GET_QUEUE_SNAPSHOT {
            queue_snapshot {
                in exception_mask
                inout num_queues, entry_size
                snapshot_buf_ptr -> snapshot(num_queues, entry_size, new num_queues, new entry_size)
            }
        }
        case KFD_IOC_DBG_TRAP_GET_DEVICE_SNAPSHOT {
            device_snapshot {
                in exception_mask
                inout num_devices, entry_size
                snapshot_buf_ptr ->
                    snapshot(num_devices, entry_size, new num_devices, new entry_size)
            }
        }
    }
}
