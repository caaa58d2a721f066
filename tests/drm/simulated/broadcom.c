/* vc4 and v3d. */
#include "gpu.h"

#include <drm/v3d_drm.h>
#include <drm/vc4_drm.h>

static int vc4, v3d;

static void vc4_submission(void)
{
    uint8_t binning[8] = {0}, uniforms[8] = {0};
    uint32_t handles[2] = {0};
    struct drm_vc4_submit_cl submit = {
        .bin_cl = POINTER(binning),
        .bin_cl_size = 7,
        .uniforms = POINTER(uniforms),
        .uniforms_size = 8,
        .bo_handles = POINTER(handles),
        .bo_handle_count = 2,
        .zs_read.hindex = ~0U,
        .color_write.hindex = ~0U,
    };
    IOCTL(vc4, DRM_IOCTL_VC4_SUBMIT_CL, &submit, NULL);
    READS(binning[6], ".bin_cl");
    IGNORES(binning[7]);
    READS(uniforms[7], ".uniforms");
    READS(handles[1], ".bo_handles");
    READS(submit.color_read.offset, ".color_read.offset");
    IGNORES(submit.zs_read.bits);
    READS(submit.color_write.bits, ".color_write.bits");
    IGNORES(submit.clear_z);
    WRITES(submit.seqno);
    submit.flags = VC4_SUBMIT_CL_USE_CLEAR_COLOR;
    READS(submit.clear_s, ".clear_s");
    IGNORES(BYTES(&submit.clear_s + 1, 3));
    submit.bin_cl_size = 0;
    IGNORES(uniforms);
}

static long hung_with_two_buffers(void *argument)
{
    struct drm_vc4_get_hang_state *state = argument;
    if (state->bo_count >= 2) {
        REPLY(TARGET(struct drm_vc4_get_hang_state_bo, state->bo)[1], .handle = 8, .size = 4096);
        REPLY(state->errstat, 1);
    }
    REPLY(state->bo_count, 2);
    return 0;
}

static void vc4_hang_state(void)
{
    struct drm_vc4_get_hang_state_bo buffers[3] = {0};
    struct drm_vc4_get_hang_state state = {.bo = POINTER(buffers), .bo_count = 3};
    IOCTL(vc4, DRM_IOCTL_VC4_GET_HANG_STATE, &state, hung_with_two_buffers);
    CREATES("GEM buffer", 8, 4096);
    LEAVES(buffers[2]);
    state.bo_count = 1;
    LEAVES(buffers);
    LEAVES(state.errstat);
}

#define MULTI_SYNC ".extensions.DRM_V3D_EXT_ID_MULTI_SYNC"

static void v3d_submission(void)
{
    struct drm_v3d_sem waits[2] = {0};
    struct drm_v3d_multi_sync sync = {
        .base.id = DRM_V3D_EXT_ID_MULTI_SYNC, .in_syncs = POINTER(waits), .in_sync_count = 2};
    struct drm_v3d_submit_cl submit = {.extensions = POINTER(&sync)};
    IOCTL(v3d, DRM_IOCTL_V3D_SUBMIT_CL, &submit, NULL);
    READS(submit.out_sync, ".out_sync");
    IGNORES(submit.qma);
    IGNORES(sync);
    submit.flags = DRM_V3D_SUBMIT_EXTENSION;
    IGNORES(submit.out_sync);
    READS(waits[1].handle, MULTI_SYNC ".in_syncs[1].handle");
    IGNORES(waits[1].mbz);
    READS(sync.pad, MULTI_SYNC ".pad");
    READS(sync.base.next, ".extensions[0].next");

    struct drm_v3d_submit_tfu convert = {.bo_handles = {1, 0}};
    IOCTL(v3d, DRM_IOCTL_V3D_SUBMIT_TFU, &convert, NULL);
    READS(convert.bo_handles[1], ".bo_handles[1]");
    IGNORES(convert.bo_handles[2]);
    IGNORES(convert.coef[1]);
    convert.coef[0] = 1U << 31;
    READS(convert.coef[3], ".coef");
}

static void v3d_parameters(void)
{
    struct drm_v3d_get_param parameter = {.param = DRM_V3D_PARAM_V3D_HUB_IDENT1};
    IOCTL(v3d, DRM_IOCTL_V3D_GET_PARAM, &parameter, NULL);
    READS(parameter.value, ".value");
    parameter.param = DRM_V3D_PARAM_SUPPORTS_TFU;
    IGNORES(parameter.value);
    WRITES(parameter.value);

    struct drm_v3d_perfmon_create monitor = {.ncounters = 2};
    IOCTL(v3d, DRM_IOCTL_V3D_PERFMON_CREATE, &monitor, NULL);
    READS(monitor.counters[1], ".counters");
    IGNORES(monitor.counters[2]);
}

void run_scenarios(void)
{
    vc4 = simulate_gpu("vc4");
    v3d = simulate_gpu("v3d");
    vc4_submission();
    vc4_hang_state();
    v3d_submission();
    v3d_parameters();
}
