"""What an expression can stand for, and the objects that hold fields."""

from dataclasses import dataclass, field

from .code import Item, Phase, comment
from .layout import Member, Type
from .usage import Usage


@dataclass(frozen=True)
class Number:
    text: str  # a C expression that needs no parentheses around it
    late: bool = False  # known only after the call
    constant: int | None = None

    @property
    def phases(self) -> Phase:
        return Phase.POST if self.late else Phase.BOTH


def constant(value: int, name: str = "") -> Number:
    value = (value + 2**63) % 2**64 - 2**63
    text = (
        "INT64_MIN"
        if value == -(2**63)
        else f"{value:#x}LL"
        if abs(value) >= 2**31
        else str(value)
    )
    if value < 0:
        text = f"({text})"
    return Number(f"{text} {comment(name)}" if name else text, constant=value)


@dataclass(frozen=True)
class Place:
    """A `struct defcheck_place` in the generated code."""

    pointer: str
    bounded: bool  # its size is known, so that `[]` has an end
    overwritten: bool = False  # an enclosing description has outputs here


@dataclass(eq=False)
class Subject:
    """The object that a block describes."""

    place: Place
    type: Type
    usage: Usage
    direction: str | None = None
    keeps: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Field:
    subject: Subject
    member: Member


@dataclass(frozen=True)
class View:
    """An object at a computed address, which can only be read."""

    base: Number
    member: Member


@dataclass(frozen=True)
class Register:
    """A parameter of the call."""

    subject: Subject
    name: str | None  # in reports
    index: int
    count: int
    member: Member
    value: Number
    limit: Number | None = None  # on the bytes that it points to


Operand = Number | Field | View | Register
