"""Asks libc's headers how its functions are called, and under which symbols."""

import functools
from dataclasses import dataclass
from typing import Any

from ..diagnostics import AbsentName
from ..parse.tree import Node
from .dwarf import ObjectFile
from .headers import numbered, without_faulty
from .layout import Type
from .specfile import SpecFile


@dataclass(frozen=True)
class Prototype:
    symbol: str  # differs from the name where the headers redirect it, as for 64-bit time
    result: Type
    parameters: tuple[Type, ...]
    variadic: bool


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
            name.removeprefix("probe_"): self._prototype(name, entry)
            for name, entry in named
            if name.startswith("probe_")
        }

    def _prototype(self, name: str, variable: Any) -> Prototype:
        function = variable
        while function.tag != "DW_TAG_subroutine_type":
            function = function.get_DIE_from_attribute("DW_AT_type")
        children = list(function.iter_children())
        fixed = [child for child in children if child.tag == "DW_TAG_formal_parameter"]
        return Prototype(
            self._symbol(name),
            self._type_of(function),
            tuple(map(self._type_of, fixed)),
            len(fixed) < len(children),
        )

    def _symbol(self, name: str) -> str:
        find = self._elf.get_section_by_name
        relocation = (find(f".rela.{name}") or find(f".rel.{name}")).get_relocation(0)
        return str(find(".symtab").get_symbol(relocation["r_info_sym"]).name)


@functools.cache
def _prototypes(file: SpecFile) -> dict[str, Prototype]:
    lists = (node for entry in file.entries for node in entry.walk() if node.kind == "symbols")
    names = list(dict.fromkeys(name.token for node in lists for name in node.children))
    while True:
        rows = "".join(
            f"__typeof__({name}) *probe_{name} "
            f'__attribute__((section(".probe_{name}"))) = {name};\n'
            for name in names
        )
        image, messages = file.headers.try_object(numbered(rows))
        declared = without_faulty(names, messages)
        if declared == names:
            return _Probe(image).prototypes() if image and names else {}
        names = declared


def prototype_of(file: SpecFile, name: Node) -> Prototype:
    known = _prototypes(file)
    if name.token not in known:
        problem = f"the headers declare no function '{name.token}'"
        raise AbsentName(name.where, problem, name.token, known)
    return known[name.token]
