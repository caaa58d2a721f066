"""Compiles switch, dispatch and variant."""

from ..ccode.items import Block, Effect, Item, Phase, Support, Switch
from ..ccode.text import quoted
from ..diagnostics import AbsentName
from ..parse.tree import Node
from . import absence, statements
from .expressions import require_constant
from .operands import Number, constant
from .scope import Scope


def warn_unhandled(scope: Scope, what: str, value: Number) -> Effect:
    return Effect(
        f"DEFCHECK_HOST(call)->unhandled(call, {quoted(what or 'value')}, {value.text});",
        Phase.POST if scope.late or value.late else Phase.PRE,
    )


def _label_name(label: Node, value: int) -> str:
    name = label.last_name()
    return name.text if name else f"{value:#x}"


def _naming(scope: Scope, kind: str, selector: Number, labels: dict[int, str]) -> list[Item]:
    *others, (_, last) = labels.items()
    name = "".join(
        f"{selector.text} == {constant(value).text} ? {quoted(text)} : " for value, text in others
    ) + quoted(last)
    if kind == "dispatch":
        return [
            Support(f"call->label = (struct defcheck_label){{{name}, {scope.path}}};", Phase.PRE)
        ]
    return (
        [Support(f"defcheck_rename({scope.path}, {name});", Phase.PRE)] if kind == "variant" else []
    )


def _labels(scope: Scope, case: Node, taken: dict[int, Node]) -> dict[int, str]:
    labels = {}
    for label in case.all("labels")[0].children:
        try:
            value = require_constant(scope, label)
        except AbsentName as error:
            scope.unit.recover(scope.file, error, is_lapse=False)
            continue
        if value in taken:
            raise label.error(
                f"the value {value} already has a case, on line {taken[value].where.line}"
            )
        taken[value] = label
        labels[value] = _label_name(label, value)
    return labels


def choice(scope: Scope, node: Node) -> list[Item]:
    kind, items = node[0].text, list[Item]()
    if kind == "variant" and not scope.owns_path:
        raise node.error("'variant' names an object, and there is none here")
    selector = scope.store("selector", absence.condition(scope, node[1]), items)
    inner = scope.inner(late=selector.late)
    cases, taken = [], dict[int, Node]()
    for case in node.all("case"):
        version = case.find("VERSION")
        if version and scope.file.is_too_old_for(version):
            scope.unit.skipped.append(f"{case.where}: needs the headers of Linux {version.token}")
            continue
        if not (labels := _labels(scope, case, taken)):
            continue
        try:
            cases.append(
                (
                    [constant(*label).text for label in labels.items()],
                    _naming(scope, kind, selector, labels)
                    + statements.block(inner, case.all("block")[0]),
                )
            )
            if kind == "dispatch":
                scope.unit.commands.update(labels.values())
        except AbsentName as error:
            scope.unit.recover(scope.file, error)
    defaults = node.all("default")
    if len(defaults) > 1:
        raise defaults[1].error("there is already a default")
    default = statements.block(inner, defaults[0][0]) if defaults else []
    if kind == "dispatch" and not defaults:
        default = [warn_unhandled(inner, "command", selector)]
    items.append(Switch(selector.text, cases, default, selector.phases))
    if kind != "dispatch":
        return items
    saved = scope.unit.unique("label")
    return [
        Block(
            "",
            [
                Support(f"struct defcheck_label {saved} = call->label;", Phase.PRE),
                *items,
                Support(f"call->label = {saved};", Phase.PRE),
            ],
        )
    ]
