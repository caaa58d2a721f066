# Ids and capabilities: kernel/sys.c, kernel/uid16.c, kernel/groups.c, kernel/capability.c.
include <linux/capability.h>

syscall getpid()
syscall getppid()
syscall gettid()
syscall getpgrp()
syscall getpgid(int pid)
syscall setpgid(int pid, int pgid)
syscall getsid(int pid)
syscall setsid()

# 16 bits on armhf, which has each call again as NAME32.
type id = __kernel_uid_t

syscall getuid()
syscall geteuid()
syscall getgid()
syscall getegid()
syscall setuid(id uid)
syscall setgid(id gid)
syscall setfsuid(id fsuid)
syscall setfsgid(id fsgid)
syscall setreuid(id ruid, id euid)
syscall setregid(id rgid, id egid)
syscall setresuid(id ruid, id euid, id suid)
syscall setresgid(id rgid, id egid, id sgid)
syscall getresuid(ruid -> out id, euid -> out id, suid -> out id)
syscall getresgid(rgid -> out id, egid -> out id, sgid -> out id)
syscall getgroups(int size, list -> out id[size] filled ret)
syscall setgroups(int size, list -> in id[size])

if armhf {
    syscall getuid32 like getuid
    syscall geteuid32 like geteuid
    syscall getgid32 like getgid
    syscall getegid32 like getegid
    syscall setuid32 as setuid(u32 uid)
    syscall setgid32 as setgid(u32 gid)
    syscall setfsuid32 as setfsuid(u32 fsuid)
    syscall setfsgid32 as setfsgid(u32 fsgid)
    syscall setreuid32 as setreuid(u32 ruid, u32 euid)
    syscall setregid32 as setregid(u32 rgid, u32 egid)
    syscall setresuid32 as setresuid(u32 ruid, u32 euid, u32 suid)
    syscall setresgid32 as setresgid(u32 rgid, u32 egid, u32 sgid)
    syscall getresuid32 as getresuid(ruid -> out u32, euid -> out u32, suid -> out u32)
    syscall getresgid32 as getresgid(rgid -> out u32, egid -> out u32, sgid -> out u32)
    syscall getgroups32 as getgroups(int size, list -> out u32[size] filled ret)
    syscall setgroups32 as setgroups(int size, list -> in u32[size])
}

# For a version that it does not know, the kernel stores its own and reads nothing more.
const capability_words(version) =
    version == _LINUX_CAPABILITY_VERSION_1 ? _LINUX_CAPABILITY_U32S_1 :
    version == _LINUX_CAPABILITY_VERSION_2 || version == _LINUX_CAPABILITY_VERSION_3 ?
    _LINUX_CAPABILITY_U32S_3 : 0

syscall capget(ptr hdrp, ptr datap) {
    in datap
    hdrp -> struct __user_cap_header_struct {
        inout version
        if datap && capability_words(version) { in pid }
    }
    let words = capability_words(view(u32, hdrp))
    datap -> out struct __user_cap_data_struct[words]
}

syscall capset(ptr hdrp, ptr datap) {
    hdrp -> struct __user_cap_header_struct {
        inout version
        if capability_words(version) { in pid }
    }
    datap -> in struct __user_cap_data_struct[capability_words(view(u32, hdrp))]
}
