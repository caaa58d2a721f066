"""The parts of an ioctl's request number, which both ABIs lay out alike."""

from enum import IntEnum

# From the lowest bit up: the number within its group, the group's letter, a size and a direction.
BYTE_MASK = 0xFF
GROUP_SHIFT = 8
SIZE_SHIFT = 16
DIRECTION_SHIFT = 30
MAX_SIZE = 0x3FFF

GROUP_AND_NUMBER_BITS = 0xFFFF
SIZE_BITS = MAX_SIZE << SIZE_SHIFT
ALL_BITS = 0xFFFFFFFF


class Direction(IntEnum):
    NONE = 0
    KERNEL_READS = 1
    KERNEL_WRITES = 2
    BOTH = 3


MACROS = {
    Direction.NONE: "_IO",
    Direction.KERNEL_READS: "_IOW",
    Direction.KERNEL_WRITES: "_IOR",
    Direction.BOTH: "_IOWR",
}


def encoded(direction: int, group: int, number: int, size: int) -> int:
    return direction << DIRECTION_SHIFT | size << SIZE_SHIFT | group << GROUP_SHIFT | number


def size_in(number: int) -> int:
    return (number & SIZE_BITS) >> SIZE_SHIFT


def direction_in(number: int) -> Direction:
    return Direction(number >> DIRECTION_SHIFT)


def agree(one: int, other: int, mask: int) -> bool:
    return one & mask == other & mask


def is_meant(wanted: str | int, name: str, number: int) -> bool:
    """A number without size and direction stands for all that end so."""
    return wanted in (name, number, number & GROUP_AND_NUMBER_BITS)


def decoded(number: int) -> str:
    letter = chr(number >> GROUP_SHIFT & BYTE_MASK)
    group = f"'{letter}'" if "!" <= letter <= "~" else hex(ord(letter))
    size = f", {size_in(number)} bytes" if size_in(number) else ""
    return f"{MACROS[direction_in(number)]}({group}, {number & BYTE_MASK:#x}{size})"
