# /proc/PID/maps and /proc/PID/pagemap: fs/proc/task_mmu.c.
include <linux/fs.h>
import "../common/devices.spec"

ioctl PROCMAP_QUERY on stored_file -> struct procmap_query {
    limit size
    in size, query_flags, query_addr, vma_name_addr, build_id_addr
    inout vma_name_size, build_id_size
    vma_name_addr -> out byte[vma_name_size] filled vma_name_size
    build_id_addr -> out byte[build_id_size] filled build_id_size
    out *
    tail: in byte[]
}

ioctl PAGEMAP_SCAN on stored_file -> in struct pm_scan_arg {
    out walk_end
    vec -> out struct page_region[vec_len] filled ret
}
