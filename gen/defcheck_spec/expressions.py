"""Compiles expressions, and resolves the types that they name."""

import operator
from collections.abc import Callable
from dataclasses import replace

from . import fields, functions
from .diagnostics import AbsentName
from .layout import Kind, Member, Type, array_of, record_of
from .operands import Field, Number, Operand, Register, View, constant
from .scope import Scope
from .specfile import Declaration
from .syntax import Node
from .usage import WRITING

MAX_TYPE_BYTES = 1 << 30
MAX_EXPRESSION_LENGTH = 20000
CALL_PROPERTIES = {
    "fd": "(int64_t)(int)call->arguments[0]",
    "request": "(int64_t)(uint32_t)call->arguments[1]",
    "size": "defcheck_request_size(call)",
    "number": "DEFCHECK_HOST(call)->fact(call, DEFCHECK_FACT_NUMBER, 0)",
}


def _divide(a: int, b: int) -> int:
    return 0 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


FOLDERS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": lambda a, b: b and a - _divide(a, b) * b,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << (b & 63),
    ">>": lambda a, b: a >> (b & 63),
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
    "<<": "((int64_t){} << ({} & 63))",
    ">>": "((int64_t){} >> ({} & 63))",
    "min": "defcheck_min({}, {})",
    "max": "defcheck_max({}, {})",
    "align": "defcheck_align({}, {})",
}


def combine(symbol: str, left: Number, right: Number) -> Number:
    if left.constant is not None and right.constant is not None:
        return constant(int(FOLDERS[symbol](left.constant, right.constant)))
    form = C_FORMS.get(symbol, f"({{}} {symbol} {{}})")
    return Number(form.format(left.text, right.text), left.late or right.late)


def type_name(node: Node) -> str:
    return f"{node[0].text} {node.name}" if node.find("tag") else node.text


def resolve_type(scope: Scope, node: Node) -> Type:
    if node.kind not in ("type", "name"):
        raise node.error("expected a type")
    name, file = type_name(node), scope.file
    if declared := file.find("type", name):
        return _declared_type(scope, declared, node)
    if found := file.builtin_types.get(name) or file.headers.object.type(name):
        return found
    known = [*file.names("type"), *file.builtin_types, *file.headers.object.type_names(), "string"]
    raise AbsentName(node.where, f"no type is called '{name}'", name, known)


def _declared_type(scope: Scope, declared: Declaration, use: Node) -> Type:
    node, home = declared.node, Scope(scope.unit, declared.file)
    if node.kind == "named_shape":
        raise use.error(f"'{node.name}' is a shape, not a type")
    if node not in scope.unit.types:
        with scope.unit.expanding(node, use):
            scope.unit.types[node] = (
                _record(home, node) if node.kind == "record" else resolve_type(home, node[1])
            )
    return scope.unit.types[node]


def _record(scope: Scope, node: Node) -> Type:
    members: dict[str, Type] = {}
    for member in node.all("record_field"):
        of = resolve_type(scope, member[0])
        if count := member.find("count"):
            of = array_of(of, require_constant(scope, count[0]) if count.children else 0)
        if member.name in members:
            raise member.error(f"there is already a field '{member.name}'")
        if not 0 <= of.size <= MAX_TYPE_BYTES:
            raise member.error(f"a field must take 0 to {MAX_TYPE_BYTES} bytes, not {of.size}")
        members[member.name] = of
    kind = Kind.UNION if node[0].text == "union" else Kind.STRUCT
    return record_of(kind, f"{node[0].text} {node.name}", list(members.items()))


def evaluate(scope: Scope, node: Node, when: str = "") -> Number:
    when = when or ("after" if scope.after else "before")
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
    if (truth := scope.file.static_truth(node)) is not None:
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
        is_plain = isinstance(found, Number) and found.constant is not None
        return (
            constant(found.constant or 0, name) if isinstance(found, Number) and is_plain else found
        )
    if (value := file.headers.constant(name)) is not None:
        return constant(value, name)
    if name in file.headers.macros and not file.headers.field_macro(name):
        raise node.error(f"the macro '{name}' is not a number here; it may need another header")
    known = [*fields.visible_names(scope), *file.names("constant"), *file.headers.constant_names()]
    raise AbsentName(node.where, f"'{name}' is not a field, a parameter or a constant", name, known)


def _name(scope: Scope, node: Node) -> Operand:
    if found := fields.lookup(scope, node.text):
        return found
    if node.text == "ret":
        return Number("(int64_t)call->result", late=True)
    if "major" in scope.names and scope.file.find("descriptor class", node.text):
        return functions.class_test(scope, node, Number("fd"))
    return named_constant(scope, node)


def _number(_: Scope, node: Node) -> Number:
    text = node.text
    try:
        value = int(text, 16 if text[1:2] in ("x", "X") else 8 if text[0] == "0" else 10)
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


def _dereference(scope: Scope, node: Node, when: str) -> Number:
    pointer = operand(scope, node)
    if isinstance(pointer, (Field, Register)):
        shape = pointer.subject.usage.pointees.get(pointer.member.name)
        if shape and (of := resolve_type(scope, shape.all("type")[0])).is_scalar:
            directions = {direction.text for direction in shape.all("direction")}
            return fields.load_at_its_time(
                pointer.subject,
                evaluate(scope, node, "old"),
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
    if symbol in ("old", "new"):
        return evaluate(replace(scope, after=symbol == "new"), node[1], symbol)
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
