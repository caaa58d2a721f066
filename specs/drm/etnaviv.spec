# drivers/gpu/drm/etnaviv/etnaviv_drv.c, etnaviv_gem_submit.c and etnaviv_perfmon.c.
include <drm/etnaviv_drm.h>
import "../common/devices.spec"
import "common.spec"

fd etnaviv any_size = drm && driver("etnaviv")

ioctl DRM_IOCTL_ETNAVIV_GET_PARAM on etnaviv -> in struct drm_etnaviv_param { out .value }

ioctl DRM_IOCTL_ETNAVIV_GEM_NEW on etnaviv -> in struct drm_etnaviv_gem_new {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ETNAVIV_GEM_USERPTR on etnaviv -> in struct drm_etnaviv_gem_userptr {
    user_ptr -> user_pages(user_size, flags & ETNA_USERPTR_WRITE)
    out handle
    creates gem_buffer handle size user_size
}
ioctl DRM_IOCTL_ETNAVIV_GEM_INFO on etnaviv -> in struct drm_etnaviv_gem_info { out offset }
ioctl DRM_IOCTL_ETNAVIV_GEM_CPU_PREP on etnaviv -> in struct drm_etnaviv_gem_cpu_prep {
    if !(op & ETNA_PREP_NOSYNC) { in timeout }
}
ioctl DRM_IOCTL_ETNAVIV_GEM_CPU_FINI on etnaviv -> in struct drm_etnaviv_gem_cpu_fini
ioctl DRM_IOCTL_ETNAVIV_GEM_WAIT on etnaviv -> in struct drm_etnaviv_gem_wait {
    if !(flags & ETNA_WAIT_NONBLOCK) { in timeout }
    ignore pad
}
ioctl DRM_IOCTL_ETNAVIV_WAIT_FENCE on etnaviv -> in struct drm_etnaviv_wait_fence {
    if !(flags & ETNA_WAIT_NONBLOCK) { in timeout }
    ignore pad
}

ioctl DRM_IOCTL_ETNAVIV_GEM_SUBMIT on etnaviv -> in struct drm_etnaviv_gem_submit {
    let is_pinned = flags & ETNA_SUBMIT_SOFTPIN
    bos -> in struct drm_etnaviv_gem_submit_bo[nr_bos] { if is_pinned { in presumed } }
    relocs -> in struct drm_etnaviv_gem_submit_reloc[nr_relocs]
    pmrs -> in struct drm_etnaviv_gem_submit_pmr[nr_pmrs] { ignore pad }
    stream -> in byte[stream_size]
    if flags & ETNA_SUBMIT_FENCE_FD_IN { in fence_fd }
    out fence, fence_fd
    if flags & ETNA_SUBMIT_FENCE_FD_OUT { creates fd fence_fd }
    ignore pad
}

ioctl DRM_IOCTL_ETNAVIV_PM_QUERY_DOM on etnaviv -> struct drm_etnaviv_pm_domain {
    in pipe
    inout iter
    out id, nr_signals, name
}
ioctl DRM_IOCTL_ETNAVIV_PM_QUERY_SIG on etnaviv -> struct drm_etnaviv_pm_signal {
    in pipe, domain
    inout iter
    out id, name
    ignore pad
}
