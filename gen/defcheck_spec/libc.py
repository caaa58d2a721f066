"""Compiles libc entries into stand-ins: C functions that take the place of libc's own."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .code import braced, comment, quoted
from .entries import ENTRY_COMPILERS, REGISTERS, Entry, call_body, syscall_number, takes_fd
from .expressions import evaluate, resolve_type
from .layout import Kind, Type
from .operands import Number
from .prototypes import Prototype, prototype_of
from .scope import Scope
from .syntax import Node

# A function that keeps libc's layout is wrapped as a syscall with a number that no kernel has.
FUNCTION_NUMBERS = 0x70000000
FUNCTION_NUMBER_MASK = 0x0FFFFFFF


@dataclass(frozen=True)
class Word:
    """What goes in one register."""

    value: str = "0"
    undefined_bits: str = ""


def _c_type(of: Type) -> str:
    if of.kind is Kind.POINTER:
        return "void *"
    return f"{'' if of.signed else 'u'}int{of.size * 8}_t " if of.size else "void "


def _c_name(parameter: str) -> str:
    """Keeps a parameter apart from C's keywords and from the stand-in's own variables."""
    return f"{parameter}_"


@dataclass(frozen=True)
class StandIn:
    scope: Scope
    node: Node
    prototype: Prototype
    parameters: dict[str, Type]

    def value(self, node: Node) -> str:
        names = {
            name: Number(f"(int64_t){'(uintptr_t)' * (of.kind is Kind.POINTER)}{_c_name(name)}")
            for name, of in self.parameters.items()
        }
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
            if is_pair and word_size == 4:
                bits = low.undefined_bits and f"{low.undefined_bits} >> 32"
                high = Word(f"{low.value} >> 32", bits)
                words += [Word()] * (len(words) % 2) + [low, high]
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

    def returning(self, expression: str) -> list[str]:
        if not self.prototype.result.size:
            return [f"{expression};", "return;"]
        return [f"return {expression};"]

    def call_of(self, function: str) -> str:
        arguments = ", ".join(map(_c_name, self.parameters))
        return f"((__typeof__({self.prototype.symbol}) *){function})({arguments})"

    def converted(self, result: str) -> str:
        via = "(long)" if self.prototype.result.kind is Kind.POINTER else ""
        return f"({_c_type(self.prototype.result).strip()}){via}{result}"

    def source(self, number: str, words: Sequence[Word], ending: Sequence[str]) -> str:
        symbol = self.prototype.symbol
        declared = ", ".join(_c_type(of) + _c_name(name) for name, of in self.parameters.items())
        signature = f"{_c_type(self.prototype.result)}{symbol}({declared or 'void'})"
        registers = ", ".join(f"(long)({word.value})" for word in words) or "0"
        tainted = [
            f"call.undefined_bits[{index}] = {word.undefined_bits};"
            for index, word in enumerate(words)
            if word.undefined_bits
        ]
        body = [
            f"DC_ENTRY({symbol});",
            f"struct dc_syscall call = {{.number = {number}, .registers = {{{registers}}}}};",
            "struct dc_argument_shadows shadows;",
            *braced(
                f"if (DC_UNLIKELY(dc_take_argument_shadows({symbol}, &shadows)))",
                [*tainted, "call.origin = shadows.origin;"],
            ),
            *braced(
                f"if (DC_UNLIKELY(dc_other_definition(&entry){self._exceptions()}))",
                self.returning(self.call_of("dc_next_definition(&entry)")),
            ),
            *ending,
        ]
        origin = comment(f"{self.node.where.path.name}:{self.node.where.line}")
        return "\n".join([origin, f"DC_EXPORT {signature};", signature, *braced("", body)])

    def _exceptions(self) -> str:
        return "".join(f" || {self.value(unless[0])}" for unless in self.node.all("unless"))

    def style(self) -> str:
        flags = ["DC_RETURNS_ERROR" if self.node.find("returns_error") else "DC_SETS_ERRNO"]
        for trait in self.node.all("cancellable"):
            flags += [f"({self.value(test)} ? DC_CANCELLABLE : 0)" for test in trait.children] or [
                "DC_CANCELLABLE"
            ]
        return " | ".join(flags)


def _stand_ins(scope: Scope, node: Node, names: Sequence[str]) -> Iterator[StandIn]:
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
        yield StandIn(scope, node, prototype, dict(zip(names, types)))


def _syscall_ending(stand_in: StandIn) -> list[str]:
    call = f"dc_keep_frame(dc_stand_in_call(&call, {stand_in.style()}))"
    if not stand_in.node.find("fallback"):
        return stand_in.returning(stand_in.converted(call))
    return [
        f"long result = {call};",
        *braced(
            f"if (dc_kernel_lacks_call(result, {stand_in.style()}))",
            stand_in.returning(stand_in.call_of("dc_next_definition(&entry)")),
        ),
        *stand_in.returning(stand_in.converted("result")),
    ]


def _libc_syscall(scope: Scope, node: Node) -> Iterator[Entry]:
    name = node.all("NAME")[0]
    number = f"{syscall_number(scope, name)} {comment(name.token)}"
    arguments = node.all("arguments")[0].children
    word_size = scope.file.settings.target.word_size
    for stand_in in _stand_ins(scope, node, [formal.token for formal in node[1].children]):
        for argument in arguments:
            of = stand_in.parameters.get(argument.text) if argument.kind == "name" else None
            if of and of.size > word_size:
                raise argument.error(
                    f"'{argument.text}' is too wide for a register; use pair({argument.text})"
                )
        source = stand_in.source(number, stand_in.words(arguments), _syscall_ending(stand_in))
        yield Entry("libc", stand_in.prototype.symbol, name.token, node, [], stand_in=source)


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
    if actual.size < 8:
        return name
    return Node("function", where, (Node("NAME", where, token="pair"), Node("", where, (name,))))


def _libc_function(scope: Scope, node: Node) -> Iterator[Entry]:
    parameters = node.all("parameters")[0].children
    functions = scope.unit.define(node[0].text, node, "", call_body(scope, node))
    for stand_in in _stand_ins(scope, node, [parameter.name for parameter in parameters]):
        symbol = stand_in.prototype.symbol
        number = FUNCTION_NUMBERS | zlib.crc32(symbol.encode()) & FUNCTION_NUMBER_MASK
        words = stand_in.words(
            [_as_argument(scope, one, stand_in.parameters[one.name]) for one in parameters]
        )
        call = f"dc_keep_frame(dc_stand_in_around(&call, &entry, {stand_in.style()}))"
        ending = stand_in.returning(stand_in.converted(call))
        yield Entry(
            "syscall",
            symbol,
            node[1].name,
            node,
            [number],
            functions=tuple(functions.items()),
            takes_fd=takes_fd(node),
            stand_in=stand_in.source(hex(number), words, ending),
        )


ENTRY_COMPILERS.update(libc_syscall=_libc_syscall, libc_function=_libc_function)
