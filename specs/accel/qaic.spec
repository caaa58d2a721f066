# Qualcomm's Cloud AI: drivers/accel/qaic/qaic_control.c and qaic_data.c.
include <drm/qaic_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd qaic any_size = drm && driver("qaic")

# The replies take the place of the requests. Past its header, a transaction is the device's.
ioctl DRM_IOCTL_QAIC_MANAGE on qaic -> struct qaic_manage_msg {
    inout len, count
    data -> in struct qaic_manage_trans_hdr[count] within old len step len {}
    data -> out byte[new len]
}

ioctl DRM_IOCTL_QAIC_CREATE_BO on qaic -> in struct qaic_create_bo {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_QAIC_MMAP_BO on qaic -> struct qaic_mmap_bo { in handle; out offset; ignore pad }

shape semaphore = in struct qaic_sem { ignore pad }
ioctl DRM_IOCTL_QAIC_ATTACH_SLICE_BO on qaic -> struct qaic_attach_slice {
    hdr { ignore size; in * }
    data -> in struct qaic_attach_slice_entry[hdr.count] {
        sem0: semaphore
        sem1: semaphore
        sem2: semaphore
        sem3: semaphore
        if db_len { in db_addr, db_data }
    }
}
ioctl DRM_IOCTL_QAIC_DETACH_SLICE_BO on qaic -> in struct qaic_detach_slice

ioctl DRM_IOCTL_QAIC_EXECUTE_BO on qaic -> in struct qaic_execute {
    data -> in struct qaic_execute_entry[hdr.count] { ignore dir }
}
ioctl DRM_IOCTL_QAIC_PARTIAL_EXECUTE_BO on qaic -> in struct qaic_execute {
    data -> in struct qaic_partial_execute_entry[hdr.count] { ignore dir }
}
ioctl DRM_IOCTL_QAIC_WAIT_BO on qaic -> in struct qaic_wait
ioctl DRM_IOCTL_QAIC_PERF_STATS_BO on qaic -> struct qaic_perf_stats {
    hdr { ignore pad; in * }
    data -> struct qaic_perf_stats_entry[hdr.count] { in handle; ignore pad; out * }
}
