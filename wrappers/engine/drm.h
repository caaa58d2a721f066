/* Questions for a DRM device. None of them changes it. */
#ifndef DEFCHECK_ENGINE_DRM_H
#define DEFCHECK_ENGINE_DRM_H

#include "runtime/base/base.h"

#define DC_DRM_MAJOR 226
#define DC_ACCEL_MAJOR 261

/* Leaves `name` alone if the device does not answer. */
void dc_drm_driver_name(int fd, char *name, size_t capacity);

/* Whether the value of this property is an address at which the kernel stores a fence. */
bool dc_drm_is_out_fence(int fd, uint32_t property);

/* Whether virtio-gpu says that its host has no 3D. */
bool dc_virtio_gpu_lacks_3d(int fd);

#endif
