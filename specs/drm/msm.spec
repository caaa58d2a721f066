# drivers/gpu/drm/msm/msm_drv.c, msm_gem_submit.c, msm_submitqueue.c and adreno/adreno_gpu.c.
include <drm/msm_drm.h>
import "../common/devices.spec"
import "common.spec"

fd msm any_size = drm && driver("msm")

ioctl DRM_IOCTL_MSM_GET_PARAM on msm -> in struct drm_msm_param { out .value }
since 5.19 ioctl DRM_IOCTL_MSM_SET_PARAM on msm -> in struct drm_msm_param {
    if param == MSM_PARAM_COMM || param == MSM_PARAM_CMDLINE {
        .value -> in string[len]
    } else {
        in .value
    }
}

ioctl DRM_IOCTL_MSM_GEM_NEW on msm -> in struct drm_msm_gem_new {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_MSM_GEM_INFO on msm -> in struct drm_msm_gem_info {
    switch info {
        case MSM_INFO_GET_OFFSET, MSM_INFO_GET_IOVA, MSM_INFO_GET_FLAGS { in len; out .value }
        since 5.19 case MSM_INFO_SET_IOVA { in len, .value }
        case MSM_INFO_SET_NAME { in len; .value -> in string[len] }
        case MSM_INFO_SET_METADATA { in len; .value -> in byte[len] }
        case MSM_INFO_GET_NAME, MSM_INFO_GET_METADATA {
            if .value { in len; .value -> out byte[len] filled len } else { in .value }
            out len
        }
        default { unhandled "info" info }
    }
}
ioctl DRM_IOCTL_MSM_GEM_CPU_PREP on msm -> in struct drm_msm_gem_cpu_prep {
    if !(op & MSM_PREP_NOSYNC) { in timeout }
}
ioctl DRM_IOCTL_MSM_GEM_CPU_FINI on msm -> in struct drm_msm_gem_cpu_fini
ioctl DRM_IOCTL_MSM_GEM_MADVISE on msm -> in struct drm_msm_gem_madvise { out retained }
ioctl DRM_IOCTL_MSM_WAIT_FENCE on msm -> in struct drm_msm_wait_fence { in flags }

if defined(struct drm_msm_syncobj) {
    type msm_syncobj = struct drm_msm_syncobj
} else {
    type msm_syncobj = struct drm_msm_gem_submit_syncobj
}

shape syncobjs(count, stride) = byte[count] step stride { self: in msm_syncobj within stride }

ioctl DRM_IOCTL_MSM_GEM_SUBMIT on msm -> in struct drm_msm_gem_submit {
    bos -> in struct drm_msm_gem_submit_bo[nr_bos]
    cmds -> in struct drm_msm_gem_submit_cmd[nr_cmds] {
        relocs -> in struct drm_msm_gem_submit_reloc[nr_relocs]
        # Where the program binds addresses itself, it names no buffers.
        if !nr_bos { in iova }
        ignore pad
    }
    if flags & MSM_SUBMIT_FENCE_SN_IN { in fence }
    out fence
    if flags & MSM_SUBMIT_FENCE_FD_IN { in fence_fd }
    if flags & MSM_SUBMIT_FENCE_FD_OUT { out fence_fd; creates fd fence_fd }
    if flags & (MSM_SUBMIT_SYNCOBJ_IN | MSM_SUBMIT_SYNCOBJ_OUT) { in syncobj_stride }
    if flags & MSM_SUBMIT_SYNCOBJ_IN {
        in nr_in_syncobjs
        in_syncobjs -> syncobjs(nr_in_syncobjs, syncobj_stride)
    }
    if flags & MSM_SUBMIT_SYNCOBJ_OUT {
        in nr_out_syncobjs
        out_syncobjs -> syncobjs(nr_out_syncobjs, syncobj_stride)
    }
}

shape binding = in struct drm_msm_vm_bind_op { ignore pad }
ioctl DRM_IOCTL_MSM_VM_BIND on msm -> in struct drm_msm_vm_bind {
    if nr_ops == 1 { op: binding } else { ops -> binding[nr_ops] }
    ignore op_stride
    if flags & MSM_VM_BIND_FENCE_FD_IN { in fence_fd }
    if flags & MSM_VM_BIND_FENCE_FD_OUT { out fence_fd; creates fd fence_fd }
    in in_syncobjs, out_syncobjs
    if in_syncobjs || out_syncobjs { in syncobj_stride }
    if in_syncobjs { in nr_in_syncobjs; in_syncobjs -> syncobjs(nr_in_syncobjs, syncobj_stride) }
    if out_syncobjs {
        in nr_out_syncobjs
        out_syncobjs -> syncobjs(nr_out_syncobjs, syncobj_stride)
    }
}

ioctl DRM_IOCTL_MSM_PERFCNTR_CONFIG on msm -> in struct drm_msm_perfcntr_config {
    let is_stream = flags & MSM_PERFCNTR_STREAM
    if nr_groups { in group_stride }
    groups -> byte[nr_groups] step group_stride {
        self: in struct drm_msm_perfcntr_group within group_stride {
            group_name: in string
            if is_stream { countables -> in u32[nr_countables] } else { in countables }
        }
    }
    if is_stream { creates fd ret }
}

ioctl DRM_IOCTL_MSM_SUBMITQUEUE_NEW on msm -> in struct drm_msm_submitqueue {
    out id
    creates submit_queue id
}
ioctl DRM_IOCTL_MSM_SUBMITQUEUE_CLOSE on msm -> in u32 { releases submit_queue value }

# The handler sets `len`, but this request's struct is never copied back.
ioctl DRM_IOCTL_MSM_SUBMITQUEUE_QUERY on msm -> in struct drm_msm_submitqueue_query {
    data -> out int within len
}
