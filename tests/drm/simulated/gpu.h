/* What the simulated DRM tests share. */
#include "simulator.h"

#include <drm/drm.h>
#include <errno.h>
#include <string.h>

static inline int simulate_gpu(const char *driver)
{
    return simulate_device(
        &(struct device){.class = "drm", .driver = driver, .path = "/dev/dri/card0", .major = 226});
}

/* The request's number, as a program with another idea of the struct's size spells it. */
#define RESIZED(request, size) _IOC(_IOC_DIR(request), DRM_IOCTL_BASE, _IOC_NR(request), size)
