"""count the specs that defcheck --verify-specs confirmed, by family"""

import argparse
import re
from pathlib import Path

from ..catalog import index
from ..diagnostics import Location, SpecError
from ..installed import installed_table
from ..options import add_settings, settings_from

FOLDER_FAMILIES = {"drm": "drm", "rdma": "rdma", "ioctl": "other-ioctls"}


def _family(row: index.Row) -> str | None:
    if row.kind == "syscall":
        return "syscalls"
    return FOLDER_FAMILIES.get(row.spec.partition("/")[0])


def _verdicts(paths: list[Path]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {"confirmed": set(), "wrong": set()}
    for path in paths:
        for row, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
            if match := re.fullmatch(r"\s*(confirmed|wrong)\s+(\w+)\s*", line):
                names[match[1]].add(match[2])
            elif line.strip():
                raise SpecError(Location(path, row), "this is not a line of --confirmed-specs")
    return names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="+", help="from --confirmed-specs"
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    verdicts = _verdicts(options.files)
    families: dict[str, set[str]] = {}
    for row in index.read(installed_table(settings_from(options).target, "specs.tsv")):
        if family := _family(row):
            families.setdefault(family, set()).add(row.reported_as)
    for family, names in sorted(families.items()):
        print(f"{family} {len(names & verdicts['confirmed'] - verdicts['wrong'])}/{len(names)}")
    for name in sorted(verdicts["wrong"]):
        print(f"wrong: {name}")
    return int(bool(verdicts["wrong"]))
