"""What is known at a point in a spec, and the C file that is being made."""

import contextlib
import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..ccode.items import Function, Item, Phase, Variable
from ..ccode.render import render
from ..ccode.text import NULL, origin_comment
from ..diagnostics import AbsentCall, AbsentName, SpecError
from ..parse.tree import Node
from ..resolve.layout import Type
from ..resolve.specfile import SpecFile
from .layouts import Layouts
from .operands import Number, Operand, Subject

MAX_EXPANSION_DEPTH = 24
MAX_EXPANSIONS = 20000


@dataclass
class Unit:
    """One spec file's compilation, with what it uses from its imports."""

    functions: list[Function] = field(default_factory=list)
    compiled: dict[Hashable, dict[Phase, str]] = field(default_factory=dict)
    class_tests: dict[Node, str] = field(default_factory=dict)  # the C function of each class
    types: dict[Node, Type] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    lapses: list[str] = field(default_factory=list)  # what these headers have, and the spec misses
    layouts: Layouts = field(default_factory=Layouts)
    commands: set[str] = field(default_factory=set)  # the names of dispatch cases
    errors: list[SpecError] = field(default_factory=list)
    _counts: dict[str, Iterator[int]] = field(default_factory=dict)
    _expanding: list[Node] = field(default_factory=list)
    _expansions: int = 0

    def unique(self, stem: str) -> str:
        stem = "".join(letter if letter.isalnum() else "_" for letter in stem).strip("_")
        return f"{stem}_{next(self._counts.setdefault(stem, itertools.count(1)))}"

    def define(
        self, stem: str, node: Node, parameters: str, items: Sequence[Item]
    ) -> dict[Phase, str]:
        """Adds a pre and a post function, and names those that have anything to do."""
        name = self.unique(stem)
        origin = origin_comment(node.where)
        names = {}
        for phase, body in render(items).items():
            if body:
                names[phase] = f"{str(phase.name).lower()}_{name}"
                signature = f"static void {names[phase]}(struct defcheck_call *call{parameters})"
                self.functions.append(Function(names[phase], origin, signature, body))
        return names

    def recover(self, file: SpecFile, error: SpecError, is_lapse: bool = True) -> None:
        """Notes why an entry or a case is left out, so that the others can still be checked."""
        # No version of the headers, seen or not, may stop the build of the shipped specs.
        if file.tolerates_absence and (file.is_shipped or isinstance(error, AbsentName)):
            self.skipped.append(f"{error.where}: {error.message}")
            if is_lapse and not isinstance(error, AbsentCall):
                self.lapses.append(f"{error.where}: left out, because {error.message}")
        else:
            self.errors.append(error)

    @contextlib.contextmanager
    def expanding(self, declaration: Node, use: Node) -> Iterator[None]:
        self._expansions += 1
        if declaration in self._expanding:
            raise use.error(f"'{declaration.name}' is defined in terms of itself")
        if len(self._expanding) >= MAX_EXPANSION_DEPTH or self._expansions > MAX_EXPANSIONS:
            raise use.error(f"'{declaration.name}' expands to too much")
        self._expanding.append(declaration)
        try:
            yield
        finally:
            self._expanding.pop()


@dataclass(frozen=True)
class Scope:
    unit: Unit
    file: SpecFile
    names: dict[str, Operand] = field(default_factory=dict)
    parent: "Scope | None" = None
    subject: Subject | None = None
    path: str = NULL  # the place under which reports name things
    late: bool = False  # only the post wrapper gets here
    after: bool = False  # a field means its value after the call
    spread: str | None = None  # the variable with the bytes left to share out
    tests_fd: bool = False  # this is the condition of an `fd` declaration

    @property
    def owns_path(self) -> bool:
        """Whether `path` is a variable of this function, not a caller's place or none."""
        return self.path.startswith("&")

    def inner(self, names: dict[str, Operand] | None = None, late: bool = False) -> "Scope":
        return replace(self, names=names or {}, parent=self, late=self.late or late)

    def about(self, subject: Subject) -> "Scope":
        return replace(self.inner(), subject=subject, path=subject.place.pointer)

    def afterwards(self) -> "Scope":
        return replace(self, after=True)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def store(self, stem: str, number: Number, items: list[Item]) -> Number:
        """Evaluates `number` once, into a variable."""
        if number.constant is not None or number.text.isidentifier():
            return number
        name = self.unit.unique(stem)
        items.append(Variable(name, f"int64_t {name} = {number.text};"))
        return Number(name, number.late)
