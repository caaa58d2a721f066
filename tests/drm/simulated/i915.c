#include "gpu.h"

#include <drm/i915_drm.h>

static int card;

static long signal_fence_9(void *argument)
{
    REPLY(((int32_t *)&((struct drm_i915_gem_execbuffer2 *)argument)->rsvd2)[1], 9);
    return 0;
}

static void submission(void)
{
    struct drm_i915_gem_relocation_entry relocations[2] = {0};
    struct drm_i915_gem_exec_object2 buffers[2] = {
        {.flags = EXEC_OBJECT_PAD_TO_SIZE},
        {.relocation_count = 2, .relocs_ptr = POINTER(relocations)},
    };
    struct drm_i915_gem_execbuffer2 submit = {.buffers_ptr = POINTER(buffers), .buffer_count = 2};
    IOCTL(card, DRM_IOCTL_I915_GEM_EXECBUFFER2, &submit, NULL);
    READS(relocations[1].delta, ".buffers_ptr[1].relocs_ptr[1].delta");
    READS(buffers[0].pad_to_size, ".buffers_ptr[0].pad_to_size");
    IGNORES(buffers[1].pad_to_size);
    IGNORES(buffers[0].relocs_ptr);
    IGNORES(submit.rsvd2);
    READS(submit.cliprects_ptr, ".cliprects_ptr");

    struct drm_i915_gem_exec_fence fences[2] = {0};
    submit.flags = I915_EXEC_FENCE_ARRAY | I915_EXEC_FENCE_IN | I915_EXEC_FENCE_OUT;
    submit.cliprects_ptr = POINTER(fences);
    submit.num_cliprects = 2;
    IOCTL(card, DRM_IOCTL_I915_GEM_EXECBUFFER2_WR, &submit, signal_fence_9);
    READS(fences[1].flags, ".cliprects_ptr[1].flags");
    READS(BYTES(&submit.rsvd2, 4), ".rsvd2");
    IGNORES(BYTES((char *)&submit.rsvd2 + 4, 4));
    CREATES("file descriptor", 9, 0);

    uint64_t points[2] = {0};
    struct drm_i915_gem_execbuffer_ext_timeline_fences timeline = {
        .base.name = DRM_I915_GEM_EXECBUFFER_EXT_TIMELINE_FENCES,
        .fence_count = 2,
        .handles_ptr = POINTER(fences),
        .values_ptr = POINTER(points),
    };
    submit.flags = I915_EXEC_USE_EXTENSIONS;
    submit.cliprects_ptr = POINTER(&timeline);
    submit.num_cliprects = 0;
    IOCTL(card, DRM_IOCTL_I915_GEM_EXECBUFFER2, &submit, NULL);
    READS(points[1], ".cliprects_ptr.DRM_I915_GEM_EXECBUFFER_EXT_TIMELINE_FENCES.values_ptr");
}

#define SETPARAM ".extensions.I915_CONTEXT_CREATE_EXT_SETPARAM.param"

/* A chain inside a chain. */
static void context_with_engines(void)
{
    I915_DEFINE_CONTEXT_ENGINES_LOAD_BALANCE(balance, 3) = {.num_siblings = 2};
    I915_DEFINE_CONTEXT_PARAM_ENGINES(engines, 2) = {.extensions = POINTER(&balance)};
    struct drm_i915_gem_context_create_ext_setparam second = {
        .param = {.size = sizeof engines, .param = I915_CONTEXT_PARAM_ENGINES, POINTER(&engines)}};
    struct drm_i915_gem_context_create_ext_setparam first = {
        .base.next_extension = POINTER(&second), .param.param = I915_CONTEXT_PARAM_PRIORITY};
    struct drm_i915_gem_context_create_ext create = {
        .flags = I915_CONTEXT_CREATE_FLAGS_USE_EXTENSIONS, .extensions = POINTER(&first)};
    IOCTL(card, DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT, &create, NULL);
    READS(first.param.value, SETPARAM ".value");
    READS(second.base.rsvd[3], ".extensions.I915_CONTEXT_CREATE_EXT_SETPARAM.rsvd");
    READS(engines.engines[1].engine_class, SETPARAM ".value.engines[1].engine_class");
    READS(balance.engines[1].engine_instance,
          SETPARAM ".value.extensions.I915_CONTEXT_ENGINES_EXT_LOAD_BALANCE.engines[1]"
                   ".engine_instance");
    IGNORES(balance.engines[2]);
    IGNORES(create.ctx_id);

    second.base.next_extension = POINTER(&first);
    IOCTL(card, DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT, &create, NULL);

    second.base = (struct i915_user_extension){.name = 77};
    expect_warning("extension 0x4d");
    IOCTL(card, DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT, &create, NULL);

    create.flags = 0;
    IGNORES(create.extensions);
    IGNORES(first);
}

static long rounded_buffer(void *argument)
{
    struct drm_i915_gem_create_ext *create = argument;
    REPLY(create->size, 4096);
    REPLY(create->handle, 5);
    return 0;
}

static void buffers(void)
{
    struct drm_i915_gem_memory_class_instance regions[2] = {0};
    struct drm_i915_gem_create_ext_memory_regions placement = {.num_regions = 2,
                                                               .regions = POINTER(regions)};
    struct drm_i915_gem_create_ext create = {.size = 100, .extensions = POINTER(&placement)};
    IOCTL(card, DRM_IOCTL_I915_GEM_CREATE_EXT, &create, rounded_buffer);
    READS(regions[1].memory_class,
          ".extensions.I915_GEM_CREATE_EXT_MEMORY_REGIONS.regions[1].memory_class");
    CREATES("GEM buffer", 5, 4096);

    char pages[64];
    struct drm_i915_gem_userptr adopt = {.user_ptr = POINTER(pages), .user_size = sizeof pages};
    IOCTL(card, DRM_IOCTL_I915_GEM_USERPTR, &adopt, NULL);
    IGNORES(pages);
    WRITES(pages);
    adopt.flags = I915_USERPTR_READ_ONLY;
    LEAVES(pages);
    NEEDS(pages[63], ".user_ptr");
}

static long one_engine_and_a_failure(void *argument)
{
    struct drm_i915_query_item *items =
        TARGET(struct drm_i915_query_item, ((struct drm_i915_query *)argument)->items_ptr);
    struct drm_i915_query_engine_info *info =
        TARGET(struct drm_i915_query_engine_info, items[0].data_ptr);
    REPLY(info->engines[0], .flags = 1);
    REPLY(items[0].length, sizeof *info + sizeof info->engines[0]);
    REPLY(items[1].length, -ENODEV);
    REPLY(items[2].length, 32);
    return 0;
}

static void queries(void)
{
    uint64_t room[32] = {0}, topology[4];
    struct drm_i915_query_engine_info *info = (void *)room;
    struct drm_i915_query_item items[] = {
        {DRM_I915_QUERY_ENGINE_INFO, sizeof room, 0, POINTER(room)},
        {DRM_I915_QUERY_TOPOLOGY_INFO, sizeof topology, 0, POINTER(topology)},
        {DRM_I915_QUERY_TOPOLOGY_INFO, 0, 0, POINTER(topology)},
    };
    struct drm_i915_query query = {.num_items = 3, .items_ptr = POINTER(items)};
    IOCTL(card, DRM_IOCTL_I915_QUERY, &query, one_engine_and_a_failure);
    READS(info->rsvd[0], ".items_ptr[0].data_ptr.rsvd");
    IGNORES(info->engines[0]);
    LEAVES(info->engines[1]);
    LEAVES(topology);
    IGNORES(items[2].data_ptr);
}

static void perf_configs(void)
{
    uint32_t registers[4];
    struct {
        uint64_t header[sizeof(struct drm_i915_query_perf_config) / 8];
        struct drm_i915_perf_oa_config config;
    } answer = {.config = {.n_mux_regs = 2, .mux_regs_ptr = POINTER(registers)}};
    struct drm_i915_query_item item = {DRM_I915_QUERY_PERF_CONFIG, sizeof answer,
                                       DRM_I915_QUERY_PERF_CONFIG_DATA_FOR_ID, POINTER(&answer)};
    struct drm_i915_query query = {.num_items = 1, .items_ptr = POINTER(&item)};
    IOCTL(card, DRM_IOCTL_I915_QUERY, &query, NULL);
    READS(answer.header[0], ".items_ptr[0].data_ptr.config");
    READS(answer.config.n_flex_regs, ".items_ptr[0].data_ptr.n_flex_regs");
    WRITES(registers);
    WRITES(answer.config.uuid);

    struct drm_i915_gem_context_param_sseu slices = {0};
    uint64_t properties[] = {DRM_I915_PERF_PROP_SAMPLE_OA, 1, DRM_I915_PERF_PROP_GLOBAL_SSEU,
                             POINTER(&slices)};
    struct drm_i915_perf_open_param open = {0, 2, POINTER(properties)};
    IOCTL(card, DRM_IOCTL_I915_PERF_OPEN, &open, NULL);
    READS(properties[1], ".properties_ptr[0].contents");
    READS(slices.slice_mask, ".properties_ptr[1].contents.slice_mask");
    IOCTL(simulate_device(&(struct device){.path = "anon_inode:[i915_perf]"}),
          I915_PERF_IOCTL_ENABLE, 0, NULL);
}

void run_scenarios(void)
{
    card = simulate_gpu("i915");
    submission();
    context_with_engines();
    buffers();
    queries();
    perf_configs();
}
