# A 32-bit program with a 64-bit time_t has longer structs, and so other request numbers.
if armhf {
    define _FILE_OFFSET_BITS "64"
    define _TIME_BITS "64"
    include <linux/ioctl.h>
    include <sound/asound.h>
    import entries "status.spec"
}
