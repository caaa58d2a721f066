/* Arrays whose caller says how large an element is, which may be less than today's struct. */
#include "gpu.h"

#include <drm/amdgpu_drm.h>
#include <drm/asahi_drm.h>
#include <drm/msm_drm.h>
#include <drm/panthor_drm.h>
#include <drm/pvr_drm.h>
#include <drm/virtgpu_drm.h>

static void panthor(void)
{
    int gpu = simulate_gpu("panthor");
    struct drm_panthor_sync_op syncs[2] = {0};
    struct {
        struct drm_panthor_queue_submit known;
        uint64_t later;
    } jobs[2] = {[1].known.syncs = DRM_PANTHOR_OBJ_ARRAY(2, syncs)};
    struct drm_panthor_group_submit submit = {.queue_submits = DRM_PANTHOR_OBJ_ARRAY(2, jobs)};
    IOCTL(gpu, DRM_IOCTL_PANTHOR_GROUP_SUBMIT, &submit, NULL);
    READS(jobs[1].known.latest_flush, ".queue_submits.array[1].latest_flush");
    READS(syncs[1].handle, ".queue_submits.array[1].syncs.array[1].handle");
    IGNORES(jobs[0].known.syncs.stride);

    struct drm_panthor_timestamp_info time = {0};
    struct drm_panthor_dev_query query = {DRM_PANTHOR_DEV_QUERY_TIMESTAMP_INFO, sizeof time,
                                          POINTER(&time)};
    IOCTL(gpu, DRM_IOCTL_PANTHOR_DEV_QUERY, &query, NULL);
    READS(time.flags, ".pointer.flags");
    WRITES(time);
    query.size = offsetof(struct drm_panthor_timestamp_info, flags);
    SPARES(time.flags);
}

static long one_heap(void *argument)
{
    struct drm_pvr_ioctl_dev_query_args *query = argument;
    struct drm_pvr_dev_query_heap_info *info = TARGET(void, query->pointer);
    REPLY(info->heaps.count, 1);
    REPLY(TARGET(struct drm_pvr_heap, info->heaps.array)->size, 4096);
    return 0;
}

static void powervr(void)
{
    int gpu = simulate_gpu("powervr");
    struct drm_pvr_heap heaps[2];
    struct drm_pvr_dev_query_heap_info info = {DRM_PVR_OBJ_ARRAY(2, heaps)};
    struct drm_pvr_ioctl_dev_query_args query = {DRM_PVR_DEV_QUERY_HEAP_INFO_GET, sizeof info,
                                                 POINTER(&info)};
    IOCTL(gpu, DRM_IOCTL_PVR_DEV_QUERY, &query, one_heap);
    WRITES(heaps[0]);
    LEAVES(heaps[1]);
}

static void asahi(void)
{
    struct {
        struct drm_asahi_cmd_header first;
        uint64_t payload;
        struct drm_asahi_cmd_header second;
    } commands = {.first.size = sizeof commands.payload};
    struct drm_asahi_submit submit = {.cmdbuf = POINTER(&commands), .cmdbuf_size = sizeof commands};
    IOCTL(simulate_gpu("asahi"), DRM_IOCTL_ASAHI_SUBMIT, &submit, NULL);
    READS(commands.second.cmd_type, ".cmdbuf[1].cmd_type");
}

static void short_strides(void)
{
    uint32_t handles[3] = {0};
    union drm_amdgpu_bo_list list = {
        .in = {.bo_number = 2, .bo_info_size = sizeof *handles, .bo_info_ptr = POINTER(handles)}};
    IOCTL(simulate_gpu("amdgpu"), DRM_IOCTL_AMDGPU_BO_LIST, &list, NULL);
    READS(handles[1], ".in.bo_info_ptr[1].bo_handle");
    SPARES(handles[2]);

    struct drm_msm_gem_submit submit = {.flags = MSM_SUBMIT_SYNCOBJ_IN,
                                        .in_syncobjs = POINTER(handles),
                                        .nr_in_syncobjs = 2,
                                        .syncobj_stride = sizeof *handles};
    IOCTL(simulate_gpu("msm"), DRM_IOCTL_MSM_GEM_SUBMIT, &submit, NULL);
    READS(handles[1], ".in_syncobjs[1].handle");
    SPARES(handles[2]);

    int gpu = simulate_gpu("virtio_gpu");
    struct drm_virtgpu_execbuffer job = {
        .out_syncobjs = POINTER(handles), .num_out_syncobjs = 2, .syncobj_stride = sizeof *handles};
    IOCTL(gpu, DRM_IOCTL_VIRTGPU_EXECBUFFER, &job, NULL);
    READS(handles[1], ".out_syncobjs[1].handle");
    SPARES(handles[2]);
}

void run_scenarios(void)
{
    panthor();
    powervr();
    asahi();
    short_strides();
}
