"""Request numbers as users give them."""

import argparse
import re

from .functions import REQUEST_SIZE_MASK, REQUEST_SIZE_SHIFT

KERNEL_READS = 1 << 30
KERNEL_WRITES = 1 << 31


def name_or_number(text: str) -> str | int:
    if re.fullmatch(r"[A-Za-z_]\w*", text, re.ASCII):
        return text
    if re.fullmatch(r"0[xX][0-9a-fA-F]{1,8}|[1-9][0-9]{0,9}", text) and int(text, 0) < 1 << 32:
        return int(text, 0)
    raise argparse.ArgumentTypeError(f"'{text}' is neither a name nor a number such as 0x6443")


def size_in(number: int) -> int:
    return (number & REQUEST_SIZE_MASK) >> REQUEST_SIZE_SHIFT


def is_meant(wanted: str | int, name: str, number: int) -> bool:
    """A number without size and direction stands for all that end so."""
    return wanted in (name, number, number & 0xFFFF)


def decoded(number: int) -> str:
    macro = ("_IO", "_IOW", "_IOR", "_IOWR")[number >> 30]
    letter = number >> 8 & 0xFF
    kind = f"'{chr(letter)}'" if 32 < letter < 127 else hex(letter)
    size = f", {size_in(number)} bytes" if size_in(number) else ""
    return f"{macro}({kind}, {number & 0xFF:#x}{size})"
