"""Compiles one spec file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..ccode.items import Function
from ..diagnostics import Location, SpecError, SpecErrors
from ..parse.tree import Node
from ..resolve.specfile import SpecFile
from ..target import Settings
from . import checked, entries, libc, library
from .declarations import check_declaration
from .entry import Entry
from .layouts import Layouts
from .scope import Scope, Unit


@dataclass(frozen=True)
class Module:
    file: SpecFile
    entries: list[Entry]
    functions: list[Function]
    skipped: list[str]  # why, for each entry or case that these headers cannot support
    commands: frozenset[str]  # the dispatch cases that an entry reaches
    lapses: list[str]  # what these headers have, and the spec misses
    layouts: Layouts


def _since(scope: Scope, node: Node) -> Iterator[Entry]:
    if scope.file.is_too_old_for(node[0]):
        scope.unit.skipped.append(f"{node.where}: needs the headers of Linux {node[0].token}")
    else:
        yield from _ENTRIES[node[1].kind](scope, node[1])


_ENTRIES: dict[str, Callable[[Scope, Node], Iterator[Entry]]] = {
    "syscall": entries.syscall,
    "syscall_alias": entries.syscall_alias,
    "ioctl": entries.ioctl,
    "unimplemented_syscall": entries.unimplemented_syscall,
    "unimplemented_ioctl": entries.ioctl,
    "libc_syscall": libc.libc_syscall,
    "libc_function": libc.libc_function,
    "library": library.library,
    "library_function": library.library_function,
    "checked_function": checked.checked_function,
    "since": _since,
}


def _find_duplicates(compiled: list[Entry], unit: Unit) -> None:
    owners: dict[tuple[str, int, int, str], Entry] = {}
    for entry in compiled:
        for number in entry.numbers:
            for fd_class in entry.classes or ("",):
                first = owners.setdefault(
                    (entry.kind, number & entry.mask, entry.mask, fd_class), entry
                )
                if first is not entry:
                    taken = f"{first.name}, on line {first.node.where.line}"
                    unit.errors.append(entry.node.error(f"{entry.name} has the number of {taken}"))
    for entry, first in library.repeated_functions(compiled):
        line = first.node.where.line
        unit.errors.append(entry.node.error(f"{entry.name} is already described on line {line}"))


def _compile(file: SpecFile) -> Module:
    unit, compiled = Unit(), list[Entry]()
    scope = Scope(unit, file)
    # Compile the headers now, so that a fault in them is one error, not one for each entry.
    _ = file.headers
    for node in file.entries:
        try:
            compiled.extend(_ENTRIES[node.kind](scope, node))
        except SpecError as error:
            unit.recover(file, error)
    commands = frozenset(unit.commands)
    for declared in file.declarations.values():
        try:
            # With other headers, a declaration that no entry uses may well lack its names.
            if declared.file is file and not file.tolerates_absence:
                check_declaration(scope, declared)
        except SpecError as error:
            unit.recover(file, error)
    _find_duplicates(compiled, unit)
    if unit.errors:
        raise SpecErrors(
            sorted(unit.errors, key=lambda error: (error.where.path, error.where.line))
        )
    skipped, lapses = list(dict.fromkeys(unit.skipped)), list(dict.fromkeys(unit.lapses))
    return Module(file, compiled, unit.functions, skipped, commands, lapses, unit.layouts)


def compile_file(
    path: Path, settings: Settings, loaded: dict[Path, SpecFile] | None = None
) -> Module:
    """Raises SpecErrors, with every fault that can be found in one pass.

    Calls with the same settings may share `loaded`, so that each file is read once.
    """
    loaded = {} if loaded is None else loaded
    try:
        if (key := path.resolve()) not in loaded:
            loaded[key] = SpecFile(path, settings, loaded)
        return _compile(loaded[key])
    except SpecError as error:
        raise SpecErrors([error]) from None
    except RecursionError:
        raise SpecErrors([SpecError(Location(path), "this spec is nested too deeply")]) from None
