#include "gpu.h"

#include <drm/xe_drm.h>

static int xe;

static long says_16_bytes(void *argument)
{
    struct drm_xe_device_query *query = argument;
    if (query->size)
        REPLY(TARGET(uint64_t, query->data)[1], 1);
    else
        REPLY(query->size, 16);
    return 0;
}

static void queries(void)
{
    uint64_t answer[3];
    struct drm_xe_device_query query = {.query = DRM_XE_DEVICE_QUERY_CONFIG};
    IOCTL(xe, DRM_IOCTL_XE_DEVICE_QUERY, &query, says_16_bytes);
    IGNORES(query.data);
    query = (struct drm_xe_device_query){.size = 16, .data = POINTER(answer)};
    WRITES(answer[1]);
    LEAVES(answer[2]);

    struct drm_xe_query_engine_cycles cycles = {0};
    query = (struct drm_xe_device_query){.query = DRM_XE_DEVICE_QUERY_ENGINE_CYCLES,
                                         .size = sizeof cycles,
                                         .data = POINTER(&cycles)};
    IOCTL(xe, DRM_IOCTL_XE_DEVICE_QUERY, &query, NULL);
    READS(cycles.clockid, ".data.clockid");
    IGNORES(cycles.eci.pad);
    WRITES(cycles.cpu_delta);
}

static void bindings(void)
{
    static char pages[4096];
    uint64_t fence;
    struct drm_xe_sync sync = {.type = DRM_XE_SYNC_TYPE_USER_FENCE, .addr = POINTER(&fence)};
    struct drm_xe_vm_bind bind = {
        .num_binds = 1,
        .bind = {.op = DRM_XE_VM_BIND_OP_MAP_USERPTR, .userptr = POINTER(pages), .range = 4096},
        .num_syncs = 1,
        .syncs = POINTER(&sync)};
    IOCTL(xe, DRM_IOCTL_XE_VM_BIND, &bind, NULL);
    READS(bind.bind.pat_index, ".bind.pat_index");
    IGNORES(bind.bind.reserved);
    READS(sync.timeline_value, ".syncs[0].timeline_value");
    NEEDS(fence, ".syncs[0].addr");
    IGNORES(pages);

    struct drm_xe_vm_bind_op two[2] = {0};
    bind = (struct drm_xe_vm_bind){.num_binds = 2, .vector_of_binds = POINTER(two)};
    IOCTL(xe, DRM_IOCTL_XE_VM_BIND, &bind, NULL);
    READS(two[1].addr, ".vector_of_binds[1].addr");
    IGNORES(bind.bind.addr);
}

static long queue_5(void *argument)
{
    REPLY(((struct drm_xe_exec_queue_create *)argument)->exec_queue_id, 5);
    return 0;
}

static void queues_and_jobs(void)
{
    struct drm_xe_engine_class_instance engines[3] = {0};
    struct drm_xe_ext_set_property second = {0};
    struct drm_xe_ext_set_property first = {.base.next_extension = POINTER(&second)};
    struct drm_xe_exec_queue_create queue = {.extensions = POINTER(&first),
                                             .width = 2,
                                             .num_placements = 1,
                                             .instances = POINTER(engines)};
    IOCTL(xe, DRM_IOCTL_XE_EXEC_QUEUE_CREATE, &queue, queue_5);
    READS(engines[1].gt_id, ".instances[1].gt_id");
    IGNORES(engines[2]);
    READS(second.value, ".extensions[1].value");
    CREATES("GPU submit queue", 5, 0);

    uint64_t batches[2] = {0};
    struct drm_xe_sync sync = {.type = DRM_XE_SYNC_TYPE_SYNCOBJ};
    struct drm_xe_exec job = {.num_batch_buffer = 1,
                              .address = POINTER(batches),
                              .num_syncs = 1,
                              .syncs = POINTER(&sync)};
    IOCTL(xe, DRM_IOCTL_XE_EXEC, &job, NULL);
    IGNORES(batches);
    IGNORES(sync.timeline_value);
    job.num_batch_buffer = 2;
    READS(batches[1], ".address");
}

void run_scenarios(void)
{
    xe = simulate_gpu("xe");
    queries();
    bindings();
    queues_and_jobs();
}
