"""What a field's name, type and comment suggest about it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..resolve.layout import Kind
from .declarations import Field


def _marked(words: str, letters: str) -> str:
    """A comment that starts with such a word as a label, or has it in brackets or capitals."""
    return (
        rf"^\W*(?:{words})(?=\s*(?:$|[,:;.()\]]|- ))|[(\[]\s*(?:{words})\s*[)\]]|"
        rf"^(?-i:{words.upper()})\b|^(?-i:{letters}):"
    )


# ALSA's letters say what the program does: it writes what the kernel reads.
COMMENT_SIGNS = {
    "inout": _marked(r"in(?:put)?\s*(?:[/,|&+-]|and)?\s*out(?:put)?", "RW|WR|R/W"),
    "in": _marked("in|input", "W|WO")
    + r"|\bto (?:the )?(?:KFD|kernel|driver)$|\bfrom user|\bmust be (?:zero|0)\b|\bMBZ\b",
    "out": _marked("out|output", "R|RO")
    + r"|\bfrom (?:the )?(?:KFD|kernel|driver)$|^returned\b|"
    r"\b(?:returned|filled|filled in|set|written) by (?:the )?(?:kernel|driver)",
}
NAME_SIGNS = {
    "in": r"^in(put)?(_|$)|_in$|flags$",
    "out": r"^out(put)?(_|$)|_out$|^ret(_|val|$)|^result|^status$",
}
RESERVED_NAME = re.compile(r"pad|reserved|rsvd|resv|unused")
POINTER_NAME = re.compile(r"ptr|pointer")
POINTER_COMMENT = re.compile(r"\b(ptr|pointer)\b|^(\w+, )?array of\b", re.I)
MAYBE_POINTER_NAME = re.compile(r"addr|buf|data|list|array|[^g]s$")
COUNT_WORDS = frozenset(
    "count cnt len length size sz num number nr n space capacity max bytes".split()
)
BYTES_NAME = re.compile(r"size|sz|len|bytes")
FILLED_NAME = re.compile(r"used|filled|returned|actual")
TEXT_NAME = re.compile(r"name|label|path|str")


class Guess(NamedTuple):
    direction: str
    reason: str


def from_comment(field: Field) -> Guess | None:
    heading = re.sub(r"(?<=put)s| (field|param|arg|value).*", "", field.heading.lower())
    for text in field.comment, heading:
        for direction, pattern in COMMENT_SIGNS.items():
            if re.search(pattern, text, re.I):
                return Guess(direction, "its comment says so")
    return None


def from_name(field: Field) -> Guess | None:
    found = (way for way, pattern in NAME_SIGNS.items() if re.search(pattern, field.name))
    return next((Guess(direction, "by its name") for direction in found), None)


def is_wide_number(field: Field) -> bool:
    return field.type.layout.kind is Kind.NUMBER and field.type.layout.size == 8


def is_pointer(field: Field) -> bool:
    """The kernel's structs keep most pointers in a 64-bit number."""
    is_said = POINTER_NAME.search(field.name) or POINTER_COMMENT.search(field.comment)
    return field.type.layout.kind is Kind.POINTER or (
        is_wide_number(field) and bool(is_said) and not _counts(field)
    )


def may_be_pointer(field: Field) -> bool:
    is_named_so = MAYBE_POINTER_NAME.search(field.name)
    return is_wide_number(field) and bool(is_named_so) and not _counts(field)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", re.sub(r"(?=[A-Z])", "_", name).lower()))


def _stems(name: str) -> set[str]:
    words = _words(name) - COUNT_WORDS - {"ptr", "pointer", "of"}
    return {word.removesuffix("s") for word in words if len(word) > 1}


def _counts(field: Field) -> bool:
    is_named_so = _words(field.name) & COUNT_WORDS or re.search(r"(len|count|size)$", field.name)
    return field.type.layout.kind is Kind.NUMBER and bool(is_named_so)


def count_of(array: Field, fields: Sequence[Field]) -> Field | None:
    """The field that is named after the array, or else the nearest that names no other."""
    others = [one for one in fields if one is not array]
    inputs = [one for one in others if (from_comment(one) or Guess("", "")).direction != "out"]
    own = _stems(array.name)
    counts = [
        one
        for one in inputs
        if _counts(one) and not (POINTER_NAME.search(one.name) and is_wide_number(one))
    ]
    counts += [one for one in others if _spells_count(one, array)]
    if len(counts) > 1 or any(map(is_pointer, others)):
        counts = [
            one
            for one in counts
            if _stems(one.name) & own or not _stems(one.name) or _spells_count(one, array)
        ]

    def remoteness(count: Field) -> tuple[bool, int, int]:
        shared = _stems(count.name) & own
        return not _spells_count(count, array), -len(shared), abs(count.offset - array.offset)

    return min(counts, key=remoteness) if counts else None


def _spells_count(field: Field, array: Field) -> bool:
    """As in nmsgs and msgs."""
    return field.name in (f"n{array.name}", f"num{array.name}", f"{array.name}len")


def filled_count(fields: Sequence[Field]) -> Field | None:
    return next(
        (one for one in fields if FILLED_NAME.search(one.name) and one.type.layout.is_scalar), None
    )
