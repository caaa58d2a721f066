/* Two bugs, in requests whose structs grew after Linux 6.1; and a syscall that 6.1 lacks. */
#include <drm/drm.h>
#include <drm/virtgpu_drm.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CACHESTAT 451
#define COUNTERS 5

static void wait_with_no_timeout(int gpu)
{
    struct drm_syncobj_create made = {.flags = DRM_SYNCOBJ_CREATE_SIGNALED};
    ioctl(gpu, DRM_IOCTL_SYNCOBJ_CREATE, &made);
    struct drm_syncobj_wait *wait = malloc(sizeof *wait);
    wait->handles = (uintptr_t)&made.handle;
    wait->count_handles = 1;
    wait->flags = wait->pad = 0;
    ioctl(gpu, DRM_IOCTL_SYNCOBJ_WAIT, wait);
    free(wait);
}

static void submit_unset_commands(int gpu)
{
    void *commands = malloc(64);
    struct drm_virtgpu_execbuffer submit = {.command = (uintptr_t)commands, .size = 64};
    ioctl(gpu, DRM_IOCTL_VIRTGPU_EXECBUFFER, &submit);
    free(commands);
}

int main(int count, char **words)
{
    int gpu = open("/dev/dri/card0", O_RDWR);
    wait_with_no_timeout(gpu);
    submit_unset_commands(gpu);

    uint64_t range[2] = {0}, counters[COUNTERS];
    return count < 1 || syscall(CACHESTAT, open(words[0], O_RDONLY), range, counters, 0) != 0 ||
           write(STDOUT_FILENO, counters, sizeof counters) < 0;
}
