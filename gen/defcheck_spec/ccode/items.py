"""The items of C code that stand for both wrappers at once."""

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


@dataclass(frozen=True)
class Function:
    name: str
    origin: str
    signature: str
    body: Sequence[str]
