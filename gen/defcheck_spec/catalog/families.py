"""The families of calls that coverage counts, and how to find their members in the headers."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Location
from ..resolve.headers import Headers, include_node
from ..target import Settings

NOTHING = r"(?!)"  # a pattern that never matches


@dataclass(frozen=True)
class Group:
    """The members that some headers define. A pattern's group, if it has one, is the name."""

    headers: str
    requests: str = NOTHING  # macros that count if _IO or one of its kin builds them
    constants: str = NOTHING  # macros and enumerators that count whatever they hold

    def members(self, settings: Settings) -> dict[str, int | None]:
        """Each member's name, and its number if it is a request that takes no parameter."""
        where = Location(Path(self.headers.split()[-1]))
        includes = [include_node(where, f"<{name}>") for name in self.headers.split()]
        headers = Headers(where.path, includes, (), settings)
        names = [name for name in headers.constant_names() if not _is_alias(headers, name)]
        members: dict[str, int | None] = {
            _group_or_all(match): None
            for name in names
            if (match := re.fullmatch(self.constants, name))
        }
        requests = [
            name
            for name in names
            if re.fullmatch(self.requests, name) and _is_request(headers, name)
        ]
        if requests:
            headers = Headers(where.path, includes, requests, settings)
        return members | {name: headers.constant(name) for name in requests}


def _group_or_all(match: re.Match[str]) -> str:
    return match[1] if match.groups() else match[0]


def _is_alias(headers: Headers, name: str) -> bool:
    body = headers.macros.get(name, name)
    return body != name and body.isidentifier()


def _is_request(headers: Headers, name: str) -> bool:
    pending, seen = [name], {name}
    while pending:
        words = set(re.findall(r"\w+", headers.macros.get(pending.pop(), ""))) - seen
        seen |= words
        pending += words
    return "_IOC" in seen


def _drm_driver(header: str, prefix: str) -> Group:
    return Group(f"drm/{header}_drm.h", rf"DRM_IOCTL_{prefix}_\w+")


DRM_CORE = (Group("drm/drm.h", r"DRM_IOCTL_\w+"),)
DRM_DRIVERS = tuple(
    _drm_driver(name, name.upper())
    for name in "amdgpu etnaviv i915 lima msm panfrost radeon v3d vc4 vgem virtgpu".split()
)
CONSOLE = (
    Group(
        "linux/kd.h linux/vt.h",
        constants=r"KD[A-Z]+|KIOCSOUND|[GP]IO_\w+|VT_(?!AUTO$|PROCESS$|ACKACQ$|EVENT_|MAX_)\w+",
    ),
)
OTHER_REQUESTS = (
    Group(
        "linux/dma-buf.h linux/dma-heap.h linux/sync_file.h linux/udmabuf.h",
        r"(?:DMA_BUF|DMA_HEAP|SYNC_IOC|UDMABUF)_\w+",
    ),
    Group(
        "asm/termios.h", constants=r"(?:TIOC|FIO)[A-Z0-9]+|TC[GS]ET[A-Z0-9]+|TC(?:SBRKP?|XONC|FLSH)"
    ),
    Group("linux/input.h linux/uinput.h", r"EVIOC\w+|UI_\w+"),
    Group("linux/fb.h", constants=r"FBIO\w+"),
    Group("linux/videodev2.h linux/v4l2-subdev.h linux/media.h", r"VIDIOC_\w+|MEDIA_\w*IOC_\w+"),
    Group(
        "linux/sockios.h",
        constants=r"SIOC(?!DEVPRIVATE|PROTOPRIVATE|GSTAMP(?:NS)?$)\w+|FIO[GS]ETOWN",
    ),
    Group("linux/fs.h linux/blkpg.h linux/blkzoned.h linux/pr.h", r"BLK\w+|IOC_PR_\w+"),
    Group("linux/perf_event.h", r"PERF_EVENT_IOC_\w+"),
    Group("rdma/rdma_user_ioctl.h", r"RDMA_VERBS_IOCTL|IB_USER_MAD_\w+"),
    Group("linux/fs.h linux/fiemap.h linux/fsmap.h linux/fsverity.h", r"FI\w+|FS_IOC_\w+"),
    Group("linux/loop.h", constants=r"LOOP_(?:[GS]ET|CLR|CHANGE|CTL)_\w+(?<!FLAGS)|LOOP_CONFIGURE"),
    Group("linux/if_tun.h linux/nsfs.h linux/random.h linux/rtc.h", r"(?:TUN|NS_|RND|RTC_)\w+"),
    Group("linux/seccomp.h linux/userfaultfd.h", r"(?:SECCOMP_IOCTL|UFFDIO|USERFAULTFD_IOC)_\w+"),
)

FAMILIES: dict[str, tuple[Group, ...]] = {
    "syscalls": (Group("asm/unistd.h", constants=r"__(?:ARM_)?NR_([a-z_][a-z0-9_]*)"),),
    "ioctls": (*DRM_CORE, *DRM_DRIVERS, *CONSOLE, *OTHER_REQUESTS),
    "drm-core": DRM_CORE,
    "drm-drivers": DRM_DRIVERS,
    "uverbs-write": (
        Group(
            "rdma/ib_user_verbs.h",
            constants=r"IB_USER_VERBS_(?:EX_)?CMD_(?!THRESHOLD|COMMAND_MASK|FLAG_)\w+",
        ),
    ),
    "uverbs-ioctl": (Group("rdma/ib_user_ioctl_cmds.h", constants=r"UVERBS_METHOD_\w+"),),
    "rdma-cm": (Group("rdma/rdma_user_cm.h", constants=r"RDMA_USER_CM_CMD_\w+"),),
    "console": CONSOLE,
}
