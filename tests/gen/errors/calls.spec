syscall raed(fd fd) #! x86_64 has no syscall 'raed'; did you mean 'read'?
syscall read(fd fd, buf -> out byte[cuont], size count) #! did you mean 'count'?
syscall write(fd fd, buf -> in byte[ret]) #! an input cannot depend on a value from after the call
syscall open(ptr path) #! say what 'path' points to
syscall close(int a, int a) #! there is already a parameter 'a'
syscall stat(int a, int b, int c, int d, int e, int f, int g) #! need 7 registers
syscall fstat(int a) { out a } #! a parameter itself can only be 'in' or 'ignore'
syscall lstat(int a, p -> out byte[*a]) #! '*' needs a pointer
syscall poll(int a) { switch a { case 1 {} case 2 - 1 {} } } #! the value 1 already has a case
syscall lseek(int a) { switch a { case a {} } } #! this must be a constant
syscall mmap(int a) { creates buffer ret } #! no resource is called 'buffer'
syscall brk(int a) { use pair(a) } #! 'pair' takes 2 argument(s), not 1
syscall pipe(p -> out byte[mni(1, 2)]) #! no function is called 'mni'; did you mean 'min'?
syscall dup like dupe #! this file has no syscall 'dupe'
syscall dup2(int a) { if driver("x") {} } #! driver() belongs in an 'fd' declaration
syscall pause(int a) { if a == 09 {} } #! 09 starts with 0, but is not octal
fragment pair(a, b) {}
fragment unused(a) { b -> in int } #! 'b' is not a field
