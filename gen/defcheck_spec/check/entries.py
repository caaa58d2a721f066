"""Compiles syscall and ioctl entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..ccode.items import Item, Variable
from ..ccode.text import NULL, integer_type
from ..diagnostics import AbsentCall, AbsentName
from ..parse.tree import Node
from ..requests import BYTE_MASK, GROUP_AND_NUMBER_BITS, SIZE_BITS, SIZE_SHIFT, size_in
from ..resolve.layout import Kind, Member, Type, divide_up, round_up
from ..resolve.specfile import request_calls, syscall_macros
from . import access, fields, statements
from .entry import EXACT, Entry
from .expressions import named_constant, require_constant
from .functions import class_test
from .operands import CALL_FD, REQUEST_SIZE, Moment, Number, Operand, Place, Register, Subject
from .scope import Scope
from .survey import survey
from .type_names import resolve_type

REGISTERS = 6
ANY_SIZE = GROUP_AND_NUMBER_BITS
MAX_REQUEST_NUMBERS = 256


def _on(scope: Scope, node: Node) -> tuple[tuple[str, ...], str]:
    names = [name for on in node.all("on") for name in on.children]
    tests = (class_test(scope, name, CALL_FD).text for name in names)
    return tuple(name.token for name in names), " || ".join(tests)


def _register_value(index: int, count: int, of: Type) -> Number:
    if count == 2:
        return Number(f"defcheck_register_pair(call, {index})")
    return Number(f"({integer_type(of.size, of.signed)})call->arguments[{index}]")


def registers_of(scope: Scope, types: Sequence[Type]) -> list[int]:
    """The first register of each parameter, and then how many they take together."""
    word = scope.file.settings.target.word_size
    firsts, index = [], 0
    for of in types:
        firsts.append(round_up(index, 2) if of.size > word else index)  # pairs start at even ones
        index = firsts[-1] + divide_up(of.size, word)
    return [*firsts, index]


def open_call(
    scope: Scope,
    parameters: Sequence[tuple[str, Type]],
    body: Sequence[Node],
    node: Node,
    items: list[Item],
    room: int = REGISTERS,
) -> tuple[Scope, dict[str, Register]]:
    """The scope of an entry's body, with each parameter in its register or pair."""
    word = scope.file.settings.target.word_size
    *firsts, needed = registers_of(scope, [of for _, of in parameters])
    if needed > room:
        raise node.error(f"these parameters need {needed} registers, and there are {room}")
    members = [Member(name, first * word, of) for (name, of), first in zip(parameters, firsts)]
    call = Type(Kind.STRUCT, "the call", needed * word, members=tuple(members))
    subject = Subject(Place(NULL, bounded=False), call, survey(scope, call, body, None))
    registers = {}
    for member in members:
        first, count = member.offset // word, divide_up(member.size, word)
        variable = scope.unit.unique(member.name)
        value = _register_value(first, count, member.type)
        items.append(Variable(variable, f"int64_t {variable} = {value.text};"))
        registers[member.name] = Register(
            subject, member.name, first, count, member, Number(variable)
        )
    return scope.about(subject).inner(dict(registers)), registers


def _parameter_type(scope: Scope, node: Node) -> Type:
    is_value = node.kind == "value_parameter"
    of = resolve_type(scope, node[0]) if is_value else scope.file.builtin_types["ptr"]
    if not of.is_scalar or of.size not in (1, 2, 4, 8):
        raise node.error(f"a parameter is a number or a pointer, not {of.name}")
    return of


def call_body(scope: Scope, node: Node) -> list[Item]:
    """Compiles the parameters and the block of an entry."""
    parameters = node.all("parameters")[0].children
    return body_with_types(scope, node, [(one, _parameter_type(scope, one)) for one in parameters])


def body_with_types(
    scope: Scope,
    node: Node,
    typed: Sequence[tuple[Node, Type]],
    room: int = REGISTERS,
    opening: Callable[[Scope], list[Item]] = lambda _: [],
) -> list[Item]:
    parameters, blocks = [parameter for parameter, _ in typed], node.all("block")
    for at, parameter in enumerate(parameters):
        if any(earlier.name == parameter.name for earlier in parameters[:at]):
            raise parameter.error(f"there is already a parameter '{parameter.name}'")
    items: list[Item] = []
    inner, registers = open_call(
        scope, [(one.name, of) for one, of in typed], [*parameters, *blocks], node, items, room
    )
    items += opening(inner)
    assert inner.subject
    body = [item for block in blocks for item in statements.block(inner, block)]
    used = {name.text for block in blocks for name in block.walk() if name.kind == "name"}
    checks: list[Item] = []
    for parameter in parameters:
        register = registers[parameter.name]
        is_ptr = parameter.kind == "value_parameter" and register.member.type.kind is Kind.POINTER
        if parameter.kind == "pointer_parameter":
            pointer = Node("name", parameter.where, (parameter[0],))
            checks += statements.points(inner, parameter, pointer, parameter[1])
        elif is_ptr and parameter.name not in used:
            raise parameter.error(
                f"say what '{parameter.name}' points to with '->', or name it in "
                "'in' or 'ignore'"
            )
        elif not inner.subject.usage.names(register.member):
            checks += access.check_register(register, register.member.size)
    return [*items, *inner.subject.keeps, *checks, *body]


def takes_fd(node: Node) -> bool:
    first = node.all("parameters")[0].children[:1]
    return any(one.kind == "value_parameter" and one.text == "fd" for one in first)


def syscall_number(scope: Scope, name: Node) -> int:
    headers = scope.file.headers
    for macro in syscall_macros(name.text):
        if (number := headers.constant(macro)) is not None:
            return number
    known = (macro.partition("NR_")[2] for macro in headers.macros if "_NR_" in macro)
    raise AbsentCall(
        name.where,
        f"{scope.file.settings.target.name} has no syscall '{name.text}'",
        name.text,
        known,
    )


def syscall(scope: Scope, node: Node) -> Iterator[Entry]:
    yield _syscall_like(scope, node, node)


def _syscall_like(scope: Scope, node: Node, model: Node) -> Entry:
    number = syscall_number(scope, node[0])
    if model not in scope.unit.compiled:
        scope.unit.compiled[model] = scope.unit.define(
            model.name, model, "", call_body(scope, model)
        )
    return Entry(
        "syscall",
        node.name,
        (model.find("reported_as") or model).name,
        node,
        [number],
        EXACT,
        *_on(scope, model),
        tuple(scope.unit.compiled[model].items()),
        takes_fd=takes_fd(model),
    )


def syscall_alias(scope: Scope, node: Node) -> Iterator[Entry]:
    models = [entry for entry in scope.file.entries if entry.kind == "syscall"]
    named = [model for model in models if model.name == node[1].token]
    if not named:
        raise AbsentName(
            node[1].where,
            f"this file has no syscall '{node[1].token}'",
            node[1].token,
            (model.name for model in models),
        )
    for model in named:
        yield _syscall_like(scope, node, model)


def unimplemented_syscall(scope: Scope, node: Node) -> Iterator[Entry]:
    for name in node.children:
        try:
            number = syscall_number(scope, name)
        except AbsentCall as absence:
            scope.unit.recover(scope.file, absence)
        else:
            yield Entry("syscall", name.token, name.token, name, [number], unimplemented=True)


def _request_numbers(scope: Scope, request: Node) -> tuple[list[int], int, dict[str, Operand]]:
    """The numbers that a request stands for, the bits that matter, and its parameters' values."""
    parameters = request.all("request_parameter")
    if not parameters:
        value = fields.value_of(named_constant(scope, request[0]), request, Moment.BEFORE).constant
        if value is None:
            raise request.error("a request must be a constant")
        return [value & EXACT], EXACT, {}
    headers = scope.file.headers
    # How far the number moves when a parameter goes from 0 to 1 tells what the parameter is.
    base, *moved = map(headers.constant, request_calls(request.name, len(parameters)))
    if base is None:
        raise AbsentName(
            request.where,
            f"no macro '{request.name}' takes {len(parameters)} number(s)",
            request.name,
            set(headers.macros) - {request.name},
        )
    mask, names, offsets = EXACT, dict[str, Operand](), list[int]()
    for parameter, number in zip(parameters, moved):
        step, bounds = (number or 0) - base, parameter.children[1:]
        if step == 1 and bounds and not offsets:
            offsets = list(range(min(require_constant(scope, bounds[0]), MAX_REQUEST_NUMBERS)))
            names[parameter.name] = Number(
                f"(int64_t)((call->arguments[1] - {base & BYTE_MASK}) & {BYTE_MASK:#x})"
            )
        elif step > 0 and step % (1 << SIZE_SHIFT) == 0 and not bounds:
            mask &= ~SIZE_BITS
            fixed, unit = size_in(base), step >> SIZE_SHIFT
            names[parameter.name] = (
                REQUEST_SIZE
                if (fixed, unit) == (0, 1)
                else Number(f"(({REQUEST_SIZE.text} - {fixed}) / {unit})")
            )
        else:
            raise parameter.error(
                f"'{parameter.name}' must be the request's size, or its one index "
                f"with a bound, as in '{parameter.name} < COUNT'"
            )
    return [(base + offset) & EXACT for offset in offsets or [0]], mask, names


def _ioctl_body(scope: Scope, node: Node, any_size: bool) -> list[Item]:
    types, items = scope.file.builtin_types, list[Item]()
    argument = Node("name", node.where, token="arg")
    body = node.find("block") or Node(
        "block",
        node.where,
        tuple(Node("points", shape.where, (argument, shape)) for shape in node.all("shape")),
    )
    value = node.find("type")
    of = resolve_type(scope, value) if value else types["ulong"]
    if not of.is_scalar or not of.size:
        raise node.error(f"the argument is a number or a pointer; did you mean '-> in {of.name}'?")
    of = of if of.size <= types["ulong"].size else types["ulong"]
    inner, registers = open_call(
        scope, [("fd", types["fd"]), ("request", types["uint"]), ("arg", of)], [body], node, items
    )
    assert inner.subject
    size = REQUEST_SIZE if any_size else None
    inner.names["arg"] = register = replace(registers["arg"], name=None, limit=size)
    checks = access.check_register(register, of.size) if value else statements.block(inner, body)
    return [*items, *inner.subject.keeps, *checks]


def ioctl(scope: Scope, node: Node) -> Iterator[Entry]:
    classes, condition = _on(scope, node)
    any_size = bool(node.find("any_size")) or any(
        scope.file.require("descriptor class", name).node.find("any_size")
        for on in node.all("on")
        for name in on.children
    )
    taken: set[int] = set()
    for request in node[0].children:
        try:
            numbers, mask, names = _request_numbers(scope, request)
        except AbsentName as absence:
            scope.unit.recover(scope.file, absence, is_lapse=False)
            continue
        # Another spelling of a request keeps its own name in reports, for its exact number.
        if any_size and numbers[0] & ANY_SIZE not in taken:
            taken.add(numbers[0] & ANY_SIZE)
            mask = ANY_SIZE
        key = (node, tuple(names.items()))
        if key not in scope.unit.compiled:
            body = _ioctl_body(scope.inner(names), node, any_size)
            scope.unit.compiled[key] = scope.unit.define(request.name, node, "", body)
        yield Entry(
            "ioctl",
            request.name,
            request.name,
            request,
            numbers,
            mask,
            classes,
            condition,
            tuple(scope.unit.compiled[key].items()),
            takes_fd=True,
            unimplemented=node.kind == "unimplemented_ioctl",
        )
