# The table of descriptors and their flags and locks: fs/file.c, fs/fcntl.c, fs/locks.c, fs/pipe.c.
include <linux/close_range.h>
include <linux/fcntl.h>

syscall dup(fd oldfd) { creates fd ret }
syscall dup2(fd oldfd, fd newfd) { if oldfd != newfd { creates fd ret } }
syscall dup3(fd oldfd, fd newfd, int flags) { creates fd ret }

syscall close_range(uint first, uint last, uint flags) {
    if !(flags & CLOSE_RANGE_CLOEXEC) { releases fd first size last - first + 1 }
}

shape pipe_ends = int[2] { out value; creates fd value }
syscall pipe(pipefd -> pipe_ends)
syscall pipe2(pipefd -> pipe_ends, int flags)

syscall eventfd(uint initval) { creates fd ret }
syscall eventfd2(uint initval, int flags) { creates fd ret }
syscall memfd_create(name -> in string, uint flags) { creates fd ret }

syscall flock(fd fd, int operation)

# Only the locks of open file descriptions read l_pid, which must be 0.
shape lock = in struct flock { ignore l_pid }
shape lock_query = inout struct flock { ignore l_pid }
shape lock64 = in struct flock64 { ignore l_pid }
shape lock64_query = inout struct flock64 { ignore l_pid }

syscall fcntl(fd fd, uint cmd, ulong arg) {
    dispatch cmd {
        case F_GETFD, F_GETFL, F_GETOWN, F_GETSIG, F_GETLEASE, F_GETPIPE_SZ, F_GET_SEALS {}
        case F_SETFD, F_SETFL, F_SETOWN, F_SETSIG, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ, F_ADD_SEALS {
            arg: in int
        }
        case F_DUPFD, F_DUPFD_CLOEXEC { arg: in int; creates fd ret }
        case F_GETLK { arg -> lock_query }
        case F_SETLK, F_SETLKW { arg -> lock }
        case F_OFD_GETLK { arg -> inout struct flock64 }
        case F_OFD_SETLK, F_OFD_SETLKW { arg -> in struct flock64 }
        case F_GETOWN_EX { arg -> out struct f_owner_ex }
        case F_SETOWN_EX { arg -> in struct f_owner_ex }
        case F_GETOWNER_UIDS { arg -> out u32[2] }
        case F_GET_RW_HINT { arg -> out u64 }
        case F_SET_RW_HINT { arg -> in u64 }
        case F_CANCELLK, F_GET_FILE_RW_HINT, F_SET_FILE_RW_HINT {} # refused
        since 6.10 case F_DUPFD_QUERY { arg: in int }
        since 6.12 case F_CREATED_QUERY {}
        case F_GETDELEG { arg -> in struct delegation { out d_type } }
        case F_SETDELEG { arg -> in struct delegation }
        default {
            if armhf {
                dispatch cmd {
                    case F_GETLK64 { arg -> lock64_query }
                    case F_SETLK64, F_SETLKW64 { arg -> lock64 }
                }
            } else {
                unhandled "command" cmd
            }
        }
    }
}

if armhf { syscall fcntl64 like fcntl }
