# drivers/gpu/drm/nouveau/nouveau_abi16.c, nouveau_gem.c, nouveau_uvmm.c, nouveau_exec.c,
# nouveau_sched.c and nouveau_svm.c.
include <drm/nouveau_drm.h>
import "../common/devices.spec"
import "common.spec"

fd nouveau any_size = drm && driver("nouveau")

ioctl DRM_IOCTL_NOUVEAU_GETPARAM on nouveau -> in struct drm_nouveau_getparam { out .value }
ioctl DRM_IOCTL_NOUVEAU_GET_ZCULL_INFO on nouveau -> out struct drm_nouveau_get_zcull_info

# Only the oldest GPUs get subchannels.
ioctl DRM_IOCTL_NOUVEAU_CHANNEL_ALLOC on nouveau -> struct drm_nouveau_channel_alloc {
    inout fb_ctxdma_handle, tt_ctxdma_handle
    out channel, pushbuf_domains, notifier_handle
    shared subchan, nr_subchan
    creates gpu_context channel
}
ioctl DRM_IOCTL_NOUVEAU_CHANNEL_FREE on nouveau -> in struct drm_nouveau_channel_free {
    releases gpu_context channel
}

# These four have no numbers in the header, and older headers have no struct for them.
struct notifier_alloc { u32 channel; u32 handle; u32 size; u32 offset }
struct object_free { s32 channel; u32 handle }
struct grobj_alloc { s32 channel; u32 handle; s32 object_class }
struct nvif_header { u8 version; u8 type; u8 pad[4]; u8 owner; u8 route; u64 token; u64 object }
const nouveau_request(command) = _IOWR(DRM_IOCTL_BASE, DRM_COMMAND_BASE + command, u64)
const DRM_IOCTL_NOUVEAU_GROBJ_ALLOC = nouveau_request(DRM_NOUVEAU_GROBJ_ALLOC)
const DRM_IOCTL_NOUVEAU_NOTIFIEROBJ_ALLOC = nouveau_request(DRM_NOUVEAU_NOTIFIEROBJ_ALLOC)
const DRM_IOCTL_NOUVEAU_GPUOBJ_FREE = nouveau_request(DRM_NOUVEAU_GPUOBJ_FREE)
const DRM_IOCTL_NOUVEAU_NVIF = nouveau_request(DRM_NOUVEAU_NVIF)
ioctl DRM_IOCTL_NOUVEAU_GROBJ_ALLOC on nouveau -> in struct grobj_alloc
ioctl DRM_IOCTL_NOUVEAU_NOTIFIEROBJ_ALLOC on nouveau -> in struct notifier_alloc { out offset }
ioctl DRM_IOCTL_NOUVEAU_GPUOBJ_FREE on nouveau -> in struct object_free

# What follows the header belongs to the object's class, and is copied back whole.
ioctl DRM_IOCTL_NOUVEAU_NVIF on nouveau -> struct nvif_header {
    in version, type, route
    if route { in token } else { in object }
    tail: shared byte[call.size - sizeof(self)]
    ignore pad, owner
}

ioctl DRM_IOCTL_NOUVEAU_GEM_NEW on nouveau -> struct drm_nouveau_gem_new {
    info { inout size, domain, tile_mode, tile_flags; out * }
    in .align
    ignore channel_hint
    creates gem_buffer info.handle size info.size
}
ioctl DRM_IOCTL_NOUVEAU_GEM_INFO on nouveau -> struct drm_nouveau_gem_info { in handle; out * }
ioctl DRM_IOCTL_NOUVEAU_GEM_CPU_PREP on nouveau -> in struct drm_nouveau_gem_cpu_prep
ioctl DRM_IOCTL_NOUVEAU_GEM_CPU_FINI on nouveau -> in struct drm_nouveau_gem_cpu_fini

# Only GPUs without virtual memory look at where a buffer is presumed to be, or at the suffix.
ioctl DRM_IOCTL_NOUVEAU_GEM_PUSHBUF on nouveau -> struct drm_nouveau_gem_pushbuf {
    in channel, nr_push
    if nr_push {
        in nr_buffers, nr_relocs
        push -> in struct drm_nouveau_gem_pushbuf_push[nr_push] { ignore pad }
        buffers -> in struct drm_nouveau_gem_pushbuf_bo[nr_buffers] {
            shared presumed
            ignore user_priv
        }
        relocs -> in struct drm_nouveau_gem_pushbuf_reloc[nr_relocs] {
            if flags & NOUVEAU_GEM_RELOC_OR { in vor, tor }
        }
    }
    inout vram_available
    out gart_available, suffix0, suffix1
}

shape syncs(count) = in struct drm_nouveau_sync[count] {
    if (flags & DRM_NOUVEAU_SYNC_TYPE_MASK) == DRM_NOUVEAU_SYNC_TIMELINE_SYNCOBJ {
        in timeline_value
    }
}
ioctl DRM_IOCTL_NOUVEAU_VM_INIT on nouveau -> in struct drm_nouveau_vm_init
ioctl DRM_IOCTL_NOUVEAU_VM_BIND on nouveau -> in struct drm_nouveau_vm_bind {
    wait_ptr -> syncs(wait_count)
    sig_ptr -> syncs(sig_count)
    op_ptr -> in struct drm_nouveau_vm_bind_op[op_count] {
        if op == DRM_NOUVEAU_VM_BIND_OP_MAP && !(flags & DRM_NOUVEAU_VM_BIND_SPARSE) {
            in handle, bo_offset
        }
        ignore pad
    }
}
ioctl DRM_IOCTL_NOUVEAU_EXEC on nouveau -> in struct drm_nouveau_exec {
    wait_ptr -> syncs(wait_count)
    sig_ptr -> syncs(sig_count)
    push_ptr -> in struct drm_nouveau_exec_push[push_count]
}

ioctl DRM_IOCTL_NOUVEAU_SVM_INIT on nouveau -> in struct drm_nouveau_svm_init
ioctl DRM_IOCTL_NOUVEAU_SVM_BIND on nouveau -> in struct drm_nouveau_svm_bind {
    out result
    ignore npages
}
