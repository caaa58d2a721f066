/* lima and panfrost. */
#include "gpu.h"

#include <drm/lima_drm.h>
#include <drm/panfrost_drm.h>

static void lima_frames(void)
{
    int card = simulate_gpu("lima");
    struct drm_lima_gem_submit_bo buffers[2] = {0};
    struct drm_lima_m400_pp_frame m400 = {.num_pp = 2};
    struct drm_lima_gem_submit submit = {
        .pipe = LIMA_PIPE_PP,
        .nr_bos = 2,
        .bos = POINTER(buffers),
        .frame_size = sizeof m400,
        .frame = POINTER(&m400),
    };
    IOCTL(card, DRM_IOCTL_LIMA_GEM_SUBMIT, &submit, NULL);
    READS(buffers[1].flags, ".bos[1].flags");
    READS(m400.frame[1], ".frame.frame[1]");
    IGNORES(m400.frame[0]);
    READS(m400.plbu_array_address[1], ".frame.plbu_array_address");
    IGNORES(m400.plbu_array_address[2]);

    struct drm_lima_m450_pp_frame m450 = {.num_pp = 6};
    submit.frame_size = sizeof m450;
    submit.frame = POINTER(&m450);
    READS(m450.plbu_array_address[5], ".frame.plbu_array_address");
    m450.use_dlbu = 1;
    IGNORES(m450.plbu_array_address[5]);
    READS(m450.dlbu_regs[3], ".frame.dlbu_regs");

    struct drm_lima_gp_frame geometry = {0};
    submit.pipe = LIMA_PIPE_GP;
    submit.frame_size = sizeof geometry;
    submit.frame = POINTER(&geometry);
    READS(geometry.frame[0], ".frame.frame");
}

static long buffer_2(void *argument)
{
    struct drm_panfrost_create_bo *buffer = argument;
    REPLY(buffer->handle, 2);
    REPLY(buffer->offset, 0x100000);
    return 0;
}

static void panfrost_jobs(void)
{
    int card = simulate_gpu("panfrost");
    struct drm_panfrost_create_bo buffer = {.size = 4096};
    IOCTL(card, DRM_IOCTL_PANFROST_CREATE_BO, &buffer, buffer_2);
    READS(buffer.pad, ".pad");
    IGNORES(buffer.offset);
    CREATES("GEM buffer", 2, 4096);

    uint32_t handles[3] = {0};
    struct drm_panfrost_submit submit = {.bo_handles = POINTER(handles), .bo_handle_count = 2};
    IOCTL(card, DRM_IOCTL_PANFROST_SUBMIT, &submit, NULL);
    READS(handles[1], ".bo_handles");
    NEEDS(handles, ".bo_handles");
    IGNORES(handles[2]);
    IGNORES(submit.in_syncs);
}

void run_scenarios(void)
{
    lima_frames();
    panfrost_jobs();
}
