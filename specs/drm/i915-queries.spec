# i915's queries and performance streams: drivers/gpu/drm/i915/i915_query.c and i915_perf.c.
include <drm/i915_drm.h>
import "i915.spec"

fd i915_perf = anon("i915_perf")

# Two that a program lays out by itself.
struct oa_register { u32 address; u32 contents }
struct perf_property { u64 id; u64 contents }

shape returned_registers = struct drm_i915_perf_oa_config {
    out uuid
    inout n_mux_regs, n_boolean_regs, n_flex_regs
    mux_regs_ptr -> out struct oa_register[n_mux_regs] filled n_mux_regs
    boolean_regs_ptr -> out struct oa_register[n_boolean_regs] filled n_boolean_regs
    flex_regs_ptr -> out struct oa_register[n_flex_regs] filled n_flex_regs
}

# The answer starts after the struct's padding, and not at its `data`.
shape perf_configs(kind) = struct drm_i915_query_perf_config {
    in flags
    ignore data
    switch kind {
        case DRM_I915_QUERY_PERF_CONFIG_LIST {
            out n_configs
            &self + sizeof(self) -> out u64[new n_configs]
        }
        case DRM_I915_QUERY_PERF_CONFIG_DATA_FOR_UUID {
            uuid: in string
            &self + sizeof(self) -> returned_registers
        }
        case DRM_I915_QUERY_PERF_CONFIG_DATA_FOR_ID {
            in config
            &self + sizeof(self) -> returned_registers
        }
    }
}

# A length of 0 asks for the length. Each item fails by itself, with -errno as its length.
shape query_item = struct drm_i915_query_item {
    in query_id
    if query_id != DRM_I915_QUERY_HWCONFIG_BLOB { in flags }
    inout length
    if length > 0 {
        when ret == 0 && length > 0 {
            switch query_id {
                case DRM_I915_QUERY_ENGINE_INFO {
                    data_ptr -> in struct drm_i915_query_engine_info within length {
                        engines: out byte[] filled length - sizeof(self)
                    }
                }
                case DRM_I915_QUERY_MEMORY_REGIONS {
                    data_ptr -> in struct drm_i915_query_memory_regions within length {
                        regions: out byte[] filled length - sizeof(self)
                    }
                }
                case DRM_I915_QUERY_GUC_SUBMISSION_VERSION {
                    data_ptr -> inout struct drm_i915_query_guc_submission_version within length
                }
                case DRM_I915_QUERY_PERF_CONFIG { data_ptr -> perf_configs(flags) within length }
                default { data_ptr -> out byte[length] filled length }
            }
        }
    }
}
ioctl DRM_IOCTL_I915_QUERY on i915 -> in struct drm_i915_query {
    items_ptr -> query_item[num_items]
}

ioctl DRM_IOCTL_I915_PERF_OPEN on i915 -> in struct drm_i915_perf_open_param {
    properties_ptr -> in struct perf_property[num_properties] {
        if id == DRM_I915_PERF_PROP_GLOBAL_SSEU {
            contents -> in struct drm_i915_gem_context_param_sseu { ignore flags, rsvd }
        } else {
            in contents
        }
    }
    creates fd ret
}
ioctl DRM_IOCTL_I915_PERF_ADD_CONFIG on i915 -> in struct drm_i915_perf_oa_config {
    mux_regs_ptr -> in struct oa_register[n_mux_regs]
    boolean_regs_ptr -> in struct oa_register[n_boolean_regs]
    flex_regs_ptr -> in struct oa_register[n_flex_regs]
}
ioctl DRM_IOCTL_I915_PERF_REMOVE_CONFIG on i915 -> in u64

ioctl I915_PERF_IOCTL_ENABLE, I915_PERF_IOCTL_DISABLE on i915_perf
ioctl I915_PERF_IOCTL_CONFIG on i915_perf: ulong
