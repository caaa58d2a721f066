"""The list of shipped entries. As a program, it joins the specs' lists and refuses any clash."""

import csv
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..check.module import Module
from ..parse.tree import Node
from ..requests import GROUP_AND_NUMBER_BITS, agree


class Row(NamedTuple):
    kind: str  # "syscall", "ioctl", "function" or, for a case of a dispatch, "command"
    name: str
    reported_as: str
    number: int
    mask: int
    fd_class: str
    spec: str
    line: int


def _label_names(case: Node) -> Iterator[Node]:
    for label in case.all("labels")[0].children:
        if name := label.last_name():
            yield name


def rows_of(module: Module) -> Iterator[Row]:
    spec = str(module.file.path)
    for entry in module.entries:
        for number in () if entry.stand_in else entry.numbers:
            for fd_class in entry.classes or ("",):
                names = entry.kind, entry.name, entry.reported_as
                yield Row(*names, number, entry.mask, fd_class, spec, entry.node.where.line)
        if entry.library_function:
            line = entry.node.where.line
            yield Row(entry.kind, entry.name, entry.reported_as, 0, 0, "", spec, line)
    for choice in module.file.tree.walk():
        if choice.kind == "choice" and choice.text == "dispatch":
            for case in choice.all("case"):
                for label in _label_names(case):
                    yield Row("command", label.text, label.text, 0, 0, "", spec, label.where.line)


def write(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, "excel-tab").writerows(rows)


def read(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return [
            Row(kind, name, shown, int(number), int(mask), fd_class, spec, int(line))
            for kind, name, shown, number, mask, fd_class, spec, line in csv.reader(
                file, "excel-tab"
            )
        ]


def clashes(rows: Iterable[Row]) -> Iterator[str]:
    """Entries of two files that the same call would select."""
    alike: dict[tuple[str, int, str], list[Row]] = {}
    for row in rows:
        if row.kind in ("command", "function"):
            continue
        always_compared = row.number & GROUP_AND_NUMBER_BITS
        earlier = alike.setdefault((row.kind, always_compared, row.fd_class), [])
        for first in earlier:
            if first.spec != row.spec and agree(first.number, row.number, first.mask & row.mask):
                yield (
                    f"{row.spec}:{row.line}:1: error: {row.name} has the number of "
                    f"{first.name}, at {first.spec}:{first.line}"
                )
        earlier.append(row)


def _join(folder: str, output: str, *lists: str) -> int:
    rows = [row for name in lists for row in read(Path(name))]
    if errors := list(clashes(rows)):
        print("\n".join(errors), file=sys.stderr)
        return 1
    moved = (row._replace(spec=str(Path(row.spec).relative_to(folder))) for row in rows)
    write(Path(output), moved)
    return 0


if __name__ == "__main__":
    sys.exit(_join(*sys.argv[1:]))
