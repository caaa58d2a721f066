"""Notes what a spec takes from the headers' structs, which may change between Linux versions."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..diagnostics import Location
from ..installed import KNOWN_FIELDS
from ..resolve.layout import Member, Type
from ..resolve.specfile import SpecFile


@functools.cache
def known_fields() -> frozenset[str]:
    """The fields that the shipped specs may read without naming them."""
    rows = (line.partition("#")[0].split() for line in KNOWN_FIELDS.read_text().splitlines())
    return frozenset(f"{row[0]}.{name}" for row in rows for name in row[1:])


def identities(of: Type) -> Iterator[str]:
    """Those of all its fields, at any depth."""
    if of.element:
        yield from identities(of.element)
    for member in of.members:
        if member.identity:
            yield member.identity
        yield from identities(member.type)


@dataclass
class Layouts:
    fields: set[str] = field(default_factory=set)  # of every struct that a shape describes
    read_unnamed: dict[str, Location] = field(default_factory=dict)
    # Objects whose size the caller does not tell: their type's name and size.
    fixed_sizes: dict[Location, tuple[str, int]] = field(default_factory=dict)
    # For each name of a field, how many blocks further out its struct is.
    distances: dict[Location, int] = field(default_factory=dict)

    def may_read(self, file: SpecFile, where: Location, member: Member, whole: bool) -> bool:
        """For a field that no statement names. `whole` asks for the fields inside it as well."""
        unnamed = {member.identity, *(identities(member.type) if whole else ())} - {""}
        for identity in unnamed:
            self.read_unnamed.setdefault(identity, where)
        return not file.has_unknown_headers or unnamed <= known_fields()
