# i915's contexts and address spaces: drivers/gpu/drm/i915/gem/i915_gem_context.c.
include <drm/i915_drm.h>
import "i915.spec"
import "common.spec"

shape engine_extensions = in struct i915_user_extension linked next_extension {
    variant name {
        case I915_CONTEXT_ENGINES_EXT_LOAD_BALANCE {
            self: in struct i915_context_engines_load_balance {
                ignore base
                engines: in struct i915_engine_class_instance[num_siblings]
            }
        }
        case I915_CONTEXT_ENGINES_EXT_BOND {
            self: in struct i915_context_engines_bond {
                ignore base
                engines: in struct i915_engine_class_instance[num_bonds]
            }
        }
        since 5.16 case I915_CONTEXT_ENGINES_EXT_PARALLEL_SUBMIT {
            self: in struct i915_context_engines_parallel_submit {
                ignore base, mbz16
                engines: in struct i915_engine_class_instance[width * num_siblings]
            }
        }
        default { unhandled "extension" name }
    }
}

shape parameter_to_set = in struct drm_i915_gem_context_param {
    switch param {
        case I915_CONTEXT_PARAM_SSEU {
            in size
            .value -> in struct drm_i915_gem_context_param_sseu within size
        }
        case I915_CONTEXT_PARAM_ENGINES {
            in size
            .value -> struct i915_context_param_engines within size {
                extensions -> engine_extensions
                engines: in struct i915_engine_class_instance[]
            }
        }
        since 5.16 case I915_CONTEXT_PARAM_PROTECTED_CONTENT { in .value }
        case I915_CONTEXT_PARAM_LOW_LATENCY {}
        case I915_CONTEXT_PARAM_CONTEXT_IMAGE {
            in size
            .value -> in struct i915_gem_context_param_context_image within size
        }
        default { in size, .value }
    }
}

# One request, whose struct grew: the older one's `pad` is `flags`.
ioctl DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT, DRM_IOCTL_I915_GEM_CONTEXT_CREATE on i915 ->
    struct drm_i915_gem_context_create_ext {
    in flags
    if flags & I915_CONTEXT_CREATE_FLAGS_USE_EXTENSIONS {
        extensions -> in struct i915_user_extension linked next_extension {
            variant name {
                case I915_CONTEXT_CREATE_EXT_SETPARAM {
                    self: struct drm_i915_gem_context_create_ext_setparam {
                        ignore base
                        param: parameter_to_set
                    }
                }
                default { unhandled "extension" name }
            }
        }
    }
    out ctx_id
    creates gpu_context ctx_id
}
ioctl DRM_IOCTL_I915_GEM_CONTEXT_DESTROY on i915 -> in struct drm_i915_gem_context_destroy {
    releases gpu_context ctx_id
}
ioctl DRM_IOCTL_I915_GEM_CONTEXT_SETPARAM on i915 -> parameter_to_set
ioctl DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM on i915 -> struct drm_i915_gem_context_param {
    in ctx_id, param
    if param == I915_CONTEXT_PARAM_SSEU {
        in size
        if old size {
            .value -> struct drm_i915_gem_context_param_sseu within old size {
                in engine, flags, rsvd
                out *
            }
        }
    } else {
        out .value
        if param == I915_CONTEXT_PARAM_VM { creates gpu_address_space .value }
    }
    out size
}
ioctl DRM_IOCTL_I915_GET_RESET_STATS on i915 -> struct drm_i915_reset_stats {
    in ctx_id, flags, pad
    out *
}

# Address spaces have no extensions, so that field must be zero.
ioctl DRM_IOCTL_I915_GEM_VM_CREATE on i915 -> in struct drm_i915_gem_vm_control {
    out vm_id
    creates gpu_address_space vm_id
}
ioctl DRM_IOCTL_I915_GEM_VM_DESTROY on i915 -> in struct drm_i915_gem_vm_control {
    releases gpu_address_space vm_id
}
