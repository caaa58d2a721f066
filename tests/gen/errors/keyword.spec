sycall read(fd fd) #! did not expect 'sycall'; did you mean 'syscall'?
