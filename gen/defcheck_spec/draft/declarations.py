"""A struct as its header spells it: with const, the targets of pointers, and comments."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..resolve.dwarf import TAG_PREFIXES, ObjectFile
from ..resolve.layout import Kind, Type
from .comments import Comments

QUALIFIERS = ("DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type")
# C's own types that the spec language has another word for. Others go by their size.
BASE_TYPES = {"char": "byte", "int": "int", "long int": "long", "long unsigned int": "ulong"}


@dataclass(frozen=True)
class Declared:
    """A type as one declaration has it. No entry stands for void."""

    probe: ObjectFile
    entry: Any

    def _next(self) -> "Declared":
        has_type = "DW_AT_type" in self.entry.attributes
        return Declared(self.probe, has_type and self.entry.get_DIE_from_attribute("DW_AT_type"))

    def _chain(self) -> Iterator[Any]:
        """Its entry, and those behind its qualifiers and typedefs."""
        if self.entry:
            yield self.entry
            if self.entry.tag in (*QUALIFIERS, "DW_TAG_typedef"):
                yield from self._next()._chain()

    @property
    def _core(self) -> "Declared":
        return Declared(self.probe, [None, *self._chain()][-1])

    @property
    def layout(self) -> Type:
        return self.probe.type_at(self.entry)

    @property
    def is_const(self) -> bool:
        return any(entry.tag == "DW_TAG_const_type" for entry in self._chain())

    @property
    def is_text(self) -> bool:
        return self.layout.kind is Kind.NUMBER and self.layout.name == "char"

    @property
    def inner(self) -> "Declared":
        """What a pointer points to, or an array's element."""
        return self._core._next()

    @property
    def spelling(self) -> str | None:
        """In the spec language. A struct with no name or no size has none."""
        of = self.layout
        if not of.size:
            return "byte" if of.name == "void" else None
        for entry in self._chain():
            if entry.tag in TAG_PREFIXES and (name := _name(entry)):
                return TAG_PREFIXES[entry.tag] + name
        if of.kind is Kind.NUMBER:
            return BASE_TYPES.get(of.name, f"{'s' if of.signed else 'u'}{of.size * 8}")
        return "ptr" if of.kind is Kind.POINTER else None

    def fields(self) -> list["Field"]:
        if not self.layout.members:
            return []
        whole = self._core.entry
        entries = [child for child in whole.iter_children() if child.tag == "DW_TAG_member"]
        comments = _comments(self.probe.source_of(whole))
        lines = [_line(entry) for entry in entries]
        return [
            Field(
                member.name,
                member.offset,
                Declared(self.probe, entry)._next(),
                comments.about(member.name, line, _line(whole)) if member.name else "",
                comments.heading_over(line, _line(whole)),
            )
            for member, entry, line in zip(self.layout.members, entries, lines)
        ]


@dataclass(frozen=True)
class Field:
    name: str  # empty for an anonymous struct or union
    offset: int
    type: Declared
    comment: str
    heading: str  # a comment such as "Output:" over a run of fields


def _name(entry: Any) -> str:
    attribute = entry.attributes.get("DW_AT_name")
    return str(attribute.value.decode(errors="replace")) if attribute else ""


def _line(entry: Any) -> int:
    attribute = entry.attributes.get("DW_AT_decl_line")
    return int(attribute.value) if attribute else 0


@functools.cache
def _comments(path: Path) -> Comments:
    return Comments(path.read_text(errors="replace") if path.is_file() else "")


def struct_named_in(probe: ObjectFile, comment: str) -> Declared | None:
    """The struct that a comment such as "pointer to an array of struct x" names."""
    for word in re.findall(r"[a-z]\w*_\w+", comment):
        if entry := probe.type_entry(f"struct {word}"):
            return Declared(probe, entry)
    return None
