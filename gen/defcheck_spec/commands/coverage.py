"""count the specs against the headers, and list what is missing"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import repeat
from pathlib import Path

from ..catalog.families import FAMILIES, Group
from ..check.entry import Entry
from ..check.module import Module, compile_file
from ..diagnostics import SpecError, SpecErrors
from ..installed import SHIPPED_SPECS, as_built
from ..options import add_settings, settings_from
from ..parse.parser import parse
from ..parse.tree import Node
from ..requests import size_in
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


def _examine(path: Path, settings: Settings) -> Findings:
    try:
        if not any(node.kind in COUNTED_FORMS for node in parse(path).walk()):
            return Findings()
        module = compile_file(path, settings)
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


def _members(group: Group, settings: Settings) -> dict[str, int | None] | str:
    """Or an error's text, which unlike the error can leave a worker process."""
    try:
        return group.members(settings)
    except SpecError as error:
        return str(error)


def _covered(members: dict[str, int | None], described: set[str]) -> set[str]:
    """One entry serves all the requests of a group that share its number."""
    numbers = {members[name] for name in described & members.keys()} - {None}
    return {name for name, number in members.items() if name in described or number in numbers}


def _spec_files(paths: list[Path]) -> list[Path]:
    return [
        file
        for path in paths
        for file in (sorted(path.rglob("*.spec")) if path.is_dir() else [path])
    ]


def _report(members: dict[Group, dict[str, int | None]], examined: list[Findings]) -> None:
    described = {name for findings in examined for name in findings.described}
    partial = {name: why for findings in examined for name, why in findings.partial.items()}
    missing = []
    for family, groups in FAMILIES.items():
        names = {name for group in groups for name in members[group]}
        covered = {name for group in groups for name in _covered(members[group], described)}
        print(f"{family} {len(covered)}/{len(names)}")
        missing += [(family, name) for name in sorted(names - covered)]
    for family, name in missing:
        print(f"missing from {family}: {name}" + (f" ({partial[name]})" if name in partial else ""))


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
    groups = list(dict.fromkeys(group for family in FAMILIES.values() for group in family))
    with ProcessPoolExecutor() as pool:
        found = dict(zip(groups, pool.map(_members, groups, repeat(settings))))
        examined = list(pool.map(_examine, _spec_files(paths), repeat(settings)))

    errors = [error for error in found.values() if isinstance(error, str)]
    errors += [error for findings in examined for error in findings.errors]
    if errors:
        print("\n".join(dict.fromkeys(errors)), file=sys.stderr)
        return 1
    _report({group: each for group, each in found.items() if isinstance(each, dict)}, examined)
    return 0
