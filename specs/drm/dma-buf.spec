# Shared buffers and fences: drivers/dma-buf/dma-buf.c, dma-heap.c, udmabuf.c and sync_file.c.
include <linux/dma-buf.h>
include <linux/dma-heap.h>
include <linux/sync_file.h>
include <linux/udmabuf.h>

# Before Linux 5.3 a dma-buf was an anonymous inode.
fd dma_buf = path("/dmabuf:*") || anon("dmabuf")
fd dma_heap any_size = class("dma_heap") || (major >= 0 && path("/dev/dma_heap/*"))
fd udmabuf = major == 10 && path("*/udmabuf")
fd sync_file = anon("sync_file")

ioctl DMA_BUF_IOCTL_SYNC on dma_buf -> in struct dma_buf_sync

# DMA_BUF_SET_NAME has the number of one of these, by the size of a pointer.
ioctl DMA_BUF_SET_NAME_A, DMA_BUF_SET_NAME_B on dma_buf -> in string[DMA_BUF_NAME_LEN]

since 6.0 ioctl DMA_BUF_IOCTL_EXPORT_SYNC_FILE on dma_buf -> struct dma_buf_export_sync_file {
    in flags
    out fd
    creates fd fd
}
since 6.0 ioctl DMA_BUF_IOCTL_IMPORT_SYNC_FILE on dma_buf -> in struct dma_buf_import_sync_file

# `fd` must be zero.
ioctl DMA_HEAP_IOCTL_ALLOC on dma_heap -> in struct dma_heap_allocation_data {
    inout fd
    creates fd fd
}

ioctl UDMABUF_CREATE on udmabuf -> in struct udmabuf_create { creates fd ret }
ioctl UDMABUF_CREATE_LIST on udmabuf -> in struct udmabuf_create_list {
    list: in struct udmabuf_create_item[count] { ignore __pad }
    creates fd ret
}

# The kernel ends the name itself, in the last byte.
ioctl SYNC_IOC_MERGE on sync_file -> in struct sync_merge_data {
    name: in string[sizeof(name) - 1]
    &name + sizeof(name) - 1 -> out u8 named name
    out fence
    creates fd fence
}
ioctl SYNC_IOC_FILE_INFO on sync_file -> struct sync_file_info {
    in flags, pad
    inout num_fences
    name: out string
    out status
    sync_fence_info -> out struct sync_fence_info[num_fences] filled num_fences
}
ioctl SYNC_IOC_SET_DEADLINE on sync_file -> in struct sync_set_deadline
