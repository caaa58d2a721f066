syscall read(fd fd, buf -> out byte[count) #! did not expect ')'
