/* What a request number means depends on the driver, and not on the size in it. */
#include "gpu.h"

#include <drm/amdgpu_drm.h>
#include <drm/i915_drm.h>
#include <drm/lima_drm.h>
#include <drm/radeon_drm.h>

static long refuse(void *argument)
{
    return -EINVAL;
}

static void number_0x43(void)
{
    _Static_assert(DRM_IOCTL_RADEON_CP_RESET == 0x6443, "no size and no direction");
    IOCTL(simulate_gpu("radeon"), 0x6443, NULL, refuse);
    expect_warning("unhandled ioctl 0x6443");
    IOCTL(simulate_gpu("some_driver"), 0x6443, NULL, refuse);
    expect_warning("unhandled ioctl 0x6443");
    IOCTL(simulate_device(&(struct device){.class = "mem", .major = 1}), 0x6443, NULL, refuse);

    uint64_t words[8] = {0};
    IOCTL(simulate_gpu("lima"), DRM_IOCTL_LIMA_GEM_SUBMIT, words, NULL);
    READS(BYTES(words, 4), ".ctx");
    IOCTL(simulate_gpu("amdgpu"), DRM_IOCTL_LIMA_GEM_SUBMIT, words, NULL);
    READS(BYTES(words, 4), "ioctl(DRM_IOCTL_AMDGPU_BO_LIST).in.operation");
}

static void shorter_and_longer_structs(void)
{
    int card = simulate_gpu("some_driver");
    struct drm_mode_fb_cmd2 framebuffer = {0};
    size_t before_modifiers = offsetof(struct drm_mode_fb_cmd2, offsets[4]);
    IOCTL(card, RESIZED(DRM_IOCTL_MODE_ADDFB2, before_modifiers), &framebuffer, NULL);
    READS(framebuffer.offsets[0], "ioctl(DRM_IOCTL_MODE_ADDFB2).offsets");
    SPARES(framebuffer.modifier);

    /* The kernel reads the absent count as 0, and so follows no pointer. */
    uint32_t planes[2];
    struct drm_mode_get_plane_res list = {.plane_id_ptr = POINTER(planes), .count_planes = 2};
    IOCTL(card, RESIZED(DRM_IOCTL_MODE_GETPLANERESOURCES, sizeof list.plane_id_ptr), &list, NULL);
    LEAVES(planes);
    LEAVES(list.count_planes);

    struct {
        struct drm_mode_map_dumb known;
        uint64_t added;
    } longer = {0};
    IOCTL(card, RESIZED(DRM_IOCTL_MODE_MAP_DUMB, sizeof longer), &longer, NULL);
    WRITES(longer.known.offset);
    IGNORES(longer.added);
    LEAVES(longer.added);
}

static void two_names_for_one_request(void)
{
    int card = simulate_gpu("i915");
    struct drm_i915_gem_mmap_offset map = {0};
    IOCTL(card, DRM_IOCTL_I915_GEM_MMAP_OFFSET, &map, NULL);
    READS(map.flags, ".flags");
    IOCTL(card, DRM_IOCTL_I915_GEM_MMAP_GTT, &map, NULL);
    READS(map.handle, ".handle");
    IGNORES(map.flags);
}

void run_scenarios(void)
{
    number_0x43();
    shorter_and_longer_structs();
    two_names_for_one_request();
}
