define _GNU_SOURCE
include <fcntl.h>
include <stdlib.h>
include <unistd.h>

libc reed(fd, buf, count) = read(fd, buf, count) #! the headers declare no function 'reed'
libc write(fd, buf) = write(fd, buf) #! write takes 3 argument(s), not 2
libc close(fd, extra) = close(fd) #! close takes 1 argument(s), not 2
libc dup(fd) = dupe(fd) #! no syscall 'dupe'; did you mean 'dup'?
libc dup2(fd, fd) = dup2(fd, fd) #! two parameters have the same name
libc fsync(fd) = fsync(descriptor) #! 'descriptor'
libc fchdir(fd) = fchdir(call.fd) #! only its parameters and constants
libc pause() = pause(1, 2, 3, 4, 5, 6, 7) #! needs 7 registers
libc syncfs(fd) = syncfs(pair(fd, fd)) #! pair() takes one number
libc div(a, b) = getpid() #! passes a struct by value
libc lseek as lseek(fd fd, int offset, int whence) #! give 'offset' 8 bytes, not 4
