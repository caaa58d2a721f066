#include "fd-identity.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#define MAX_IDENTITIES 4096
#define KEY_START offsetof(struct dc_fd_identity, inode)
#define KEY_SIZE (offsetof(struct dc_fd_identity, class) - KEY_START)
#define IDENTITY(of_kind) {.kind = (of_kind), .numbers = {-1, -1, -1, -1, -1}}

static struct dc_fd_identity closed = IDENTITY(DC_FD_CLOSED);
static struct dc_fd_identity file = IDENTITY(DC_FD_FILE);
static struct dc_fd_identity unasked_socket = IDENTITY(DC_FD_UNASKED_SOCKET);
static struct dc_fd_identity *_Atomic identities;
static atomic_uint identity_count;

static struct dc_fd_identity *find_alike(const struct dc_fd_identity *key)
{
    struct dc_fd_identity *known = identities;
    while (known && memcmp((char *)known + KEY_START, (const char *)key + KEY_START, KEY_SIZE) != 0)
        known = known->next;
    return known;
}

/* Two threads may each add the same identity, which does no harm. */
static struct dc_fd_identity *intern(const struct dc_fd_identity *draft)
{
    struct dc_fd_identity *identity = find_alike(draft);
    if (identity)
        return identity;
    if (identity_count >= MAX_IDENTITIES || !(identity = dc_allocate_forever(sizeof *identity)))
        return &file;
    identity_count++;
    memcpy(identity, draft, sizeof *identity);
    identity->next = identities;
    while (!atomic_compare_exchange_weak(&identities, &identity->next, identity)) {
    }
    return identity;
}

void dc_read_fd_path(int fd, char *path, size_t capacity)
{
    char buffer[48];
    struct dc_text link = DC_TEXT(buffer);
    dc_text_format(&link, "/proc/thread-self/fd/%d", fd);
    long length = DC_SYSCALL(SYS_readlink, link.data, path, capacity - 1);
    path[dc_failed(length) ? 0 : length] = '\0';
}

/* The sysfs look-ups are made once for each device node, however often it is opened. */
static struct dc_fd_identity *identify_device(int fd, const struct stat64 *status)
{
    struct dc_fd_identity draft = IDENTITY(DC_FD_DEVICE);
    bool is_block = S_ISBLK(status->st_mode);
    draft.inode = status->st_ino;
    if (!is_block) {
        draft.numbers[DEFCHECK_FD_MAJOR] = (int)major(status->st_rdev);
        draft.numbers[DEFCHECK_FD_MINOR] = (int)minor(status->st_rdev);
    }
    for (struct dc_fd_identity *known = identities; known; known = known->next)
        if (known->kind == DC_FD_DEVICE && known->inode == draft.inode &&
            !memcmp(known->numbers, draft.numbers, sizeof draft.numbers))
            return known;
    dc_read_fd_path(fd, draft.path, sizeof draft.path);
    dc_identify_driver(&draft, fd, is_block, major(status->st_rdev), minor(status->st_rdev));
    return intern(&draft);
}

struct dc_fd_identity *dc_identify_fd(int fd)
{
    struct stat64 status = {0};
    if (DC_SYSCALL(DC_SYS_FSTAT, fd, &status) != 0)
        return &closed;
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
        return identify_device(fd, &status);
    if (S_ISSOCK(status.st_mode))
        return &unasked_socket;
    if (status.st_mode & S_IFMT)
        return &file;
    struct dc_fd_identity draft = IDENTITY(DC_FD_ANONYMOUS);
    dc_read_fd_path(fd, draft.path, sizeof draft.path);
    return intern(&draft);
}

static int socket_option(int fd, int option)
{
    int value = -1;
    socklen_t size = sizeof value;
    DC_SYSCALL(SYS_getsockopt, fd, SOL_SOCKET, option, &value, &size);
    return value;
}

struct dc_fd_identity *dc_identify_socket(int fd)
{
    struct dc_fd_identity draft = IDENTITY(DC_FD_SOCKET);
    draft.numbers[DEFCHECK_FD_DOMAIN] = socket_option(fd, SO_DOMAIN);
    draft.numbers[DEFCHECK_FD_TYPE] = socket_option(fd, SO_TYPE);
    draft.numbers[DEFCHECK_FD_PROTOCOL] = socket_option(fd, SO_PROTOCOL);
    return intern(&draft);
}
