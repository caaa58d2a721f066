"""Types, enumerators and constant data from an object file."""

import io
import math
from typing import Any

from elftools.dwarf.constants import DW_ATE_signed, DW_ATE_signed_char  # type: ignore[import]
from elftools.elf.elffile import ELFFile  # type: ignore[import]

from .layout import Bits, Kind, Member, Type, array_of

TAG_PREFIXES = {
    "DW_TAG_structure_type": "struct ",
    "DW_TAG_union_type": "union ",
    "DW_TAG_enumeration_type": "enum ",
    "DW_TAG_typedef": "",
}
SIGNED_ENCODINGS = (DW_ATE_signed, DW_ATE_signed_char)
VOID = Type(Kind.NUMBER, "void", 0)


def _attribute(entry: Any, name: str, default: int = 0) -> int:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return int(attribute.value) if attribute else default


def _name(entry: Any) -> str:
    attribute = entry.attributes.get("DW_AT_name")
    return str(attribute.value.decode(errors="replace")) if attribute else ""


class ObjectFile:
    def __init__(self, image: bytes) -> None:
        self._elf = ELFFile(io.BytesIO(image))
        self._converted: dict[int, Type] = {}
        self._entries: dict[str, Any] = {}
        self.enumerators: dict[str, int] = {}
        for unit in self._elf.get_dwarf_info().iter_CUs():
            for entry in unit.get_top_DIE().iter_children():
                self._index(entry)

    def _index(self, entry: Any) -> None:
        if entry.tag in TAG_PREFIXES and _name(entry) and not _attribute(entry, "declaration"):
            self._entries[TAG_PREFIXES[entry.tag] + _name(entry)] = entry
        if entry.tag == "DW_TAG_enumeration_type":
            for child in entry.iter_children():
                self.enumerators[_name(child)] = _attribute(child, "const_value")

    def numbers(self, section: str) -> list[int]:
        data = self._elf.get_section_by_name(section).data()
        return list(memoryview(data).cast("q"))

    def type_names(self) -> list[str]:
        return list(self._entries)

    def type(self, name: str) -> Type | None:
        return self._type(self._entries[name]) if name in self._entries else None

    def _type(self, entry: Any) -> Type:
        if entry.offset not in self._converted:
            self._converted[entry.offset] = self._convert(entry)
        return self._converted[entry.offset]

    def _type_of(self, entry: Any) -> Type:
        if "DW_AT_type" not in entry.attributes:
            return VOID
        return self._type(entry.get_DIE_from_attribute("DW_AT_type"))

    def _convert(self, entry: Any) -> Type:
        size = _attribute(entry, "byte_size")
        name = TAG_PREFIXES.get(entry.tag, "") + (_name(entry) or "(anonymous)")
        match entry.tag:
            case "DW_TAG_base_type" | "DW_TAG_enumeration_type":
                signed = _attribute(entry, "encoding") in SIGNED_ENCODINGS
                return Type(Kind.NUMBER, name, size, signed)
            case "DW_TAG_pointer_type":
                return Type(Kind.POINTER, "pointer", entry.cu["address_size"])
            case "DW_TAG_array_type":
                counts = [
                    _attribute(child, "count", _attribute(child, "upper_bound", -1) + 1)
                    for child in entry.iter_children()
                ]
                return array_of(self._type_of(entry), math.prod(counts))
            case "DW_TAG_structure_type" | "DW_TAG_union_type":
                kind = Kind.UNION if entry.tag == "DW_TAG_union_type" else Kind.STRUCT
                members = tuple(
                    self._member(child)
                    for child in entry.iter_children()
                    if child.tag == "DW_TAG_member"
                )
                return Type(kind, name, size, members=members)
        return self._type_of(entry)

    def _member(self, entry: Any) -> Member:
        width = _attribute(entry, "bit_size")
        if width:
            offset, shift = divmod(_attribute(entry, "data_bit_offset"), 8)
            return Member(_name(entry), offset, self._type_of(entry), Bits(shift, width))
        return Member(_name(entry), _attribute(entry, "data_member_location"), self._type_of(entry))
