"""What an expression can stand for, and the objects that hold fields."""

from dataclasses import dataclass, field
from enum import Enum, auto

from ..ccode.items import Item, Phase
from ..ccode.text import NULL, comment
from ..resolve.layout import Member, Type
from .usage import Usage

NUMBER_SIZE = 8  # every expression is an int64_t
INT64_MIN = -(2**63)
INT32_MAX = 2**31 - 1


class Moment(Enum):
    """Which of a field's two values an expression means."""

    BEFORE = auto()  # the default: the old value, unless the field is only an output
    AFTER = auto()  # the default in `filled` and its kin: the new value, if the field is an output
    OLD = auto()  # the spec says `old`
    NEW = auto()  # the spec says `new`


@dataclass(frozen=True)
class Number:
    text: str  # a C expression that needs no parentheses around it
    late: bool = False  # known only after the call
    constant: int | None = None

    @property
    def phases(self) -> Phase:
        return Phase.POST if self.late else Phase.BOTH


CALL_FD = Number("(int)call->arguments[0]")
REQUEST_SIZE = Number("defcheck_request_size(call)")


def _wrapped_to_int64(value: int) -> int:
    return (value - INT64_MIN) % 2**64 + INT64_MIN


def constant(value: int, name: str = "") -> Number:
    value = _wrapped_to_int64(value)
    if value == INT64_MIN:
        text = "INT64_MIN"
    else:
        text = f"{value:#x}LL" if abs(value) > INT32_MAX else str(value)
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

    @property
    def is_in_memory(self) -> bool:
        """False for the call itself, whose fields are its parameters."""
        return self.place.pointer != NULL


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
