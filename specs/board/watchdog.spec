# Watchdog timers: drivers/watchdog/watchdog_dev.c.
include <linux/watchdog.h>

fd watchdog = class("watchdog") || (major == 10 && minor == 130)

ioctl WDIOC_GETSUPPORT on watchdog -> out struct watchdog_info
ioctl WDIOC_GETSTATUS, WDIOC_GETBOOTSTATUS, WDIOC_GETTEMP, WDIOC_GETTIMEOUT, WDIOC_GETPRETIMEOUT,
      WDIOC_GETTIMELEFT on watchdog -> out int
ioctl WDIOC_SETOPTIONS, WDIOC_SETPRETIMEOUT on watchdog -> in int
ioctl WDIOC_SETTIMEOUT on watchdog -> inout int
ioctl WDIOC_KEEPALIVE on watchdog
