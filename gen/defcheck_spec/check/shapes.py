"""Compiles shapes: descriptions of a piece of memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..ccode.items import Block, Branch, Effect, Item, Phase, Support, Variable
from ..ccode.text import quoted
from ..parse.tree import Node
from ..resolve.layout import Member, Type
from ..resolve.specfile import Declaration
from . import access, fields, statements
from .access import ALL
from .expressions import combine, evaluate
from .layouts import identities
from .operands import Field, Moment, Number, Place, Subject, constant
from .scope import Scope
from .survey import survey
from .type_names import MAX_TYPE_BYTES, resolve_type, type_name
from .usage import READING, WRITING

WALKING = ("step", "until", "spread")


@dataclass(frozen=True)
class Shape:
    node: Node
    direction: str | None
    type: Type
    named: Declaration | None = None
    is_string: bool = False
    is_array: bool = False
    count: Number | None = None
    block: Node | None = None

    def name_or(self, default: str | None) -> str | None:
        """Its step in a report's path."""
        name = self.modifier("named")
        if name and name.kind != "name":
            raise name.error("'named' takes a plain name")
        return name.text if name else default

    def modifier(self, kind: str) -> Node | None:
        return next((node[1] for node in self.node.all("modifier") if node.text == kind), None)


def _named_type(scope: Scope, declared: Declaration, use: Node) -> Type:
    inner, home = declared.node[2].all("type")[0], Scope(scope.unit, declared.file)
    deeper = declared.file.find("type", type_name(inner))
    with scope.unit.expanding(declared.node, use):
        if deeper and deeper.node.kind == "named_shape":
            return _named_type(home, deeper, inner)
        return (
            home.file.builtin_types["byte"] if inner.text == "string" else resolve_type(home, inner)
        )


def analyse(scope: Scope, node: Node) -> Shape:
    of, direction, count = node.all("type")[0], node.find("direction"), node.find("count")
    declared = scope.file.find("type", type_name(of))
    named = declared if declared and declared.node.kind == "named_shape" else None
    is_string = type_name(of) == "string"
    element = (
        _named_type(scope, named, of)
        if named
        else scope.file.builtin_types["byte"]
        if is_string
        else resolve_type(scope, of)
    )
    shape = Shape(
        node,
        direction.text if direction else None,
        element,
        named,
        is_string,
        count is not None and not is_string,
        evaluate(scope, count[0]) if count and count.children else None,
        node.find("block"),
    )
    _validate(shape)
    return shape


def _validate(shape: Shape) -> None:
    node = shape.node
    kinds = [modifier.text for modifier in node.all("modifier")]
    known_count = shape.count.constant if shape.count else None
    length = (known_count or 0) * shape.type.size
    problems = {
        "'async' memory is defined before the call, so it is not a string and is not 'filled'": (
            shape.direction == "async" and (shape.is_string or "filled" in kinds)
        ),
        "a named shape takes neither a direction nor a block": shape.named
        and (shape.direction or shape.block),
        "only a named shape takes arguments": not shape.named and node.find("arguments"),
        "say whether this is 'in', 'out', 'inout', 'shared' or 'ignore'": not (
            shape.named or shape.direction or shape.block
        ),
        "a string takes no block": shape.is_string and shape.block,
        "a modifier is repeated": len(set(kinds)) < len(kinds),
        "'step', 'until' and 'spread' need an array": not shape.is_array
        and any(kind in kinds for kind in WALKING),
        "a linked list is not an array": "linked" in kinds and (shape.is_array or shape.is_string),
        "a named shape has no fields to link by": "linked" in kinds and shape.named,
        "'filled' needs an output": "filled" in kinds
        and shape.direction == "in"
        and not shape.block,
        "'consumed' needs a plain 'in' array of numbers, with a count": "consumed" in kinds
        and (
            shape.direction != "in"
            or not (shape.count and shape.is_array and shape.type.is_scalar)
            or shape.block
            or not set(kinds) <= {"consumed", "named"}
        ),
        f"{shape.type.name} has no size": shape.is_array and not shape.type.size,
        f"an array must take 0 to {MAX_TYPE_BYTES} bytes, not {length}": not 0
        <= length
        <= MAX_TYPE_BYTES,
    }
    for problem, applies in problems.items():
        if applies:
            raise node.error(problem)


def _bytes(count: Number, element: Type) -> Number:
    if count.constant is not None or element.size == 1:
        return combine("*", count, constant(element.size)) if element.size > 1 else count
    return Number(f"defcheck_bytes({count.text}, {element.size})", count.late)


def smaller(a: Number, b: Number) -> Number:
    if a is ALL:
        return b
    return a if b is ALL else combine("min", a, b)


def extent(scope: Scope, shape: Shape) -> Number:
    """How many bytes the shape may touch, or ALL if it does not say."""
    size = _bytes(shape.count, shape.type) if shape.count and not shape.modifier("step") else ALL
    within = shape.modifier("within")
    return smaller(size, evaluate(scope, within)) if within else size


def at_address(
    scope: Scope,
    shape: Shape,
    name: str | None,
    address: Number,
    pointer_check: Sequence[Item] = (),
    limit: Number = ALL,
) -> list[Item]:
    items: list[Item] = []
    size = scope.store("size", smaller(extent(scope, shape), limit), items)
    amount = shape.count if shape.count and shape.modifier("step") else size
    is_needed = amount is ALL or amount.late or (amount.constant or 0) > 0
    items += pointer_check if is_needed else [Branch(f"{amount.text} > 0", pointer_check)]
    inner = scope.inner(late=size.late or address.late)
    name = shape.name_or(name)
    variable = scope.unit.unique(name or "object")
    place = Place(f"&{variable}", size is not ALL)
    enter = (
        f"DEFCHECK_HOST(call)->enter(call, {place.pointer}, {scope.path}, {quoted(name)}, "
        f"{address.text}, {size.text})"
    )
    return [
        *items,
        Variable(variable, f"struct defcheck_place {variable};"),
        Branch(
            enter, describe(inner, shape, place), phases=Phase.POST if inner.late else Phase.BOTH
        ),
    ]


def over_member(
    scope: Scope, shape: Shape, outer: Place, member: Member, room: Number
) -> list[Item]:
    size = smaller(extent(scope, shape), room)
    member = replace(member, alias=shape.name_or(member.alias) or "")
    pointer, declaration = access.part_of(scope, outer, member, size)
    place = replace(outer, pointer=pointer, bounded=outer.bounded or size is not ALL)
    return [
        Block("", [declaration, *describe(scope.inner(late=size.late), shape, place)], size.phases)
    ]


def describe(scope: Scope, shape: Shape, place: Place) -> list[Item]:
    if consumed := shape.modifier("consumed"):
        size = _bytes(evaluate(scope.afterwards(), consumed), shape.type)
        return [replace(access.read_bytes(place, "", 0, size), phases=Phase.POST)]
    items: list[Item] = []
    scope.unit.layouts.fields.update(identities(shape.type))
    count = shape.count if shape.modifier("step") else None
    if filled := shape.modifier("filled"):
        amount = evaluate(scope.afterwards(), filled)
        if count:
            count = scope.store("count", Number(f"({count.text})", count.late), items)
            items.append(
                Support(f"{count.text} = defcheck_min({count.text}, {amount.text});", Phase.POST)
            )
        else:
            amount = _bytes(amount, shape.type) if shape.count else amount
            items.append(Support(f"defcheck_limit({place.pointer}, {amount.text});", Phase.POST))
    if scope.spread and shape.direction in WRITING and shape.is_array:
        items.append(Support(f"defcheck_take({place.pointer}, &{scope.spread});", Phase.POST))
    if shape.is_string:
        return items + _string(scope, shape, place)
    if shape.is_array:
        if not shape.modifier("step"):
            _note_fixed_size(scope, shape)
        return items + _array(scope, shape, place, count)
    if link := shape.modifier("linked"):
        return items + _list(scope, shape, place, link)
    inner = _open(scope, shape, place)
    items += _object(inner, shape)
    if inner.subject and not inner.subject.place.bounded:
        _note_fixed_size(scope, shape)
    return items


def _note_fixed_size(scope: Scope, shape: Shape) -> None:
    if not shape.named:
        scope.unit.layouts.fixed_sizes[shape.node.where] = shape.type.name, shape.type.size


def _string(scope: Scope, shape: Shape, place: Place) -> list[Item]:
    items: list[Item] = []
    if shape.direction in READING:
        access.require_early(scope, shape.node)
        check = f"DEFCHECK_HOST(call)->reads_string(call, {place.pointer});"
        items.append(Effect(check, Phase.PRE))
    if shape.direction in WRITING:
        room = ALL if place.bounded else constant(1)
        items += access.check_writable(scope, shape.direction, place, "", 0, room)
        mark = f"DEFCHECK_HOST(call)->wrote_string(call, {place.pointer});"
        items.append(Effect(mark, Phase.POST))
    return items


def _open(scope: Scope, shape: Shape, place: Place) -> Scope:
    """The scope of a shape's block."""
    usage = survey(scope, shape.type, [shape.block] if shape.block else [], shape.direction)
    return scope.about(Subject(place, shape.type, usage, shape.direction))


def _object(scope: Scope, shape: Shape, is_marked: bool = False) -> list[Item]:
    subject, direction = scope.subject, shape.direction
    assert subject and scope.parent
    if shape.named:
        arguments = shape.node.find("arguments")
        return statements.invoke(
            scope.parent,
            shape.named,
            shape.node,
            arguments.children if arguments else (),
            subject.place,
        )
    items: list[Item] = []
    if direction in READING and not shape.block:
        items += access.access(scope, shape.node, "in", subject.place, Member("", 0, shape.type))
    elif direction in READING:
        items += statements.access_rest(scope, shape.node, "in")
    if direction == "async":
        access.require_early(scope, shape.node)
    if direction in WRITING and not is_marked:
        items += access.write_bytes(
            scope, direction, subject.place, "", 0, constant(shape.type.size)
        )
    if shape.block:
        body = statements.block(scope, shape.block)
        items = body + items
        if not subject.usage.rest_directions:
            items += statements.require_complete(scope, shape.block)
        inputs = [one for one in subject.usage.mentions if one.directions & READING]
        if len(inputs) > 1 or subject.usage.rest_directions & READING:
            survey_call = f"defcheck_survey(call, {subject.place.pointer}, {shape.type.size});"
            items.insert(0, Support(survey_call, Phase.PRE))
    return [*subject.keeps, *items]


def _array(scope: Scope, shape: Shape, place: Place, count: Number | None) -> list[Item]:
    step, until = shape.modifier("step"), shape.modifier("until")
    if not (place.bounded or count or until):
        raise shape.node.error("this array has no end; give it a count, 'within' or 'until'")
    items: list[Item] = []
    is_marked = shape.direction in WRITING and not (count or until)
    if shape.direction == "async":
        access.require_early(scope, shape.node)
    if shape.direction and is_marked:
        items += access.write_bytes(scope, shape.direction, place, "", 0, ALL)
    if shape.block or shape.named or step or until:
        return items + _walk(scope, shape, place, count, is_marked)
    if shape.direction in READING:
        access.require_early(scope, shape.node)
        items += access.read_elements(scope, shape.node, place, shape.type)
    return items


def _walk(
    scope: Scope, shape: Shape, array: Place, count: Number | None, is_marked: bool
) -> list[Item]:
    items: list[Item] = []
    if total := shape.modifier("spread"):
        left = scope.unit.unique("left")
        items.append(
            Variable(left, f"int64_t {left} = {evaluate(scope.afterwards(), total).text};")
        )
        scope = replace(scope, spread=left)
    element = scope.unit.unique("element")
    indexed = scope.inner(
        {"index": Number(f"(int64_t){element}.index")}, bool(count and count.late)
    )
    inner = _open(indexed, shape, replace(array, pointer=f"&{element}", bounded=True))
    step_node, until_node = shape.modifier("step"), shape.modifier("until")
    step = evaluate(inner, step_node) if step_node else constant(shape.type.size)
    until = evaluate(inner, until_node) if until_node else constant(0)
    inner = replace(inner, late=inner.late or step.late or until.late)
    least = 1 if shape.count or not step_node else shape.type.size
    body: list[Item] = []
    if step.constant is None:
        variable = scope.unit.unique("step")
        items.append(Variable(variable, f"int64_t {variable} = 0;"))
        body.append(Support(f"{variable} = {step.text};"))
        step = Number(variable)
    body.append(
        Support(f"defcheck_limit(&{element}, {combine('max', step, constant(least)).text});")
    )
    body += _object(inner, shape, is_marked)
    if until_node:
        body.append(Support(f"if ({until.text}) break;"))
    condition = f"(int64_t){element}.index < {count.text} && " if count else ""
    loop = access.each_element(element, array, step.text, least, body, condition)
    return [*items, replace(loop, phases=Phase.POST if inner.late else Phase.BOTH)]


def _list(scope: Scope, shape: Shape, head: Place, link: Node) -> list[Item]:
    if link.kind not in ("name", "member"):
        raise link.error("'linked' needs the field that points to the next element")
    element = scope.unit.unique("link")
    inner = _open(
        scope.inner({"index": Number(f"(int64_t){element}.index")}),
        shape,
        Place(f"&{element}", bounded=False),
    )
    field = statements.target(inner, link)
    assert isinstance(field, Field) and inner.subject
    statements.mention(field, link, "in")
    following = fields.value_of(field, link, Moment.OLD)
    body = access.access(inner, link, "in", field.subject.place, field.member) + _object(
        inner, shape
    )
    return [
        Block(
            f"for (struct defcheck_place {element} = defcheck_first({head.pointer}); "
            f"DEFCHECK_HOST(call)->visit_link(call, &{element}); "
            f"defcheck_follow(&{element}, {following.text}))",
            body,
        )
    ]
