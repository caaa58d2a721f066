/* usage: frame-leak DRM-DEVICE
 * Makes 20 frames a second until SIGTERM, and never destroys a frame's buffer. */
#include <drm/drm.h>
#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static volatile sig_atomic_t is_ending;

static void end(int number)
{
    is_ending = number;
}

static void new_frame(int device)
{
    struct drm_mode_create_dumb buffer = {.width = 64, .height = 64, .bpp = 32};
    if (ioctl(device, DRM_IOCTL_MODE_CREATE_DUMB, &buffer) != 0)
        err(1, "cannot create a buffer");
}

int main(int count, char **words)
{
    int device = count == 2 ? open(words[1], O_RDWR) : -1;
    if (device < 0 || signal(SIGTERM, end) == SIG_ERR)
        errx(2, "usage: frame-leak DRM-DEVICE");
    for (int frame = 1; !is_ending; frame++) {
        new_frame(device);
        dprintf(STDOUT_FILENO, "frame %d\n", frame);
        usleep(50000);
    }
    return 0;
}
