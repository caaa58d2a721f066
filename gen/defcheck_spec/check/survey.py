"""A first look at a block, because a statement's meaning depends on those that follow it."""

from collections.abc import Iterator, Sequence

from ..parse.tree import Node
from ..resolve.layout import Member, Type
from . import expressions, fields
from .scope import Scope
from .type_names import type_name
from .usage import Mention, Usage

UNKNOWN_DIRECTIONS = frozenset({"inout"})


def flattened(scope: Scope, statements: Sequence[Node], of: Type | None = None) -> Iterator[Node]:
    """The statements of every branch that the ABI and the headers allow, in a block about `of`."""

    def has_field(path: Node) -> bool | None:
        return None if of is None else bool(fields.member_at(scope.file, of, path))

    for node in statements:
        if node.kind == "branch":
            truth = scope.file.static_truth(node[0], has_field=has_field)
            arms = node.children[1:] if truth is None else node.arms(truth)
            yield from flattened(scope, arms, of)
        elif node.kind in ("block", "choice", "case", "default", "when", "repeat"):
            yield from flattened(scope, node.children, of)
        else:
            yield node


def _shape_directions(scope: Scope, shape: Node) -> frozenset[str]:
    """How a shape treats its own bytes."""
    declared = scope.file.find("type", type_name(shape.all("type")[0]))
    if declared and declared.node.kind == "named_shape":
        return UNKNOWN_DIRECTIONS
    own = frozenset(direction.text for direction in shape.all("direction"))
    return own | _block_directions(scope, shape.all("block"))


def _block_directions(scope: Scope, blocks: Sequence[Node]) -> frozenset[str]:
    return frozenset(
        direction for node in flattened(scope, blocks) for direction in _directions(scope, node)
    )


def _directions(scope: Scope, node: Node) -> frozenset[str]:
    match node.kind:
        case "access" | "access_rest":
            return frozenset({node[0].text})
        case "points" if node[0].kind == "unary" and node[0].text == "&":
            return _shape_directions(scope, node[1])
        case "points" | "pointer_parameter":
            return frozenset({"in"})
        case "overlay":
            return _shape_directions(scope, node[1])
        case "nested":
            return _block_directions(scope, [node[1]])
    return frozenset()


def _looks_constant(index: Node) -> bool:
    """Fields have no values yet, so the spelling must tell a macro from a field."""
    return index.kind == "number" or index.text.isupper()


def _target(scope: Scope, of: Type, node: Node) -> Member | None:
    if node.kind in ("name", "NAME"):
        return fields.own_member(scope.file, of, node.text)
    if node.kind == "unary" and node.text == "&":
        return _target(scope, of, node[1])
    outer = _target(scope, of, node[0]) if node.kind in ("member", "subscript") else None
    if outer and node.kind == "member":
        return fields.find_member(scope.file, outer, node[1].token)
    if outer and _looks_constant(node[1]):
        return fields.element_at(outer, expressions.require_constant(scope, node[1]))
    return outer


def survey(scope: Scope, of: Type, statements: Sequence[Node], direction: str | None) -> Usage:
    usage = Usage(rest_directions={direction} if direction else set())
    for node in flattened(scope, statements, of):
        directions = _directions(scope, node)
        if node.kind == "access_rest":
            usage.rest_directions |= directions
        if node.kind == "nested" and direction:
            directions |= {direction}
        targets = node.children[1:] if node.kind == "access" else node.children[:1]
        if node.kind not in ("access", "points", "pointer_parameter", "overlay", "nested"):
            continue
        for member in filter(None, (_target(scope, of, target) for target in targets)):
            is_self = not member.name and not of.is_scalar
            (usage.whole if is_self else usage.mentions).append(Mention(member, directions, node))
            if node.kind in ("points", "pointer_parameter"):
                usage.pointees.setdefault(member.name, node[1])
    return usage
