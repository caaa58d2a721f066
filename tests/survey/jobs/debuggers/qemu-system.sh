# packages: qemu-system-x86
# The boot sector prints a letter on the debug port and then writes to the exit port.
perl -e 'print pack "a510 v", "\xb0K\xe6\xe9\xb0\x01\xe6\xf4", 0xaa55' >disk.img
truncate -s 1M disk.img
checked_exits 3 qemu-system-x86_64 -nodefaults -display none -accel tcg -m 16 -debugcon stdio \
    -device isa-debug-exit,iobase=0xf4 -drive file=disk.img,format=raw
