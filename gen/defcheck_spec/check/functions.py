"""The functions that expressions may call, and tests of descriptors."""

from collections.abc import Callable

from .. import requests
from ..ccode.items import Function
from ..ccode.text import origin_comment, quoted
from ..diagnostics import suggestion
from ..parse.tree import Node
from ..resolve.layout import Member, Type
from . import absence, expressions, fields, type_names
from .operands import NUMBER_SIZE, Field, Number, Operand, View, constant
from .scope import Scope

FD_NUMBERS = ("major", "minor", "domain", "type", "protocol")
FD_TEXTS = ("class", "driver", "path", "anon")
FACTS = (
    "writable",
    "answer",
    "pcm_step",
    "pcm_channels",
    "semaphores",
    "map_key_size",
    "map_value_size",
    "submissions",
    "submission",
    "is_out_fence",
    "lacks_3d",
    "map_type",
    "map_element_size",
    "control_type",
    "control_payload",
    "is_ethernet",
    "unset_bits",
)


def class_test(scope: Scope, name: Node, fd: Number) -> Number:
    declared = scope.file.require("descriptor class", name)
    node, unit = declared.node, scope.unit
    if node not in unit.class_tests:
        numbers: dict[str, Operand] = {
            word: Number(f"DEFCHECK_HOST(call)->fd_number(call, fd, DEFCHECK_FD_{word.upper()})")
            for word in FD_NUMBERS
        }
        with unit.expanding(node, name):
            home = Scope(unit, declared.file, numbers, tests_fd=True)
            test = absence.condition(home, node.children[-1])
        function = unit.unique(f"is_{node.name}")
        unit.functions.append(
            Function(
                function,
                origin_comment(node.where),
                f"static bool {function}(struct defcheck_call *call, int fd)",
                [f"return {test.text};"],
            )
        )
        unit.class_tests[node] = function
    return Number(f"{unit.class_tests[node]}(call, {fd.text})", fd.late)


def _fd_text(scope: Scope, node: Node) -> Number:
    if not scope.tests_fd:
        raise node.error(f"{node.name}() belongs in an 'fd' declaration; test its class with 'is'")
    patterns = node[1].children
    if not patterns or any(pattern.kind != "text" or not pattern.string for pattern in patterns):
        raise node.error(f"{node.name}() takes one quoted pattern or more")
    test = f"DEFCHECK_HOST(call)->fd_matches(call, fd, DEFCHECK_FD_{node.name.upper()}"
    return Number("(" + " || ".join(f"{test}, {quoted(one.string)})" for one in patterns) + ")")


def _type_or_field(scope: Scope, node: Node) -> Type:
    is_field = node.kind == "name" and fields.lookup(scope, node.text)
    if is_field or node.kind not in ("name", "type"):
        if isinstance(found := expressions.operand(scope, node), (Field, View)):
            return found.member.type
    return type_names.resolve_type(scope, node)


def _member_of(scope: Scope, of: Type, path: Node) -> Member:
    if path.kind == "member":
        return fields.require_member(scope.file, _member_of(scope, of, path[0]), path[1])
    if path.kind != "name":
        raise path.error("expected a field's name")
    return fields.require_member(scope.file, Member("", 0, of), path)


def _sizeof(scope: Scope, of: Node) -> Number:
    found = _type_or_field(scope, of)
    return constant(found.size, f"sizeof({found.name})")


def _offsetof(scope: Scope, of: Node, path: Node) -> Number:
    member = _member_of(scope, _type_or_field(scope, of), path)
    return constant(member.offset, f"offset of {member.name}")


def _view(scope: Scope, of: Node, address: Node) -> View:
    return View(
        expressions.evaluate(scope, address), Member("", 0, type_names.resolve_type(scope, of))
    )


def _host_call(name: str, *numbers: Number) -> Number:
    return Number(
        f"DEFCHECK_HOST(call)->{name}(call, {', '.join(number.text for number in numbers)})",
        any(number.late for number in numbers),
    )


def _sum(scope: Scope, of: Node, address: Node, count: Node) -> Number:
    element = type_names.resolve_type(scope, of)
    if not element.is_scalar or not 0 < element.size <= NUMBER_SIZE:
        raise of.error(f"sum() adds numbers, not {element.name}")
    return _host_call(
        "sum",
        expressions.evaluate(scope, address),
        expressions.evaluate(scope, count),
        constant(element.size),
    )


def _find(scope: Scope, of: Node, address: Node, count: Node, path: Node, value: Node) -> View:
    element = type_names.resolve_type(scope, of)
    key = _member_of(scope, element, path)
    if not key.type.is_scalar or key.bits or key.size > NUMBER_SIZE:
        raise path.error(f"find() compares whole numbers, and '{key.name}' is not one")
    found = _host_call(
        "find",
        expressions.evaluate(scope, address),
        expressions.evaluate(scope, count),
        constant(element.size),
        constant(key.offset, key.name),
        constant(key.size),
        expressions.evaluate(scope, value),
    )
    return View(found, Member("", 0, element))


def _request(scope: Scope, direction: int, group: Node, number: Node, size: int) -> Number:
    if not 0 <= size <= requests.MAX_SIZE:
        raise group.error(f"a size of {size} does not fit in a request number")
    return constant(
        requests.encoded(
            direction,
            expressions.require_constant(scope, group),
            expressions.require_constant(scope, number),
            size,
        )
    )


def _typed_request(direction: int) -> Callable[..., Operand]:
    return lambda scope, group, number, of=None: _request(
        scope, direction, group, number, type_names.resolve_type(scope, of).size if of else 0
    )


def _ioc(scope: Scope, direction: Node, group: Node, number: Node, size: Node) -> Number:
    return _request(
        scope,
        expressions.require_constant(scope, direction),
        group,
        number,
        expressions.require_constant(scope, size),
    )


def _arithmetic(name: str) -> Callable[..., Operand]:
    return lambda scope, a, b: expressions.combine(
        name, expressions.evaluate(scope, a), expressions.evaluate(scope, b)
    )


def _fact(name: str) -> Callable[..., Operand]:
    return lambda scope, subject: _host_call(
        "fact", Number(f"DEFCHECK_FACT_{name.upper()}"), expressions.evaluate(scope, subject)
    )


# How many arguments each function takes, and what compiles it.
_BUILTINS: dict[str, tuple[int, Callable[..., Operand]]] = {
    "sizeof": (1, _sizeof),
    "offsetof": (2, _offsetof),
    "view": (2, _view),
    "sum": (3, _sum),
    "find": (5, _find),
    "_IOC": (4, _ioc),
    **{name: (1, _fact(name)) for name in FACTS},
    **{name: (2, _arithmetic(name)) for name in ("min", "max", "align")},
    **{
        name: (2 if direction is requests.Direction.NONE else 3, _typed_request(direction))
        for direction, name in requests.MACROS.items()
    },
}


def call(scope: Scope, node: Node) -> Operand:
    name, arguments = node.name, node[1].children
    if declared := scope.file.find("constant", name):
        return expressions.expand_constant(
            scope, declared, node, [expressions.operand(scope, argument) for argument in arguments]
        )
    if name in FD_TEXTS:
        return _fd_text(scope, node)
    if name not in _BUILTINS:
        known = [*_BUILTINS, *FD_TEXTS, *scope.file.names("constant")]
        raise node.error(f"no function is called '{name}'{suggestion(name, known)}")
    count, builtin = _BUILTINS[name]
    if len(arguments) != count:
        raise node.error(f"{name}() takes {count} argument(s), not {len(arguments)}")
    return builtin(scope, *arguments)
