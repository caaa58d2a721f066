# Intel's Gaudi: drivers/accel/habanalabs/common/habanalabs_ioctl.c, command_buffer.c,
# command_submission.c and memory.c. Most requests are a union of `in` and `out`.
include <drm/habanalabs_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd habanalabs any_size = drm && driver("habanalabs")
resource command_buffer "accelerator command buffer"

# An answer is cut to `return_size`, and does not say how long it is.
ioctl DRM_IOCTL_HL_INFO on habanalabs -> struct hl_info_args {
    in op, pad
    switch op {
        case HL_INFO_REGISTER_EVENTFD { in eventfd }
        case HL_INFO_UNREGISTER_EVENTFD {}
        default { in return_size; return_pointer -> shared byte[return_size] }
    }
    switch op {
        case HL_INFO_PLL_FREQUENCY { in pll_index }
        case HL_INFO_SECURED_ATTESTATION, HL_INFO_DEV_SIGNED { in sec_attest_nonce }
        case HL_INFO_FW_GENERIC_REQ { in fw_sub_opcode }
        case HL_INFO_USER_MAPPINGS { when true { out array_size } }
    }
}

ioctl DRM_IOCTL_HL_CB on habanalabs -> union hl_cb_args {
    in .in.op
    ignore .in.ctx_id
    switch old .in.op {
        case HL_CB_OP_CREATE {
            in .in.cb_size, .in.flags
            out .out
            creates command_buffer .out.cb_handle size old .in.cb_size
        }
        case HL_CB_OP_DESTROY { in .in.cb_handle; releases command_buffer .in.cb_handle }
        case HL_CB_OP_INFO { in .in.cb_handle, .in.flags; out .out }
    }
}

# A submission with one of these flags has other operands, or chunks of another meaning.
const NOT_A_JOB = HL_CS_FLAGS_SIGNAL | HL_CS_FLAGS_WAIT | HL_CS_FLAGS_COLLECTIVE_WAIT |
    HL_CS_FLAGS_RESERVE_SIGNALS_ONLY | HL_CS_FLAGS_UNRESERVE_SIGNALS_ONLY |
    HL_CS_FLAGS_ENGINE_CORE_COMMAND | HL_CS_FLAGS_ENGINES_COMMAND | HL_CS_FLAGS_FLUSH_PCI_HBW_WRITES
ioctl DRM_IOCTL_HL_CS on habanalabs -> union hl_cs_args {
    .in {
        in cs_flags, pad
        if cs_flags & HL_CS_FLAGS_CUSTOM_TIMEOUT { in timeout }
        if !(cs_flags & NOT_A_JOB) {
            in num_chunks_execute
            chunks_execute -> struct hl_cs_chunk[num_chunks_execute] {
                in cb_handle, queue_index, cb_size
                ignore *
            }
        } else if cs_flags & HL_CS_FLAGS_ENGINE_CORE_COMMAND {
            in num_engine_cores, core_command
            engine_cores -> in u32[num_engine_cores]
        } else if cs_flags & HL_CS_FLAGS_ENGINES_COMMAND {
            in num_engines, engine_command
            engines -> in u32[num_engines]
        }
        ignore *
    }
    when ret != -EAGAIN { out .out }
}

ioctl DRM_IOCTL_HL_WAIT_CS on habanalabs -> union hl_wait_cs_args {
    .in {
        in flags
        if flags & HL_WAIT_CS_FLAGS_INTERRUPT {
            in addr, target
        } else if flags & HL_WAIT_CS_FLAGS_MULTI_CS {
            in seq_arr_len, pad, timeout_us
            seq -> in u64[seq_arr_len]
        } else {
            in seq, timeout_us
        }
        ignore *
    }
    when ret == 0 || ret == -ETIMEDOUT || ret == -EIO { out .out }
}

ioctl DRM_IOCTL_HL_MEMORY on habanalabs -> union hl_mem_args {
    .in {
        in op
        switch op {
            case HL_MEM_OP_ALLOC { in alloc.mem_size, flags }
            case HL_MEM_OP_FREE { in free }
            case HL_MEM_OP_MAP {
                in flags
                if flags & HL_MEM_USERPTR {
                    map_host { host_virt_addr -> user_pages(mem_size, true); in * }
                } else {
                    in map_device
                }
            }
            case HL_MEM_OP_UNMAP { in unmap }
            case HL_MEM_OP_MAP_BLOCK { in map_block }
            case HL_MEM_OP_EXPORT_DMABUF_FD { in export_dmabuf_fd, flags }
            case HL_MEM_OP_TS_ALLOC { in num_of_elements }
        }
        ignore *
    }
    if old .in.op != HL_MEM_OP_FREE && old .in.op != HL_MEM_OP_UNMAP { out .out }
    if old .in.op == HL_MEM_OP_EXPORT_DMABUF_FD { creates fd .out.fd }
}

ioctl DRM_IOCTL_HL_DEBUG on habanalabs -> struct hl_debug_args {
    in op, enable
    if op != HL_DEBUG_OP_SET_MODE {
        in reg_idx, input_ptr, output_ptr
        if output_ptr { in output_size; output_ptr -> out byte[output_size] }
    }
    ignore input_size, ctx_id
}
