# packages: nasm
printf '%%assign i 0\n%%rep 500\nadd rax, i\n%%assign i i+3\n%%endrep\nret\n' >sum.asm
checked nasm -f elf64 -g sum.asm
cksum sum.o
