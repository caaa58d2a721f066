# Extended attributes: fs/xattr.c. With a size of 0 the result is the size needed.
include <linux/xattr.h>

syscall setxattr(path -> in string, name -> in string, value -> in byte[size], size size, int flags)
syscall lsetxattr(path -> in string, name -> in string, value -> in byte[size], size size,
                  int flags)
syscall fsetxattr(fd fd, name -> in string, value -> in byte[size], size size, int flags)

syscall getxattr(path -> in string, name -> in string, value -> out byte[size] filled ret,
                 size size)
syscall lgetxattr(path -> in string, name -> in string, value -> out byte[size] filled ret,
                  size size)
syscall fgetxattr(fd fd, name -> in string, value -> out byte[size] filled ret, size size)

syscall listxattr(path -> in string, list -> out byte[size] filled ret, size size)
syscall llistxattr(path -> in string, list -> out byte[size] filled ret, size size)
syscall flistxattr(fd fd, list -> out byte[size] filled ret, size size)

syscall removexattr(path -> in string, name -> in string)
syscall lremovexattr(path -> in string, name -> in string)
syscall fremovexattr(fd fd, name -> in string)

syscall setxattrat(fd dirfd, path -> in string, uint at_flags, name -> in string, ptr args,
                   size args_size) {
    args -> in struct xattr_args within args_size { .value -> in byte[size]; tail: in byte[] }
}
syscall getxattrat(fd dirfd, path -> in string, uint at_flags, name -> in string, ptr args,
                   size args_size) {
    args -> in struct xattr_args within args_size {
        .value -> out byte[size] filled ret
        tail: in byte[]
    }
}
syscall listxattrat(fd dirfd, path -> in string, uint at_flags, list -> out byte[size] filled ret,
                    size size)
syscall removexattrat(fd dirfd, path -> in string, uint at_flags, name -> in string)
