"""Renders a tree of items as one wrapper's lines, without all that has no effect in it."""

import re
from collections.abc import Sequence

from .items import Block, Branch, Effect, Item, Keep, Phase, Support, Switch, Variable
from .text import braced, indented


def _uses(text: str, name: str) -> bool:
    # The plain search is only there for speed.
    return name in text and re.search(rf"\b{name}\b", text) is not None


class Renderer:
    def __init__(self, phase: Phase, post_text: str = "") -> None:
        self._phase = phase
        self._post_text = post_text

    def lines(self, items: Sequence[Item]) -> list[str]:
        parts: list[list[str]] = []
        has_effect = False
        later = ""
        for item in reversed(items):
            if isinstance(item, Variable):
                part = [item.text] if _uses(later, item.name) else []
            else:
                part = self._item(item)
            has_effect |= bool(part) and not isinstance(item, (Support, Variable))
            later += "\n" + "\n".join(part)
            parts.append(part)
        return [line for part in reversed(parts) for line in part] if has_effect else []

    def _item(self, item: Effect | Support | Keep | Block | Branch | Switch) -> list[str]:
        if isinstance(item, Keep):
            return [item.text] if item.use in self._post_text else []
        if self._phase not in item.phases:
            return []
        if isinstance(item, Block):
            return braced(item.header, self.lines(item.body))
        if isinstance(item, Branch):
            return self._branch(item)
        if isinstance(item, Switch):
            return self._switch(item)
        return [item.text]

    def _branch(self, branch: Branch) -> list[str]:
        then, otherwise = self.lines(branch.then), self.lines(branch.otherwise)
        if not then:
            return braced(f"if (!({branch.condition}))", otherwise)
        if otherwise:
            return [f"if ({branch.condition}) {{", *indented(then), *braced("} else", otherwise)]
        return braced(f"if ({branch.condition})", then)

    def _switch(self, switch: Switch) -> list[str]:
        default = self.lines(switch.default)
        lines = []
        for labels, body in switch.cases:
            rendered = self.lines(body)
            if rendered or default:
                lines += [f"case {label}:" for label in labels[:-1]]
                lines += braced(f"case {labels[-1]}:", [*rendered, "break;"])
        lines += braced("default:", default)
        return [f"switch ({switch.selector}) {{", *lines, "}"] if lines else []


def render(items: Sequence[Item]) -> dict[Phase, list[str]]:
    post = Renderer(Phase.POST).lines(items)
    return {Phase.PRE: Renderer(Phase.PRE, "\n".join(post)).lines(items), Phase.POST: post}
