# What the stand-ins share. Each makes the syscall that glibc 2.36 makes for the same function.
define _GNU_SOURCE
include <fcntl.h>
include <time.h>

const cwd = AT_FDCWD
const large_file = O_LARGEFILE

# F_GETOWN is made with F_GETOWN_EX, since a process group looks like an error.
const fcntl_differs(cmd) = cmd == F_GETOWN
const fcntl_waits(cmd) = cmd == F_SETLKW || cmd == F_SETLKW64 || cmd == F_OFD_SETLKW

# libc refuses one of these and renumbers the other.
const is_cpu_clock(clock) = clock == CLOCK_THREAD_CPUTIME_ID || clock == CLOCK_PROCESS_CPUTIME_ID

# The size of the kernel's signal mask.
const mask_size = 8
