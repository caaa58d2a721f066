"""Compiles one spec file."""

from dataclasses import dataclass
from pathlib import Path

from . import expressions  # noqa: F401 (the way into a cycle of imports that mirrors the grammar's)
from . import libc  # noqa: F401 (adds its forms to ENTRY_COMPILERS)
from . import statements
from .diagnostics import Location, SpecError, SpecErrors
from .entries import ENTRY_COMPILERS, Entry
from .scope import Function, Scope, Unit
from .specfile import SpecFile
from .target import Settings


@dataclass(frozen=True)
class Module:
    file: SpecFile
    entries: list[Entry]
    functions: list[Function]
    skipped: list[str]  # why, for each entry or case that these headers cannot support
    commands: frozenset[str]  # the dispatch cases that an entry reaches


def _find_duplicates(entries: list[Entry], unit: Unit) -> None:
    owners: dict[tuple[str, int, int, str], Entry] = {}
    for entry in entries:
        for number in entry.numbers:
            for fd_class in entry.classes or ("",):
                first = owners.setdefault(
                    (entry.kind, number & entry.mask, entry.mask, fd_class), entry
                )
                if first is not entry:
                    taken = f"{first.name}, on line {first.node.where.line}"
                    unit.errors.append(entry.node.error(f"{entry.name} has the number of {taken}"))


def _compile(file: SpecFile) -> Module:
    unit, entries = Unit(), list[Entry]()
    scope = Scope(unit, file)
    file.headers  # A header that does not compile is one error, not one for each entry.
    for node in file.entries:
        try:
            entries.extend(ENTRY_COMPILERS[node.kind](scope, node))
        except SpecError as error:
            unit.recover(file, error)
    commands = frozenset(unit.commands)
    for declared in file.declarations.values():
        try:
            if declared.file is file:
                statements.check_declaration(scope, declared)
        except SpecError as error:
            unit.recover(file, error)
    _find_duplicates(entries, unit)
    if unit.errors:
        raise SpecErrors(
            sorted(unit.errors, key=lambda error: (error.where.path, error.where.line))
        )
    return Module(file, entries, unit.functions, list(dict.fromkeys(unit.skipped)), commands)


def compile_file(path: Path, settings: Settings) -> Module:
    """Raises SpecErrors, with every fault that can be found in one pass."""
    try:
        return _compile(SpecFile(path, settings))
    except SpecError as error:
        raise SpecErrors([error]) from None
    except RecursionError:
        raise SpecErrors([SpecError(Location(path), "this spec is nested too deeply")]) from None
