# Placing pages on nodes: mm/mempolicy.c and mm/migrate.c.
include <linux/mempolicy.h>

# maxnode is one more than the number of bits.
const mask_bytes(maxnode) = align(maxnode - 1, 8) / 8

syscall set_mempolicy(int mode, nodemask -> in byte[mask_bytes(maxnode)], ulong maxnode) {
    if nodemask { in maxnode }
}

syscall mbind(ulong addr, ulong len, int mode, nodemask -> in byte[mask_bytes(maxnode)],
              ulong maxnode, uint flags) {
    if nodemask { in maxnode }
}

syscall get_mempolicy(mode -> out int,
                      nodemask -> out byte[align(mask_bytes(maxnode), sizeof(long))],
                      ulong maxnode, ulong addr, ulong flags) {
    if nodemask { in maxnode }
    if !(flags & MPOL_F_MEMS_ALLOWED) { in addr }
}

syscall set_mempolicy_home_node(ulong start, ulong len, ulong home_node, ulong flags)

syscall migrate_pages(int pid, ulong maxnode, old_nodes -> in byte[mask_bytes(maxnode)],
                      new_nodes -> in byte[mask_bytes(maxnode)])

syscall move_pages(int pid, ulong count, pages -> in ulong[count], nodes -> in int[count],
                   status -> out int[count], int flags)
