"""Errors that point at a line and a column of a spec."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Location:
    path: Path
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


class SpecError(Exception):
    def __init__(self, where: Location, message: str) -> None:
        super().__init__(f"{where}: error: {message}")
        self.where = where
        self.message = message


class AbsentName(SpecError):
    """A name that these headers lack, and that headers of another version may have."""

    def __init__(self, where: Location, problem: str, name: str, known: Iterable[str]) -> None:
        super().__init__(where, problem + suggestion(name, known))


class SpecErrors(Exception):
    """All that is wrong with a spec."""

    def __init__(self, errors: Iterable[SpecError]) -> None:
        super().__init__("\n".join(dict.fromkeys(map(str, errors))))


def suggestion(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, sorted(set(known)), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
