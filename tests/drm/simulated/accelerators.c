#include "gpu.h"

#include <drm/amdxdna_accel.h>
#include <drm/habanalabs_accel.h>
#include <drm/ivpu_accel.h>
#include <drm/qaic_accel.h>
#include <drm/rocket_accel.h>
#include <linux/kfd_ioctl.h>

static int simulate_accelerator(const char *driver)
{
    return simulate_device(&(struct device){.class = "accel", .driver = driver, .major = 261});
}

static long one_of_two_entries(void *argument)
{
    struct kfd_ioctl_dbg_trap_args *trap = argument;
    REPLY(trap->queue_snapshot.num_queues, 1);
    REPLY(trap->queue_snapshot.entry_size, 8);
    return 0;
}

static void kfd(void)
{
    int fd = simulate_device(&(struct device){.class = "kfd", .path = "/dev/kfd", .major = 240});
    struct kfd_ioctl_create_queue_args queue = {.queue_type = KFD_IOC_QUEUE_TYPE_SDMA};
    IOCTL(fd, AMDKFD_IOC_CREATE_QUEUE, &queue, NULL);
    READS(queue.ring_size, ".ring_size");
    IGNORES(queue.sdma_engine_id);
    WRITES(queue.doorbell_offset);

    struct {
        struct kfd_ioctl_svm_args range;
        struct kfd_ioctl_svm_attribute attributes[2];
    } svm = {{.op = KFD_IOCTL_SVM_OP_GET_ATTR, .nattr = 2},
             {{KFD_IOCTL_SVM_ATTR_GRANULARITY}, {KFD_IOCTL_SVM_ATTR_ACCESS}}};
    begin_call(HERE, "ioctl(AMDKFD_IOC_SVM)", NULL, SYS_ioctl, fd,
               _IOWR(AMDKFD_IOCTL_BASE, _IOC_NR(AMDKFD_IOC_SVM), svm), (long)&svm);
    IGNORES(svm.attributes[0].value);
    WRITES(svm.attributes[0].value);
    READS(svm.attributes[1].value, ".attrs[1].value");

    uint64_t entries[2][2];
    struct kfd_ioctl_dbg_trap_args trap = {
        .op = KFD_IOC_DBG_TRAP_GET_QUEUE_SNAPSHOT,
        .queue_snapshot = {0, POINTER(entries), 2, sizeof *entries}};
    IOCTL(fd, AMDKFD_IOC_DBG_TRAP, &trap, one_of_two_entries);
    WRITES(entries[0][0]);
    LEAVES(entries[0][1]);
    LEAVES(entries[1]);
}

static long eight_bytes_of_samples(void *argument)
{
    REPLY(((struct drm_ivpu_metric_streamer_get_data *)argument)->data_size, 8);
    return 0;
}

static void ivpu(void)
{
    int npu = simulate_accelerator("intel_vpu");
    uint64_t samples[2];
    struct drm_ivpu_metric_streamer_get_data data = {1, POINTER(samples), sizeof samples};
    IOCTL(npu, DRM_IOCTL_IVPU_METRIC_STREAMER_GET_DATA, &data, eight_bytes_of_samples);
    WRITES(samples[0]);
    LEAVES(samples[1]);

    struct drm_gem_close buffer = {.handle = 3};
    IOCTL(npu, DRM_IOCTL_GEM_CLOSE, &buffer, NULL);
    RELEASES("GEM buffer", 3);
}

static void other_npus(void)
{
    struct drm_rocket_task tasks[2] = {0};
    struct drm_rocket_job job = {
        .tasks = POINTER(tasks), .task_count = 2, .task_struct_size = sizeof *tasks};
    struct drm_rocket_submit submit = {POINTER(&job), 1, sizeof job};
    IOCTL(simulate_accelerator("rocket"), DRM_IOCTL_ROCKET_SUBMIT, &submit, NULL);
    READS(tasks[1].regcmd, ".jobs[0].tasks[1].regcmd");

    struct qaic_perf_stats_entry entry = {0};
    struct qaic_perf_stats stats = {{.count = 1}, POINTER(&entry)};
    IOCTL(simulate_accelerator("qaic"), DRM_IOCTL_QAIC_PERF_STATS_BO, &stats, NULL);
    READS(entry.handle, ".data[0].handle");
    WRITES(entry.device_latency_us);

    uint32_t arguments[2] = {0};
    struct amdxdna_drm_exec_cmd command = {
        .cmd_handles = 1, .cmd_count = 1, .args = POINTER(arguments), .arg_count = 1};
    IOCTL(simulate_accelerator("amdxdna_accel_driver"), DRM_IOCTL_AMDXDNA_EXEC_CMD, &command, NULL);
    READS(arguments[0], ".args");
    IGNORES(arguments[1]);

    union hl_mem_args memory = {.in.op = HL_MEM_OP_MAP};
    IOCTL(simulate_accelerator("habanalabs"), DRM_IOCTL_HL_MEMORY, &memory, NULL);
    READS(memory.in.map_device.handle, ".in.map_device.handle");
    IGNORES(memory.in.map_host.mem_size);
}

void run_scenarios(void)
{
    kfd();
    ivpu();
    other_npus();
}
