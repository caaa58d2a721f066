#include "gpu.h"

#include <drm/etnaviv_drm.h>

static long fences(void *argument)
{
    struct drm_etnaviv_gem_submit *submit = argument;
    REPLY(submit->fence, 1);
    REPLY(submit->fence_fd, submit->flags & ETNA_SUBMIT_FENCE_FD_OUT ? 9 : -1);
    return 0;
}

void run_scenarios(void)
{
    int card = simulate_gpu("etnaviv");
    uint32_t stream[4] = {0};
    struct drm_etnaviv_gem_submit_bo buffers[2] = {0};
    struct drm_etnaviv_gem_submit_reloc relocations[2] = {0};
    struct drm_etnaviv_gem_submit submit = {
        .nr_bos = 2,
        .bos = POINTER(buffers),
        .nr_relocs = 2,
        .relocs = POINTER(relocations),
        .stream_size = 12,
        .stream = POINTER(stream),
    };
    IOCTL(card, DRM_IOCTL_ETNAVIV_GEM_SUBMIT, &submit, fences);
    READS(stream[2], ".stream");
    IGNORES(stream[3]);
    READS(relocations[1].flags, ".relocs[1].flags");
    IGNORES(BYTES(&relocations[0].flags + 1, 4));
    IGNORES(buffers[1].presumed);
    IGNORES(submit.fence_fd);
    submit.flags = ETNA_SUBMIT_SOFTPIN | ETNA_SUBMIT_FENCE_FD_IN | ETNA_SUBMIT_FENCE_FD_OUT;
    READS(buffers[1].presumed, ".bos[1].presumed");
    READS(submit.fence_fd, ".fence_fd");
    CREATES("file descriptor", 9, 0);

    struct drm_etnaviv_wait_fence wait = {0};
    IOCTL(card, DRM_IOCTL_ETNAVIV_WAIT_FENCE, &wait, NULL);
    READS(wait.timeout.tv_nsec, ".timeout.tv_nsec");
    wait.flags = ETNA_WAIT_NONBLOCK;
    IGNORES(wait.timeout);
}
