"""Drafts the statements for a struct's fields, and for what they point to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..parse.parser import keywords
from ..resolve.layout import Kind, Type
from . import hints
from .declarations import Declared, Field, struct_named_in
from .from_record import Evidence
from .hints import Guess

MAX_POINTER_DEPTH = 3
STATEMENT_WIDTH = 24
BOTH = "inout"


@dataclass(frozen=True)
class Context:
    direction: str  # of the whole object
    evidence: Evidence | None = None
    offset: int = 0  # of this struct, in what the evidence shows
    prefix: str = ""  # its path in the block
    followed: tuple[Type, ...] = ()


def guessed(statement: str, reason: str) -> str:
    return f"{statement:{STATEMENT_WIDTH}} # GUESS: {reason}"


def _spelt(field: Field, context: Context) -> str:
    path = context.prefix + field.name
    return f".{path}" if path.partition(".")[0] in keywords() else path


def _holds_choices(of: Type) -> bool:
    inner = [of.element] if of.element else [member.type for member in of.members]
    return of.kind in (Kind.UNION, Kind.POINTER) or any(map(_holds_choices, inner))


def _weighed(said: Guess | None, seen: Guess) -> Guess:
    """A run shows what changed, but only a comment tells what else the driver reads or writes."""
    if not said or said.direction == seen.direction:
        return seen
    if seen.direction == "out":
        return Guess(BOTH, f"{seen.reason.partition(';')[0]}, and its comment calls it an input")
    return said


def _counts_input(field: Field, array: Field, fields: Sequence[Field], context: Context) -> bool:
    return (
        hints.is_pointer(array)
        and hints.count_of(array, fields) is field
        and _target_direction(array, _target(array), context).direction == "in"
    )


def _direction(field: Field, fields: Sequence[Field], context: Context) -> Guess:
    said = hints.from_comment(field)
    if not said and hints.RESERVED_NAME.search(field.name) and context.direction != "out":
        return Guess("ignore", "'in' if the driver wants it to be 0")
    if context.evidence:
        if seen := context.evidence.at(context.offset + field.offset, field.type.layout.size):
            return _weighed(said, Guess(*seen))
    if said:
        return said
    if context.direction != BOTH:
        return Guess(context.direction, "as the whole object")
    comments = {guess.direction for guess in map(hints.from_comment, fields) if guess}
    if named := hints.from_name(field):
        return named
    if any(_counts_input(field, array, fields, context) for array in fields):
        return Guess("in", "it counts an input")
    if comments == {"out"}:
        return Guess("in", "the comments mark only other fields as outputs")
    return Guess(BOTH, "in, out or inout?")


def shape(start: str, of: Declared, extent: str, context: Context, reason: str) -> list[str]:
    """`start` and a shape of this type, with a block if its fields need one."""
    fields = of.fields()
    text = f"{of.spelling}{extent}"
    is_plain = not _holds_choices(of.layout) and not any(
        hints.is_pointer(one) or not one.type.layout.size or hints.from_comment(one)
        for one in fields
    )
    if not fields or (is_plain and context.followed) or (is_plain and context.direction == "out"):
        direction = "ignore" if text.startswith("ptr") and not extent else context.direction
        return [guessed(f"{start} {direction} {text}", reason)]
    lines = statements(fields, replace(context, followed=(*context.followed, of.layout)))
    opening = f"{start} {'out ' * (context.direction == 'out')}{text} {{"
    return [
        guessed(opening, reason) if context.followed else opening,
        *(f"    {line}" for line in lines),
        "}",
    ]


def _extent(field: Field, fields: Sequence[Field], element: Type, context: Context) -> str | None:
    if not (count := hints.count_of(field, fields)):
        return None
    name = _spelt(count, context)
    if element.size > 1 and hints.BYTES_NAME.search(count.name):
        return f"[] within {name}"
    return f"[{name}]"


def _target(pointer: Field) -> Declared | None:
    if pointer.type.layout.kind is Kind.POINTER:
        return pointer.type.inner
    return struct_named_in(pointer.type.probe, pointer.comment)


def _target_direction(field: Field, target: Declared | None, context: Context) -> Guess:
    if target and target.is_const:
        return Guess("in", "its target is const")
    said = hints.from_comment(field)
    if context.evidence and (seen := context.evidence.behind(context.offset + field.offset)):
        return _weighed(said, Guess(*seen))
    return said or hints.from_name(field) or Guess("in", "in, out or inout?")


def _pointer(field: Field, fields: Sequence[Field], context: Context) -> list[str]:
    name, target = _spelt(field, context), _target(field)
    direction, reason = _target_direction(field, target, context)
    target = target or Declared(field.type.probe, None)
    of = target.layout
    if not target.spelling or of in context.followed or len(context.followed) > MAX_POINTER_DEPTH:
        return [guessed(f"in {name}", "a pointer that is not followed; see '->' and 'linked'")]
    extent = _extent(field, fields, of, context)
    if target.is_text and direction == "in" and not extent:
        return [guessed(f"{name} -> in string", reason)]
    if not extent and (not of.size or target.is_text):
        length = context.evidence and context.evidence.length_behind(context.offset + field.offset)
        if not length:
            return [guessed(f"in {name}", f"a pointer; perhaps {name} -> {direction} byte[LENGTH]")]
        extent = f"[{length}]"
    if extent and direction == "out" and (filled := hints.filled_count(fields)):
        extent += f" filled {_spelt(filled, context)}"
    inner = Context(direction, followed=context.followed)
    return shape(f"{name} ->", target, extent or "", inner, reason)


def _array(field: Field, fields: Sequence[Field], context: Context) -> list[str]:
    name, element = _spelt(field, context), field.type.inner
    direction, reason = _direction(field, fields, context)
    inner = Context(direction, followed=context.followed)
    if not field.type.layout.size:
        extent = _extent(field, fields, element.layout, context)
        if not extent or not element.spelling or not element.layout.size or direction == "ignore":
            doubt = f"a flexible array; perhaps {name}: in byte[LENGTH]"
            return [guessed(f"ignore {name}", doubt)]
        return shape(f"{name}:", element, extent, inner, f"a flexible array; {reason}")
    if direction in ("in", BOTH) and element.layout.size == 1 and hints.TEXT_NAME.search(name):
        return [guessed(f"{name}: {direction} string", f"text, by its name; {reason}")]
    if direction in ("in", BOTH) and _holds_choices(element.layout):
        if element.spelling and element.fields():
            return shape(f"{name}:", element, "[]", inner, reason)
        return [guessed(f"ignore {name}", "holds pointers or unions; describe each element")]
    return [guessed(f"{direction} {name}", reason)]


def _union(field: Field, fields: Sequence[Field], context: Context, inner: Context) -> list[str]:
    arms = field.type.fields()
    names = [_spelt(field, context)] if field.name else list(_arm_names(arms, inner))
    if {arm.name for arm in arms} == {"in", "out"}:
        return statements(arms, inner)
    direction, reason = _direction(field, fields, context)
    if direction == "out":
        return [guessed(f"out {', '.join(names)}", reason)]
    doubt = "a union; name each arm under a switch on the field that chooses"
    return [guessed(f"{'out' if direction == BOTH else 'ignore'} {', '.join(names)}", doubt)]


def _arm_names(arms: Sequence[Field], context: Context) -> Iterator[str]:
    for arm in arms:
        if not arm.name:
            yield from _arm_names(arm.type.fields(), context)
        elif arm.type.layout.size:
            yield _spelt(arm, context)


def _field(field: Field, fields: Sequence[Field], context: Context) -> list[str]:
    of, name = field.type.layout, _spelt(field, context)
    seen_as_pointer = context.evidence and context.evidence.behind(context.offset + field.offset)
    if hints.is_pointer(field) or (seen_as_pointer and of.is_scalar):
        return _pointer(field, fields, context)
    if of.kind is Kind.ARRAY:
        return _array(field, fields, context)
    if of.kind is Kind.NUMBER:
        direction, reason = _direction(field, fields, context)
        if hints.may_be_pointer(field):
            reason += f" (if it is a pointer: {name} -> in byte[LENGTH])"
        return [guessed(f"{direction} {name}", reason)]
    if not of.size:
        return []
    named = hints.from_name(field) if context.direction == BOTH else None
    said = hints.from_comment(field) or named
    inner = replace(
        context,
        direction=said.direction if said else context.direction,
        offset=context.offset + field.offset,
        prefix=f"{context.prefix}{field.name}." if field.name else context.prefix,
    )
    if of.kind is Kind.UNION:
        return _union(field, fields, context, inner)
    return statements(field.type.fields(), inner)


def statements(fields: Sequence[Field], context: Context) -> list[str]:
    return [line for field in fields for line in _field(field, fields, context)]


def argument(start: str, of: Declared, context: Context) -> list[str]:
    """An entry whose argument points to a struct or a union."""
    arms = of.fields()
    if of.layout.kind is Kind.UNION and {arm.name for arm in arms} != {"in", "out"}:
        way = "ignore" if context.direction == "in" else "out"
        return [guessed(f"{start} {way} {of.spelling}", "a union; say which arm the kernel reads")]
    # Whatever its number says, a request that carries a pointer has inputs.
    if context.direction == "out" and any(map(hints.is_pointer, arms)):
        context = replace(context, direction=BOTH)
    return shape(start, of, "", context, "by the direction in its number")
