/* What the DRM cases share. Each names the kernel's drm/ headers in its `libs:` line. */
#include "case.h"

#include <defcheck.h>
#include <drm/drm.h>
#include <stddef.h>

#define VIRTIO_GPU "/dev/dri/card0"
#define VGEM "/dev/dri/card1"
#define BOCHS "/dev/dri/card2"

#define POINTER(address) ((uint64_t)(uintptr_t)(address))
#define NEW(type, count) ((type *)fresh((count) * sizeof(type)))

/* The request's number, as a program with another idea of the struct's size spells it. */
#define RESIZED(request, size) _IOC(_IOC_DIR(request), DRM_IOCTL_BASE, _IOC_NR(request), size)

static inline int open_card(const char *path)
{
    int card = open(path, O_RDWR);
    NEED(card >= 0);
    return card;
}

/*
 * Makes a request twice, so that the kernel writes values which are already there. Only a spec can
 * then make the output defined: no changed byte gives the write away.
 */
static inline void ask(int fd, unsigned long request, void *argument, void *output, size_t size)
{
    NEED(ioctl(fd, request, argument) == 0);
    DEFCHECK_MAKE_MEM_UNDEFINED(output, size);
    NEED(ioctl(fd, request, argument) == 0);
    use(output, size);
}

#define ASK(fd, request, argument, output) ask(fd, request, argument, &(output), sizeof(output))

static inline struct drm_mode_create_dumb *create_dumb(int card, uint32_t width, uint32_t height)
{
    struct drm_mode_create_dumb *buffer = NEW(struct drm_mode_create_dumb, 1);
    buffer->width = width;
    buffer->height = height;
    buffer->bpp = 32;
    buffer->flags = 0;
    NEED(ioctl(card, DRM_IOCTL_MODE_CREATE_DUMB, buffer) == 0);
    return buffer;
}
