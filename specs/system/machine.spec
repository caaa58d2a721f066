# The machine as a whole: its names, log, modules and restarts.
include <stddef.h>
include <linux/kexec.h>
include <linux/reboot.h>
include <linux/sysinfo.h>
include <linux/utsname.h>

syscall uname(buf -> out struct new_utsname)
syscall sethostname(name -> in byte[len], int len)
syscall setdomainname(name -> in byte[len], int len)
syscall sysinfo(info -> out struct sysinfo)
syscall getrandom(buf -> out byte[buflen] filled ret, size buflen, uint flags)
syscall acct(filename -> in string)
syscall vhangup()

const SYSLOG_ACTION_READ = 2
const SYSLOG_ACTION_READ_ALL = 3
const SYSLOG_ACTION_READ_CLEAR = 4
const SYSLOG_ACTION_CONSOLE_LEVEL = 8

syscall syslog(int type, ptr bufp, int len) {
    switch type {
        case SYSLOG_ACTION_READ, SYSLOG_ACTION_READ_ALL, SYSLOG_ACTION_READ_CLEAR {
            in len
            bufp -> out byte[len] filled ret
        }
        case SYSLOG_ACTION_CONSOLE_LEVEL { in len }
    }
}

syscall init_module(module_image -> in byte[len], ulong len, param_values -> in string)
syscall finit_module(fd fd, param_values -> in string, int flags)
syscall delete_module(name -> in string, uint flags)

syscall reboot(int magic, int magic2, uint cmd, ptr arg) {
    if cmd == LINUX_REBOOT_CMD_RESTART2 { arg -> in string }
}

syscall kexec_load(ulong entry, ulong nr_segments, ptr segments, ulong flags) {
    segments -> in struct kexec_segment[nr_segments <= KEXEC_SEGMENT_MAX ? nr_segments : 0] {
        buf -> in byte[bufsz]
        in mem
    }
}

syscall kexec_file_load(fd kernel_fd, fd initrd_fd, ulong cmdline_len, ptr cmdline, ulong flags) {
    if !(flags & KEXEC_FILE_UNLOAD) {
        in kernel_fd, cmdline_len
        if !(flags & KEXEC_FILE_NO_INITRAMFS) { in initrd_fd }
        cmdline -> in byte[cmdline_len]
    }
}

unimplemented syscall _sysctl, lookup_dcookie, nfsservctl, vserver
