"""count the specs that defcheck --verify-specs confirmed, by family"""

import argparse
import re
from pathlib import Path

from ..catalog import index, request_names
from ..catalog.families import ALL_REQUESTS, CALL_FAMILIES, REQUEST_FAMILIES, family_of
from ..diagnostics import Location, SpecError
from ..installed import as_built, installed_table
from ..options import add_settings, settings_from
from ..target import Settings

WITHOUT_HEADER = "ioctls-with-no-header"


def _verdicts(paths: list[Path]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {"confirmed": set(), "wrong": set()}
    for path in paths:
        for row, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
            if match := re.fullmatch(r"\s*(confirmed|wrong)\s+(\w+)\s*", line):
                names[match[1]].add(match[2])
            elif line.strip():
                raise SpecError(Location(path, row), "this is not a line of --confirmed-specs")
    return names


def _members(rows: list[index.Row], settings: Settings) -> dict[str, set[str]]:
    requests: dict[str, set[str]] = {family: set() for family in REQUEST_FAMILIES}
    for request in request_names.read(installed_table(settings.target, "requests.tsv")):
        requests[family_of(request.header)].add(request.name)
    every = {name for names in requests.values() for name in names}
    return {
        **requests,
        ALL_REQUESTS: every,
        WITHOUT_HEADER: {row.name for row in rows if row.kind == "ioctl"} - every,
        **{family: listed.members(settings) for family, listed in CALL_FAMILIES.items()},
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="+", help="from --confirmed-specs"
    )
    parser.add_argument(
        "--table", action="store_true", help="print Markdown, with the headers' totals too"
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    settings, verdicts = as_built(settings_from(options)), _verdicts(options.files)
    rows = index.read(installed_table(settings.target, "specs.tsv"))
    reported_as = {row.name: row.reported_as for row in rows}
    sound = verdicts["confirmed"] - verdicts["wrong"]
    if options.table:
        print("| Family | Calls | Described | Confirmed |\n|---|---|---|---|")
    for family, names in _members(rows, settings).items():
        described = names & reported_as.keys()
        confirmed = sum(reported_as[name] in sound for name in described)
        if options.table:
            print(f"| `{family}` | {len(names):,} | {len(described):,} | {confirmed:,} |")
        else:
            print(f"{family} {confirmed}/{len(described)}")
    for name in sorted(verdicts["wrong"]):
        print(f"wrong: {name}")
    return int(bool(verdicts["wrong"]))
