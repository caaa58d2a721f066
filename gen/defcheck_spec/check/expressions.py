"""Compiles expressions."""

import operator
from collections.abc import Callable
from dataclasses import replace

from ..diagnostics import AbsentName
from ..parse.tree import Node
from ..resolve.layout import Member
from ..resolve.specfile import Declaration
from . import absence, fields, functions, type_names
from .operands import (
    CALL_FD,
    REQUEST_SIZE,
    Field,
    Moment,
    Number,
    Operand,
    Register,
    View,
    constant,
)
from .scope import Scope
from .usage import WRITING

SHIFT_MASK = 63  # a shift uses only these bits of its count
MAX_EXPRESSION_LENGTH = 20000
CALL_PROPERTIES = {
    "fd": f"(int64_t){CALL_FD.text}",
    "request": "(int64_t)(uint32_t)call->arguments[1]",
    "size": REQUEST_SIZE.text,
    "number": "DEFCHECK_HOST(call)->fact(call, DEFCHECK_FACT_NUMBER, 0)",
}


def _divide(a: int, b: int) -> int:
    """Rounds towards zero, as C does."""
    quotient = abs(a) // abs(b) if b else 0
    return quotient if (a < 0) == (b < 0) else -quotient


def _remainder(a: int, b: int) -> int:
    return a - _divide(a, b) * b if b else 0


FOLDERS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << (b & SHIFT_MASK),
    ">>": lambda a, b: a >> (b & SHIFT_MASK),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
    "min": min,
    "max": max,
    "align": lambda a, b: _divide(a + b - 1, b) * b,
}
C_FORMS = {
    "/": "defcheck_divide({}, {})",
    "%": "defcheck_remainder({}, {})",
    "<<": f"((int64_t){{}} << ({{}} & {SHIFT_MASK}))",
    ">>": f"((int64_t){{}} >> ({{}} & {SHIFT_MASK}))",
    "min": "defcheck_min({}, {})",
    "max": "defcheck_max({}, {})",
    "align": "defcheck_align({}, {})",
}


def combine(symbol: str, left: Number, right: Number) -> Number:
    if left.constant is not None and right.constant is not None:
        return constant(int(FOLDERS[symbol](left.constant, right.constant)))
    form = C_FORMS.get(symbol, f"({{}} {symbol} {{}})")
    return Number(form.format(left.text, right.text), left.late or right.late)


def evaluate(scope: Scope, node: Node, when: Moment | None = None) -> Number:
    when = when or (Moment.AFTER if scope.after else Moment.BEFORE)
    if node.kind == "unary" and node.text == "*":
        return _dereference(scope, node[1], when)
    number = fields.value_of(operand(scope, node), node, when)
    if len(number.text) > MAX_EXPRESSION_LENGTH:
        raise node.error("this expression expands to too much")
    return number


def require_constant(scope: Scope, node: Node) -> int:
    value = evaluate(scope, node).constant
    if value is None:
        raise node.error("this must be a constant")
    return value


def operand(scope: Scope, node: Node) -> Operand:
    if (truth := absence.static_truth(scope, node)) is not None:
        return constant(truth)
    if node.kind not in _OPERANDS:
        raise node.error(f"expected a number, not a {'string' if node.kind == 'text' else 'type'}")
    return _OPERANDS[node.kind](scope, node)


def expand_constant(
    scope: Scope, declared: Declaration, use: Node, arguments: list[Operand]
) -> Operand:
    formals = formal_names(declared.node, use, len(arguments))
    home = Scope(scope.unit, declared.file, dict(zip(formals, arguments)), after=scope.after)
    with scope.unit.expanding(declared.node, use):
        return operand(home, declared.node[2])


def formal_names(declaration: Node, use: Node, given: int) -> list[str]:
    names = [name.token for name in declaration.all("formals")[0].children]
    if len(names) != given:
        raise use.error(f"'{declaration.name}' takes {len(names)} argument(s), not {given}")
    return names


def named_constant(scope: Scope, node: Node) -> Operand:
    name, file = node.text, scope.file
    if declared := file.find("constant", name):
        found = expand_constant(scope, declared, node, [])
        if isinstance(found, Number) and found.constant is not None:
            return constant(found.constant, name)
        return found
    if (value := file.headers.constant(name)) is not None:
        return constant(value, name)
    if name in file.headers.macros and not file.headers.field_macro(name):
        raise node.error(f"the macro '{name}' is not a number here; it may need another header")
    known = [*fields.visible_names(scope), *file.names("constant"), *file.headers.constant_names()]
    raise AbsentName(node.where, f"'{name}' is not a field, a parameter or a constant", name, known)


def _name(scope: Scope, node: Node) -> Operand:
    if found := fields.lookup(scope, node.text):
        if isinstance(found, Field):
            scope.unit.layouts.distances[node.where] = fields.distance(scope, found)
        return found
    if node.text == "ret":
        return Number("(int64_t)call->result", late=True)
    if scope.tests_fd and scope.file.find("descriptor class", node.text):
        return functions.class_test(scope, node, Number("fd"))
    return named_constant(scope, node)


def _number(_: Scope, node: Node) -> Number:
    text = node.text
    base = 16 if text.startswith(("0x", "0X")) else 8 if text.startswith("0") else 10
    try:
        value = int(text, base)
    except ValueError:
        raise node.error(f"{text} starts with 0, but is not octal") from None
    if value >= 2**64:
        raise node.error(f"{text} does not fit in 64 bits")
    return constant(value)


def _in_memory(scope: Scope, node: Node) -> Field | View:
    found = operand(scope, node)
    if not isinstance(found, (Field, View)):
        raise node.error("this is a plain value, not an object in memory")
    return found


def _member(scope: Scope, node: Node) -> Operand:
    if node[0].kind == "name" and node[0].text == "call" and not fields.lookup(scope, "call"):
        if node[1].token not in CALL_PROPERTIES:
            raise node[1].error(f"'call' has only {', '.join(CALL_PROPERTIES)}")
        return Number(CALL_PROPERTIES[node[1].token])
    outer = _in_memory(scope, node[0])
    return replace(outer, member=fields.require_member(scope.file, outer.member, node[1]))


def _subscript(scope: Scope, node: Node) -> Operand:
    array, index = _in_memory(scope, node[0]), evaluate(scope, node[1])
    element = array.member.type.element
    if element is None:
        raise node.error(f"'{array.member.name}' is not an array")
    if index.constant is None:
        offset = combine("*", index, constant(element.size))
        return View(combine("+", fields.address_of(array), offset), Member("", 0, element))
    if member := fields.element_at(array.member, index.constant):
        return replace(array, member=member)
    raise node[1].error(f"'{array.member.name}' has no element {index.constant}")


def _dereference(scope: Scope, node: Node, when: Moment) -> Number:
    pointer = operand(scope, node)
    if isinstance(pointer, (Field, Register)):
        shape = pointer.subject.usage.pointees.get(pointer.member.name)
        if shape and (of := type_names.resolve_type(scope, shape.all("type")[0])).is_scalar:
            directions = {direction.text for direction in shape.all("direction")}
            return fields.load_at_its_time(
                pointer.subject,
                evaluate(scope, node, Moment.OLD),
                Member("", 0, of),
                directions,
                bool(directions & WRITING),
                when,
            )
    raise node.error(
        "'*' needs a pointer that '->' describes as a number; or use view(TYPE, ADDRESS)"
    )


def _unary(scope: Scope, node: Node) -> Number:
    symbol = node.text
    if symbol == "*":
        return evaluate(scope, node)
    if symbol == "&":
        return fields.address_of(_in_memory(scope, node[1]))
    if symbol == "old":
        return evaluate(replace(scope, after=False), node[1], Moment.OLD)
    if symbol == "new":
        return evaluate(scope.afterwards(), node[1], Moment.NEW)
    inner = evaluate(scope, node[1])
    if inner.constant is None:
        return Number(f"({symbol}{inner.text})", inner.late)
    return constant({"-": -inner.constant, "~": ~inner.constant, "!": not inner.constant}[symbol])


def _binary(scope: Scope, node: Node) -> Number:
    return combine(node[1].token, evaluate(scope, node[0]), evaluate(scope, node[2]))


def _ternary(scope: Scope, node: Node) -> Operand:
    condition = evaluate(scope, node[0])
    if condition.constant is not None:
        return operand(scope, node[1] if condition.constant else node[2])
    yes, no = evaluate(scope, node[1]), evaluate(scope, node[2])
    return Number(
        f"({condition.text} ? {yes.text} : {no.text})", condition.late or yes.late or no.late
    )


_OPERANDS: dict[str, Callable[[Scope, Node], Operand]] = {
    "name": _name,
    "number": _number,
    "member": _member,
    "subscript": _subscript,
    "unary": _unary,
    "binary": _binary,
    "ternary": _ternary,
    "character": lambda _, node: constant(ord(node.text[1])),
    "function": lambda scope, node: functions.call(scope, node),
    "is_class": lambda scope, node: functions.class_test(scope, node[1], evaluate(scope, node[0])),
}
