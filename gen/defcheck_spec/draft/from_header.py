"""Drafts a spec from a request's macro and its struct."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..catalog.request_names import REQUEST_MACRO
from ..diagnostics import Location, suggestion
from ..parse.parser import keywords
from ..parse.tree import Node
from ..requests import ALL_BITS, Direction, direction_in, is_meant, size_in
from ..resolve.headers import Headers, include_node
from ..resolve.layout import Kind, Member, Type
from ..target import Settings

IOCTL_HEADER = "<linux/ioctl.h>"
ONE_WAY = {Direction.KERNEL_READS: "in", Direction.KERNEL_WRITES: "out"}
POINTER_NAME = re.compile(r"ptr|pointer|addr|buf|data|list|array|s$")
COUNT_NAME = re.compile(r"count|len|size|num|^n_?r")
RESERVED_NAME = re.compile(r"pad|reserved|rsvd|unused")


def _holds_choices(of: Type) -> bool:
    inner = [of.element] if of.element else [member.type for member in of.members]
    return of.kind in (Kind.UNION, Kind.POINTER) or any(map(_holds_choices, inner))


def _leaves(outer: Member, in_union: bool = False) -> Iterator[tuple[Member, bool]]:
    if not outer.type.members:
        yield outer, in_union
    for member in outer.type.members:
        yield from _leaves(outer.inner(member), in_union or outer.type.kind is Kind.UNION)


def _spelt(member: Member) -> str:
    starts_with_keyword = member.name.partition(".")[0] in keywords()
    return f".{member.name}" if starts_with_keyword else member.name


def _guess(member: Member, in_union: bool, direction: str, count: str) -> tuple[str, str]:
    """The field's direction, and the doubt about it."""
    name = _spelt(member)
    if in_union:
        return "ignore", "part of a union; name it under a switch on the field that chooses"
    if member.type.kind is Kind.ARRAY and not member.size:
        return "ignore", f"a flexible array; perhaps {name}: in byte[{count}]"
    if member.type.kind is Kind.POINTER:
        return "in", f"a pointer; perhaps {name} -> in byte[{count}]"
    if _holds_choices(member.type):
        return "ignore", f"holds pointers or unions; describe each element with {name} {{ }}"
    if RESERVED_NAME.search(member.name):
        return "ignore", "'in' if the driver wants it to be 0"
    if member.type.is_scalar and member.size == 8 and POINTER_NAME.search(member.name):
        return "in", f"may be a pointer; perhaps {name} -> in byte[{count}]"
    return direction, "in, out or inout?"


def _block(of: Type, direction: str) -> Iterator[str]:
    leaves = list(_leaves(Member("", 0, of)))
    counts = (leaf for leaf, _ in leaves if leaf.type.is_scalar and COUNT_NAME.search(leaf.name))
    count = next(map(_spelt, counts), "LENGTH")
    for leaf, in_union in leaves:
        way, doubt = _guess(leaf, in_union, direction, count)
        yield f"    {way + ' ' + _spelt(leaf):24} # GUESS: {doubt}"


def _entry(headers: Headers, name: str, number: int, on: str) -> list[str]:
    direction = ONE_WAY.get(direction_in(number), "inout")
    sized = re.search(r"sizeof ?\( ?([\w ]+?) ?\)", headers.expand(name))
    of = headers.object.type(sized[1]) if sized else None
    if sized and of and of.members:
        return [f"ioctl {name}{on} -> {sized[1]} {{", *_block(of, direction), "}"]
    if size_in(number):
        shape = f"{direction} byte[{size_in(number)}]"
        return [f"ioctl {name}{on} -> {shape}  # GUESS: the argument may be a value instead"]
    return [f"ioctl {name}{on}  # GUESS: no argument; or else ': int', or '-> in TYPE'"]


def draft(
    wanted: str | int, header: Path, spelling: str, settings: Settings, on: str
) -> tuple[list[str], list[str]]:
    """The declarations and the entry."""
    text = header.read_text(errors="replace")
    where = Location(header)
    directives = [include_node(where, f'"{header.absolute()}"')]
    declarations = [f"include {spelling}"]
    if not re.search(r"include\s*<\w+/ioctl\.h>", text):
        directives.insert(0, include_node(where, IOCTL_HEADER))
        declarations.insert(0, f"include {IOCTL_HEADER}")
    if "__user" in text:
        parts = Node("NAME", where, token="__user"), Node("STRING", where, token='""')
        directives.append(Node("define", where, parts))
        declarations.insert(0, 'define __user ""')
    names = [wanted] if isinstance(wanted, str) else re.findall(r"#\s*define\s+(\w+)\s", text)
    headers = Headers(header, directives, names, settings)
    values = {name: headers.constant(name) for name in names}
    numbers = {name: value & ALL_BITS for name, value in values.items() if value is not None}
    found = [name for name in numbers if wanted in (name, numbers[name])]
    found = found or [name for name in numbers if is_meant(wanted, name, numbers[name])]
    if not found:
        hint = suggestion(str(wanted), REQUEST_MACRO.findall(text))
        shown = wanted if isinstance(wanted, str) else hex(wanted)
        raise OSError(f"{header} has no request {shown} on {settings.target.name}{hint}")
    if len({numbers[name] for name in found}) > 1:
        raise OSError(f"that may be {' or '.join(found)}; give the name")
    return declarations, _entry(headers, found[0], numbers[found[0]], on)
