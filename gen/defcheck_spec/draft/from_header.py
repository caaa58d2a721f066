"""Drafts a spec from the requests' macros and their structs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..catalog.request_macros import BUILDERS, Macro, macros_in, requests_among
from ..catalog.request_names import LISTED_IN, PRELUDE
from ..diagnostics import Location, SpecError, suggestion
from ..parse.tree import Node
from ..requests import ALL_BITS, SIZE_BITS, SIZE_SHIFT, Direction, direction_in, is_meant, size_in
from ..resolve.headers import Headers, include_node
from ..resolve.specfile import request_calls
from ..target import Settings
from . import blocks
from .declarations import Declared
from .from_record import Evidence, Sighting

ONE_WAY = {Direction.KERNEL_READS: "in", Direction.KERNEL_WRITES: "out"}
# What a header may need before it, from least to most.
PRELUDES = ((), ("linux/ioctl.h",), PRELUDE)
SIZED_TYPE = re.compile(r"sizeof ?\( ?(?:const )?([\w ]+?) ?(\*?) ?\)")
C_NUMBERS = {
    "char": "byte",
    "unsigned char": "u8",
    "short": "short",
    "unsigned short": "ushort",
    "int": "int",
    "unsigned": "uint",
    "unsigned int": "uint",
    "long": "long",
    "unsigned long": "ulong",
}
SEPARATOR = " @ "


@dataclass(frozen=True)
class Request:
    macro: Macro
    number: int  # with 0 for each parameter
    steps: tuple[int, ...]  # how far each parameter moves it
    expansion: str

    @property
    def mask(self) -> int:
        return ALL_BITS & ~SIZE_BITS if any(self.steps) and max(self.steps) > 1 else ALL_BITS

    def is_meant_by(self, wanted: str | int) -> bool:
        return wanted == self.macro.name or (
            isinstance(wanted, int) and wanted & self.mask == self.number & self.mask
        )


def _calls(macro: Macro) -> list[str]:
    return request_calls(macro.name, len(macro.parameters)) if macro.parameters else [macro.name]


def _is_arithmetic(macro: Macro) -> bool:
    return not macro.parameters and bool(re.fullmatch(r"\d\w*|\([\w +|<]+\)", macro.body))


class Header:
    """A header, compiled with what it needs before it."""

    def __init__(self, path: Path, spelling: str, wanted: Sequence[str | int], settings: Settings):
        self._path, self._settings = path, settings
        name = spelling.strip('<>"')
        self._own = macros_in(path, LISTED_IN.get(name, name))
        # Other macros hold statements and the like, which would not compile.
        self._likely = requests_among(self._own) + [
            one
            for one in self._own
            if one.name in wanted or "IO" in one.calls or _is_arithmetic(one)
        ]
        self._included = spelling if spelling.startswith("<") else f'"{path.absolute()}"'
        self._has_user_marks = "__user" in path.read_text(errors="replace")
        attempts: list[tuple[Sequence[str], Headers]] = []
        for prelude in PRELUDES:
            try:
                attempts.append((prelude, self._compile(prelude)))
            except SpecError:
                if prelude is PRELUDES[-1] and not attempts:
                    raise
                continue
            if not self._unknown(attempts[-1][1], wanted):
                break
        needed, self._headers = min(attempts, key=lambda one: len(self._unknown(one[1], wanted)))
        self.declarations = [
            *['define __user ""'] * self._has_user_marks,
            *(f"include <{name}>" for name in needed),
            f"include {spelling}",
        ]

    def _compile(self, prelude: Sequence[str]) -> Headers:
        where = Location(self._path)
        spellings = [*(f"<{name}>" for name in prelude), self._included]
        directives = [include_node(where, spelling) for spelling in spellings]
        if self._has_user_marks:
            parts = Node("NAME", where, token="__user"), Node("STRING", where, token='""')
            directives.append(Node("define", where, parts))
        calls = [call for macro in self._likely for call in _calls(macro)]
        return Headers(self._path, directives, calls, self._settings)

    def _macros(self, headers: Headers, wanted: Sequence[str | int]) -> list[Macro]:
        """The header's requests, and any other macros that were asked for by name."""
        bodies = headers.macros.items()
        helpers = (Macro(name, (), _as_call(body), "") for name, body in bodies)
        found = requests_among(self._own, helpers)
        found += [one for one in self._own if one.name in wanted]
        active = (one for one in found if headers.has_constant(one.name))
        return list({macro.name: macro for macro in active}.values())

    def _unknown(self, headers: Headers, wanted: Sequence[str | int]) -> list[Macro]:
        macros = self._macros(headers, wanted)
        return [macro for macro in macros if None in map(headers.constant, _calls(macro))]

    def _requests(self, macros: Sequence[Macro]) -> Iterator[Request]:
        line = SEPARATOR.join(
            macro.body if macro.name in self._headers.enumerators else _calls(macro)[0]
            for macro in macros
        )
        expansions = self._headers.expand(line).split(SEPARATOR.strip()) if macros else []
        for macro, expansion in zip(macros, expansions):
            base, *moved = ((self._headers.constant(one) or 0) & ALL_BITS for one in _calls(macro))
            yield Request(macro, base, tuple(number - base for number in moved), expansion)

    def _why_not(self, macro: Macro) -> str:
        messages = self._headers.try_object(f"long number = {_calls(macro)[0]};\n")[1]
        problem = re.search(r"error: (.*)", messages)
        return f"{macro.name} is not a number here" + (f": {problem[1]}" if problem else "")

    def _chosen(self, wanted: str | int, requests: Sequence[Request]) -> Request:
        found = [one for one in requests if one.is_meant_by(wanted)]
        found = found or [one for one in requests if is_meant(wanted, "", one.number)]
        if not found and isinstance(wanted, int):
            plain = [one for one in self._own if self._headers.constant(one.name) == wanted]
            found = list(self._requests(plain))
        if len({one.number for one in found}) > 1:
            choices = " or ".join(one.macro.name for one in found)
            raise OSError(f"that may be {choices}; give the name")
        if found:
            return found[0]
        for macro in self._unknown(self._headers, [wanted]):
            if macro.name == wanted:
                raise OSError(f"{self._path}: {self._why_not(macro)}")
        hint = suggestion(str(wanted), (one.macro.name for one in requests))
        shown = wanted if isinstance(wanted, str) else hex(wanted)
        raise OSError(f"{self._path} has no request {shown} on {self._settings.target.name}{hint}")

    def requests(self, wanted: Sequence[str | int]) -> tuple[list[Request], list[str]]:
        """Those that are wanted, or else all; and why any of those is left out."""
        unknown = self._unknown(self._headers, wanted)
        macros = [one for one in self._macros(self._headers, wanted) if one not in unknown]
        requests = list(self._requests(macros))
        if wanted:
            return [self._chosen(one, requests) for one in wanted], []
        if not requests and not unknown:
            raise OSError(f"{self._path} has no macro that _IO builds; name the requests")
        return requests, [self._why_not(macro) for macro in unknown]

    def entry(self, request: Request, on: str, sightings: Sequence[Sighting]) -> list[str]:
        direction = ONE_WAY.get(direction_in(request.number), "inout")
        start = f"ioctl {request.macro.name}{_formals(request)}{on}"
        if request.mask != ALL_BITS:
            is_in_bytes = 1 << SIZE_SHIFT in request.steps and not size_in(request.number)
            text = f"{start} -> {direction} byte[{'len' if is_in_bytes else 'call.size'}]"
            return [blocks.guessed(text, "the number holds the length; 'filled ret' may apply")]
        seen = [one for one in sightings if one.number == request.number]
        evidence = Evidence(seen) if seen else None
        sized = SIZED_TYPE.search(request.expansion)
        name, is_pointer = (sized[1], sized[2]) if sized else ("", "")
        of = Declared(self._headers.object, self._headers.object.type_entry(name))
        if of.layout.members and of.layout.size:
            return blocks.argument(f"{start} ->", of, blocks.Context(direction, evidence))
        size = size_in(request.number) or (evidence.size if evidence else 0)
        if is_pointer and not evidence:
            return [blocks.guessed(f"{start}: ulong", "its number names a pointer; use '->'")]
        if not size:
            return [blocks.guessed(start, "no argument; or else ': int', or '-> in TYPE'")]
        spelling = name if of.layout.size == size else C_NUMBERS.get(name, f"byte[{size}]")
        doubt = "the argument may be a value instead: write ': int'"
        direction, reason = (evidence and evidence.at(0, size)) or (direction, doubt)
        return [blocks.guessed(f"{start} -> {direction} {spelling}", reason)]


def _as_call(definition: str) -> str:
    """A macro's body without its parameters. Another name for _IO and its kin counts as a call."""
    if definition in BUILDERS:
        return f"{definition}()"
    return re.sub(r"^\([\w, .]*\) ", "", definition)


def _formals(request: Request) -> str:
    names = ["index < 1" if step == 1 else "len" for step in request.steps]
    return f"({', '.join(names)})" if names else ""


def can_be_written(request: Request) -> bool:
    """The language has one index and one length."""
    steps = request.steps
    lengths = [step for step in steps if step > 0 and step % (1 << SIZE_SHIFT) == 0]
    return steps.count(1) <= 1 and len(lengths) <= 1 and steps.count(1) + len(lengths) == len(steps)


def entries(
    header: Header, wanted: Sequence[str | int], on: str, sightings: Sequence[Sighting]
) -> Iterator[list[str]]:
    requests, reasons = header.requests(wanted)
    owners: dict[int, str] = {}
    for request in requests:
        name = request.macro.name
        if not can_be_written(request):
            yield [f"# Left out: the parameters of {name} are not an index and a length"]
        elif (owner := owners.get(request.number)) is None:
            owners[request.number] = name
            doubt = ["# GUESS: how many values the index has"] * (1 in request.steps)
            yield doubt + header.entry(request, on, sightings)
        elif owner != name:
            yield [f"# Left out: {name} has the number of {owner}"]
    yield from ([f"# Left out: {reason}"] for reason in reasons)
