"""Asks a spec's headers how their functions are called, and under which symbols."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..diagnostics import AbsentName
from ..parse.tree import Node
from .dwarf import TAG_PREFIXES, VOID, ObjectFile
from .headers import Headers, numbered, without_faulty
from .layout import Type
from .specfile import SpecFile


@dataclass(frozen=True)
class Pointee:
    type: Type
    spelling: str  # as a spec names it; empty if it cannot
    is_const: bool


@dataclass(frozen=True)
class Prototype:
    symbol: str  # differs from the name where the headers redirect it, as for 64-bit time
    result: Type
    parameters: tuple[Type, ...]
    variadic: bool
    pointees: Callable[[], list[Pointee | None]] = list  # of each parameter; only drafts ask


def _chain(entry: Any) -> list[Any]:
    """An entry, its type, the type of that, and so on."""
    has_type = "DW_AT_type" in entry.attributes and entry.tag != "DW_TAG_subroutine_type"
    return [entry, *(_chain(entry.get_DIE_from_attribute("DW_AT_type")) if has_type else ())]


class _Probe(ObjectFile):
    """An object with a pointer to each function, alone in a section of the function's name."""

    def prototypes(self) -> dict[str, Prototype]:
        variables = (
            entry
            for unit in self._elf.get_dwarf_info().iter_CUs()
            for entry in unit.get_top_DIE().iter_children()
            if entry.tag == "DW_TAG_variable"
        )
        named = ((entry.attributes["DW_AT_name"].value.decode(), entry) for entry in variables)
        return {
            name.removeprefix("probe_"): prototype
            for name, entry in named
            if name.startswith("probe_") and (prototype := self._prototype(name, entry))
        }

    def _prototype(self, name: str, variable: Any) -> Prototype | None:
        function = variable
        while function.tag != "DW_TAG_subroutine_type":
            if "DW_AT_type" not in function.attributes:
                return None
            function = function.get_DIE_from_attribute("DW_AT_type")
        children = list(function.iter_children())
        fixed = [child for child in children if child.tag == "DW_TAG_formal_parameter"]
        return Prototype(
            self._symbol(name),
            self._type_of(function),
            tuple(map(self._type_of, fixed)),
            len(fixed) < len(children),
            lambda: [self._pointee(parameter) for parameter in fixed],
        )

    def _pointee(self, parameter: Any) -> Pointee | None:
        chain = _chain(parameter)
        pointers = [at for at, link in enumerate(chain) if link.tag == "DW_TAG_pointer_type"]
        if len(pointers) != 1 or chain[-1].tag == "DW_TAG_subroutine_type":
            return None
        target = chain[pointers[0] + 1:]
        spellings = (
            TAG_PREFIXES[link.tag] + link.attributes["DW_AT_name"].value.decode()
            for link in target
            if link.tag in TAG_PREFIXES and "DW_AT_name" in link.attributes
        )
        return Pointee(
            self._type(target[0]) if target else VOID,
            next(spellings, ""),
            any(link.tag == "DW_TAG_const_type" for link in target),
        )

    def _symbol(self, name: str) -> str:
        find = self._elf.get_section_by_name
        if not (relocations := find(f".rela.{name}") or find(f".rel.{name}")):
            return ""
        symbol = find(".symtab").get_symbol(relocations.get_relocation(0)["r_info_sym"])
        return str(symbol.name) or name.removeprefix("probe_")  # an inline function has none


def _key(through: Node) -> str:
    return "_0_".join(part.token for part in through.walk() if part.token)


def _row(key: str, function: str, address: str) -> str:
    return (
        f"__typeof__({function}) *probe_{key} "
        f'__attribute__((section(".probe_{key}"))) = {address};\n'
    )


def _spelling(through: Node) -> tuple[str, list[str]]:
    """The type's name, and the fields that lead from it to the pointer."""
    words = [part.token for part in through[0].walk() if part.token]
    return " ".join(words), [field.token for field in through.all("NAME")]


def _rows(file: SpecFile) -> dict[str, str]:
    rows: dict[str, str] = {}
    for node in (node for entry in file.entries for node in entry.walk()):
        if node.kind == "symbols":
            rows |= {name.token: _row(name.token, name.token, name.token) for name in node.children}
        elif node.kind == "through":
            of, fields = _spelling(node)
            pointer = ".".join([f"(*({of} *)0)", *fields])
            rows[f"0_{_key(node)}"] = _row(f"0_{_key(node)}", f"*{pointer}", "0")
    return rows


def _probe(headers: Headers, rows: list[str]) -> dict[str, Prototype]:
    while True:
        image, messages = headers.try_object(numbered("".join(rows)))
        declared = without_faulty(rows, messages)
        if declared == rows:
            return _Probe(image).prototypes() if image and rows else {}
        rows = declared


@functools.cache
def _prototypes(file: SpecFile) -> dict[str, Prototype]:
    return _probe(file.headers, list(_rows(file).values()))


def prototypes_in(headers: Headers, names: Iterable[str]) -> dict[str, Prototype]:
    """Of those of the names that are functions."""
    return _probe(headers, [_row(name, name, name) for name in dict.fromkeys(names)])


def prototype_through(file: SpecFile, through: Node) -> Prototype:
    if found := _prototypes(file).get(f"0_{_key(through)}"):
        return found
    of, fields = _spelling(through)
    problem = f"the headers have no function pointer '{'.'.join([of, *fields])}'"
    raise AbsentName(through.where, problem, "", ())


def prototype_of(file: SpecFile, name: Node) -> Prototype:
    known = _prototypes(file)
    if name.token not in known:
        problem = f"the headers declare no function '{name.token}'"
        raise AbsentName(name.where, problem, name.token, known)
    return known[name.token]
