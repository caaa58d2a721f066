/* amdgpu and radeon. */
#include "gpu.h"

#include <drm/amdgpu_drm.h>
#include <drm/radeon_drm.h>

#define WORDS(object) (sizeof(object) / 4)

static int amdgpu, radeon;

static long sequence_number(void *argument)
{
    REPLY(((union drm_amdgpu_cs *)argument)->out.handle, 1234);
    return 0;
}

static void amdgpu_submission(void)
{
    struct drm_amdgpu_cs_chunk_ib commands = {0};
    struct drm_amdgpu_cs_chunk_syncobj signals[2] = {0};
    struct {
        struct drm_amdgpu_bo_list_entry known;
        uint32_t added;
    } entries[2] = {0};
    struct drm_amdgpu_bo_list_in list = {
        .bo_number = 2, .bo_info_size = sizeof *entries, .bo_info_ptr = POINTER(entries)};
    struct drm_amdgpu_cs_chunk chunks[] = {
        {AMDGPU_CHUNK_ID_IB, WORDS(commands), POINTER(&commands)},
        {AMDGPU_CHUNK_ID_BO_HANDLES, WORDS(list), POINTER(&list)},
        {AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL, WORDS(signals), POINTER(signals)},
    };
    uint64_t pointers[] = {POINTER(&chunks[0]), POINTER(&chunks[1]), POINTER(&chunks[2])};
    union drm_amdgpu_cs submit = {.in = {.num_chunks = 3, .chunks = POINTER(pointers)}};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_CS, &submit, sequence_number);
    READS(commands.ib_bytes, ".in.chunks[0].chunk_data.ib_bytes");
    IGNORES(commands._pad);
    READS(entries[1].known.bo_priority, ".in.chunks[1].chunk_data.bo_info_ptr[1].bo_priority");
    IGNORES(entries[0].added);
    IGNORES(list.operation);
    READS(signals[1].point, ".in.chunks[2].chunk_data[1].point");
    IGNORES(signals[1].flags);
    READS(chunks[2].length_dw, ".in.chunks[2].length_dw");
    NEEDS(commands, ".in.chunks[0].chunk_data.flags");
}

/* The answer overwrites the question. */
static long handle_6(void *argument)
{
    REPLY(*(uint64_t *)argument, 6);
    return 0;
}

static void amdgpu_unions(void)
{
    union drm_amdgpu_gem_create create = {.in.bo_size = 65536};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_GEM_CREATE, &create, handle_6);
    READS(create.in.domain_flags, ".in.domain_flags");
    CREATES("GEM buffer", 6, 65536);

    union drm_amdgpu_bo_list list = {.in = {AMDGPU_BO_LIST_OP_DESTROY, .list_handle = 4}};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_BO_LIST, &list, handle_6);
    RELEASES("GPU buffer list", 4);
    list.in.operation = AMDGPU_BO_LIST_OP_CREATE;
    CREATES("GPU buffer list", 6, 0);
    IGNORES(list.in.list_handle);

    union drm_amdgpu_ctx context = {.in.op = AMDGPU_CTX_OP_ALLOC_CTX};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_CTX, &context, NULL);
    IGNORES(context.in.ctx_id);
    READS(context.in.priority, ".in.priority");
    context.in.op = AMDGPU_CTX_OP_QUERY_STATE;
    READS(context.in.ctx_id, ".in.ctx_id");
    IGNORES(context.in.priority);
    WRITES(context.out.state.reset_status);

    union drm_amdgpu_fence_to_handle fence = {.in.what = AMDGPU_FENCE_TO_HANDLE_GET_SYNC_FILE_FD,
                                              .in.fence.ctx_id = 3};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_FENCE_TO_HANDLE, &fence, NULL);
    CREATES("file descriptor", 3, 0);
}

static long eight_bytes_of_metadata(void *argument)
{
    REPLY(((struct drm_amdgpu_gem_metadata *)argument)->data.data_size_bytes, 8);
    return 0;
}

static void amdgpu_answers(void)
{
    uint32_t answer[8];
    struct drm_amdgpu_info info = {POINTER(answer), sizeof answer, AMDGPU_INFO_READ_MMR_REG,
                                   .read_mmr_reg.count = 3};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_INFO, &info, NULL);
    READS(info.read_mmr_reg.instance, ".read_mmr_reg.instance");
    WRITES(answer[2]);
    LEAVES(answer[3]);
    info.query = AMDGPU_INFO_TIMESTAMP;
    IGNORES(info.read_mmr_reg);
    WRITES(answer[1]);
    LEAVES(answer[2]);
    info.query = AMDGPU_INFO_DEV_INFO;
    info.return_size = 16;
    WRITES(answer[3]);
    LEAVES(answer[4]);

    struct drm_amdgpu_gem_metadata metadata = {.op = AMDGPU_GEM_METADATA_OP_GET_METADATA};
    IOCTL(amdgpu, DRM_IOCTL_AMDGPU_GEM_METADATA, &metadata, eight_bytes_of_metadata);
    IGNORES(metadata.data);
    WRITES(metadata.data.data[1]);
    LEAVES(metadata.data.data[2]);
    metadata.op = AMDGPU_GEM_METADATA_OP_SET_METADATA;
    metadata.data.data_size_bytes = 4;
    READS(metadata.data.data[0], ".data.data");
    IGNORES(metadata.data.data[1]);
}

static void radeon_submission(void)
{
    uint32_t commands[4] = {0}, flags[4] = {0};
    struct drm_radeon_cs_reloc relocations[2] = {{.write_domain = RADEON_GEM_DOMAIN_VRAM}};
    struct drm_radeon_cs_chunk chunks[] = {
        {RADEON_CHUNK_ID_IB, 3, POINTER(commands)},
        {RADEON_CHUNK_ID_RELOCS, WORDS(relocations), POINTER(relocations)},
        {RADEON_CHUNK_ID_FLAGS, 4, POINTER(flags)},
    };
    uint64_t pointers[] = {POINTER(&chunks[0]), POINTER(&chunks[1]), POINTER(&chunks[2])};
    struct drm_radeon_cs submit = {.num_chunks = 3, .chunks = POINTER(pointers)};
    IOCTL(radeon, DRM_IOCTL_RADEON_CS, &submit, NULL);
    READS(commands[2], ".chunks[0].chunk_data");
    IGNORES(commands[3]);
    IGNORES(relocations[0].read_domains);
    READS(relocations[1].read_domains, ".chunks[1].chunk_data[1].read_domains");
    IGNORES(flags[3]);
    IGNORES(submit.gart_limit);
}

static long busy(void *argument)
{
    REPLY(((struct drm_radeon_gem_busy *)argument)->domain, RADEON_GEM_DOMAIN_GTT);
    return -EBUSY;
}

static void radeon_answers(void)
{
    uint32_t values[33] = {0};
    struct drm_radeon_info info = {.request = RADEON_INFO_DEVICE_ID, .value = POINTER(values)};
    IOCTL(radeon, DRM_IOCTL_RADEON_INFO, &info, NULL);
    IGNORES(values);
    WRITES(values[0]);
    LEAVES(values[1]);
    info.request = RADEON_INFO_READ_REG;
    READS(values[0], ".value");
    info.request = RADEON_INFO_SI_TILE_MODE_ARRAY;
    WRITES(values[31]);
    LEAVES(values[32]);

    IOCTL(radeon, DRM_IOCTL_RADEON_GEM_BUSY, &(struct drm_radeon_gem_busy){0}, busy);
}

void run_scenarios(void)
{
    amdgpu = simulate_gpu("amdgpu");
    radeon = simulate_gpu("radeon");
    amdgpu_submission();
    amdgpu_unions();
    amdgpu_answers();
    radeon_submission();
    radeon_answers();
}
