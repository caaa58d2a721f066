"""What to write in place of C, for an error on a line where its author fell back on C."""

import re

from ..diagnostics import AbsentName, SpecError

# The first that the line's code matches applies, if the error is about that text or about syntax.
HABITS = {
    r"//|/\*": "a comment starts with #",
    r"\bself\s*->\s*(\w+)": r"a field goes by its own name: write \1, not self->\1",
    r"\bunsigned\s+(?:long|short|int|char)\b|\b(?:un)?signed\b|\blong\s+long\b": (
        "a type is one word: uint, ulong, ushort, u8 to u64, or s8 to s64"
    ),
    r"\bconst\s+(?!\w+\s*[=(])\w": "types have no const; 'in' says that the kernel reads it",
    r"\bvoid\b": "write ptr for a pointer's value, and 'name -> in byte[COUNT]' for its target",
    r"\bchar\b": "write byte, or string for the bytes up to a NUL",
    r"[(,{;]\s*(?:struct\s+)?\w+\s*\*\s*(\w+)\s*[,);]": r"write a pointer as '\1 -> in TYPE'",
    r"\b(u)int(\d+)_t\b": r"write u\2",
    r"\bint(\d+)_t\b": r"write s\1",
    r"\bsize_t\b": "write size",
    r"\b(?:ssize_t|off_t)\b": "write long, or s64",
    r"\bbool\b": "write u8",
    r"\bNULL\b": "write 0",
    r"\btypedef\b": "write 'type NAME = TYPE'",
    r"\b(\w+)->(\w+)": r"'->' describes what \1 points to; to read a field, write \1.\2",
}
DIRECTIVE = re.compile(r"^[ \t]*#(include|define)\b.*", re.M)
DIRECTIVE_FORMS = {"include": "include <header.h>", "define": "const NAME = VALUE"}
NOT_CODE = re.compile(r'"[^"]*"|<[\w./-]+>|#.*')


def _is_about(error: SpecError, text: str) -> bool:
    quoted = re.findall(r"'(\w+)'", error.message)
    is_syntax = error.message.startswith("did not expect")
    return is_syntax or text.startswith("self") or any(word in quoted for word in _words(text))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _hint(error: SpecError, text: str) -> str | None:
    line = "".join(text.split("\n")[error.where.line - 1:error.where.line])
    for pattern, advice in HABITS.items():
        if (found := re.search(pattern, NOT_CODE.sub(" ", line))) and _is_about(error, found[0]):
            return found.expand(advice)
    if isinstance(error, AbsentName) and (directive := DIRECTIVE.search(text)):
        number = text.count("\n", 0, directive.start()) + 1
        return (
            f"'#{directive[1]}' on line {number} is only a comment; "
            f"write '{DIRECTIVE_FORMS[directive[1]]}'"
        )
    return None


def with_hint(error: SpecError) -> SpecError:
    path = error.where.path
    try:
        text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    except OSError:
        return error
    hint = _hint(error, text)
    return SpecError(error.where, f"{error.message.partition(';')[0]}; {hint}") if hint else error
