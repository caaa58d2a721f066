"""Compiles the statements of a block."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..ccode.items import Block, Branch, Effect, Item, Phase, Support
from ..ccode.text import describer_of_pointer, quoted
from ..parse.tree import Node
from ..resolve.layout import Kind, Member
from ..resolve.specfile import Declaration
from . import absence, access, choices, fields, shapes
from .access import ALL
from .expressions import evaluate, formal_names, operand
from .operands import CALL_FD, Field, Moment, Number, Operand, Place, Register, View, constant
from .scope import Scope
from .usage import READING, Mention

MAX_REPEATS = 1 << 20
NO_OWNER = "-1"
BUILTIN_RESOURCES = {"fd": "DEFCHECK_RESOURCE_FD", "mapping": "DEFCHECK_RESOURCE_MAPPING"}


def block(scope: Scope, node: Node) -> list[Item]:
    inner = scope.inner()
    return [
        item
        for statement in node.children
        if not absence.lacks_subject(inner, statement)
        for item in _STATEMENTS[statement.kind](inner, statement)
    ]


def target(scope: Scope, node: Node) -> Field | Register:
    if node.kind == "name" and scope.subject and not fields.lookup(scope, node.text):
        fields.require_member(scope.file, Member("", 0, scope.subject.type), node)
    found = operand(scope, node)
    if not isinstance(found, (Field, Register)):
        raise node.error("expected a field or a parameter of the call")
    return found


def mention(named: Field | Register, node: Node, *directions: str) -> None:
    """Notes what the survey cannot see, such as a statement in an inner block."""
    usage = named.subject.usage
    if named.member.name and not usage.names(named.member):
        usage.mentions.append(Mention(named.member, frozenset(directions), node))


def require_complete(scope: Scope, node: Node) -> list[Item]:
    assert scope.subject
    usage, of = scope.subject.usage, scope.subject.type
    missing = [
        member.name or (" or ".join(arm.name for arm in member.type.fields()) or "value")
        for member in usage.rest(of)
    ]
    if not missing or usage.whole:
        return []
    problem = f"{of.name} has fields with no direction: {', '.join(missing)}"
    if not scope.file.tolerates_absence:
        raise node.error(f"{problem}; name them in 'in', 'out', 'inout' or 'ignore'")
    scope.unit.lapses.append(f"{node.where}: {problem}")
    # Any of them may be an output, and the program's use of it must not be a false alarm.
    return [
        access.mark(scope.subject.place, "shared", member.offset, constant(member.size))
        for member in (usage.rest(of) if scope.file.has_unknown_headers else ())
    ]


def access_rest(scope: Scope, node: Node, direction: str) -> list[Item]:
    subject = scope.subject
    if subject is None or not subject.is_in_memory:
        raise node.error("'*' stands for a struct's fields, and there is no struct here")
    return [
        item
        for member in subject.usage.rest(subject.type)
        for item in access.access(
            scope, node, direction, subject.place, member, named=not member.name
        )
    ]


def _access(scope: Scope, node: Node) -> list[Item]:
    direction, items = node[0].text, []
    for path in node.children[1:]:
        if absence.lacks(scope, path):
            continue
        named = target(scope, path)
        mention(named, node, direction)
        if isinstance(named, Field):
            if not named.member.size and direction != "ignore":
                raise path.error(
                    f"'{named.member.name}' has no fixed size; give it one, as in "
                    f"'{named.member.name}: {direction} byte[COUNT]'"
                )
            items += access.access(scope, path, direction, named.subject.place, named.member)
        elif direction == "in":
            access.require_early(scope, path)
            items += access.check_register(named, named.member.size)
        elif direction != "ignore":
            raise path.error(
                "a parameter itself can only be 'in' or 'ignore'; use '->' for its target"
            )
    return items


def points(scope: Scope, node: Node, pointer: Node, shape_node: Node) -> list[Item]:
    shape = shapes.analyse(scope, shape_node)
    if pointer.kind == "unary" and pointer.text == "&":
        if isinstance(inner := operand(scope, pointer[1]), Field):
            return _over_field(scope, node, shape, inner, ALL)
    found = operand(scope, pointer)
    address = fields.value_of(found, pointer, Moment.BEFORE)
    if isinstance(found, (Number, View)):
        return shapes.at_address(scope, shape, None, address)
    mention(found, node, "in")
    if isinstance(found, Register):
        return shapes.at_address(
            scope,
            shape,
            found.name,
            address,
            access.check_register(found, found.member.size),
            found.limit or ALL,
        )
    place, member = found.subject.place, found.member
    return shapes.at_address(
        replace(scope, path=place.pointer),
        shape,
        member.shown,
        address,
        [access.read_bytes(place, member.shown, member.offset, constant(member.size))],
    )


def _over_field(
    scope: Scope, node: Node, shape: "shapes.Shape", field: Field, room: Number
) -> list[Item]:
    mention(field, node, "inout")
    subject, member = field.subject, field.member
    overwritten = subject.place.overwritten or subject.usage.may_change(member, apart_from=node)
    if member.name == fields.TAIL and not member.size:
        member = replace(member, name="")
    return shapes.over_member(
        scope, shape, replace(subject.place, overwritten=overwritten), member, room
    )


def _room(member: Member) -> Number:
    return constant(member.size) if member.size and member.name else ALL


def _function_pointer(scope: Scope, node: Node) -> list[Item]:
    named = target(scope, node[0])
    if not isinstance(named, Field) or named.member.type.kind is not Kind.POINTER:
        raise node[0].error(f"'{node[1].text}' is a function, so this must be a pointer field")
    mention(named, node, "ignore")
    where = f"{named.subject.place.pointer}, {named.member.offset}"
    describer = describer_of_pointer(node[1].text)
    return [Effect(f"DEFCHECK_HOST(call)->wraps(call, {where}, {describer});", Phase.POST)]


def _overlay(scope: Scope, node: Node) -> list[Item]:
    if len(node[1].children) == 1 and node[1].text in scope.file.pointer_functions:
        return _function_pointer(scope, node)
    named, shape = target(scope, node[0]), shapes.analyse(scope, node[1])
    if isinstance(named, Register):
        if shape.direction not in ("in", "ignore") or not shape.type.is_scalar or shape.is_array:
            raise node[1].error(
                "a parameter is a number, as in 'arg: in int'; use '->' for its target"
            )
        mention(named, node, "in")
        size = min(shape.type.size, named.member.size)
        return access.check_register(named, size) if shape.direction in READING else []
    room = _room(named.member)
    if room.constant is not None and shape.type.size > room.constant:
        raise node[1].error(
            f"{shape.type.name} takes {shape.type.size} bytes, but "
            f"'{named.member.name}' has {room.constant}"
        )
    return _over_field(scope, node, shape, named, room)


def _nested(scope: Scope, node: Node) -> list[Item]:
    named = target(scope, node[0])
    of = named.member.type
    if isinstance(named, Register) or (of.element and not of.size):
        raise node[0].error("this has no fixed layout; describe it with ':' or '->'")
    shape = shapes.Shape(
        node,
        named.subject.direction,
        of.element or of,
        is_array=of.element is not None,
        block=node[1],
    )
    return _over_field(scope, node, shape, named, _room(named.member))


def _limit(scope: Scope, node: Node) -> list[Item]:
    subject, size = scope.subject, evaluate(scope, node[0])
    if subject is None or not subject.is_in_memory:
        raise node.error("'limit' narrows an object, and there is none here")
    subject.place = replace(subject.place, bounded=True)
    return [Effect(f"defcheck_limit({subject.place.pointer}, {size.text});", size.phases)]


def _branch(scope: Scope, node: Node) -> list[Item]:
    condition = absence.condition(scope, node[0])
    inner = scope.inner(late=condition.late)

    def arm(arms: Sequence[Node]) -> list[Item]:
        return [
            item
            for chosen in arms
            for item in (block if chosen.kind == "block" else _branch)(inner, chosen)
        ]

    if condition.constant is not None:
        return arm(node.arms(bool(condition.constant)))
    return [Branch(condition.text, arm(node.arms(True)), arm(node.arms(False)), condition.phases)]


def _when(scope: Scope, node: Node) -> list[Item]:
    condition, saved = absence.condition(scope.afterwards(), node[0]), scope.unit.unique("wrote")
    return [
        Block(
            "",
            [
                Support(f"bool {saved} = call->wrote;", Phase.POST),
                Support(f"call->wrote = {condition.text} != 0;", Phase.POST),
                *block(scope, node[1]),
                Support(f"call->wrote = {saved};", Phase.POST),
            ],
        )
    ]


def _repeat(scope: Scope, node: Node) -> list[Item]:
    items: list[Item] = []
    count, index = scope.store("count", evaluate(scope, node[0]), items), scope.unit.unique("index")
    inner = scope.inner({"index": Number(index)}, count.late)
    bound = f"defcheck_min({count.text}, {MAX_REPEATS})"
    header = f"for (int64_t {index} = 0; {index} < {bound}; {index}++)"
    return [*items, Block(header, block(inner, node[1]), count.phases)]


def _let(scope: Scope, node: Node) -> list[Item]:
    items: list[Item] = []
    found = operand(scope, node[1])
    if isinstance(found, View) and not found.member.type.is_scalar:
        found = replace(found, base=scope.store(node.name, found.base, items))
    elif not isinstance(found, Field) or found.member.type.is_scalar:
        found = scope.store(node.name, evaluate(scope, node[1]), items)
    scope.names[node.name] = found
    return items


def _unhandled(scope: Scope, node: Node) -> list[Item]:
    return [choices.warn_unhandled(scope, node.string, evaluate(scope, node[1]))]


def _note(scope: Scope, node: Node) -> list[Item]:
    kind, creates = node.name, node[0].text == "creates"
    when = scope.afterwards() if creates else scope
    label = BUILTIN_RESOURCES.get(kind) or quoted(
        scope.file.require("resource", node[1]).node.string
    )
    owner, size = node.find("owner"), node.find("extent")
    default_owner = NO_OWNER if kind in BUILTIN_RESOURCES else CALL_FD.text
    return [
        Effect(
            f"DEFCHECK_HOST(call)->{node[0].text}(call, {label}, {evaluate(when, node[2]).text}, "
            f"{evaluate(when, owner[0]).text if owner else default_owner}, "
            f"{evaluate(when, size[0]).text if size else 0});",
            Phase.POST,
        )
    ]


def invoke(
    scope: Scope, declared: Declaration, use: Node, arguments: Sequence[Node], place: Place
) -> list[Item]:
    """Calls a fragment or a named shape, compiled once for each way that it is used."""
    numbers = [evaluate(scope, argument) for argument in arguments]
    formal_names(declared.node, use, len(numbers))
    functions = compile_reusable(scope, declared, use, [number.late for number in numbers], place)
    items: list[Item] = []
    for phase, name in functions.items():
        # The pre function ignores an argument that is known only after the call.
        values = ["0" if number.late and phase is Phase.PRE else number.text for number in numbers]
        items.append(Effect(f"{name}({', '.join(['call', place.pointer, *values])});", phase))
    return items


def compile_reusable(
    scope: Scope, declared: Declaration, use: Node, late: Sequence[bool], place: Place
) -> dict[Phase, str]:
    node, unit, outer = declared.node, scope.unit, replace(place, pointer="outer")
    key = (node, tuple(late), outer, scope.late)
    if key not in unit.compiled:
        variables = {name: unit.unique(name) for name in formal_names(node, use, len(late))}
        if len(variables) < len(late):
            raise node.error(f"'{node.name}' has two parameters of one name")
        names: dict[str, Operand] = {
            name: Number(variable, is_late)
            for (name, variable), is_late in zip(variables.items(), late)
        }
        home = Scope(unit, declared.file, names, path="outer", late=scope.late)
        shape = shapes.analyse(home, node[2]) if node.kind == "named_shape" else None
        with unit.expanding(node, use):
            items = (
                shapes.over_member(home, shape, outer, Member("", 0, shape.type), ALL)
                if shape
                else block(home, node[2])
            )
        parameters = "".join(f", int64_t {variable}" for variable in variables.values())
        unit.compiled[key] = unit.define(
            node.name, node, f", const struct defcheck_place *outer{parameters}", items
        )
    return unit.compiled[key]


def _use(scope: Scope, node: Node) -> list[Item]:
    return invoke(
        scope,
        scope.file.require("fragment", node[0]),
        node,
        node[1].children,
        Place(scope.path, bounded=True),
    )


_STATEMENTS: dict[str, Callable[[Scope, Node], list[Item]]] = {
    "access": _access,
    "overlay": _overlay,
    "nested": _nested,
    "limit": _limit,
    "branch": _branch,
    "when": _when,
    "repeat": _repeat,
    "let": _let,
    "use": _use,
    "unhandled": _unhandled,
    "note": _note,
    "access_rest": lambda scope, node: access_rest(scope, node, node[0].text),
    "points": lambda scope, node: points(scope, node, node[0], node[1]),
    "choice": lambda scope, node: choices.choice(scope, node),
}
