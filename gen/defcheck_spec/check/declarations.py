"""Finds the faults of declarations that no entry uses, by making up a use of each."""

from dataclasses import replace

from ..ccode.text import NULL
from ..parse.tree import Node
from ..resolve.specfile import Declaration
from . import statements
from .expressions import operand
from .functions import class_test
from .operands import CALL_FD, Place
from .scope import Scope
from .type_names import resolve_type


def _use_of_type(declaration: Node) -> Node:
    tags = [replace(kind, kind="tag") for kind in declaration.all("compound_kind")]
    return Node("type", declaration.where, (*tags, *declaration.all("NAME")))


def check_declaration(scope: Scope, declared: Declaration) -> None:
    node = declared.node
    if node.kind in ("fragment", "named_shape"):
        late = [False for _ in node[1].children]
        statements.compile_reusable(scope, declared, node, late, Place(NULL, bounded=True))
    elif node.kind in ("compound", "type_alias"):
        resolve_type(scope, _use_of_type(node))
    elif node.kind == "fd_class":
        class_test(scope, node[0], CALL_FD)
    elif node.kind == "const" and not node[1].children:
        operand(scope, Node("name", node.where, (node[0],)))
