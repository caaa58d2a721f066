"""Errors that point at a line and a column of a spec."""

import difflib
import functools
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
        super().__init__(where, message)
        self.where = where
        self.message = message

    def __str__(self) -> str:
        return f"{self.where}: error: {self.message}"


class AbsentName(SpecError):
    """A name that these headers lack, and that headers of another version may have."""

    def __init__(self, where: Location, problem: str, name: str, known: Iterable[str]) -> None:
        super().__init__(where, problem)
        self._name = name
        self._known = known

    @functools.cached_property
    def _suggestion(self) -> str:
        """Slow, and most absences are never shown."""
        return suggestion(self._name, self._known)

    def __str__(self) -> str:
        return super().__str__() + self._suggestion


class AbsentCall(AbsentName):
    """These headers have no number for a call, so nothing is lost by leaving it out."""


class SpecErrors(Exception):
    """All that is wrong with a spec."""

    def __init__(self, errors: Iterable[SpecError]) -> None:
        self.errors = list(errors)

    def __str__(self) -> str:
        return "\n".join(dict.fromkeys(map(str, self.errors)))


def suggestion(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, sorted(set(known) - {name}), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
