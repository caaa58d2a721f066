"""The families of calls that are counted, and how to find their members in the headers."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Location
from ..resolve.headers import Headers, include_node
from ..target import Settings


@dataclass(frozen=True)
class Constants:
    """A family that one header lists. The pattern's group, if it has one, is a member's name."""

    header: str
    pattern: str

    def members(self, settings: Settings) -> set[str]:
        where = Location(Path(self.header))
        headers = Headers(where.path, [include_node(where, f"<{self.header}>")], (), settings)
        names = (name for name in headers.constant_names() if not _is_alias(headers, name))
        matches = filter(None, (re.fullmatch(self.pattern, name) for name in names))
        return {match[1] if match.groups() else match[0] for match in matches}


def _is_alias(headers: Headers, name: str) -> bool:
    body = headers.macros.get(name, name)
    return body != name and body.isidentifier()


CALL_FAMILIES = {
    "syscalls": Constants("asm/unistd.h", r"__(?:ARM_)?NR_([a-z_][a-z0-9_]*)"),
    "uverbs-write": Constants(
        "rdma/ib_user_verbs.h", r"IB_USER_VERBS_(?:EX_)?CMD_(?!THRESHOLD|COMMAND_MASK|FLAG_)\w+"
    ),
    "uverbs-ioctl": Constants("rdma/ib_user_ioctl_cmds.h", r"UVERBS_METHOD_\w+"),
    "rdma-cm": Constants("rdma/rdma_user_cm.h", r"RDMA_USER_CM_CMD_\w+"),
}

ALL_REQUESTS = "ioctls"
OTHER_REQUESTS = "other-ioctls"
# The headers of each family of requests, with no "linux/" and no ".h". The first match counts.
REQUEST_FAMILIES = {
    "drm-core": r"drm/drm",
    "drm-drivers": r"drm/.*",
    "kfd": r"kfd_ioctl",
    "shared-buffers": r"dma-buf|dma-heap|sync_file|udmabuf",
    "rdma-ioctls": r"rdma/.*",
    "console": r"kd|vt",
    "terminals": r"asm/termios|asm-generic/ioctls|gsmmux",
    "framebuffer": r"fb",
    "input": r"input|uinput|joystick|hidraw|hiddev",
    "media": r"videodev2|v4l2-subdev|media|cec|lirc|uvcvideo|dvb/.*",
    "sound": r"sound/.*|soundcard",
    "usb": r"usbdevice_fs|usb/.*",
    "boards": r"gpio|spi/.*|i2c-dev|mtd/.*|watchdog|ptp_clock|pps|pwm|rtc|iio/.*|counter",
    "network": r"asm/sockios|asm-generic/sockios|sockios|wireless|if_tun|ppp-ioctl|rfkill",
    "storage": r"blk\w+|loop|pr|dm-ioctl|nvme_ioctl|scsi/.*|cdrom|hdreg|fd|nbd|mmc/.*|raid/.*",
    "file-systems": r"fs|fscrypt|fsmap|fsverity|btrfs|ext4|f2fs|msdos_fs|fuse",
    "processes": r"pidfd|nsfs|perf_event|seccomp|userfaultfd|eventpoll|random",
    "virtualisation": r"kvm|vhost|vfio|iommufd|vduse",
    OTHER_REQUESTS: r".*",
}


def family_of(header: str) -> str:
    stem = header.removeprefix("linux/").removesuffix(".h")
    return next(name for name, stems in REQUEST_FAMILIES.items() if re.fullmatch(stems, stem))
