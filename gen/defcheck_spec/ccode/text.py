"""Small pieces of C source."""

import re
from collections.abc import Sequence

from ..diagnostics import Location

NULL = "NULL"
UNSAFE_IN_STRINGS = '"\\?'  # a question mark may start a trigraph


def _in_string(byte: int) -> str:
    letter = chr(byte)
    return letter if " " <= letter <= "~" and letter not in UNSAFE_IN_STRINGS else f"\\{byte:03o}"


def quoted(text: str | None) -> str:
    """A C string literal in which the text stays text."""
    if not text:
        return NULL
    return '"' + "".join(map(_in_string, text.encode(errors="replace"))) + '"'


def integer_type(size: int, signed: bool) -> str:
    return f"{'' if signed else 'u'}int{size * 8}_t"


def describer_of_pointer(name: str) -> str:
    """The C function of an entry with `through`."""
    return f"defcheck_function_{name}"


def comment(text: str) -> str:
    return "/* " + re.sub(r"[^\w .,:()\[\]/+-]", "_", text, flags=re.ASCII) + " */"


def origin_comment(where: Location) -> str:
    return comment(f"{where.path.name}:{where.line}")


def indented(lines: Sequence[str]) -> list[str]:
    return ["    " + line for line in lines]


def braced(header: str, lines: Sequence[str]) -> list[str]:
    return [f"{header} {{".lstrip(), *indented(lines), "}"] if lines else []
