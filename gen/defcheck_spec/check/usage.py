"""Which fields of an object a block names, and how."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..parse.tree import Node
from ..resolve.layout import Kind, Member, Type

READING = frozenset({"in", "inout"})
WRITING = frozenset({"out", "inout", "shared", "async"})
MAX_ELEMENTS_APART = 1024  # of an array in which a block names some elements


def _contains(outer: str, inner: str) -> bool:
    return inner == outer or inner.startswith((outer + ".", outer + "["))


@dataclass(frozen=True)
class Mention:
    member: Member
    directions: frozenset[str]
    statement: Node


@dataclass
class Usage:
    mentions: list[Mention] = field(default_factory=list)
    rest_directions: set[str] = field(default_factory=set)  # of `*` and of the shape itself
    pointees: dict[str, Node] = field(default_factory=dict)
    whole: list[Mention] = field(default_factory=list)  # of `self`

    def names(self, member: Member) -> bool:
        return any(_contains(mention.member.name, member.name) for mention in self.mentions)

    def directions(self, member: Member) -> set[str]:
        own = [mention for mention in self.mentions if _contains(mention.member.name, member.name)]
        found = {direction for mention in own + self.whole for direction in mention.directions}
        return found if own else found | self.rest_directions

    def may_change(self, member: Member, apart_from: Node | None = None) -> bool:
        others = self.whole + [
            mention for mention in self.mentions if mention.member.overlaps(member)
        ]
        return bool(self.rest_directions & WRITING) or any(
            mention.directions & WRITING
            for mention in others
            if mention.statement is not apart_from
        )

    def rest(self, of: Type) -> list[Member]:
        """The largest members that nothing names, without the arms that a union does not use."""
        return [member for member in self._rest(Member("", 0, of)) if member.size]

    def _touches(self, member: Member) -> bool:
        if not member.name or member.name.endswith("."):
            return any(self._touches(part) for part in self._parts(member))
        return any(_contains(member.name, mention.member.name) for mention in self.mentions)

    @staticmethod
    def _parts(member: Member) -> Iterator[Member]:
        # An anonymous member's name ends in a dot, which keeps it apart from its parent's.
        outer = Member(member.name.rstrip("."), member.offset, member.type)
        for part in member.type.members:
            inner = outer.inner(part)
            yield inner if part.name else Member(
                inner.name and inner.name + ".", inner.offset, part.type
            )

    def _rest(self, member: Member) -> Iterator[Member]:
        if member.name and self.names(member):
            return
        if not self._touches(member):
            if member.type.kind is Kind.STRUCT and not member.name:
                for part in self._parts(member):
                    yield from self._rest(part)
            elif not (member.type.is_scalar and not member.name and self.mentions):
                yield replace(member, name=member.name.rstrip("."), alias="")
        elif element := member.type.element:
            for index in range(min(member.size // max(element.size, 1), MAX_ELEMENTS_APART)):
                yield from self._rest(
                    Member(f"{member.name}[{index}]", member.offset + index * element.size, element)
                )
        else:
            for part in self._parts(member):
                if member.type.kind is Kind.STRUCT or self._touches(part):
                    yield from self._rest(part)
