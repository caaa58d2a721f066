# Rockchip's NPU: drivers/accel/rocket/rocket_gem.c and rocket_job.c.
include <drm/rocket_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd rocket any_size = drm && driver("rocket")

ioctl DRM_IOCTL_ROCKET_CREATE_BO on rocket -> struct drm_rocket_create_bo {
    in size
    out *
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ROCKET_PREP_BO on rocket -> in struct drm_rocket_prep_bo
ioctl DRM_IOCTL_ROCKET_FINI_BO on rocket -> in struct drm_rocket_fini_bo
ioctl DRM_IOCTL_ROCKET_SUBMIT on rocket -> in struct drm_rocket_submit {
    jobs -> in struct drm_rocket_job[job_count] step job_struct_size {
        tasks -> in struct drm_rocket_task[task_count] step task_struct_size
        in_bo_handles -> in u32[in_bo_handle_count]
        out_bo_handles -> in u32[out_bo_handle_count]
    }
}
