#include "gpu.h"

#include <drm/msm_drm.h>

static int card;

static void submission(void)
{
    struct drm_msm_gem_submit_reloc relocations[2] = {0};
    struct drm_msm_gem_submit_cmd commands[2] = {
        [1] = {.nr_relocs = 2, .relocs = POINTER(relocations)}};
    struct drm_msm_syncobj waits[2] = {0};
    struct drm_msm_gem_submit_bo buffer = {0};
    struct drm_msm_gem_submit submit = {
        .nr_bos = 1,
        .bos = POINTER(&buffer),
        .nr_cmds = 2,
        .cmds = POINTER(commands),
        .nr_in_syncobjs = 2,
        .in_syncobjs = POINTER(waits),
        .syncobj_stride = sizeof *waits,
    };
    IOCTL(card, DRM_IOCTL_MSM_GEM_SUBMIT, &submit, NULL);
    READS(relocations[1].shift, ".cmds[1].relocs[1].shift");
    IGNORES(commands[0].relocs);
    IGNORES(waits);
    IGNORES(submit.fence);
    submit.flags = MSM_SUBMIT_SYNCOBJ_IN;
    READS(waits[1].point, ".in_syncobjs[1].point");

    /* With a stride of 8 the two entries have no points, and both lie in the first struct. */
    submit.syncobj_stride = 8;
    READS(BYTES(&waits[0].point, 4), ".in_syncobjs[1].handle");
    IGNORES(waits[1]);
}

static long name_of_3_bytes(void *argument)
{
    struct drm_msm_gem_info *info = argument;
    reply_bytes(TARGET(char, info->value), "fbo", 3);
    REPLY(info->len, 3);
    return 0;
}

static void value_or_pointer(void)
{
    char name[8] = "cursor";
    struct drm_msm_gem_info info = {.info = MSM_INFO_GET_NAME, .value = POINTER(name), .len = 8};
    IOCTL(card, DRM_IOCTL_MSM_GEM_INFO, &info, name_of_3_bytes);
    READS(info.value, ".value");
    LEAVES(name[3]);

    info.info = MSM_INFO_SET_NAME;
    info.len = 6;
    IOCTL(card, DRM_IOCTL_MSM_GEM_INFO, &info, NULL);
    READS(name[5], ".value");
    IGNORES(name[6]);

    info.info = MSM_INFO_GET_IOVA;
    IGNORES(info.value);
    WRITES(info.value);
}

void run_scenarios(void)
{
    card = simulate_gpu("msm");
    submission();
    value_or_pointer();
}
