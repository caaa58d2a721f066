# packages: qemu-utils
# QEMU's block layer runs in coroutines, each on a stack of its own.
checked qemu-img convert -f raw -O qcow2 -c words.txt disk.qcow2
checked qemu-io -c 'write -q -P 7 4k 8k' -c 'read -q -P 7 4k 8k' disk.qcow2
checked qemu-img check disk.qcow2
