"""Writes the C functions that find a module's wrapper for a syscall's or a request's number."""

from collections.abc import Sequence

from ..ccode.items import Function, Phase
from ..ccode.text import NULL, comment, indented, quoted
from ..check.entry import EXACT, Entry
from ..check.module import Module


def _found(entry: Entry) -> list[str]:
    functions = dict(entry.functions)
    match = "DEFCHECK_MATCH_CLASS" if entry.condition else "DEFCHECK_MATCH_ANY"
    line = (
        f"return defcheck_found(wrapper, {match}, {quoted(entry.reported_as)}, "
        f"{functions.get(Phase.PRE, NULL)}, {functions.get(Phase.POST, NULL)}, "
        f"{str(entry.takes_fd).lower()});"
    )
    return [f"if ({entry.condition})", "    " + line] if entry.condition else [line]


def _switch(entries: Sequence[Entry], mask: int) -> list[str]:
    by_number: dict[int, list[Entry]] = {}
    for entry in entries:
        for number in entry.numbers if entry.mask == mask else ():
            by_number.setdefault(number & mask, []).append(entry)
    lines = []
    for number, candidates in by_number.items():
        label = f"{number:#x}" if candidates[0].kind == "ioctl" else str(number)
        body = [line for entry in candidates for line in _found(entry)]
        if candidates[0].condition:
            body += ["match = DEFCHECK_MATCH_OTHER_FD;", "break;"]
        lines += [f"case {label}: {comment(candidates[0].name)}", *indented(body)]
    selector = "number" if mask == EXACT else f"number & {mask:#x}"
    return [f"switch ({selector}) {{", *lines, "}"]


def finder(module: Module, kind: str) -> Function:
    body = ["enum defcheck_match match = DEFCHECK_MATCH_NONE;"]
    for is_conditional in (True, False):
        entries = [
            entry
            for entry in module.entries
            if entry.kind == kind and bool(entry.condition) == is_conditional
        ]
        for mask in sorted({entry.mask for entry in entries}, reverse=True):
            body += _switch(entries, mask)
    signature = (
        f"DEFCHECK_FINDER find_{kind}(struct defcheck_call *call, uint32_t number, "
        "struct defcheck_wrapper *wrapper)"
    )
    return Function(f"find_{kind}", "", signature, [*body, "return match;"])
