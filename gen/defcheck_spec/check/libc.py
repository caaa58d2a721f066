"""Checks libc entries against libc's prototypes, and works out each stand-in's registers."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..ccode.text import comment, quoted
from ..parse.tree import Node
from ..resolve.layout import Kind, Type
from ..resolve.prototypes import Prototype, prototype_of
from .entries import REGISTERS, call_body, syscall_number, takes_fd
from .entry import Entry, StandIn, Word
from .expressions import evaluate
from .operands import NUMBER_SIZE, Number
from .scope import Scope
from .type_names import resolve_type

# A function that keeps libc's layout is wrapped as a syscall with a number that no kernel has.
FUNCTION_NUMBERS = 0x70000000
FUNCTION_NUMBER_MASK = 0x0FFFFFFF


def _c_name(parameter: str) -> str:
    """Keeps a parameter apart from C's keywords and from the stand-in's own variables."""
    return f"{parameter}_"


def _as_number(parameter: str, of: Type) -> Number:
    cast = "(int64_t)(uintptr_t)" if of.kind is Kind.POINTER else "(int64_t)"
    return Number(cast + _c_name(parameter))


@dataclass(frozen=True)
class _LibcFunction:
    """One of the functions that a libc entry names."""

    scope: Scope
    node: Node
    prototype: Prototype
    parameters: dict[str, Type]

    def value(self, node: Node) -> str:
        names = {name: _as_number(name, of) for name, of in self.parameters.items()}
        text = evaluate(self.scope.inner(dict(names)), node).text
        if re.search(r"\bcall\b", text):
            raise node.error("a stand-in can use only its parameters and constants")
        return text

    def words(self, arguments: Sequence[Node]) -> list[Word]:
        words: list[Word] = []
        word_size = self.scope.file.settings.target.word_size
        for node in arguments:
            is_pair = node.kind == "function" and node.name == "pair"
            if is_pair and len(node[1].children) != 1:
                raise node.error("pair() takes one number")
            low = self._word(node[1][0] if is_pair else node)
            if is_pair and word_size < NUMBER_SIZE:
                bits = low.undefined_bits and f"{low.undefined_bits} >> 32"
                high = Word(f"{low.value} >> 32", bits)
                if len(words) % 2:
                    words.append(Word())  # a pair starts at an even register
                words += [low, high]
            else:
                words.append(low)
        if len(words) > REGISTERS:
            raise self.node.error(f"this needs {len(words)} registers, and there are {REGISTERS}")
        return words

    def _word(self, node: Node) -> Word:
        if node.kind == "text":
            return Word(quoted(node.string) if node.string else '""')
        used = {part.text for part in node.walk() if part.kind == "name"}
        shadows = [
            f"shadows.undefined_bits[{position}]"
            for position, name in enumerate(self.parameters)
            if name in used
        ]
        bits = " | ".join(shadows)
        return Word(self.value(node), f"({bits})" if len(shadows) > 1 else bits)

    def stand_in(self, number: str, arguments: Sequence[Node]) -> StandIn:
        return StandIn(
            self.node.where,
            self.prototype,
            {_c_name(name): of for name, of in self.parameters.items()},
            number,
            self.words(arguments),
            self.style(),
            [self.value(unless[0]) for unless in self.node.all("unless")],
            calls_libc=self.node.kind == "libc_function",
            falls_back=self.node.find("fallback") is not None,
        )

    def style(self) -> str:
        flags = ["DC_RETURNS_ERROR" if self.node.find("returns_error") else "DC_SETS_ERRNO"]
        for trait in self.node.all("cancellable"):
            if trait.children:
                flags.append(f"({self.value(trait[0])} ? DC_CANCELLABLE : 0)")
            else:
                flags.append("DC_CANCELLABLE")
        return " | ".join(flags)


def _functions(scope: Scope, node: Node, names: Sequence[str]) -> Iterator[_LibcFunction]:
    if len(set(names)) != len(names):
        raise node.error("two parameters have the same name")
    for symbol in node[0].children:
        prototype = prototype_of(scope.file, symbol)
        extra = len(names) - len(prototype.parameters)
        if extra < 0 or (extra and not prototype.variadic):
            raise symbol.error(
                f"{symbol.token} takes {len(prototype.parameters)} argument(s), not {len(names)}"
            )
        types = [*prototype.parameters, *[scope.file.builtin_types["long"]] * extra]
        # A transparent union, as for socket addresses, travels as a pointer.
        types = [scope.file.builtin_types["ptr"] if of.kind is Kind.UNION else of for of in types]
        if not all(of.is_scalar for of in (*types, prototype.result)):
            raise symbol.error(f"{symbol.token} passes a struct by value")
        yield _LibcFunction(scope, node, prototype, dict(zip(names, types)))


def libc_syscall(scope: Scope, node: Node) -> Iterator[Entry]:
    name = node.all("NAME")[0]
    number = f"{syscall_number(scope, name)} {comment(name.token)}"
    arguments = node.all("arguments")[0].children
    word_size = scope.file.settings.target.word_size
    for function in _functions(scope, node, [formal.token for formal in node[1].children]):
        for argument in arguments:
            of = function.parameters.get(argument.text) if argument.kind == "name" else None
            if of and of.size > word_size:
                raise argument.error(
                    f"'{argument.text}' is too wide for a register; use pair({argument.text})"
                )
        stand_in = function.stand_in(number, arguments)
        yield Entry("libc", function.prototype.symbol, name.token, node, [], stand_in=stand_in)


def _as_argument(scope: Scope, parameter: Node, actual: Type) -> Node:
    """The expression that puts a parameter where the wrapper looks for it."""
    is_value = parameter.kind == "value_parameter"
    declared = resolve_type(scope, parameter[0]) if is_value else scope.file.builtin_types["ptr"]
    if declared.size != actual.size:
        raise parameter.error(
            f"libc's headers give '{parameter.name}' {actual.size} bytes, not {declared.size}"
        )
    where = parameter.where
    name = Node("name", where, tuple(parameter.all("NAME")))
    if actual.size < NUMBER_SIZE:
        return name
    return Node("function", where, (Node("NAME", where, token="pair"), Node("", where, (name,))))


def libc_function(scope: Scope, node: Node) -> Iterator[Entry]:
    parameters = node.all("parameters")[0].children
    wrappers = scope.unit.define(node[0].text, node, "", call_body(scope, node))
    for function in _functions(scope, node, [parameter.name for parameter in parameters]):
        symbol = function.prototype.symbol
        number = FUNCTION_NUMBERS | zlib.crc32(symbol.encode()) & FUNCTION_NUMBER_MASK
        arguments = [_as_argument(scope, one, function.parameters[one.name]) for one in parameters]
        yield Entry(
            "syscall",
            symbol,
            node[1].name,
            node,
            [number],
            functions=tuple(wrappers.items()),
            takes_fd=takes_fd(node),
            stand_in=function.stand_in(hex(number), arguments),
        )
