"""The names that the kernel's headers have for ioctl numbers. As a program, it lists them."""

import argparse
import os
import re
import subprocess
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..ccode.text import quoted
from ..options import add_settings, settings_from
from ..requests import ALL_BITS, SIZE_BITS, agree, is_meant
from ..resolve.headers import numbered, without_faulty
from ..target import Settings
from .request_macros import Macro, kernel_requests

# Many of the kernel's headers lean on these without including them.
PRELUDE = tuple("stddef.h stdint.h sys/socket.h linux/types.h linux/ioctl.h linux/major.h".split())
# A program reaches the generic headers through its ABI's own.
INCLUDED_AS = {"asm-generic/ioctls.h": "asm/termios.h", "asm-generic/sockios.h": "asm/sockios.h"}
LISTED_IN = {own: generic for generic, own in INCLUDED_AS.items()}
NO_NUMBER = -1  # the header does not compile for this ABI


class Request(NamedTuple):
    number: int
    mask: int  # without the size, if the macro takes a length
    name: str
    header: str

    def is_meant_by(self, wanted: str | int) -> bool:
        if isinstance(wanted, str):
            return wanted == self.name
        return self.number != NO_NUMBER and (
            is_meant(wanted, self.name, self.number) or agree(wanted, self.number, self.mask)
        )


def read(path: Path) -> list[Request]:
    rows = (line.split("\t") for line in path.read_text().splitlines())
    return [Request(int(number, 16), int(mask, 16), *rest) for number, mask, *rest in rows]


def _values(header: str, texts: list[str], settings: Settings) -> dict[str, int]:
    """Leaves out expressions, and whole headers, that do not compile for this ABI."""
    compiler = settings.with_narrow_time().compiler
    command = [*compiler, "-w", "-S", "-ftrack-macro-expansion=0", "-o-", "-xc", "-"]
    command += (f"-I{folder}" for folder in settings.header_folders)
    source = "".join(f"#include <{name}>\n" for name in (*PRELUDE, header))
    while texts:
        # Each value comes back as a comment in the assembly.
        rows = "".join(f'__asm__("# = {text} %c0" :: "i"((int)({text})));\n' for text in texts)
        ran = subprocess.run(
            command,
            input=f"{source}void list(void) {{\n{numbered(rows)}}}\n",
            capture_output=True,
            text=True,
            env=os.environ | {"LC_ALL": "C"},
        )
        if ran.returncode == 0:
            found = re.findall(r"# = (\S+) (-?\d+)", ran.stdout)
            return {text: int(value) & ALL_BITS for text, value in found}
        sound = without_faulty(texts, ran.stderr)
        texts = sound if sound != texts else []
    return {}


def _call(macro: Macro, argument: int) -> str:
    arguments = ",".join(str(argument) for _ in macro.parameters)
    return f"{macro.name}({arguments})" if arguments else macro.name


def _scan(settings: Settings) -> Iterator[Request]:
    for header, group in groupby(kernel_requests(settings), key=lambda macro: macro.header):
        macros, included = list(group), INCLUDED_AS.get(header, header)
        calls = {_call(macro, argument): None for macro in macros for argument in (0, 1)}
        values = _values(included, list(calls), settings)
        for macro in macros:
            number, moved = (values.get(_call(macro, one), NO_NUMBER) for one in (0, 1))
            mask = ALL_BITS if agree(number, moved, SIZE_BITS) else ALL_BITS & ~SIZE_BITS
            yield Request(number, mask, macro.name, included)


def _c_table(requests: list[Request]) -> str:
    """wrappers/authoring/authoring.h gives the format."""
    names: dict[str, list[str]] = {}
    for one in requests:
        if one.number != NO_NUMBER:
            key = f"{one.number & one.mask:x}" + ("" if one.mask == ALL_BITS else "*")
            names.setdefault(key, []).append(one.name)
    lines = (quoted(f"\n{key} {' or '.join(alike)}") for key, alike in names.items())
    return 'const char dc_request_names[] = ""\n' + "\n".join(lines) + ";\n"


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("source", type=Path)
    add_settings(parser)
    options = parser.parse_args()
    requests = sorted(_scan(settings_from(options)))
    options.table.write_text(
        "".join(f"{one.number:#x}\t{one.mask:#x}\t{one.name}\t{one.header}\n" for one in requests)
    )
    options.source.write_text(_c_table(requests))


if __name__ == "__main__":
    _main()
