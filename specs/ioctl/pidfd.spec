# Descriptors of processes: fs/pidfs.c.
include <linux/pidfd.h>
import "../common/devices.spec"

# The argument must be 0.
ioctl PIDFD_GET_CGROUP_NAMESPACE, PIDFD_GET_IPC_NAMESPACE, PIDFD_GET_MNT_NAMESPACE,
      PIDFD_GET_NET_NAMESPACE, PIDFD_GET_PID_NAMESPACE, PIDFD_GET_PID_FOR_CHILDREN_NAMESPACE,
      PIDFD_GET_TIME_NAMESPACE, PIDFD_GET_TIME_FOR_CHILDREN_NAMESPACE, PIDFD_GET_USER_NAMESPACE,
      PIDFD_GET_UTS_NAMESPACE on stored_file {
    arg: in int
    creates fd ret
}

# The kernel clears what a longer struct has beyond its own.
ioctl PIDFD_GET_INFO on stored_file any_size -> out struct pidfd_info { inout mask; tail: out byte[] }
