"""C types as the target lays them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    NUMBER = auto()
    POINTER = auto()
    ARRAY = auto()
    STRUCT = auto()
    UNION = auto()


@dataclass(frozen=True, eq=False)
class Type:
    kind: Kind
    name: str
    size: int
    signed: bool = False
    members: tuple["Member", ...] = ()
    element: "Type | None" = None
    floating: bool = False
    is_vector: bool = False

    @property
    def has_vector(self) -> bool:
        parts = [self.element] if self.element else [member.type for member in self.members]
        return self.is_vector or any(part.has_vector for part in parts)

    @property
    def is_scalar(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.POINTER)

    @property
    def alignment(self) -> int:
        if self.element:
            return self.element.alignment
        return max((member.type.alignment for member in self.members), default=self.size or 1)

    def fields(self) -> Iterator["Member"]:
        """The members that C code can name, which includes those of anonymous members."""
        for member in self.members:
            if member.name:
                yield member
            else:
                for inner in member.type.fields():
                    yield replace(inner, offset=member.offset + inner.offset)

    def field(self, name: str) -> "Member | None":
        return next((member for member in self.fields() if member.name == name), None)


class Bits(NamedTuple):
    """Where a bit-field lies, counted from its first byte."""

    shift: int
    width: int


@dataclass(frozen=True)
class Member:
    name: str
    offset: int
    type: Type
    bits: Bits | None = None
    alias: str = ""  # the path as programs spell it, where a macro such as ifr_name shortens it
    identity: str = ""  # "struct.field", the same in every version of the headers

    @property
    def shown(self) -> str:
        return self.alias or self.name

    @property
    def size(self) -> int:
        return divide_up(self.bits.shift + self.bits.width, 8) if self.bits else self.type.size

    def inner(self, member: "Member") -> "Member":
        """`member` of this member's type, with its path and offset from the outer object."""
        name = ".".join(part for part in (self.name, member.name) if part)
        alias = self.alias and ".".join(part for part in (self.alias, member.name) if part)
        return replace(member, name=name, offset=self.offset + member.offset, alias=alias)

    def overlaps(self, other: "Member") -> bool:
        return self.offset < other.offset + other.size and other.offset < self.offset + self.size


def array_of(element: Type, count: int) -> Type:
    return Type(Kind.ARRAY, f"{element.name}[{count or ''}]", element.size * count, element=element)


def divide_up(value: int, divisor: int) -> int:
    return (value + divisor - 1) // divisor


def round_up(value: int, multiple: int) -> int:
    return divide_up(value, multiple) * multiple


def compound_of(kind: Kind, name: str, fields: Sequence[tuple[str, Type]]) -> Type:
    """Lays out a declared struct or union. Both ABIs align every number to its size."""
    members = []
    end = 0
    for field_name, field_type in fields:
        offset = round_up(end, field_type.alignment) if kind is Kind.STRUCT else 0
        members.append(Member(field_name, offset, field_type))
        end = max(end, offset + field_type.size)
    alignment = max((field_type.alignment for _, field_type in fields), default=1)
    return Type(kind, name, round_up(end, alignment), members=tuple(members))


def builtin_types(word_size: int) -> dict[str, Type]:
    unsigned = {
        "byte": 1,
        "u8": 1,
        "u16": 2,
        "u32": 4,
        "u64": 8,
        "ushort": 2,
        "uint": 4,
        "ulong": word_size,
        "size": word_size,
    }
    signed = {
        "s8": 1,
        "s16": 2,
        "s32": 4,
        "s64": 8,
        "short": 2,
        "int": 4,
        "fd": 4,
        "long": word_size,
    }
    types = {
        name: Type(Kind.NUMBER, name, size, name in signed)
        for name, size in (unsigned | signed).items()
    }
    return types | {"ptr": Type(Kind.POINTER, "ptr", word_size)}
