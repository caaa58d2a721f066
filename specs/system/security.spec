# Security modules: security/landlock/syscalls.c and security/lsm_syscalls.c.
include <linux/landlock.h>

syscall landlock_create_ruleset(ptr attr, size size, u32 flags) {
    in attr
    if !flags {
        attr -> in struct landlock_ruleset_attr within size {
            in handled_access_net, scoped, quiet_access_fs, quiet_access_net, quiet_scoped
            tail: in byte[]
        }
        creates fd ret
    }
}

syscall landlock_add_rule(fd ruleset_fd, int rule_type, ptr rule_attr, u32 flags) {
    dispatch rule_type {
        case LANDLOCK_RULE_PATH_BENEATH { rule_attr -> in struct landlock_path_beneath_attr }
        since 6.7 case LANDLOCK_RULE_NET_PORT { rule_attr -> in struct landlock_net_port_attr }
    }
}

syscall landlock_restrict_self(fd ruleset_fd, u32 flags)

# These are in linux/lsm.h, which headers before 6.8 lack and so cannot be included.
struct lsm_ctx { u64 id; u64 flags; u64 len; u64 ctx_len }
const LSM_FLAG_SINGLE = 1

since 6.8 syscall lsm_get_self_attr(uint attr, ptr ctx, size -> inout u32, u32 flags) {
    if flags == LSM_FLAG_SINGLE { ctx -> struct lsm_ctx { in id; ignore * } }
    ctx -> out byte[*size] filled *size
}
since 6.8 syscall lsm_set_self_attr(uint attr, ptr ctx, u32 size, u32 flags) {
    ctx -> struct lsm_ctx within size {
        in id, len, ctx_len
        ignore flags
        tail: in string[ctx_len]
    }
}
since 6.8 syscall lsm_list_modules(ids -> out byte[*size] filled *size, size -> inout u32,
                                   u32 flags)
