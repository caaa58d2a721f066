#include "gpu.h"

#include <drm/exynos_drm.h>
#include <drm/nouveau_drm.h>
#include <drm/qxl_drm.h>
#include <drm/tegra_drm.h>
#include <drm/vmwgfx_drm.h>

#define COMMAND(index, type) DRM_IOWR(DRM_COMMAND_BASE + (index), type)

static void nouveau(void)
{
    int gpu = simulate_gpu("nouveau");
    struct drm_nouveau_sync sync = {.flags = DRM_NOUVEAU_SYNC_SYNCOBJ};
    struct drm_nouveau_vm_bind_op op = {.op = DRM_NOUVEAU_VM_BIND_OP_UNMAP};
    struct drm_nouveau_vm_bind bind = {
        .op_count = 1, .op_ptr = POINTER(&op), .sig_count = 1, .sig_ptr = POINTER(&sync)};
    IOCTL(gpu, DRM_IOCTL_NOUVEAU_VM_BIND, &bind, NULL);
    IGNORES(op.handle);
    IGNORES(sync.timeline_value);
    op.op = DRM_NOUVEAU_VM_BIND_OP_MAP;
    sync.flags = DRM_NOUVEAU_SYNC_TIMELINE_SYNCOBJ;
    READS(op.handle, ".op_ptr[0].handle");
    READS(sync.timeline_value, ".sig_ptr[0].timeline_value");

    uint64_t message[5] = {0};
    enum {
        DRM_IOCTL_NOUVEAU_NVIF = COMMAND(DRM_NOUVEAU_NVIF, uint64_t[4])
    };
    IOCTL(gpu, DRM_IOCTL_NOUVEAU_NVIF, message, NULL);
    READS(message[2], ".object");
    NEEDS(message[3], "");
    SPARES(message[4]);
}

static void vmwgfx(void)
{
    enum {
        DRM_IOCTL_VMW_CREATE_SURFACE =
            COMMAND(DRM_VMW_CREATE_SURFACE, union drm_vmw_surface_create_arg),
        DRM_IOCTL_VMW_EXECBUF =
            DRM_IOW(DRM_COMMAND_BASE + DRM_VMW_EXECBUF, struct drm_vmw_execbuf_arg),
    };
    int gpu = simulate_gpu("vmwgfx");
    struct drm_vmw_size levels[4] = {0};
    union drm_vmw_surface_create_arg surface = {
        .req = {.mip_levels = {2, 1}, .size_addr = POINTER(levels)}};
    IOCTL(gpu, DRM_IOCTL_VMW_CREATE_SURFACE, &surface, NULL);
    READS(levels[2].depth, ".req.size_addr[2].depth");
    IGNORES(levels[2].pad64);
    IGNORES(levels[3]);

    uint32_t commands[] = {1040, 4, 0, 1041, 0};
    struct drm_vmw_fence_rep fence;
    struct drm_vmw_execbuf_arg job = {.commands = POINTER(commands),
                                      .command_size = sizeof commands,
                                      .fence_rep = POINTER(&fence),
                                      .version = 1};
    IOCTL(gpu, DRM_IOCTL_VMW_EXECBUF, &job, NULL);
    READS(commands[3], ".commands[1].id");
    IGNORES(job.context_handle);
    WRITES(fence);
}

static void exynos(void)
{
    struct {
        struct drm_exynos_ipp_task_buffer source;
        struct drm_exynos_ipp_task_rect part;
        struct drm_exynos_ipp_task_alpha alpha;
    } task = {{DRM_EXYNOS_IPP_TASK_BUFFER | DRM_EXYNOS_IPP_TASK_TYPE_SOURCE},
              {DRM_EXYNOS_IPP_TASK_RECTANGLE | DRM_EXYNOS_IPP_TASK_TYPE_SOURCE},
              {DRM_EXYNOS_IPP_TASK_ALPHA}};
    struct drm_exynos_ioctl_ipp_commit commit = {.params_size = sizeof task,
                                                 .params_ptr = POINTER(&task)};
    IOCTL(simulate_gpu("exynos"), DRM_IOCTL_EXYNOS_IPP_COMMIT, &commit, NULL);
    READS(task.part.h, ".params_ptr[1].h");
    IGNORES(task.part.reserved);
    IGNORES(task.source.pitch[1]);
    READS(task.alpha.value, ".params_ptr[2].rotation");
}

static void tegra_and_qxl(void)
{
    struct drm_tegra_submit_cmd command = {.type = DRM_TEGRA_SUBMIT_CMD_WAIT_SYNCPT};
    struct drm_tegra_channel_submit submit = {.num_cmds = 1, .cmds_ptr = POINTER(&command)};
    IOCTL(simulate_gpu("tegra"), DRM_IOCTL_TEGRA_CHANNEL_SUBMIT, &submit, NULL);
    READS(command.wait_syncpt.value, ".cmds_ptr[0].wait_syncpt.value");
    WRITES(submit.syncpt.value);

    char drawing[16];
    struct drm_qxl_reloc reloc = {.reloc_type = QXL_RELOC_TYPE_SURF};
    struct drm_qxl_command draw = {.command = POINTER(drawing),
                                   .command_size = sizeof drawing,
                                   .relocs = POINTER(&reloc),
                                   .relocs_num = 1};
    struct drm_qxl_execbuffer job = {.commands_num = 1, .commands = POINTER(&draw)};
    IOCTL(simulate_gpu("qxl"), DRM_IOCTL_QXL_EXECBUFFER, &job, NULL);
    NEEDS(drawing, ".commands[0].command");
    LEAVES(drawing);
    IGNORES(reloc.src_offset);
}

void run_scenarios(void)
{
    nouveau();
    vmwgfx();
    exynos();
    tegra_and_qxl();
}
