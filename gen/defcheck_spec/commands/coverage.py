"""count the specs against the headers, and list what is missing"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, repeat
from pathlib import Path

from ..catalog import request_names
from ..catalog.families import ALL_REQUESTS, CALL_FAMILIES, REQUEST_FAMILIES, family_of
from ..catalog.request_macros import kernel_requests
from ..check.entry import Entry
from ..check.module import Module, compile_file
from ..diagnostics import SpecError, SpecErrors
from ..installed import SHIPPED_SPECS, as_built, installed_table, kernel_specs_in
from ..options import add_settings, settings_from
from ..parse.parser import parse
from ..parse.tree import Node
from ..requests import size_in
from ..resolve.specfile import SpecFile
from ..target import Settings

COUNTED_FORMS = {"syscall", "ioctl", "unimplemented_syscall", "unimplemented_ioctl"}


@dataclass
class Findings:
    described: set[str] = field(default_factory=set)
    partial: dict[str, str] = field(default_factory=dict)  # an entry's name, and what it leaves out
    errors: list[str] = field(default_factory=list)


def _followed_names(entry: Node) -> set[str]:
    """The names before a `->`, and those that a fragment is given to follow."""
    return {
        name.text
        for node in entry.walk()
        if node.kind in ("points", "use")
        for name in (node[0] if node.kind == "points" else node[1]).walk()
        if name.kind == "name"
    }


def _has_argument(ioctl: Node) -> bool:
    return any(ioctl.find(kind) for kind in ("shape", "type", "block"))


def _omission(module: Module, entry: Entry) -> str | None:
    if entry.unimplemented:
        return None
    if entry.kind == "ioctl":
        nodes = (node for node in module.file.tree.walk() if node.kind == "ioctl")
        is_bare = any(entry.node in node[0].children and not _has_argument(node) for node in nodes)
        return "its argument" if is_bare and size_in(entry.numbers[0]) else None
    model = entry.node
    if model.kind == "syscall_alias":
        nodes = (node for node in module.file.tree.walk() if node.kind == "syscall")
        model = next(node for node in nodes if node.name == entry.node[1].token)
    followed = _followed_names(model)
    pointers = [
        parameter.name
        for parameter in model.all("parameters")[0].all("value_parameter")
        if parameter.text == "ptr" and parameter.name not in followed
    ]
    return f"what {' and '.join(pointers)} points to" if pointers else None


def _examine(path: Path, settings: Settings, loaded: dict[Path, SpecFile]) -> Findings:
    try:
        if not any(node.kind in COUNTED_FORMS for node in parse(path).walk()):
            return Findings()
        module = compile_file(path, settings, loaded)
    except (SpecError, SpecErrors) as error:
        return Findings(errors=[str(error)])
    findings = Findings(set(module.commands))
    # An entry for one class of descriptor does not describe the syscall.
    for entry in module.entries:
        if entry.stand_in or (entry.kind == "syscall" and entry.classes):
            continue
        if omission := _omission(module, entry):
            findings.partial[entry.name] = f"{entry.node.where} does not describe {omission}"
        else:
            findings.described.add(entry.name)
    return findings


def _examine_all(paths: list[Path], settings: Settings) -> list[Findings]:
    loaded: dict[Path, SpecFile] = {}
    return [_examine(path, settings, loaded) for path in paths]


def _group_of(header: str) -> str:
    """Where one number is one request. Different drivers reuse each other's."""
    return "media" if family_of(header) == "media" else header


def _requests(settings: Settings, described: set[str]) -> dict[str, dict[str, bool]]:
    """For each family, whether each of its requests is described."""
    numbers = {
        one.name: (_group_of(one.header), one.number)
        for one in request_names.read(installed_table(settings.target, "requests.tsv"))
        if one.number != request_names.NO_NUMBER
    }
    # One entry serves all the requests of a group that share its number.
    served = {numbers[name] for name in described & numbers.keys()}
    families: dict[str, dict[str, bool]] = {family: {} for family in REQUEST_FAMILIES}
    for macro in kernel_requests(settings):
        is_described = macro.name in described or numbers.get(macro.name) in served
        families[family_of(macro.header)][macro.name] = is_described
    return families


def _spec_files(paths: list[Path]) -> list[Path]:
    return [file for path in paths for file in (kernel_specs_in(path) if path.is_dir() else [path])]


def _report(settings: Settings, examined: list[Findings]) -> None:
    described = {name for findings in examined for name in findings.described}
    partial = {name: why for findings in examined for name, why in findings.partial.items()}
    calls = {
        family: {name: name in described for name in listed.members(settings)}
        for family, listed in CALL_FAMILIES.items()
    }
    requests = _requests(settings, described)
    every = {name: is_in for members in requests.values() for name, is_in in members.items()}
    for family, members in (calls | {ALL_REQUESTS: every} | requests).items():
        print(f"{family} {sum(members.values())}/{len(members)}")
    for family, members in (calls | requests).items():
        for name in sorted(name for name, is_described in members.items() if not is_described):
            why = f" ({partial[name]})" if name in partial else ""
            print(f"missing from {family}: {name}{why}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        type=Path,
        nargs="*",
        help="specs, or folders of them, to count instead of the shipped ones",
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    settings, paths = settings_from(options), options.paths or [SHIPPED_SPECS]
    settings = replace(settings, folders=(*settings.folders, *filter(Path.is_dir, paths)))
    if not options.paths:
        settings = as_built(settings)
    files = _spec_files(paths)
    # Neighbours import the same files, which a worker then reads once.
    folders = [list(group) for _, group in groupby(files, key=lambda path: path.parent)]
    with ProcessPoolExecutor() as pool:
        examined = list(chain.from_iterable(pool.map(_examine_all, folders, repeat(settings))))
    if errors := [error for findings in examined for error in findings.errors]:
        print("\n".join(dict.fromkeys(errors)), file=sys.stderr)
        return 1
    _report(settings, examined)
    return 0
