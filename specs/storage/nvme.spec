# NVMe controllers and their namespaces: drivers/nvme/host/ioctl.c.
include <linux/fs.h>
include <linux/nvme_ioctl.h>
include <linux/uio.h>
import "../common/devices.spec"
import "../common/iovec.spec"

fd nvme = block || class("nvme", "nvme-generic") || (major >= 0 && path("/dev/nvme*", "/dev/ng*"))

ioctl NVME_IOCTL_ID, NVME_IOCTL_RESET, NVME_IOCTL_SUBSYS_RESET, NVME_IOCTL_RESCAN on nvme

const sends_data(opcode) = opcode & 1

# A controller does not tell how much of a buffer it filled.
ioctl NVME_IOCTL_ADMIN_CMD, NVME_IOCTL_IO_CMD on nvme -> in struct nvme_passthru_cmd {
    if sends_data(opcode) {
        addr -> in byte[data_len]
        metadata -> in byte[metadata_len]
    } else {
        addr -> shared byte[data_len]
        metadata -> shared byte[metadata_len]
    }
    out result
    ignore rsvd1
}
ioctl NVME_IOCTL_ADMIN64_CMD, NVME_IOCTL_IO64_CMD,
      NVME_IOCTL_IO64_CMD_VEC on nvme -> in struct nvme_passthru_cmd64 {
    in data_len
    let is_vector = call.request == NVME_IOCTL_IO64_CMD_VEC
    if sends_data(opcode) {
        if is_vector { addr -> gathered(data_len) } else { addr -> in byte[data_len] }
        metadata -> in byte[metadata_len]
    } else {
        if is_vector {
            addr -> in struct iovec[vector_length(data_len)] { iov_base -> shared byte[iov_len] }
        } else {
            addr -> shared byte[data_len]
        }
        metadata -> shared byte[metadata_len]
    }
    out result
    ignore rsvd1, rsvd2
}

# A character device does not tell its block size, and no request tells the metadata's.
const SMALLEST_BLOCK = 512
ioctl NVME_IOCTL_SUBMIT_IO on nvme -> in struct nvme_user_io {
    let length = (nblocks + 1) * max(answer(BLKSSZGET), SMALLEST_BLOCK)
    if sends_data(opcode) { addr -> in byte[length] } else { addr -> shared byte[length] }
    ignore rsvd, metadata
}
