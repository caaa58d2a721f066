// Calls and commands that came after Linux 6.1.
// expect: not wrong count
// expect: not unhandled
// expect: Syscall param setxattrat(args).value points to uninitialised
// expect: Syscall param file_setattr(attr).fa_projid points to uninitialised
// expect: Syscall param listns(req).ns_type points to uninitialised
// expect: Syscall param fcntl(F_SETDELEG).arg.d_type points to uninitialised
// expect: ERROR SUMMARY: 5 errors
// needs: newest
// headers: newest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include "tries.h"
#include <linux/fs.h>
#include <linux/futex.h>
#include <linux/nsfs.h>
#include <linux/xattr.h>

/* From linux/fcntl.h, which cannot be included beside libc's. */
#define GET_DELEGATION 1039
#define SET_DELEGATION 1040
struct lease {
    uint32_t flags;
    uint16_t type, pad;
};

static void attributes(const char *path)
{
    char *value = text("blue"), *found = fresh(16);
    struct xattr_args given = {(uintptr_t)value, 4}, wanted = {(uintptr_t)found, 16};
    SILENT(NEED(syscall(__NR_setxattrat, AT_FDCWD, path, 0, "user.colour", &given, sizeof given) ==
                0));
    SILENT(FILLS(
        found, 4,
        syscall(__NR_getxattrat, AT_FDCWD, path, 0, "user.colour", &wanted, sizeof wanted) == 4));
    SILENT(FILLS(found, 12, syscall(__NR_listxattrat, AT_FDCWD, path, 0, found, 16) == 12));
    UNSET(value[3]);
    REPORTED(syscall(__NR_setxattrat, AT_FDCWD, path, 0, "user.colour", &given, sizeof given));
    SILENT(NEED(syscall(__NR_removexattrat, AT_FDCWD, path, 0, text("user.colour")) == 0));

    struct file_attr *flags = FRESH(struct file_attr);
    SILENT(
        WRITES(*flags, syscall(__NR_file_getattr, AT_FDCWD, path, flags, sizeof *flags, 0) == 0));
    UNSET(flags->fa_nextents);
    SILENT(syscall(__NR_file_setattr, AT_FDCWD, path, flags, sizeof *flags, 0));
    UNSET(flags->fa_projid);
    REPORTED(syscall(__NR_file_setattr, AT_FDCWD, path, flags, sizeof *flags, 0));
}

static void namespaces(void)
{
    struct ns_id_req request = {.size = sizeof request};
    uint64_t *id = FRESH(uint64_t);
    SILENT(WRITES(*id, syscall(__NR_listns, &request, id, 1, 0) == 1));
    UNSET(request.ns_type);
    REPORTED(syscall(__NR_listns, &request, id, 1, 0));
}

static void delegations(int fd)
{
    struct lease lease = {0};
    SILENT(WRITES(lease.type, fcntl(fd, GET_DELEGATION, &lease) == 0));
    UNSET(lease.type);
    REPORTED(fcntl(fd, SET_DELEGATION, &lease));
}

static void robust_unlock(void)
{
    uint32_t *word = FRESH(uint32_t);
    uint64_t *pending = FRESH(uint64_t);
    int wake = FUTEX_WAKE | FUTEX_PRIVATE_FLAG | FUTEX_ROBUST_UNLOCK;
    SILENT(WRITES(*pending, syscall(SYS_futex, word, wake, 1, NULL, pending, 0) == 0));
    free(pending);
    REPORTED(syscall(SYS_futex, word, wake, 1, NULL, pending, 0));
}

int main(void)
{
    char path[32];
    int fd = scratch();
    sprintf(path, "/proc/self/fd/%d", fd);
    attributes(path);
    namespaces();
    delegations(fd);
    robust_unlock();
    return 0;
}
