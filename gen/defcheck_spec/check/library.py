"""Compiles the entries for a library's functions."""

from collections.abc import Iterator, Sequence

from ..ccode.items import Effect, Item, Phase, Support
from ..ccode.text import integer_type
from ..diagnostics import AbsentName
from ..parse.tree import Node
from ..resolve import calling, exports
from ..resolve.layout import Kind, Type
from ..resolve.prototypes import Prototype, prototype_of, prototype_through
from .entries import body_with_types, registers_of, takes_fd
from .entry import Entry, LibraryFunction, Parameter
from .expressions import evaluate
from .operands import NUMBER_SIZE, Number
from .scope import Scope
from .type_names import resolve_type

# As in <defcheck/wrapper.h>.
MAX_ARGUMENT_WORDS = 24
MAX_STACK_WORDS = 32

RESULT = "call->function_result"


def _is_number(of: Type) -> bool:
    return of.is_scalar and 0 < of.size <= NUMBER_SIZE


def _library_of(scope: Scope, node: Node) -> str:
    entries = scope.file.entries
    above = [one for one in entries[: entries.index(node)] if one.kind == "library"]
    if not above or above[-1].where.path != node.where.path:
        raise node.error("name the library first, as in: library \"libz.so.1\"")
    return above[-1].string


def _prototype(scope: Scope, node: Node, symbol: Node) -> Prototype:
    if through := node.find("through"):
        return prototype_through(scope.file, through)
    if not (returns := node.find("returns")):
        return prototype_of(scope.file, symbol)
    types = []
    for parameter in node.all("parameters")[0].children:
        if parameter.kind == "bare_parameter":
            raise parameter.error(f"with 'returns', '{parameter.name}' needs a type")
        is_value = parameter.kind == "value_parameter"
        types.append(
            resolve_type(scope, parameter[0]) if is_value else scope.file.builtin_types["ptr"]
        )
    is_void = returns.text == "void"
    result = Type(Kind.NUMBER, "void", 0) if is_void else resolve_type(scope, returns[0])
    return Prototype(symbol.token, result, tuple(types), variadic=False)


def _version(scope: Scope, node: Node, soname: str, symbol: str, name: Node) -> str:
    if stated := node.find("symbol_version"):
        return stated.string
    library = exports.find_library(soname, scope.file.path.parent, scope.file.settings)
    versions = exports.default_versions(library) if library else {symbol: ""}
    if symbol not in versions:
        raise AbsentName(name.where, f"{library} has no function '{symbol}'", symbol, versions)
    return versions[symbol]


def _parameter_type(scope: Scope, parameter: Node, actual: Type | None) -> Type:
    """`actual` is None for a variadic argument."""
    pointer = scope.file.builtin_types["ptr"]
    # A transparent union, as for socket addresses, travels as a pointer.
    if actual and {arm.type.kind for arm in actual.members} == {Kind.POINTER}:
        actual = pointer if actual.kind is Kind.UNION else actual
    if parameter.kind == "bare_parameter":
        if not actual:
            raise parameter.error(f"'{parameter.name}' is variadic, so it needs a type or '->'")
        return actual
    is_value = parameter.kind == "value_parameter"
    declared = resolve_type(scope, parameter[0]) if is_value else pointer
    if actual and not is_value and (not _is_number(actual) or actual.floating):
        raise parameter.error(f"'{parameter.name}' is {actual.name}, not a pointer")
    if actual and is_value and (declared.size, declared.floating) != (actual.size, actual.floating):
        raise parameter.error(
            f"the headers make '{parameter.name}' {actual.name}, not {declared.name}"
        )
    return actual if actual and not is_value else declared


def _types(scope: Scope, symbol: Node, prototype: Prototype, nodes: Sequence[Node]) -> list[Type]:
    extra = len(nodes) - len(prototype.parameters)
    if extra < 0 or (extra and not prototype.variadic):
        raise symbol.error(
            f"{symbol.token} takes {len(prototype.parameters)} argument(s), not {len(nodes)}"
        )
    actual = [*prototype.parameters, *[None] * extra]
    types = [_parameter_type(scope, node, of) for node, of in zip(nodes, actual)]
    if any(of.has_vector for of in (*types, prototype.result)):
        raise symbol.error(f"{symbol.token} passes a vector by value, and cannot be wrapped")
    return types


def _has_integer_result(prototype: Prototype) -> bool:
    return _is_number(prototype.result) and not prototype.result.floating


def _outcome(scope: Scope, node: Node, prototype: Prototype) -> list[Item]:
    """Cuts the result to its type, and decides whether the outputs count."""
    result, lines = prototype.result, []
    if _has_integer_result(prototype):
        cut = f"({integer_type(result.size, result.signed)}){RESULT}"
        lines += [f"{RESULT} = {cut};", f"call->result = (long){RESULT};"]
    if succeeds := node.find("succeeds"):
        lines.append(f"call->wrote = {evaluate(scope.afterwards(), succeeds[0]).text} != 0;")
    elif result.kind is Kind.POINTER:
        lines.append(f"call->wrote = {RESULT} != 0;")
    elif result.signed and lines:
        lines.append(f"call->wrote = {RESULT} >= 0;")
    return [Support(line, Phase.POST) for line in lines]


def _hooks(node: Node) -> list[Item]:
    return [
        Effect(f"{hook.name}(call);", phase)
        for kind, phase in (("before", Phase.PRE), ("after", Phase.POST))
        for hook in node.all(kind)
    ]


def _wrappers(
    scope: Scope, node: Node, prototype: Prototype, numbers: list[tuple[Node, Type]]
) -> dict[Phase, str]:
    if not _has_integer_result(prototype):
        for use in (part for part in node.walk() if part.kind == "name" and part.text == "ret"):
            raise use.error(f"the result is {prototype.result.name}, which 'ret' cannot stand for")
    key = (node, prototype.result, *(of for _, of in numbers))
    if key not in scope.unit.compiled:
        items = body_with_types(
            scope.inner({"ret": Number(RESULT, late=True)}),
            node,
            numbers,
            MAX_ARGUMENT_WORDS,
            lambda inner: _outcome(inner, node, prototype),
        )
        scope.unit.compiled[key] = scope.unit.define(node[0].text, node, "", items + _hooks(node))
    return scope.unit.compiled[key]


def _function(scope: Scope, node: Node, symbol: Node) -> Entry:
    nodes = node.all("parameters")[0].children
    prototype = _prototype(scope, node, symbol)
    types = _types(scope, symbol, prototype, nodes)
    numbers = [(one, of) for one, of in zip(nodes, types) if _is_number(of)]
    wrappers = _wrappers(scope, node, prototype, numbers)
    assignment = calling.assign(scope.file.settings.target, prototype, types)
    can_return = not prototype.variadic and assignment.stack_words <= MAX_STACK_WORDS
    if Phase.POST in wrappers and not can_return:
        reason = "is variadic" if prototype.variadic else "takes too much by value"
        raise symbol.error(
            f"{symbol.token} {reason}, so nothing can follow its call; use 'async' for its outputs"
        )
    indices = iter(registers_of(scope, [of for _, of in numbers]))
    parameters = [
        Parameter(position, next(indices), of) if _is_number(of) else None
        for position, of in zip(assignment.positions, types)
    ]
    soname = "" if node.find("through") else _library_of(scope, node)
    return Entry(
        "function",
        symbol.token,
        (node.find("reported_as") or symbol).text,
        symbol,
        [],
        functions=tuple(wrappers.items()),
        takes_fd=takes_fd(node),
        library_function=LibraryFunction(
            soname,
            prototype.symbol if soname else symbol.token,
            soname and _version(scope, node, soname, prototype.symbol, symbol),
            parameters,
            assignment.stack_words if can_return else None,
            [name.token for feeds in node.all("feeds") for name in feeds.children],
            [hook.name for hook in (*node.all("before"), *node.all("after"))],
            node.find("also_inside") is not None,
        ),
    )


def _check_traits(scope: Scope, node: Node) -> None:
    for kind in ("succeeds", "symbol_version", "returns", "through"):
        for repeated in node.all(kind)[1:]:
            raise repeated.error("this is already stated")
    described = [
        name.token
        for entry in scope.file.entries
        if entry.kind == "library_function"
        for name in entry[0].children
    ]
    for name in (name for feeds in node.all("feeds") for name in feeds.children):
        if name.token not in described:
            problem = f"this file describes no function '{name.token}'"
            raise AbsentName(name.where, problem, name.token, described)


def library_function(scope: Scope, node: Node) -> Iterator[Entry]:
    _check_traits(scope, node)
    for symbol in node[0].children:
        try:
            yield _function(scope, node, symbol)
        except AbsentName as absence:
            scope.unit.recover(scope.file, absence)


def library(_: Scope, node: Node) -> Iterator[Entry]:
    if not node.string or "/" in node.string:
        raise node.error("a library is named by its soname, such as libz.so.1, with no folder")
    yield from ()


def repeated_functions(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each entry that describes a function again, with the first that did."""
    firsts: dict[tuple[str, str, str], Entry] = {}
    for entry in entries:
        if function := entry.library_function:
            first = firsts.setdefault((function.soname, function.symbol, function.version), entry)
            if first is not entry:
                yield entry, first
