"""C code for both wrappers at once. Rendering one of them drops all that has no effect in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto


class Phase(Flag):
    PRE = auto()
    POST = auto()
    BOTH = PRE | POST


@dataclass(frozen=True)
class Effect:
    text: str
    phases: Phase


@dataclass(frozen=True)
class Support:
    """A line that matters only beside an effect."""

    text: str
    phases: Phase = Phase.BOTH


@dataclass(frozen=True)
class Variable:
    """A declaration that is left out unless a later line uses it."""

    name: str
    text: str


@dataclass(frozen=True)
class Keep:
    """Saves a value in the pre wrapper, if the post wrapper has the expression `use`."""

    text: str
    use: str


@dataclass(frozen=True)
class Block:
    """A loop, a switch or, with no header, a plain scope."""

    header: str
    body: Sequence["Item"]
    phases: Phase = Phase.BOTH


@dataclass(frozen=True)
class Branch:
    condition: str
    then: Sequence["Item"]
    otherwise: Sequence["Item"] = ()
    phases: Phase = Phase.BOTH


@dataclass(frozen=True)
class Switch:
    selector: str
    cases: Sequence[tuple[Sequence[str], Sequence["Item"]]]
    default: Sequence["Item"]
    phases: Phase = Phase.BOTH


Item = Effect | Support | Variable | Keep | Block | Branch | Switch


def quoted(text: str | None) -> str:
    """A C string literal in which the text stays text."""
    if not text:
        return "NULL"
    return (
        '"'
        + "".join(
            chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}"
            for byte in text.encode(errors="replace")
        )
        + '"'
    )


def comment(text: str) -> str:
    return "/* " + re.sub(r"[^\w .,:()\[\]/+-]", "_", text, flags=re.ASCII) + " */"


def indented(lines: Sequence[str]) -> list[str]:
    return ["    " + line for line in lines]


def braced(header: str, lines: Sequence[str]) -> list[str]:
    return [f"{header} {{".lstrip(), *indented(lines), "}"] if lines else []


def uses(text: str, name: str) -> bool:
    return name in text and re.search(rf"\b{name}\b", text) is not None


class Renderer:
    def __init__(self, phase: Phase, post_text: str = "") -> None:
        self._phase = phase
        self._post_text = post_text

    def lines(self, items: Sequence[Item]) -> list[str]:
        parts: list[list[str]] = []
        has_effect = False
        later = ""
        for item in reversed(items):
            part = (
                [item.text] * uses(later, item.name)
                if isinstance(item, Variable)
                else self._item(item)
            )
            has_effect |= bool(part) and not isinstance(item, (Support, Variable))
            later += "\n" + "\n".join(part)
            parts.append(part)
        return [line for part in reversed(parts) for line in part] if has_effect else []

    def _item(self, item: Effect | Support | Keep | Block | Branch | Switch) -> list[str]:
        if isinstance(item, Keep):
            return [item.text] if item.use in self._post_text else []
        if self._phase not in item.phases:
            return []
        if isinstance(item, Block):
            return braced(item.header, self.lines(item.body))
        if isinstance(item, Branch):
            return self._branch(item)
        if isinstance(item, Switch):
            return self._switch(item)
        return [item.text]

    def _branch(self, branch: Branch) -> list[str]:
        then, otherwise = self.lines(branch.then), self.lines(branch.otherwise)
        if not then:
            return braced(f"if (!({branch.condition}))", otherwise)
        if otherwise:
            return braced(f"if ({branch.condition})", then)[:-1] + braced("} else", otherwise)
        return braced(f"if ({branch.condition})", then)

    def _switch(self, switch: Switch) -> list[str]:
        default = self.lines(switch.default)
        lines = []
        for labels, body in switch.cases:
            rendered = self.lines(body)
            if rendered or default:
                lines += [f"case {label}:" for label in labels[:-1]]
                lines += braced(f"case {labels[-1]}:", [*rendered, "break;"])
        lines += braced("default:", default)
        return [f"switch ({switch.selector}) {{", *lines, "}"] if lines else []


def render(items: Sequence[Item]) -> dict[Phase, list[str]]:
    post = Renderer(Phase.POST).lines(items)
    return {Phase.PRE: Renderer(Phase.PRE, "\n".join(post)).lines(items), Phase.POST: post}
