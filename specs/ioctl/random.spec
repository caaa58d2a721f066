# The random devices: drivers/char/random.c.
include <linux/random.h>

ioctl RNDGETENTCNT -> out int
ioctl RNDADDTOENTCNT -> in int
ioctl RNDADDENTROPY -> in struct rand_pool_info { buf: in byte[buf_size] }
ioctl RNDZAPENTCNT, RNDCLEARPOOL, RNDRESEEDCRNG
unimplemented ioctl RNDGETPOOL
