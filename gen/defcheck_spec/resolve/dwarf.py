"""Types and constant data from an object file."""

import functools
import io
import math
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from elftools.dwarf import constants  # type: ignore[import]
from elftools.elf.elffile import ELFFile  # type: ignore[import]

from .layout import Bits, Kind, Member, Type, array_of

TAG_PREFIXES = {
    "DW_TAG_structure_type": "struct ",
    "DW_TAG_union_type": "union ",
    "DW_TAG_enumeration_type": "enum ",
    "DW_TAG_typedef": "",
}
SIGNED_ENCODINGS = (constants.DW_ATE_signed, constants.DW_ATE_signed_char)
VOID = Type(Kind.NUMBER, "void", 0)
NAME_TABLE_HEADER_SIZE = 14
NAME_TABLE_ROW = re.compile(rb"(.{4})([^\0]*)\0", re.S)


def _attribute(entry: Any, name: str, default: int = 0) -> int:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return int(attribute.value) if attribute else default


def _name(entry: Any) -> str:
    attribute = entry.attributes.get("DW_AT_name")
    return str(attribute.value.decode(errors="replace")) if attribute else ""


def _number(name: str, size: int, encoding: int) -> Type:
    if encoding == constants.DW_ATE_complex_float:
        return replace(array_of(_number(name, size // 2, constants.DW_ATE_float), 2), name=name)
    floating = encoding == constants.DW_ATE_float
    signed = encoding in SIGNED_ENCODINGS
    # It fills a vector register, where a long double of that size goes on the stack.
    return Type(Kind.NUMBER, name, size, signed, floating=floating, is_vector=name == "_Float128")


class ObjectFile:
    """Reading every entry is slow, so types are sought in the table that -gpubnames adds."""

    def __init__(self, image: bytes) -> None:
        self._elf = ELFFile(io.BytesIO(image))
        self._converted: dict[int, Type] = {}

    @functools.cached_property
    def _unit(self) -> Any:
        is_linked = self._elf["e_type"] != "ET_REL"
        return next(self._elf.get_dwarf_info(relocate_dwarf_sections=not is_linked).iter_CUs())

    @functools.cached_property
    def _types(self) -> dict[str, list[int]]:
        """pyelftools' table keeps one entry for each name, but a tag and a typedef may share it."""
        table = self._elf.get_section_by_name(".debug_pubtypes").data()
        offsets: dict[str, list[int]] = {}
        for offset, name in NAME_TABLE_ROW.findall(table, NAME_TABLE_HEADER_SIZE):
            entries = offsets.setdefault(name.decode(errors="replace"), [])
            entries.append(int.from_bytes(offset, "little"))
        return offsets

    def _named_types(self, name: str) -> dict[str, Any]:
        entries = map(self._unit.get_DIE_from_refaddr, self._types.get(name, ()))
        return {
            TAG_PREFIXES[entry.tag] + name: entry
            for entry in entries
            if entry.tag in TAG_PREFIXES and not _attribute(entry, "declaration")
        }

    def numbers(self, section: str) -> list[int]:
        data = self._elf.get_section_by_name(section).data()
        return list(memoryview(data).cast("q"))

    def type_names(self) -> list[str]:
        return [spelling for name in self._types for spelling in self._named_types(name)]

    def type_entry(self, name: str) -> Any:
        return self._named_types(name.rpartition(" ")[2]).get(name)

    def type(self, name: str) -> Type | None:
        entry = self.type_entry(name)
        return self._type(entry) if entry else None

    def type_at(self, entry: Any) -> Type:
        return self._type(entry) if entry else VOID

    @functools.cached_property
    def _sources(self) -> dict[int, Path]:
        table = self._unit.dwarfinfo.line_program_for_CU(self._unit)
        # ARM's assembler writes version 3 whatever is asked, and that counts from 1.
        first = int(table["version"] < 5)
        folders = ["."] * first + [os.fsdecode(folder) for folder in table["include_directory"]]
        return {
            number: Path(folders[one.dir_index], os.fsdecode(one.name))
            for number, one in enumerate(table["file_entry"], first)
        }

    def source_of(self, entry: Any) -> Path:
        """The header that declares it."""
        return self._sources[_attribute(entry, "decl_file")]

    def _type(self, entry: Any, label: str = "") -> Type:
        """`label` stands for a struct that has no name: its typedef, or the field that holds it."""
        if entry.offset not in self._converted:
            self._converted[entry.offset] = self._convert(entry, _name(entry) or label)
        return self._converted[entry.offset]

    def _type_of(self, entry: Any, label: str = "") -> Type:
        if "DW_AT_type" not in entry.attributes:
            return VOID
        return self._type(entry.get_DIE_from_attribute("DW_AT_type"), label)

    def _convert(self, entry: Any, label: str) -> Type:
        size = _attribute(entry, "byte_size")
        name = TAG_PREFIXES.get(entry.tag, "") + (_name(entry) or "(anonymous)")
        match entry.tag:
            case "DW_TAG_base_type" | "DW_TAG_enumeration_type":
                return _number(name, size, _attribute(entry, "encoding"))
            case "DW_TAG_pointer_type":
                return Type(Kind.POINTER, "pointer", entry.cu["address_size"])
            case "DW_TAG_array_type":
                counts = [
                    _attribute(child, "count", _attribute(child, "upper_bound", -1) + 1)
                    for child in entry.iter_children()
                ]
                array = array_of(self._type_of(entry, label), math.prod(counts))
                return replace(array, is_vector="DW_AT_GNU_vector" in entry.attributes)
            case "DW_TAG_structure_type" | "DW_TAG_union_type":
                kind = Kind.UNION if entry.tag == "DW_TAG_union_type" else Kind.STRUCT
                members = tuple(
                    self._member(child, label)
                    for child in entry.iter_children()
                    if child.tag == "DW_TAG_member"
                )
                return Type(kind, name, size, members=members)
        return self._type_of(entry, label)

    def _member(self, entry: Any, owner: str) -> Member:
        name = _name(entry)
        identity = f"{owner}.{name}" if name else ""
        of = self._type_of(entry, identity or owner)
        if width := _attribute(entry, "bit_size"):
            offset, shift = divmod(_attribute(entry, "data_bit_offset"), 8)
            return Member(name, offset, of, Bits(shift, width), identity=identity)
        return Member(name, _attribute(entry, "data_member_location"), of, identity=identity)
