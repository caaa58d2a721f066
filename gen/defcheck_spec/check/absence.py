"""What a spec means with the headers of another Linux version, which lack some of its names."""

from dataclasses import replace

from ..diagnostics import AbsentName
from ..parse.tree import Node
from . import expressions, fields
from .operands import Number
from .scope import Scope

# An absent operand of these counts as 0.
BITWISE = frozenset({"!", "~", "&&", "||", "&", "|", "^"})
COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})


def lacks(scope: Scope, *nodes: Node) -> bool:
    """Whether these expressions use a name that the headers lack, and may lack."""
    if not scope.file.tolerates_absence:
        return False
    try:
        for node in nodes:
            expressions.operand(scope, node)
    except AbsentName:
        return True
    return False


def _literal(node: Node, value: int) -> Node:
    return Node("number", node.where, token=str(value))


def _pruned(scope: Scope, node: Node) -> Node | None:
    """`node` as the headers' own kernel sees it, or None if nothing of it is left."""
    if not lacks(scope, node):
        return node
    if node.kind == "unary" and node.text in BITWISE:
        return replace(node, children=(node[0], _pruned(scope, node[1]) or _literal(node, 0)))
    if node.kind != "binary" or (symbol := node[1].token) not in BITWISE | COMPARISONS:
        return None
    left, right = _pruned(scope, node[0]), _pruned(scope, node[2])
    # A new field was 0 to older programs, but nothing that they pass equals a new constant.
    if symbol in COMPARISONS and not (left and right) and node[2].kind != "number":
        return _literal(node, int(symbol == "!="))
    zero = _literal(node, 0)
    return replace(node, children=(left or zero, node[1], right or zero))


def condition(scope: Scope, node: Node) -> Number:
    return expressions.evaluate(scope, _pruned(scope, node) or _literal(node, 0))


def lacks_subject(scope: Scope, statement: Node) -> bool:
    """Whether the headers lack what a statement is about, so that it has nothing to say."""
    match statement.kind:
        case "points" | "overlay" | "nested" | "repeat":
            return lacks(scope, statement[0])
        case "let" | "unhandled":
            return lacks(scope, statement[1])
        case "use":
            return lacks(scope, *statement[1].children)
        case "note":
            return lacks(scope, statement[2], *(part[0] for part in statement.children[3:]))
    return False


def static_truth(scope: Scope, node: Node) -> bool | None:
    """As the file's own, but defined() also knows the fields of the block's struct."""
    of = scope.subject.type if scope.subject else None
    return scope.file.static_truth(
        node, has_field=lambda path: bool(of and fields.member_at(scope.file, of, path))
    )
