"""The names that the kernel's headers have for ioctl numbers. As a program, it lists them."""

import argparse
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..ccode.text import quoted
from ..options import add_settings, settings_from
from ..requests import ALL_BITS
from ..resolve.headers import numbered, without_faulty
from ..target import Settings

REQUEST_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]|\\\n)+\(?\w*_IO(?:R|W|WR|RW|C)?[ \t]*\(", re.M
)
KERNEL_FOLDERS = ("asm-generic", "drm", "linux", "misc", "mtd", "rdma", "scsi", "sound", "video")
# Many of the kernel's headers lean on these without including them.
PRELUDE = ("stddef.h", "stdint.h", "sys/socket.h", "linux/types.h", "linux/ioctl.h")


class Request(NamedTuple):
    number: int
    name: str
    header: str


def read(path: Path) -> list[Request]:
    rows = (line.split("\t") for line in path.read_text().splitlines())
    return [Request(int(number, 16), name, header) for number, name, header in rows]


def _evaluate(header: str, names: list[str], settings: Settings) -> Iterator[Request]:
    """Leaves out macros, and whole headers, that do not compile for this ABI."""
    command = [*settings.compiler, "-w", "-S", "-ftrack-macro-expansion=0", "-o-", "-xc", "-"]
    command += (f"-I{folder}" for folder in settings.header_folders)
    while names:
        source = "".join(f"#include <{name}>\n" for name in (*PRELUDE, header))
        # Each value comes back as a comment in the assembly.
        rows = "".join(f'__asm__("# = {name} %c0" :: "i"((int)({name})));\n' for name in names)
        ran = subprocess.run(
            command,
            input=f"{source}void list(void) {{\n{numbered(rows)}}}\n",
            capture_output=True,
            text=True,
            env=os.environ | {"LC_ALL": "C"},
        )
        if ran.returncode == 0:
            for name, value in re.findall(r"# = (\w+) (-?\d+)", ran.stdout):
                yield Request(int(value) & ALL_BITS, name, header)
        sound = without_faulty(names, ran.stderr)
        names = sound if sound != names else []


def _scan(settings: Settings) -> Iterator[Request]:
    root = settings.kernel_headers
    for path in sorted(path for name in KERNEL_FOLDERS for path in (root / name).rglob("*.h")):
        names = list(dict.fromkeys(REQUEST_MACRO.findall(path.read_text(errors="replace"))))
        yield from _evaluate(str(path.relative_to(root)), names, settings)


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("source", type=Path)
    add_settings(parser)
    options = parser.parse_args()
    requests = sorted(_scan(settings_from(options)))
    names: dict[int, list[str]] = {}
    for request in requests:
        names.setdefault(request.number, []).append(request.name)
    options.table.write_text("".join(f"{n:#x}\t{name}\t{at}\n" for n, name, at in requests))
    lines = (quoted(f"\n{number:x} {' or '.join(alike)}") for number, alike in names.items())
    options.source.write_text('const char dc_request_names[] = ""\n' + "\n".join(lines) + ";\n")


if __name__ == "__main__":
    _main()
