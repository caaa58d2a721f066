# Raw reports of HID devices: drivers/hid/hidraw.c.
include <linux/ioctl.h>
include <linux/hidraw.h>

fd hidraw = class("hidraw") || (major >= 0 && path("/dev/hidraw*"))

ioctl HIDIOCGRDESCSIZE on hidraw -> out int
ioctl HIDIOCGRDESC on hidraw -> struct hidraw_report_descriptor {
    in size
    .value: out byte[size] filled answer(HIDIOCGRDESCSIZE)
}
ioctl HIDIOCGRAWINFO on hidraw -> out struct hidraw_devinfo
ioctl HIDIOCGRAWNAME(len), HIDIOCGRAWPHYS(len),
      HIDIOCGRAWUNIQ(len) on hidraw -> out byte[len] filled ret
ioctl HIDIOCSFEATURE(len), HIDIOCSINPUT(len), HIDIOCSOUTPUT(len) on hidraw -> in byte[len]

# The first byte says which report is wanted.
ioctl HIDIOCGFEATURE(len), HIDIOCGINPUT(len), HIDIOCGOUTPUT(len) on hidraw {
    arg -> in u8
    arg -> out byte[len] filled ret
}
ioctl HIDIOCREVOKE on hidraw: int
