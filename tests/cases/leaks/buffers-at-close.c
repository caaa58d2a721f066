// Closing a device reports the buffers that the program left on it, and not those of a library.
// options: --track-resources=yes --num-callers=3
// expect: Still open when its device was closed: GEM buffer, 20 of them, on /dev/dri/renderD129 (vgem)
// expect: when its device was closed: GEM buffer, 2 of them, 32,768 bytes, on /dev/dri/card1 (vgem)
// expect: The device was closed
// expect: not wrong count
// expect: 4 errors from 3 contexts
// needs: vgem
// stock: yes
// libs: -idirafter /usr/include/libdrm -ldrm
#include "tries.h"
#include <libdrm/drm.h>
#include <stdbool.h>

void keep_scratch_buffers(int card);

static inline __attribute__((always_inline)) uint32_t create(int card)
{
    struct drm_mode_create_dumb buffer = {.width = 64, .height = 64, .bpp = 32};
    NEED(ioctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &buffer) == 0);
    return buffer.handle;
}

#ifdef LIBRARY
void keep_scratch_buffers(int card)
{
    for (int i = 0; i < 3; i++)
        create(card);
}
#else
#include <xf86drm.h>

/* The optimiser must not unroll a loop into calls with stacks of their own. */
static volatile int twice = 2, frames = 20;

static int open_node(const char *path)
{
    int fd = open(path, O_RDWR);
    NEED(fd >= 0);
    return fd;
}

static void play(bool closes_imports)
{
    int card = open_node("/dev/dri/card1"), render = open_node("/dev/dri/renderD129");
    for (int i = 0; i < frames; i++) {
        uint32_t handle = create(card), imported;
        int shared;
        NEED(drmPrimeHandleToFD(card, handle, DRM_CLOEXEC, &shared) == 0);
        NEED(drmPrimeFDToHandle(render, shared, &imported) == 0);
        NEED(close(shared) == 0 && drmCloseBufferHandle(card, handle) == 0);
        NEED(!closes_imports || drmCloseBufferHandle(render, imported) == 0);
    }
    keep_scratch_buffers(card);
    SILENT(close(card));
    EXPECT_ERRORS(!closes_imports, drmClose(render));
}

static void close_in_child(int card)
{
    int status;
    if (fork() == 0) {
        SILENT(close(card));
        execl("/bin/true", "true", NULL);
    }
    NEED(wait(&status) > 0 && status == 0);
}

static void close_the_last_duplicate(void)
{
    int card = open_node("/dev/dri/card1"), duplicate = dup(card);
    for (int i = 0; i < twice; i++)
        create(card);
    SILENT(close(card));
    close_in_child(duplicate);
    REPORTED(dup2(STDERR_FILENO, duplicate));
    close(duplicate);
}

int main(void)
{
    play(true);
    play(false);
    for (int i = 0; i < twice; i++)
        close_the_last_duplicate();
    int card = open_node("/dev/dri/card1");
    create(card);
    REPORTED(close_range(card, card, 0));
    return 0;
}
#endif
