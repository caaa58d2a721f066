# Parsed reports of USB HID devices, such as power supplies and monitors: drivers/hid/usbhid/hiddev.c.
include <linux/ioctl.h>
include <linux/hiddev.h>

fd hiddev = major == 180 && path("*/hiddev*")

ioctl HIDIOCGVERSION, HIDIOCGFLAG on hiddev -> out int
ioctl HIDIOCSFLAG on hiddev -> in int
ioctl HIDIOCAPPLICATION on hiddev: int
ioctl HIDIOCINITREPORT on hiddev
ioctl HIDIOCGDEVINFO on hiddev -> out struct hiddev_devinfo
ioctl HIDIOCGNAME(len), HIDIOCGPHYS(len) on hiddev -> out byte[len] filled ret
ioctl HIDIOCGSTRING on hiddev -> struct hiddev_string_descriptor { in .index; .value: out string }
ioctl HIDIOCGCOLLECTIONINFO on hiddev -> out struct hiddev_collection_info { in .index }

ioctl HIDIOCGREPORT, HIDIOCSREPORT on hiddev -> in struct hiddev_report_info { ignore num_fields }
ioctl HIDIOCGREPORTINFO on hiddev -> out struct hiddev_report_info { in report_type, report_id }
ioctl HIDIOCGFIELDINFO on hiddev -> out struct hiddev_field_info {
    in report_type, report_id, field_index
}

# A usage is named by its place, or sought by its code.
shape usage = struct hiddev_usage_ref {
    in report_type, report_id
    if report_id == HID_REPORT_ID_UNKNOWN { in usage_code } else { in field_index, usage_index }
    ignore .value
}
ioctl HIDIOCGUCODE on hiddev -> in struct hiddev_usage_ref { out usage_code; ignore .value }
ioctl HIDIOCGCOLLECTIONINDEX on hiddev -> usage
ioctl HIDIOCGUSAGE on hiddev -> out struct hiddev_usage_ref { self: usage }
ioctl HIDIOCSUSAGE on hiddev -> struct hiddev_usage_ref { self: usage; in .value; ignore * }
ioctl HIDIOCGUSAGES on hiddev -> struct hiddev_usage_ref_multi {
    uref: usage
    shared uref
    in num_values
    values: out s32[num_values]
}
ioctl HIDIOCSUSAGES on hiddev -> struct hiddev_usage_ref_multi {
    uref: usage
    in num_values
    values: in s32[num_values]
}
