"""Where each ABI's calling convention puts a function's arguments."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ..target import Target
from .layout import Kind, Member, Type, divide_up, round_up
from .prototypes import Prototype

SLOT_SIZE = 8  # checked code hands over undefined bits in slots of this size


class Home(Enum):
    CORE = auto()
    FLOAT = auto()
    STACK = auto()


@dataclass(frozen=True)
class Position:
    home: Home
    word: int  # counted from the start of the home
    slot: int


@dataclass(frozen=True)
class Assignment:
    positions: list[Position]
    stack_words: int


def leaves(of: Type, offset: int = 0) -> Iterator[Member]:
    """The numbers and pointers that a type consists of."""
    if of.element:
        for at in range(0, of.size, max(of.element.size, 1)):
            yield from leaves(of.element, offset + at)
    elif of.is_scalar:
        yield Member("", offset, of)
    for member in of.members:
        if member.bits:
            yield Member("", offset + member.offset, Type(Kind.NUMBER, "bits", 1))
        else:
            yield from leaves(member.type, offset + member.offset)


class _Convention:
    WORD: int

    def __init__(self) -> None:
        self.core = self.stack = self.slot = 0

    def _position(self, home: Home, word: int, slots: int) -> Position:
        self.slot += slots
        return Position(home, word, self.slot - slots)

    def _push(self, of: Type, slots: int) -> Position:
        word = round_up(self.stack, divide_up(of.alignment, self.WORD))
        self.stack = word + divide_up(of.size, self.WORD)
        return self._position(Home.STACK, word, slots)

    def returns_in_memory(self, of: Type) -> bool:
        raise NotImplementedError

    def place(self, of: Type) -> Position:
        raise NotImplementedError


class _SystemV(_Convention):
    WORD, CORE_REGISTERS, FLOAT_REGISTERS, LARGEST_IN_REGISTERS = 8, 6, 8, 16

    def __init__(self) -> None:
        super().__init__()
        self.floats = 0

    def _fits_registers(self, of: Type) -> bool:
        return of.size <= self.LARGEST_IN_REGISTERS and not any(
            leaf.offset % leaf.size for leaf in leaves(of)
        )

    def _has_long_double(self, of: Type) -> bool:
        return any(leaf.type.floating and leaf.size > self.WORD for leaf in leaves(of))

    def returns_in_memory(self, of: Type) -> bool:
        return bool(of.members) and not self._fits_registers(of)

    def place(self, of: Type) -> Position:
        words = divide_up(of.size, self.WORD)
        if self._fits_registers(of) and not self._has_long_double(of):
            integers = {
                (leaf.offset + at) // self.WORD
                for leaf in leaves(of)
                for at in (0, leaf.size - 1)
                if not leaf.type.floating
            }
            core, floats = self.core + len(integers), self.floats + words - len(integers)
            if core <= self.CORE_REGISTERS and floats <= self.FLOAT_REGISTERS:
                home, word = (Home.CORE, self.core) if integers else (Home.FLOAT, 2 * self.floats)
                self.core, self.floats = core, floats
                return self._position(home, word, words)
        return self._push(of, words if of.is_scalar else 1)


class _ArmHardFloat(_Convention):
    WORD, CORE_REGISTERS, FLOAT_REGISTERS = 4, 4, 16
    MOST_FLOATS_IN_STRUCT, LARGEST_WITH_SLOTS = 4, 64

    def __init__(self, variadic: bool) -> None:
        super().__init__()
        self.variadic = variadic
        self.free_floats = set(range(self.FLOAT_REGISTERS))

    def _float_size(self, of: Type) -> int:
        """Of each member, if the type travels in floating-point registers; otherwise 0."""
        if self.variadic or of.size > self.MOST_FLOATS_IN_STRUCT * SLOT_SIZE:
            return 0
        sizes = {leaf.size if leaf.type.floating else 0 for leaf in leaves(of)}
        size = sizes.pop() if len(sizes) == 1 else 0
        return size if of.size <= self.MOST_FLOATS_IN_STRUCT * size else 0

    def returns_in_memory(self, of: Type) -> bool:
        return not of.is_scalar and of.size > self.WORD and not self._float_size(of)

    def place(self, of: Type) -> Position:
        words = divide_up(of.size, self.WORD)
        slots = divide_up(of.size, SLOT_SIZE) if of.size <= self.LARGEST_WITH_SLOTS else 1
        if size := self._float_size(of):
            # A float may take a register that an earlier double left free.
            for first in range(0, self.FLOAT_REGISTERS, size // self.WORD):
                if (wanted := set(range(first, first + words))) <= self.free_floats:
                    self.free_floats -= wanted
                    return self._position(Home.FLOAT, first, slots)
            self.free_floats.clear()
            return self._push(of, slots)
        first = round_up(self.core, divide_up(of.alignment, self.WORD))
        beyond = first + words - self.CORE_REGISTERS
        self.core = min(first + words, self.CORE_REGISTERS)
        if first >= self.CORE_REGISTERS or (beyond > 0 and self.stack):
            return self._push(of, slots)
        self.stack += max(beyond, 0)  # a struct may lie partly in registers
        return self._position(Home.CORE, first, slots)


def assign(target: Target, prototype: Prototype, parameters: list[Type]) -> Assignment:
    convention = _ArmHardFloat(prototype.variadic) if target.name == "armhf" else _SystemV()
    if convention.returns_in_memory(prototype.result):
        convention.place(Type(Kind.POINTER, "the result's address", target.word_size))
    return Assignment([convention.place(of) for of in parameters], convention.stack)
