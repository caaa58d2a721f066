"""Finding fields by name, and reading their values."""

from dataclasses import replace

from ..ccode.items import Keep
from ..ccode.text import comment, integer_type
from ..diagnostics import AbsentName
from ..parse.tree import Node
from ..resolve.layout import Member, Type, array_of
from ..resolve.specfile import SpecFile
from .operands import NUMBER_SIZE, Field, Moment, Number, Operand, Register, Subject, View, constant
from .scope import Scope
from .usage import READING, WRITING

TAIL = "tail"


def element_at(member: Member, index: int) -> Member | None:
    element = member.type.element
    if element is None or index < 0 or 0 < member.size <= index * element.size:
        return None
    return Member(f"{member.name}[{index}]", member.offset + index * element.size, element)


def find_member(file: SpecFile, outer: Member, name: str) -> Member | None:
    steps = [name] if outer.type.field(name) else file.headers.field_macro(name) or [name]
    found: Member | None = outer
    for step in steps:
        if found and step.isdigit():
            found = element_at(found, int(step))
        elif found:
            inner = found.type.field(step)
            found = inner and found.inner(inner)
    if found and steps != [name]:
        return replace(found, alias=f"{outer.shown}.{name}".lstrip("."))
    return found


def require_member(file: SpecFile, outer: Member, name: Node) -> Member:
    if found := find_member(file, outer, name.text):
        return found
    raise AbsentName(
        name.where,
        f"{outer.type.name} has no field '{name.text}'",
        name.text,
        (member.name for member in outer.type.fields()),
    )


def own_member(file: SpecFile, of: Type, name: str) -> Member | None:
    """A name inside a block about `of`: a field, or one of the words that stand for fields."""
    whole = Member("", 0, of)
    if name == "self" or (name == "value" and of.is_scalar):
        return whole
    found = find_member(file, whole, name)
    if name == TAIL and not found:
        return Member(TAIL, of.size, array_of(file.builtin_types["byte"], 0))
    return found


def member_at(file: SpecFile, of: Type, path: Node) -> Member | None:
    """The field that a path such as `a.b` names, inside a block about `of`."""
    if path.kind == "name":
        return own_member(file, of, path.text)
    outer = member_at(file, of, path[0]) if path.kind == "member" else None
    return outer and find_member(file, outer, path[1].token)


def distance(scope: Scope, field: Field) -> int:
    """How many blocks lie between `scope` and the one about this field's struct."""
    subjects = list(dict.fromkeys(level.subject for level in scope.outwards()))
    return subjects.index(field.subject) if field.subject in subjects else 0


def lookup(scope: Scope, name: str) -> Operand | None:
    for level in scope.outwards():
        if name in level.names:
            return level.names[name]
        subject = level.subject
        opens_block = subject and (level.parent is None or level.parent.subject is not subject)
        if subject and opens_block and subject.is_in_memory:
            if member := own_member(scope.file, subject.type, name):
                return Field(subject, member)
    return None


def visible_names(scope: Scope) -> list[str]:
    names = [name for level in scope.outwards() for name in level.names]
    return names + [
        member.name
        for level in scope.outwards()
        if level.subject
        for member in level.subject.type.fields()
    ]


def address_of(operand: Field | View) -> Number:
    offset = operand.member.offset
    if isinstance(operand, Field):
        return Number(f"defcheck_address({operand.subject.place.pointer}, {offset})")
    return (
        Number(f"({operand.base.text} + {offset})", operand.base.late) if offset else operand.base
    )


def _converted(text: str, member: Member) -> str:
    if member.bits:
        mask = constant(2**member.bits.width - 1)
        return f"({text} >> {member.bits.shift} & {mask.text})"
    if member.type.signed and member.size < NUMBER_SIZE:
        return f"(int64_t)({integer_type(member.size, signed=True)}){text}"
    return text


def load(address: Number, member: Member, late: bool = False) -> Number:
    text = f"defcheck_load(call, {address.text}, {member.size})"
    return Number(_converted(text, member), late or address.late)


def load_kept(subject: Subject, address: Number, member: Member) -> Number:
    """The value that memory had before the call."""
    use = f"defcheck_kept(call, {address.text}, {member.size})"
    keep = Keep(f"DEFCHECK_HOST(call)->keep(call, {address.text}, {member.size});", use)
    if keep not in subject.keeps:
        subject.keeps.append(keep)
    return Number(_converted(use, member), address.late)


def load_at_its_time(
    subject: Subject,
    address: Number,
    member: Member,
    directions: set[str],
    may_change: bool,
    when: Moment,
) -> Number:
    written = bool(directions & WRITING)
    means_new = {
        Moment.BEFORE: written and not directions & READING,
        Moment.AFTER: written,
        Moment.OLD: False,
        Moment.NEW: True,
    }
    if means_new[when]:
        return load(address, member, late=True)
    return load_kept(subject, address, member) if may_change else load(address, member)


def value_of(operand: Operand, node: Node, when: Moment) -> Number:
    if isinstance(operand, Number):
        return operand
    if isinstance(operand, Register):
        return operand.value
    member = operand.member
    if not member.type.is_scalar or not 0 < member.size <= NUMBER_SIZE:
        raise node.error(f"'{member.name or 'this'}' is {member.type.name}, not a number")
    if isinstance(operand, View):
        return load(address_of(operand), member, late=when in (Moment.NEW, Moment.AFTER))
    subject = operand.subject
    address = Number(f"defcheck_field({subject.place.pointer}, {member.offset}, {member.size})")
    may_change = subject.place.overwritten or subject.usage.may_change(member)
    number = load_at_its_time(
        subject, address, member, subject.usage.directions(member), may_change, when
    )
    return replace(number, text=f"{number.text} {comment(member.name)}") if member.name else number
