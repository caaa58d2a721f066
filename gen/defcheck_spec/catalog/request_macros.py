"""Finds the names of ioctl requests in the text of headers, without compiling them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..target import Settings

KERNEL_FOLDERS = "asm-generic cxl drm fwctl linux misc mtd rdma scsi sound video xen".split()
BUILDERS_HEADER = "asm-generic/ioctl.h"
BUILDERS = frozenset("_IO _IOR _IOW _IOWR _IOC _IOR_BAD _IOW_BAD _IOWR_BAD".split())
# These are built like requests, but travel in a buffer or a ring.
OTHER_COMMANDS = re.compile(r"B[CR]_|UBLK_U_|\w*URING_CMD")
# Requests that are older than _IO: each header's pattern for "NAME VALUE".
PLAIN_NUMBERS = {
    "asm-generic/ioctls.h": r"\w+ 0x54",
    "asm-generic/sockios.h": r"\w+ 0x89",
    "linux/cdrom.h": r"(CDROM|DVD_)\w+ 0x53",
    "linux/fb.h": r"FBIO\w+ 0x46",
    "linux/hdreg.h": r"HDIO_\w+ 0x03",
    "linux/i2c-dev.h": r"I2C_\w+ 0x07",
    "linux/kd.h": r"\w+ 0x4[Bb]",
    "linux/loop.h": r"LOOP_\w+ 0x4[Cc]",
    "linux/lp.h": r"LP[A-Z]+ 0x06",
    "linux/sockios.h": r"SIOC(?!\w+PRIVATE)\w+ 0x89",
    "linux/vt.h": r"VT_\w+ 0x56",
    "linux/wireless.h": r"SIOC[GS]IW\w+ 0x8[Bb]",
}

COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.S)
MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:\(([^)]*)\))?[ \t]*(.*)$", re.M)
ENUMERATOR = re.compile(r"[{,]\s*(\w+)()\s*=\s*(\w+\s*\((?:[^()]|\([^()]*\))*\))")
FIRST_CALL = re.compile(r"[\s(]*(?:\([\w ]+\)\s*)?(\w+)\s*(?:##\s*\w+\s*)?\(")


class Macro(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    body: str
    header: str

    @property
    def calls(self) -> str:
        return match[1] if (match := FIRST_CALL.match(self.body)) else ""

    @property
    def is_plain_request(self) -> bool:
        pattern = PLAIN_NUMBERS.get(self.header)
        return bool(pattern and re.match(pattern + r"\w\w\b", f"{self.name} {self.body}"))


def macros_in(path: Path, header: str) -> list[Macro]:
    """With the enumerators that call a macro."""
    text = COMMENT.sub(" ", path.read_text(errors="replace")).replace("\\\n", " ")
    return [
        Macro(name, tuple(re.findall(r"\w+", parameters)), " ".join(body.split()), header)
        for name, parameters, body in (*MACRO.findall(text), *ENUMERATOR.findall(text))
    ]


def requests_among(macros: list[Macro], helpers: Iterable[Macro] = ()) -> list[Macro]:
    """Those that _IO builds, through any other macros, and that build no other in turn."""
    every = [(macro, macro.calls) for macro in (*macros, *helpers)]
    builders = set(BUILDERS)
    while more := {one.name for one, calls in every if calls in builders} - builders:
        builders |= more
    called = {calls for _, calls in every}
    found = (
        macro
        for macro in macros
        if macro.is_plain_request or (macro.calls in builders and macro.name not in called)
    )
    kept = (one for one in found if not OTHER_COMMANDS.match(one.name) and not _is_helper(one))
    return list({(macro.header, macro.name): macro for macro in kept}.values())


def _is_helper(macro: Macro) -> bool:
    """One of a set such as DRM_IOR and DRM_IOW, though nothing uses it."""
    return bool(macro.parameters and re.search(r"(^|_)S?IOC?[RW]{0,2}(_\w*BAD)?$", macro.name))


def _kernel_macros(settings: Settings) -> Iterator[Macro]:
    for root in (*settings.folders, settings.kernel_headers):
        for path in sorted(path for name in KERNEL_FOLDERS for path in (root / name).rglob("*.h")):
            if (header := str(path.relative_to(root))) != BUILDERS_HEADER:
                yield from macros_in(path, header)


def kernel_requests(settings: Settings) -> list[Macro]:
    """Those of all the headers that the ABIs share."""
    return requests_among(list(_kernel_macros(settings)))
