"""Drafts a spec for a library's functions, from their prototypes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..diagnostics import Location, suggestion
from ..parse.parser import keywords
from ..resolve import exports
from ..resolve.headers import Headers, include_node
from ..resolve.layout import Kind, Member, Type
from ..resolve.prototypes import Pointee, Prototype, prototypes_in
from ..target import Settings

COUNT_NAME = re.compile(r"count|len|size|num|^n$|^n_|^nr", re.I)
C_WORDS = frozenset(
    "void char short int long float double signed unsigned const volatile __restrict restrict "
    "_Bool _Complex".split()
)
TAKEN_NAMES = frozenset({"ret", "self", "call", "index", "true", "false", "old", "new"})
COMMENT_COLUMN = 32


def _between_parentheses(text: str) -> list[str]:
    """The parts of a list that starts just after its opening parenthesis."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        if depth < 0:
            break
        parts = [*parts, ""] if letter == "," and not depth else [*parts[:-1], parts[-1] + letter]
    return parts


def _name_in(declaration: str) -> str:
    if pointer := re.search(r"\(\s*\*\s*(\w*)", declaration):
        return pointer[1]
    plain = re.sub(r"__attribute__.*|\[.*|\b(struct|union|enum)\s+|\bconst\b", " ", declaration)
    words: list[str] = re.findall(r"\w+", plain)
    return words[-1].lstrip("_") if len(words) > 1 and words[-1] not in C_WORDS else ""


def _parameter_names(listing: str, function: str, types: Sequence[Type]) -> list[str]:
    """Debug information has no names for the parameters of a declaration, so its text must tell."""
    found = re.search(rf"\b{function}\s*\)?\s*\(", listing)
    parts = _between_parentheses(listing[found.end():]) if found else []
    names: list[str] = []
    for position, of in enumerate(types):
        name = _name_in(parts[position].replace("\n", " ")) if position < len(parts) else ""
        name = name if name.isidentifier() and name not in names else f"argument{position + 1}"
        is_taken = name in TAKEN_NAMES or (of.kind is Kind.POINTER and name in keywords())
        names.append(f"{name}_" if is_taken else name)
    return names


def _line(code: str, doubt: str) -> str:
    return f"{code:{COMMENT_COLUMN}} # GUESS: {doubt}"


def _fields(outer: Member, is_input: bool) -> Iterator[str]:
    for member in map(outer.inner, outer.type.members):
        of, first = member.type, member.name.partition(".")[0]
        name = "." * (first in keywords()) + member.name
        is_plain = of.is_scalar or bool(of.element and of.element.kind is Kind.NUMBER and of.size)
        if of.kind is Kind.STRUCT:
            yield from _fields(member, is_input)
        elif not member.name or member.name == outer.name:
            yield _line("        ignore *", "an anonymous union; name the arm that is read")
        elif not is_plain:
            yield _line(f"        ignore {name}", "name the parts that are read")
        elif not is_input:
            yield _line(f"        ignore {name}", "in, out or inout?")
        elif of.kind is Kind.POINTER:
            yield _line(f"        in {name}", f"a pointer; perhaps {name} -> in byte[COUNT]")
        elif of.element:
            yield _line(f"        ignore {name}", f"perhaps in {name}, or {name}: in string")
        else:
            yield _line(f"        in {name}", "read in every call?")


def _element(pointee: Pointee) -> str:
    """A name for a number's type that is right on both ABIs."""
    of = pointee.type
    if of.size <= 1:
        return "byte"
    is_word = of.name.split().count("long") == 1 and not of.floating
    return pointee.spelling or ("ulong" if is_word else f"u{min(of.size, 8) * 8}")


def _target(name: str, pointee: Pointee, count: str) -> Iterator[str]:
    """Only a const target is taken for an input, since a false alarm is worse than a miss."""
    of, is_input = pointee.type, pointee.is_const
    if of.kind is Kind.STRUCT and of.size and pointee.spelling:
        elements = f"  # GUESS: or an array, [{count}]" if count else ""
        yield f"    {name} -> {pointee.spelling} {{{elements}"
        yield from _fields(Member("", 0, of), is_input)
        yield "    }"
    elif of.kind is Kind.NUMBER and (of.size or of.name == "void"):
        element = _element(pointee)
        if is_input and count:
            yield _line(f"    {name} -> in {element}[{count}]", "is this its size?")
        elif is_input and of.name == "char":
            yield _line(f"    {name} -> in string", "does it end in a NUL?")
        elif is_input and of.size:
            yield _line(f"    {name} -> in {element}", "or an array?")
        else:
            shape = f"{element}[{count or 'COUNT'}]" if count or of.size <= 1 else element
            yield _line(f"    in {name}", f"perhaps {name} -> in, out or inout {shape}")


def _entry(function: str, prototype: Prototype, names: Sequence[str]) -> list[str]:
    types = prototype.parameters
    if any(of.has_vector for of in (*types, prototype.result)):
        return [f"# {function} passes a vector by value, and cannot be wrapped."]
    body: list[str] = []
    for position, pointee in enumerate(prototype.pointees()):
        following = list(zip(names, types))[position + 1:position + 2]
        counts = (
            name
            for name, of in following
            if of.kind is Kind.NUMBER and not of.floating and COUNT_NAME.search(name)
        )
        body += _target(names[position], pointee, next(counts, "")) if pointee else ()
    head = f"function {function}({', '.join(names)})"
    return [head + " {", *body, "}"] if body else [head]


def _find(library: str, header: Path, settings: Settings) -> Path:
    found = exports.find_library(library, Path(), settings) or exports.find_library(
        library, header.parent, settings
    )
    if not found:
        raise OSError(f"cannot find a library {library} for {settings.target.name}; give its path")
    return found


def draft(
    wanted: Sequence[str], library: str, header: Path, spelling: str, settings: Settings
) -> tuple[list[str], list[list[str]]]:
    """The declarations, and each entry's lines."""
    path = _find(library, header, settings)
    exported = exports.default_versions(path)
    directive = include_node(Location(header), f'"{header.absolute()}"')
    headers = Headers(header, [directive], (), settings)
    own_words = dict.fromkeys(re.findall(r"\w+", header.read_text(errors="replace")))
    known = prototypes_in(headers, wanted or [word for word in own_words if word in exported])
    for name in wanted:
        if name not in exported:
            raise OSError(f"{path} has no function {name}{suggestion(name, exported)}")
        if name not in known:
            raise OSError(f"{header} does not declare {name}")
    usable = {name: one for name, one in known.items() if one.symbol == name or wanted}
    if not usable:
        raise OSError(f"{header} declares no function of {path}")
    listing = headers.preprocessed()
    return [f"include {spelling}", "", f'library "{exports.soname_of(path)}"'], [
        _entry(name, prototype, _parameter_names(listing, name, prototype.parameters))
        for name, prototype in usable.items()
    ]
