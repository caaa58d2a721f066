"""A parsed spec: a tree of nodes, whose kinds are the rules of grammar.lark."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnostics import Location, SpecError


@dataclass(frozen=True, eq=False)
class Node:
    kind: str
    where: Location
    children: tuple["Node", ...] = ()
    token: str = ""

    def __getitem__(self, index: int) -> "Node":
        return self.children[index]

    @property
    def text(self) -> str:
        """The first token under this node."""
        return self.token or self.children[0].text

    @property
    def name(self) -> str:
        return self.all("NAME")[0].token

    @property
    def string(self) -> str:
        return self.all("STRING")[0].token[1:-1]

    def all(self, kind: str) -> list["Node"]:
        return [child for child in self.children if child.kind == kind]

    def find(self, kind: str) -> "Node | None":
        return next((child for child in self.children if child.kind == kind), None)

    def arms(self, truth: bool) -> tuple["Node", ...]:
        """What an `if` chooses when its condition is so. Without an `else`, that may be nothing."""
        return self.children[1:2] if truth else self.children[2:]

    def last_name(self) -> "Node | None":
        """In `case FLAG | COMMAND` or `case method(OBJECT, METHOD)`, this names the case."""
        names = [node for node in self.walk() if node.kind == "name"]
        return names[-1] if names else None

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def error(self, message: str) -> SpecError:
        return SpecError(self.where, message)
