"""Compiles the shipped specs against several versions of the headers, and says what differs."""

import argparse
import contextlib
import gc
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from ..check.layouts import Layouts, known_fields
from ..check.module import compile_file
from ..diagnostics import Location, SpecError, SpecErrors
from ..installed import KNOWN_FIELDS, SHIPPED_SPECS, kernel_specs_in
from ..parse.parser import parse
from ..requests import agree
from ..resolve.specfile import SpecFile
from ..target import TARGETS, Settings, Target
from . import index

HEADING = """\
# Written by scripts/check-specs --update. Each line is a struct, and those of its fields that a
# spec reads without naming them. With headers newer than the specs, no other is read that way.
"""


class Request(NamedTuple):
    name: str
    number: int
    mask: int
    fd_class: str
    where: Location


@dataclass
class Outcome:
    """What one version of the headers makes of one spec."""

    version: str = ""
    faults: list[str] = field(default_factory=list)
    layouts: Layouts = field(default_factory=Layouts)
    requests: list[Request] = field(default_factory=list)
    rows: list[index.Row] = field(default_factory=list)


def _outcome(path: Path, settings: Settings, loaded: dict[Path, SpecFile]) -> Outcome:
    try:
        module = compile_file(path, settings, loaded)
    except SpecErrors as errors:
        return Outcome(faults=str(errors).splitlines())
    requests = [
        Request(entry.name, entry.numbers[0], entry.mask, fd_class, entry.node.where)
        for entry in module.entries
        if entry.kind == "ioctl"
        for fd_class in entry.classes or ("",)
    ]
    version = "{}.{}".format(*module.file.headers.version)
    return Outcome(version, module.lapses, module.layouts, requests, list(index.rows_of(module)))


def outcomes(paths: Sequence[Path], settings: Settings) -> list[Outcome]:
    loaded: dict[Path, SpecFile] = {}
    return [_outcome(path, settings, loaded) for path in paths]


def _owner(identity: str) -> str:
    return identity.rpartition(".")[0]


def _unclassified(old: Layouts, new: Layouts) -> Iterator[tuple[Location, str]]:
    structs = set(map(_owner, old.fields))
    for identity, where in new.read_unnamed.items():
        if identity not in old.fields and _owner(identity) in structs:
            yield where, f"{identity} is new, and is read without being named; classify it"


def _grown(old: Outcome, new: Outcome) -> Iterator[tuple[Location, str]]:
    for where, (name, size) in new.layouts.fixed_sizes.items():
        if size > (former := old.layouts.fixed_sizes.get(where, (name, size))[1]):
            yield where, (
                f"{name} had {former} bytes and has {size}; say how many the caller has, with "
                "any_size, within, limit or step"
            )
    for request in old.requests:
        peers = [one for one in new.requests if one.fd_class == request.fd_class]
        if not any(agree(one.number, request.number, one.mask) for one in peers):
            for namesake in (one for one in peers if one.name == request.name):
                yield namesake.where, (
                    f"{request.name} was {request.number:#x}, which no entry matches now; "
                    "use any_size, or describe that number too"
                )


def _misbound(old: Layouts, new: Layouts) -> Iterator[tuple[Location, str]]:
    for where, distance in old.distances.items():
        if distance > new.distances.get(where, distance):
            yield where, "this name meant a field of an outer block; test it with defined()"


def differences(old: Outcome, new: Outcome) -> Iterator[str]:
    for where, problem in (
        *_unclassified(old.layouts, new.layouts),
        *_grown(old, new),
        *_misbound(old.layouts, new.layouts),
    ):
        yield f"{where}: error: {problem}"


def _faults(target: Target, by_version: Sequence[list[Outcome]]) -> Iterator[tuple[str, str]]:
    """Each fault, and the headers that show it."""
    for each in by_version:
        version = max(outcome.version for outcome in each)
        found = [fault for outcome in each for fault in outcome.faults]
        found += index.clashes(row for outcome in each for row in outcome.rows)
        for old, new in zip(each, by_version[-1]):
            found += differences(old, new)
        yield from ((fault, f"{version} {target.name}") for fault in found)


def known_fields_text(identities: Iterable[str]) -> str:
    pairs = sorted(identity.rpartition(".")[::2] for identity in identities)
    return HEADING + "".join(
        f"{owner} {' '.join(name for _, name in names)}\n"
        for owner, names in groupby(pairs, key=lambda pair: pair[0])
    )


def _unlisted(every: Iterable[list[Outcome]], update: bool) -> Iterator[str]:
    read = {
        identity: where
        for each in every
        for outcome in each
        for identity, where in outcome.layouts.read_unnamed.items()
    }
    if update:
        KNOWN_FIELDS.write_text(known_fields_text(read))
        return
    for identity in sorted(read.keys() - known_fields()):
        yield (
            f"{read[identity]}: error: {identity} is not in {KNOWN_FIELDS.name}; if the kernel "
            "reads it, run scripts/check-specs --update"
        )


def _main() -> int:
    parser = argparse.ArgumentParser(prog="check-specs", description=__doc__)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="*", help="(default: all)")
    parser.add_argument(
        "--newer", metavar="DIR", type=Path, action="append", required=True, help="oldest first"
    )
    parser.add_argument("--update", action="store_true", help=f"rewrite {KNOWN_FIELDS.name}")
    options = parser.parse_args()
    if options.update and options.files:
        parser.error("--update needs all the specs")
    paths = [path.resolve() for path in options.files or kernel_specs_in(SHIPPED_SPECS)]
    # The workers inherit the trees, and report any fault.
    for path in paths:
        with contextlib.suppress(SpecError):
            parse(path)
    gc.freeze()
    folders = [None, *options.newer]
    with ProcessPoolExecutor() as pool:
        jobs = {
            (target, folder): pool.submit(
                outcomes, paths, Settings(target, (target.compiler,), uapi_headers=folder)
            )
            for target, folder in product(TARGETS.values(), folders)
        }
    faults: dict[str, dict[str, None]] = {}
    for target in TARGETS.values():
        for fault, headers in _faults(target, [jobs[target, one].result() for one in folders]):
            faults.setdefault(fault, {})[headers] = None
    lines = [f"{fault} [{', '.join(headers)}]" for fault, headers in sorted(faults.items())]
    # A look at a few files is for work in progress, which the list need not follow yet.
    if not options.files:
        lines += _unlisted((job.result() for job in jobs.values()), options.update)
    for line in lines:
        print(line, file=sys.stderr)
    return int(bool(lines))


if __name__ == "__main__":
    sys.exit(_main())
