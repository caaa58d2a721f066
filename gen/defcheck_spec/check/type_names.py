"""The types that a spec names. An array's length is an expression, which may name a type again."""

from collections.abc import Iterator

from ..diagnostics import AbsentName
from ..parse.tree import Node
from ..resolve.layout import Kind, Type, array_of, compound_of
from ..resolve.specfile import Declaration, SpecFile
from . import expressions
from .scope import Scope

MAX_TYPE_BYTES = 1 << 30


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
    raise AbsentName(node.where, f"no type is called '{name}'", name, _known_types(file))


def _known_types(file: SpecFile) -> Iterator[str]:
    yield from (*file.names("type"), *file.builtin_types, "string")
    yield from file.headers.object.type_names()


def _declared_type(scope: Scope, declared: Declaration, use: Node) -> Type:
    node, home = declared.node, Scope(scope.unit, declared.file)
    if node.kind == "named_shape":
        raise use.error(f"'{node.name}' is a shape, not a type")
    if node not in scope.unit.types:
        with scope.unit.expanding(node, use):
            scope.unit.types[node] = (
                _compound(home, node) if node.kind == "compound" else resolve_type(home, node[1])
            )
    return scope.unit.types[node]


def _compound(scope: Scope, node: Node) -> Type:
    members: dict[str, Type] = {}
    for member in node.all("compound_field"):
        of = resolve_type(scope, member[0])
        if count := member.find("count"):
            length = expressions.require_constant(scope, count[0]) if count.children else 0
            of = array_of(of, length)
        if member.name in members:
            raise member.error(f"there is already a field '{member.name}'")
        if not 0 <= of.size <= MAX_TYPE_BYTES:
            raise member.error(f"a field must take 0 to {MAX_TYPE_BYTES} bytes, not {of.size}")
        members[member.name] = of
    kind = Kind.UNION if node[0].text == "union" else Kind.STRUCT
    return compound_of(kind, f"{node[0].text} {node.name}", list(members.items()))
