# libdrm's core: xf86drm.c of version 2.4.114.
#
# Most functions copy their arguments into a request, so an argument is `in` where the kernel acts on
# that field. drmIoctl and drmCommand* pass the caller's own struct on, and need no entry. Nor do the
# calls from before modesetting, whose requests today's kernels refuse.
include <xf86drm.h>
library "libdrm.so.2"

function drmOpen(name -> in string, busid -> in string)
function drmOpenWithType(name -> in string, busid -> in string, node_type)
function drmOpenOnce(unused, busid -> in string, newlyopened) {
    ignore unused
    # It is not written once libdrm's table of connections is full.
    when false { newlyopened -> out int }
}
function drmOpenOnceWithType(busid -> in string, newlyopened, node_type) {
    when false { newlyopened -> out int }
}
function drmOpenControl, drmOpenRender(minor_number)
function drmClose, drmCloseOnce(fd fd)

function drmGetVersion, drmGetBusid(fd fd)
function drmFreeVersion(version)
function drmFreeBusid(busid)
function drmSetInterfaceVersion(fd fd, version -> drmSetVersion {
    in drm_di_major, drm_dd_major
    if old drm_di_major != -1 { in drm_di_minor }
    if old drm_dd_major != -1 { in drm_dd_minor }
    when ret == 0 || ret == -EINVAL { out self }
})
function drmGetCap(fd fd, capability, value -> out u64)
function drmSetClientCap(fd fd, capability, value)
function drmGetClient(fd fd, idx, auth -> out int, pid -> out int, uid -> out int,
                      magic -> out ulong, iocs -> out ulong)

function drmGetMagic(fd fd, magic -> out drm_magic_t)
function drmAuthMagic(fd fd, magic)
function drmSetMaster, drmDropMaster, drmIsMaster(fd fd)

function drmGetNodeTypeFromFd(fd fd)
function drmGetDeviceNameFromFd, drmGetDeviceNameFromFd2(fd fd)
function drmGetPrimaryDeviceNameFromFd, drmGetRenderDeviceNameFromFd(fd fd)
function drmGetDevice(fd fd, device -> out ptr)
function drmGetDevice2(fd fd, flags, device -> out ptr)
function drmGetDeviceFromDevId(dev_id, flags, device -> out ptr)
function drmGetDevices(devices, max_devices) {
    in devices
    if devices { in max_devices; devices -> out ptr[max_devices] filled ret }
}
function drmGetDevices2(flags, devices, max_devices) {
    in devices
    if devices { in max_devices; devices -> out ptr[max_devices] filled ret }
}
function drmFreeDevice(device -> ptr { in value })
function drmFreeDevices(devices -> ptr[count] { in value }, count)
shape compared_device = drmDevice { in bustype; ignore * }
function drmDevicesEqual(a -> compared_device, b -> compared_device)

function drmPrimeHandleToFD(fd fd, handle, flags, prime_fd -> out int)
function drmPrimeFDToHandle(fd fd, prime_fd, handle -> out u32)
function drmCloseBufferHandle(fd fd, handle)

# The kernel writes the reply in place.
function drmWaitVBlank(fd fd, vbl -> drmVBlank {
    in request.type, request.sequence
    ignore request.signal
})
function drmCrtcGetSequence(fd fd, crtcId, sequence -> out u64, ns -> out u64)
function drmCrtcQueueSequence(fd fd, crtcId, flags, sequence, sequence_queued -> out u64, user_data) {
    ignore user_data
}

# A handler is read only when its kind of event arrives. The hook finds the one that a program which
# awaits page flips has overlooked.
function drmHandleEvent(fd fd, evctx -> drmEventContext {
    in version
    ignore *
}) before dc_before_drm_handle_event

function drmSyncobjCreate(fd fd, flags, handle -> out u32)
function drmSyncobjDestroy(fd fd, handle)
function drmSyncobjHandleToFD(fd fd, handle, obj_fd -> out int)
function drmSyncobjFDToHandle(fd fd, obj_fd, handle -> out u32)
function drmSyncobjImportSyncFile(fd fd, handle, sync_file_fd)
function drmSyncobjExportSyncFile(fd fd, handle, sync_file_fd -> out int)
function drmSyncobjTransfer(fd fd, dst_handle, dst_point, src_handle, src_point, flags)
function drmSyncobjReset, drmSyncobjSignal(fd fd, handles -> in u32[handle_count], handle_count)
function drmSyncobjWait(fd fd, handles -> in u32[num_handles], num_handles, timeout_nsec, flags,
                        first_signaled -> out u32)
function drmSyncobjTimelineSignal(fd fd, handles -> in u32[handle_count],
                                  points -> in u64[handle_count], handle_count)
function drmSyncobjTimelineWait(fd fd, handles -> in u32[num_handles], points -> in u64[num_handles],
                                num_handles, timeout_nsec, flags, first_signaled -> out u32)
function drmSyncobjQuery(fd fd, handles -> in u32[handle_count], points -> out u64[handle_count],
                         handle_count)
function drmSyncobjQuery2(fd fd, handles -> in u32[handle_count], points -> out u64[handle_count],
                          handle_count, flags)

function drmGetFormatName(format)
function drmGetFormatModifierName(modifier)
