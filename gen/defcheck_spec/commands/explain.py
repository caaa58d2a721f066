"""list what an ioctl number or a call's name may be, and what each reads and writes"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from ..catalog import index, request_names
from ..check.scope import Scope, Unit
from ..check.survey import survey
from ..check.type_names import resolve_type, type_name
from ..check.usage import READING, WRITING, Usage
from ..diagnostics import SpecError, suggestion
from ..installed import SHIPPED_SPECS, as_built, installed_table
from ..options import add_settings, name_or_number, settings_from
from ..parse.tree import Node
from ..requests import agree, decoded, is_meant
from ..resolve.layout import Member
from ..resolve.specfile import SpecFile
from ..target import Settings

DESCRIBING = "ioctl unimplemented_ioctl syscall syscall_alias case library_function".split()


def _source(node: Node) -> Iterator[str]:
    """The lines of an entry, through its closing brace."""
    last = max(part.where.line for part in node.walk())
    first, depth = node.where.line, 0
    lines = node.where.path.read_text().splitlines()[first - 1:]
    indent = len(lines[0]) - len(lines[0].lstrip())
    for number, line in enumerate(lines, first):
        yield line[indent:]
        code = line.partition("#")[0]
        depth += code.count("{") - code.count("}")
        if number >= last and depth <= 0:
            return


def _treatment(usage: Usage, member: Member) -> str:
    inside = [mention for mention in usage.mentions if mention.member.name != member.name]
    inside = [mention for mention in inside if mention.member.name.startswith(member.name + ".")]
    directions = usage.directions(member).union(*(mention.directions for mention in inside))
    words = [word for word, ways in (("read", READING), ("written", WRITING)) if directions & ways]
    text = " and ".join(words) or "not touched"
    if pointee := usage.pointees.get(member.name):
        way = pointee.find("direction")
        verbs = {"in": "read", "out": "written", "inout": "read and written"}
        is_whole = way and not pointee.find("block")
        text += "; points to memory that is " + verbs.get(pointee.text * bool(is_whole), "as below")
    return text


def _spelt_out(file: SpecFile, node: Node) -> Node:
    """With each named shape replaced by its definition, which has the directions."""
    declared = file.find("type", type_name(node.all("type")[0])) if node.kind == "shape" else None
    if declared and declared.node.kind == "named_shape":
        return _spelt_out(declared.file, declared.node[2])
    return replace(node, children=tuple(_spelt_out(file, child) for child in node.children))


def _fields(scope: Scope, shape: Node) -> Iterator[str]:
    """Nothing for a shape that fragments describe: its source must speak."""
    shape = _spelt_out(scope.file, shape)
    if any(node.kind == "use" for node in shape.walk()):
        return
    try:
        of = resolve_type(scope, shape.all("type")[0])
    except SpecError:
        return
    direction = shape.find("direction")
    usage = survey(scope, of, shape.all("block"), direction.text if direction else None)
    for member in of.fields():
        yield f"{member.offset:5} {member.size:5}  {member.name:24} {_treatment(usage, member)}"


def _describe(row: index.Row, settings: Settings) -> Iterator[str]:
    file = SpecFile(SHIPPED_SPECS / row.spec, settings)
    for node in (part for top in (file.tree, *file.entries) for part in top.walk()):
        if node.kind in DESCRIBING and any(
            part.token == row.name and part.where.line == row.line for part in node[0].walk()
        ):
            shape = node.find("shape")
            if table := list(_fields(Scope(Unit(), file), shape)) if shape else []:
                yield from ("   at  size  field", *table, "")
            yield from _source(node)
            return


def _matches(wanted: str | int, row: index.Row) -> bool:
    if isinstance(wanted, str):
        return wanted in (row.name, row.reported_as)
    return row.kind == "ioctl" and (
        is_meant(wanted, row.name, row.number) or agree(wanted, row.number, row.mask)
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("request", metavar="NUMBER|NAME", type=name_or_number)
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    wanted = options.request
    settings = as_built(settings_from(options))
    rows = index.read(installed_table(settings.target, "specs.tsv"))
    known = request_names.read(installed_table(settings.target, "requests.tsv"))
    described = {(row.name, row.fd_class): row for row in rows if _matches(wanted, row)}
    with_spec = {row.name for row in rows}
    others = [
        one for one in known if one.is_meant_by(wanted) and one.name not in with_spec
    ]
    if isinstance(wanted, int):
        print(f"{wanted:#x} is {decoded(wanted)}\n")
    for row in described.values():
        number = f" = {row.number:#x}" if row.kind == "ioctl" else ""
        on = f" on {row.fd_class}" if row.fd_class else ""
        print(f"{row.name}{number}{on}, in {row.spec}:{row.line}")
        print("\n".join(f"    {line}".rstrip() for line in _describe(row, settings)) + "\n")
    for other in others:
        number = "" if other.number == request_names.NO_NUMBER else f" = {other.number:#x}"
        print(f"{other.name}{number}, in <{other.header}>, has no spec. To start one:")
        print(f"    defcheck-spec draft {other.name} --target={settings.target.name} -o my.spec")
    if described or others:
        return 0
    if isinstance(wanted, str):
        names = with_spec | {one.name for one in known}
        raise OSError(f"no spec and no kernel header has {wanted}{suggestion(wanted, names)}")
    raise OSError(
        f"no spec and no kernel header has {wanted:#x}; "
        "use defcheck-spec draft, with the driver's --header or a run's --record"
    )
