#include "rights.h"

#include "held-files.h"
#include "symbols.h"

#include <errno.h>
#include <grp.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define X32_CALLS 0x40000000
#define CAPABILITY_BITS 64

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define REFUSE_CALL(name) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), REFUSE

void dc_rights_start(void)
{
    static struct sock_filter rules[] = {
        LOAD(arch),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, DC_AUDIT_ARCH, 1, 0),
        REFUSE,
        LOAD(nr),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, X32_CALLS, 0, 1),
        REFUSE,
        REFUSE_CALL(execve),
        REFUSE_CALL(execveat),
        REFUSE_CALL(socket),
        REFUSE_CALL(connect),
        REFUSE_CALL(io_uring_setup),
        REFUSE_CALL(kill),
        REFUSE_CALL(ptrace),
        REFUSE_CALL(process_vm_readv),
        REFUSE_CALL(process_vm_writev),
        REFUSE_CALL(pidfd_open),
        REFUSE_CALL(mount),
        REFUSE_CALL(setns),
        REFUSE_CALL(unshare),
        REFUSE_CALL(bpf),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){DC_COUNT(rules), rules});
}

/* Keeps no more than `permitted`, and turns on those of `effective` that are left. */
static void limit_capabilities(uint64_t permitted, uint64_t effective)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct halves[2] = {0};
    DC_SYSCALL(SYS_capget, &header, halves);
    for (size_t i = 0; i < DC_COUNT(halves); i++) {
        halves[i].permitted &= (uint32_t)(permitted >> 32 * i);
        halves[i].effective = halves[i].permitted & (uint32_t)(effective >> 32 * i);
        halves[i].inheritable = 0;
    }
    DC_SYSCALL(SYS_capset, &header, halves);
}

/* A step fails only where there was nothing to give up, or the ids are another namespace's. */
static void take_identity(const struct dc_rights *rights)
{
    for (unsigned bit = 0; bit < CAPABILITY_BITS; bit++)
        if (!(rights->bounding >> bit & 1))
            prctl(PR_CAPBSET_DROP, bit, 0, 0, 0);
    prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0);
    (void)!setgroups(dc_min(rights->more_group_count, DC_MAX_GROUPS), rights->more_groups);
    (void)!setresgid(rights->groups[0], rights->groups[1], rights->groups[2]);
    (void)!setresuid(rights->users[0], rights->users[1], rights->users[2]);
    limit_capabilities(rights->permitted, rights->effective);
}

static bool is_our_root(int fd)
{
    struct stat theirs, ours;
    return fstat(fd, &theirs) != 0 || stat("/", &ours) != 0 ||
           (theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino);
}

bool dc_rights_follow(const struct dc_field *subject, struct dc_message *request)
{
    static struct dc_rights rights;
    if (subject->size != sizeof rights)
        return true;
    memcpy(&rights, subject->bytes, sizeof rights);
    /* A program may put its rights aside and take them back, so first turn on all that is left. */
    limit_capabilities(UINT64_MAX, UINT64_MAX);
    int root = request->attached_fd;
    bool has_same_root = root < 0 || is_our_root(root);
    for (struct dc_field field; dc_message_next(request, &field);) {
        if (field.tag == DC_FIELD_OUTPUT_PATH) {
            dc_hold_output_folder(field.string);
            continue;
        }
        dc_hold_module(field.string);
        /* Separate debug files stay behind too. */
        if (!has_same_root)
            dc_symbols_load(field.string);
    }
    if (!has_same_root && fchdir(root) == 0) {
        has_same_root = chroot(".") == 0;
        (void)!chdir("/");
    }
    take_identity(&rights);
    return has_same_root;
}
