"""Code that checks and marks bytes."""

from collections.abc import Sequence
from dataclasses import replace

from ..ccode.items import Block, Branch, Effect, Item, Phase, Support
from ..ccode.text import quoted
from ..parse.tree import Node
from ..resolve.layout import Kind, Member, Type
from .operands import Number, Place, Register, constant
from .scope import Scope
from .usage import READING, WRITING

ALL = Number("DEFCHECK_ALL")


def require_early(scope: Scope, node: Node) -> None:
    if scope.late:
        raise node.error("an input cannot depend on a value from after the call")


def check_register(register: Register, size: int) -> list[Item]:
    return [
        Effect(
            f"defcheck_argument(call, {register.index + half}, {size // register.count}, "
            f"{quoted(register.name)});",
            Phase.PRE,
        )
        for half in range(register.count)
    ]


def read_bytes(place: Place, name: str, offset: int, size: Number) -> Effect:
    return Effect(
        f"DEFCHECK_HOST(call)->reads(call, {place.pointer}, {quoted(name)}, "
        f"{offset}, {size.text});",
        Phase.PRE,
    )


def check_writable(
    scope: Scope, direction: str, place: Place, name: str, offset: int, size: Number
) -> list[Item]:
    """Nothing if the check of the input covers it, or only the post wrapper knows the bytes."""
    if direction == "inout" or scope.late:
        return []
    return [
        Effect(
            f"DEFCHECK_HOST(call)->will_write(call, {place.pointer}, {quoted(name)}, "
            f"{offset}, {size.text});",
            Phase.PRE,
        )
    ]


def mark(place: Place, direction: str, offset: int, size: Number) -> Effect:
    marker = "shared" if direction == "shared" else "wrote"
    return Effect(
        f"DEFCHECK_HOST(call)->{marker}(call, {place.pointer}, {offset}, {size.text});", Phase.POST
    )


def write_bytes(
    scope: Scope, direction: str, place: Place, name: str, offset: int, size: Number
) -> list[Item]:
    if direction == "async":
        return [
            Effect(
                f"DEFCHECK_HOST(call)->lends(call, {place.pointer}, {quoted(name)}, "
                f"{offset}, {size.text});",
                Phase.PRE,
            )
        ]
    checks = check_writable(scope, direction, place, name, offset, size)
    return [mark(place, direction, offset, size), *checks]


def part_of(scope: Scope, outer: Place, member: Member, size: Number) -> tuple[str, Support]:
    name = scope.unit.unique(member.name or "part")
    return f"&{name}", Support(
        f"struct defcheck_place {name} = defcheck_part({outer.pointer}, "
        f"{quoted(member.shown)}, {member.offset}, {size.text});"
    )


def each_element(
    element: str, array: Place, step: str, least: int, body: Sequence[Item], condition: str = ""
) -> Block:
    return Block(
        f"for (struct defcheck_place {element} = defcheck_first({array.pointer}); "
        f"{condition}DEFCHECK_HOST(call)->visit(call, &{element}, {least}); "
        f"defcheck_next(&{element}, {step}))",
        body,
    )


def _is_dense(of: Type) -> bool:
    """Whether every byte is part of a number, whichever arms its unions use."""
    if of.element:
        return _is_dense(of.element)
    sizes = [member.size for member in of.members]
    fits = set(sizes) == {of.size} if of.kind is Kind.UNION else sum(sizes) == of.size
    return of.kind is Kind.NUMBER or (fits and all(_is_dense(member.type) for member in of.members))


def read_elements(scope: Scope, node: Node, array: Place, element: Type) -> list[Item]:
    if element.is_scalar:
        return [read_bytes(array, "", 0, ALL)]
    name = scope.unit.unique("element")
    body = _read_fields(scope, node, Place(f"&{name}", bounded=True), Member("", 0, element))
    loop = each_element(name, array, str(element.size), 1, body)
    is_clean = f"DEFCHECK_HOST(call)->is_clean(call, {array.pointer}, 0, DEFCHECK_ALL)"
    return [Branch(f"!{is_clean}", [loop])]


def _read_fields(
    scope: Scope, node: Node, place: Place, member: Member, named: bool = False
) -> list[Item]:
    of, name = member.type, member.name or member.type.name
    unnamed = replace(member, identity="") if named else member
    if not scope.unit.layouts.may_read(scope.file, node.where, unnamed, of.kind is Kind.UNION):
        return []
    if of.kind is Kind.POINTER:
        raise node.error(
            f"'{name}' is a pointer; describe it with '->', or name it in 'in' or 'ignore'"
        )
    if of.element and not of.element.is_scalar:
        pointer, declaration = part_of(scope, place, member, constant(member.size))
        array = Place(pointer, bounded=True)
        return [Block("", [declaration, *read_elements(scope, node, array, of.element)])]
    if of.kind is Kind.STRUCT or len(of.members) == 1:
        return [
            item
            for inner in of.members
            if inner.size
            for item in _read_fields(scope, node, place, member.inner(inner))
        ]
    if of.kind is Kind.UNION and not _is_dense(of):
        arms = ", ".join(inner.name for inner in of.fields())
        raise node.error(f"'{name}' is a union; say which of {arms} the kernel reads")
    return [read_bytes(place, member.shown, member.offset, constant(member.size))]


def access(
    scope: Scope, node: Node, direction: str, place: Place, member: Member, named: bool = True
) -> list[Item]:
    """Applies a direction to all of a member. A pointer must be `named` to be read as a value."""
    items: list[Item] = []
    size = constant(member.size)
    if direction in READING:
        require_early(scope, node)
        items = (
            [read_bytes(place, member.shown, member.offset, size)]
            if named and member.type.is_scalar
            else _read_fields(scope, node, place, member, named)
        )
        if len(items) > 1:
            items = [
                Branch(
                    f"!DEFCHECK_HOST(call)->is_clean(call, {place.pointer}, {member.offset}, "
                    f"{member.size})",
                    items,
                )
            ]
    if direction in WRITING:
        items += write_bytes(scope, direction, place, member.shown, member.offset, size)
    return items
