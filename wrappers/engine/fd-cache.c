/*
 * Remembers what each descriptor is, from the first question until it is closed or replaced. The
 * kernel is asked, not the call that made it, so inherited and passed descriptors need nothing.
 */
#include "fd-identity.h"
#include "host.h"
#include "rings.h"
#include "wrap.h"

#include <string.h>

#define ANONYMOUS_PREFIX "anon_inode:"

struct dc_fd_identity *_Atomic dc_fd_cache[DC_CACHED_FDS];
static atomic_uint cache_end;

void dc_forget_fds(unsigned first, unsigned last)
{
    if (DC_UNLIKELY(dc_ring_count))
        dc_rings_forget_fds(first, last);
    for (unsigned fd = first, end = cache_end; fd <= last && fd < end; fd++)
        atomic_store_explicit(&dc_fd_cache[fd], NULL, memory_order_relaxed);
}

static struct dc_fd_identity *store(int fd, struct dc_fd_identity *identity)
{
    if ((unsigned)fd >= DC_CACHED_FDS)
        return identity;
    unsigned end = cache_end;
    while (end <= (unsigned)fd && !atomic_compare_exchange_weak(&cache_end, &end, fd + 1)) {
    }
    dc_fd_cache[fd] = identity->kind == DC_FD_CLOSED ? NULL : identity;
    return identity;
}

struct dc_fd_identity *dc_fd_identity(int fd)
{
    struct dc_fd_identity *identity = dc_cached_fd_identity(fd);
    return DC_LIKELY(identity) ? identity : store(fd, dc_identify_fd(fd));
}

bool dc_refresh_fd(int fd)
{
    const struct dc_fd_identity *before = dc_cached_fd_identity(fd);
    struct dc_fd_identity *now = dc_identify_fd(fd);
    if (before == now ||
        (before && before->kind == DC_FD_SOCKET && now->kind == DC_FD_UNASKED_SOCKET))
        return false;
    store(fd, now);
    return true;
}

static struct dc_fd_identity *identity_for(struct defcheck_call *shared, int fd)
{
    struct dc_call *call = dc_call_of(shared);
    call->asked_about_fd = true;
    if (call->must_verify_fd && fd == (int)shared->arguments[0]) {
        call->must_verify_fd = false;
        dc_refresh_fd(fd);
    }
    return dc_fd_identity(fd);
}

/* `*` is the only special character; fnmatch may allocate, so it cannot serve here. */
static bool matches(const char *pattern, const char *text, const char *text_end)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (text < text_end) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool matches_string(const char *pattern, const char *text)
{
    return *text && matches(pattern, text, strchr(text, '\0'));
}

static bool matches_anonymous(const char *pattern, const char *path)
{
    if (strncmp(path, ANONYMOUS_PREFIX, strlen(ANONYMOUS_PREFIX)) != 0)
        return false;
    const char *name = path + strlen(ANONYMOUS_PREFIX);
    name += *name == '[';
    return matches(pattern, name, name + strcspn(name, "]"));
}

static DC_COLD bool matches_file(struct dc_call *call, int fd, const char *pattern)
{
    char path[256];
    call->answer_was_fleeting = true;
    dc_read_fd_path(fd, path, sizeof path);
    return matches_string(pattern, path);
}

bool dc_host_fd_matches(struct defcheck_call *shared, int fd, enum defcheck_fd_text text,
                        const char *pattern)
{
    const struct dc_fd_identity *identity = identity_for(shared, fd);
    switch (text) {
    case DEFCHECK_FD_CLASS:
        return matches_string(pattern, identity->class);
    case DEFCHECK_FD_DRIVER:
        return matches_string(pattern, identity->driver);
    case DEFCHECK_FD_ANON:
        return matches_anonymous(pattern, identity->path);
    case DEFCHECK_FD_PATH:
        break;
    }
    /* Files share one identity, so their paths cost a syscall each time. /dev holds devices. */
    if (identity->kind == DC_FD_FILE && (strncmp(pattern, "/dev/", strlen("/dev/")) != 0 ||
                                         !strncmp(pattern, "/dev/shm/", strlen("/dev/shm/"))))
        return matches_file(dc_call_of(shared), fd, pattern);
    return matches_string(pattern, identity->path);
}

int64_t dc_host_fd_number(struct defcheck_call *shared, int fd, enum defcheck_fd_number number)
{
    const struct dc_fd_identity *identity = identity_for(shared, fd);
    if (identity->kind == DC_FD_UNASKED_SOCKET && number >= DEFCHECK_FD_DOMAIN)
        identity = store(fd, dc_identify_socket(fd));
    return identity->numbers[number];
}

void dc_describe_fd(struct dc_text *text, int fd)
{
    if (fd < 0)
        return;
    char path[128];
    dc_refresh_fd(fd);
    dc_read_fd_path(fd, path, sizeof path);
    const struct dc_fd_identity *identity = dc_fd_identity(fd);
    for (char *letter = path; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = '?';
    const char *unnamed = identity->kind == DC_FD_CLOSED ? "not open" : "open";
    dc_text_format(text, "fd %d is %s", fd, *path ? path : unnamed);
    if (*identity->driver)
        dc_text_format(text, " (%s)", identity->driver);
}
