# Serial lines: drivers/tty/tty_io.c and drivers/tty/serial/serial_core.c.
include <asm/ioctls.h>
include <linux/serial.h>
import "../common/devices.spec"

ioctl TIOCMGET, TIOCSERGETLSR on tty -> out uint
ioctl TIOCMSET, TIOCMBIS, TIOCMBIC on tty -> in uint
ioctl TIOCMIWAIT on tty: uint
ioctl TIOCSERCONFIG on tty
ioctl TIOCGICOUNT on tty -> out struct serial_icounter_struct

ioctl TIOCGSERIAL on tty -> out struct serial_struct
ioctl TIOCSSERIAL on tty -> in struct serial_struct {
    in iomem_base
    ignore line, reserved_char, closing_wait2, iomap_base
}

ioctl TIOCGRS485 on tty -> out struct serial_rs485
ioctl TIOCSRS485 on tty -> out struct serial_rs485 {
    in flags, addr_recv, addr_dest
    if flags & SER_RS485_ENABLED { in delay_rts_before_send, delay_rts_after_send }
}

ioctl TIOCGISO7816 on tty -> out struct serial_iso7816
ioctl TIOCSISO7816 on tty -> inout struct serial_iso7816

unimplemented ioctl TIOCSERGWILD, TIOCSERSWILD, TIOCSERGSTRUCT, TIOCSERGETMULTI,
                    TIOCSERSETMULTI on tty
