"""What the check of an entry leaves for emit/ and catalog/."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..ccode.items import Phase
from ..diagnostics import Location
from ..parse.tree import Node
from ..requests import ALL_BITS
from ..resolve.calling import Position
from ..resolve.layout import Type
from ..resolve.prototypes import Prototype

EXACT = ALL_BITS


@dataclass(frozen=True)
class Word:
    """What a stand-in puts in one register. Both are C expressions."""

    value: str = "0"
    undefined_bits: str = ""


@dataclass(frozen=True)
class StandIn:
    """A C function that the program calls instead of libc's own."""

    where: Location
    prototype: Prototype
    parameters: dict[str, Type]  # by their names in C
    number: str  # of the call, as C
    words: Sequence[Word]
    style: str  # C for the flags that say how it fails, and whether it can be cancelled
    exceptions: Sequence[str]  # C conditions, under any of which it leaves the call to libc
    calls_libc: bool  # it wraps libc's function, where others make the syscall themselves
    falls_back: bool  # to libc's function, if the kernel lacks the syscall


@dataclass(frozen=True)
class Parameter:
    position: Position
    index: int  # among the arguments that the wrappers see
    type: Type


@dataclass(frozen=True)
class LibraryFunction:
    soname: str  # empty if the function is reached through a pointer
    symbol: str
    version: str
    parameters: Sequence[Parameter | None]  # None for one that is only passed on
    stack_words: int | None  # None if its arguments cannot be copied
    feeds: Sequence[str]
    hooks: Sequence[str]
    also_inside: bool


@dataclass(frozen=True)
class CheckedCall:
    """A row of the plugin's table. Positions are C++, and empty where there is none."""

    hook: str
    arguments: Sequence[str]
    format: str
    stored: str
    writes_more: bool


@dataclass(frozen=True)
class Entry:
    # "libc" is a stand-in with no wrapper of its own.
    kind: Literal["syscall", "ioctl", "libc", "function", "checked"]
    name: str  # in the headers
    reported_as: str
    node: Node
    numbers: Sequence[int]
    mask: int = EXACT  # the bits of a number that select the entry
    classes: tuple[str, ...] = ()
    condition: str = ""  # C that tests the descriptor
    functions: tuple[tuple[Phase, str], ...] = ()
    takes_fd: bool = False
    unimplemented: bool = False
    stand_in: StandIn | None = None
    library_function: LibraryFunction | None = None
    checked_call: CheckedCall | None = None
