/* What a descriptor is, as the kernel tells it. Everything here is async-signal-safe. */
#ifndef DEFCHECK_ENGINE_FD_IDENTITY_H
#define DEFCHECK_ENGINE_FD_IDENTITY_H

#include "defcheck/wrapper.h"
#include "runtime/base/text.h"

#define DC_CACHED_FDS 65536

enum dc_fd_kind {
    DC_FD_CLOSED,
    DC_FD_FILE, /* or a folder or a pipe */
    DC_FD_DEVICE,
    DC_FD_ANONYMOUS,
    DC_FD_UNASKED_SOCKET,
    DC_FD_SOCKET,
};

/* Shared by all descriptors that are alike, and never freed. */
struct dc_fd_identity {
    struct dc_fd_identity *next;

    /* From here to `class`, the key. */
    uint64_t inode; /* a device's */
    enum dc_fd_kind kind;
    int numbers[DEFCHECK_FD_PROTOCOL + 1];
    char path[96]; /* a device's or an anonymous inode's */

    char class[32];
    char driver[32];
};

/* fd-cache.c */
extern struct dc_fd_identity *_Atomic dc_fd_cache[DC_CACHED_FDS];

static inline struct dc_fd_identity *dc_cached_fd_identity(int fd)
{
    return (unsigned)fd < DC_CACHED_FDS ? dc_fd_cache[fd] : NULL;
}

struct dc_fd_identity *dc_fd_identity(int fd);

/* Asks the kernel again; true if the cache was wrong. */
bool dc_refresh_fd(int fd);

/* Adds "fd 3 is /dev/dri/card0 (virtio_gpu)". */
void dc_describe_fd(struct dc_text *text, int fd);

/* fd-identity.c */
struct dc_fd_identity *dc_identify_fd(int fd);
struct dc_fd_identity *dc_identify_socket(int fd);

/* What /proc shows, or "". */
void dc_read_fd_path(int fd, char *path, size_t capacity);

/* fd-driver.c: sets `class` and `driver`. */
void dc_identify_driver(struct dc_fd_identity *device, int fd, bool is_block, unsigned major,
                        unsigned minor);

#endif
