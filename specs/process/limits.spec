# Limits, usage and priorities: kernel/sys.c and block/ioprio.c.
include <linux/resource.h>
include <linux/times.h>

syscall setrlimit(uint resource, rlim -> in struct rlimit)
syscall prlimit64(int pid, uint resource, new_limit -> in struct rlimit64,
                  old_limit -> out struct rlimit64)
if x86_64 {
    syscall getrlimit(uint resource, rlim -> out struct rlimit)
} else {
    syscall ugetrlimit as getrlimit(uint resource, rlim -> out struct rlimit)
    syscall nice(int inc)
}

syscall getrusage(int who, usage -> out struct rusage)

# The result is a count of ticks, which on 32 bits may look like an error.
syscall times(ptr buf) { when ret != -EFAULT { buf -> out struct tms } }

syscall getpriority(int which, int who)
syscall setpriority(int which, int who, int prio)
syscall ioprio_get(int which, int who)
syscall ioprio_set(int which, int who, int ioprio)
