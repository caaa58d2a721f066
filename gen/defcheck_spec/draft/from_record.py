"""Drafts a spec from what defcheck --record-ioctls saw."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Location, SpecError
from ..requests import is_meant
from ..target import Target

LINE = re.compile(
    r"ioctl\t([\w-]+)\t(0x[0-9a-f]{1,8})\t([^\t]*)\t([^\t]*)\t([-swb]*)((?:\t\d{1,4}:[-swb]*)*)\s*"
)
FIELD_SIZE = 4

# A record has a letter for each byte. The fourth, "s", is for one that was set and stayed the same.
UNSET_AND_SAME = "-"
UNSET_AND_CHANGED = "w"
SET_AND_CHANGED = "b"


@dataclass(frozen=True)
class Sighting:
    number: int
    path: str
    driver: str
    argument: str  # a letter for each byte
    pointees: dict[int, str]


def read(path: Path, target: Target) -> list[Sighting]:
    sightings = []
    for row, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip():
            continue
        if not (match := LINE.fullmatch(line)):
            raise SpecError(Location(path, row), "this is not a line of --record-ioctls")
        abi, request, device, driver, argument, behind = match.groups()
        if abi == target.triplet:
            pointees = {int(at): letters for at, letters in re.findall(r"(\d+):(\S*)", behind)}
            sightings.append(Sighting(int(request, 16), device, driver, argument, pointees))
    if not sightings:
        raise OSError(f"{path} has no successful call on {target.name}")
    return sightings


def by_request(path: Path, seen: list[Sighting], wanted: Sequence[int]) -> list[list[Sighting]]:
    """The sightings of each wanted request, or else of every one."""
    groups = []
    for request in dict.fromkeys(wanted or (one.number for one in seen)):
        group = [one for one in seen if one.number == request]
        group = group or [one for one in seen if is_meant(request, "", one.number)]
        if not group:
            raise OSError(f"{path} has no successful call of {request:#x}")
        if len(kinds := {(one.number, one.driver) for one in group}) > 1:
            shown = ", ".join(f"{number:#x} {driver}".strip() for number, driver in sorted(kinds))
            raise OSError(f"{path} has several such requests ({shown}); keep the lines of one")
        groups.append(group)
    return groups


def _guess(letters: str) -> tuple[str, str]:
    """A direction for bytes, from their letters in every call, and its evidence."""
    if UNSET_AND_CHANGED in letters or SET_AND_CHANGED in letters:
        if UNSET_AND_CHANGED in letters or UNSET_AND_SAME in letters:
            return "out", "it was unset before a call, and changed"
        return "out", "it changed; 'inout' if the driver reads it too"
    if UNSET_AND_SAME in letters:
        return "ignore", "it was unset and did not change; 'in' if that is a bug"
    return "in", "it was always set and never changed"


@dataclass(frozen=True)
class Evidence:
    """What the calls of one request showed. Each answer is a direction and its reason."""

    sightings: Sequence[Sighting]

    @property
    def size(self) -> int:
        return min(len(one.argument) for one in self.sightings)

    def at(self, offset: int, size: int) -> tuple[str, str] | None:
        letters = "".join(one.argument[offset:][:size] for one in self.sightings)
        return _guess(letters) if letters else None

    def _pointees(self, offset: int) -> list[str]:
        return [one.pointees[offset] for one in self.sightings if offset in one.pointees]

    def behind(self, offset: int) -> tuple[str, str] | None:
        return _guess("".join(pointees)) if (pointees := self._pointees(offset)) else None

    def length_behind(self, offset: int) -> int:
        return min(map(len, self._pointees(offset)), default=0)


def draft(sightings: list[Sighting], target: Target, on: str) -> tuple[list[str], list[str]]:
    """The declarations and the entry."""
    name = f"REQUEST_{sightings[0].number:X}"
    declarations = [f"const {name} = {sightings[0].number:#x}"]
    seen = Evidence(sightings)
    if not (size := seen.size):
        return declarations, [f"ioctl {name}{on}  # GUESS: no argument; or else ': int'"]
    fields, statements, at = [], [], 0
    while at < size:
        behind = seen.behind(at)
        if behind and at % target.word_size == 0 and at + target.word_size <= size:
            width, length = target.word_size, seen.length_behind(at)
            direction, evidence = behind
            fields.append(f"    ptr at_{at}")
            statement = f"at_{at} -> {direction} byte[{length}]"
            evidence = f"a pointer, and a field may hold the length; {evidence}"
        else:
            width = min(FIELD_SIZE, size - at)
            direction, evidence = seen.at(at, width) or ("ignore", "")
            fields.append(f"    u32 at_{at}" if width == FIELD_SIZE else f"    u8 at_{at}[{width}]")
            statement = f"{direction} at_{at}"
        statements.append(f"    {statement:24} # GUESS: {evidence}")
        at += width
    struct = f"struct {name.lower()}"
    declarations += [f"{struct} {{", *fields, "}"]
    return declarations, [f"ioctl {name}{on} -> {struct} within {size} {{", *statements, "}"]
