# Requests about a socket itself: net/socket.c, net/ipv4/tcp.c and net/unix/af_unix.c.
# SIOCINQ and SIOCOUTQ are FIONREAD and TIOCOUTQ.
include <sys/socket.h>
include <linux/ioctl.h>
include <linux/sockios.h>
include <linux/time_types.h>
include <linux/un.h>

fd unix_socket = domain == AF_UNIX

ioctl FIOGETOWN, SIOCGPGRP, SIOCATMARK, SIOCOUTQNSD -> out int
ioctl FIOSETOWN, SIOCSPGRP -> in int
ioctl SIOCGSKNS { creates fd ret }
ioctl SIOCUNIXFILE on unix_socket { creates fd ret }

ioctl SIOCGSTAMP_OLD -> out struct __kernel_old_timeval
ioctl SIOCGSTAMPNS_OLD -> out struct __kernel_old_timespec
ioctl SIOCGSTAMP_NEW -> out struct __kernel_sock_timeval
ioctl SIOCGSTAMPNS_NEW -> out struct __kernel_timespec
