# Tun and tap devices: drivers/net/tun.c.
include <sys/socket.h>
include <linux/if.h>
include <linux/if_tun.h>
include <linux/ioctl.h>
import "interface.spec"

# The name may be empty or a pattern, and comes back as the kernel chose it.
ioctl TUNSETIFF on tun -> struct ifreq {
    ifr_name: returned_name
    ifr_name: out string
    in ifr_flags
}
ioctl TUNGETIFF on tun -> out struct ifreq
ioctl TUNSETQUEUE on tun -> struct ifreq { in ifr_flags; ignore * }

# Their numbers say that these take a pointer, but they take a value, or nothing.
ioctl TUNSETNOCSUM, TUNSETDEBUG, TUNSETPERSIST, TUNSETOWNER, TUNSETGROUP, TUNSETLINK,
      TUNSETOFFLOAD on tun: int
ioctl TUNDETACHFILTER on tun { ignore arg }

ioctl TUNGETFEATURES, TUNGETSNDBUF, TUNGETVNETHDRSZ, TUNGETVNETLE, TUNGETVNETBE on tun -> out int
ioctl TUNSETIFINDEX, TUNSETSNDBUF, TUNSETVNETHDRSZ, TUNSETVNETLE, TUNSETVNETBE, TUNSETCARRIER,
      TUNSETSTEERINGEBPF, TUNSETFILTEREBPF on tun -> in int

ioctl TUNSETTXFILTER on tun -> struct tun_filter {
    in count
    if count { in flags }
    addr: in byte[count * ETH_ALEN]
}
ioctl TUNATTACHFILTER on tun -> struct sock_fprog { in len; filter -> in struct sock_filter[len] }
ioctl TUNGETFILTER on tun -> out struct sock_fprog
ioctl TUNGETDEVNETNS on tun { creates fd ret }
