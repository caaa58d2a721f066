"""Writes the C functions that tell a host which functions of which libraries a module wraps."""

from collections.abc import Iterator, Sequence

from ..ccode.items import Function, Phase
from ..ccode.text import NULL, braced, describer_of_pointer, origin_comment, quoted
from ..check.entry import Entry, LibraryFunction, Parameter

LISTER = "list_functions"


def _parameter(parameter: Parameter | None) -> str:
    if not parameter:
        return "{0}"
    at, of = parameter.position, parameter.type
    numbers = (at.word, at.slot, parameter.index, of.size, int(of.signed))
    return f"{{DEFCHECK_HOME_{at.home.name}, {', '.join(map(str, numbers))}}}"


def _describer(name: str, entry: Entry, function: LibraryFunction) -> Function:
    wrappers = dict(entry.functions)
    pre, post = (wrappers.get(phase, NULL) for phase in (Phase.PRE, Phase.POST))
    rows = ", ".join(map(_parameter, function.parameters)) or "{0}"
    feeds = "".join(f"{other}\0" for other in function.feeds)
    members = [
        f".symbol = {quoted(function.symbol)},",
        f".version = {quoted(function.version)},",
        f".feeds = {quoted(feeds)},",
        f".wrapper = {{{quoted(entry.reported_as)}, {pre}, {post}, {int(entry.takes_fd)}}},",
        ".parameters = parameters,",
        f".parameter_count = {len(function.parameters)},",
        f".stack_words = {function.stack_words or 0},",
        f".can_return = {int(function.stack_words is not None)},",
        f".sees_own_calls = {int(function.also_inside or bool(function.hooks))},",
    ]
    body = [
        f"static const struct defcheck_parameter parameters[] = {{{rows}}};",
        *braced("*function = (struct defcheck_function)", members)[:-1],
        "};",
    ]
    signature = f"{'static ' if function.soname else ''}void {name}"
    origin = origin_comment(entry.node.where)
    return Function(name, origin, f"{signature}(struct defcheck_function *function)", body)


def _described(entries: Sequence[Entry]) -> Iterator[tuple[str, Entry, LibraryFunction]]:
    for number, entry in enumerate(entries):
        if function := entry.library_function:
            own = f"describe_{entry.name}_{number}"
            yield own if function.soname else describer_of_pointer(entry.name), entry, function


def declarations(entries: Sequence[Entry]) -> list[str]:
    """Of what other C files define or use."""
    lines = []
    for name, _, function in _described(entries):
        lines += [f"defcheck_phase {hook};" for hook in function.hooks]
        lines += [] if function.soname else [f"defcheck_describer {name};"]
    return list(dict.fromkeys(lines))


def describers(entries: Sequence[Entry]) -> list[Function]:
    """Ends with the lister."""
    by_library: dict[str, list[str]] = {}
    for name, _, function in _described(entries):
        if function.soname:
            by_library.setdefault(function.soname, []).append(f"visit({name}, context);")
    body = [
        line
        for soname, visits in by_library.items()
        for line in braced(f"if (__builtin_strcmp(soname, {quoted(soname)}) == 0)", visits)
    ]
    signature = f"static void {LISTER}(const char *soname, defcheck_visitor *visit, void *context)"
    lister = Function(LISTER, "", signature, body or ["return;"])
    return [*(_describer(*described) for described in _described(entries)), lister]
