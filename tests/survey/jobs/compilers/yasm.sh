# packages: yasm
printf 'start: times 500 add rax, 3\njnz start\nret\n' >sum.asm
checked yasm -f elf64 sum.asm
cksum sum.o
