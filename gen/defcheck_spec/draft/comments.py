"""Finds what a header's comments say about a field."""

import re
from typing import NamedTuple

COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*(?:\n[ \t]*//[^\n]*)*", re.S)
DECORATION = re.compile(r"^\s*(?:/\*+<?|//+<?|\*(?!/))|\*+/\s*$", re.M)
HEADING = re.compile(
    r"\W*(in(put)?s?|out(put)?s?|in(put)?\s*/\s*out(put)?)( (fields|param\w*|arg\w*|values))?\W*",
    re.I,
)
LINES_ABOVE_A_STRUCT = 2


class Comment(NamedTuple):
    first: int
    last: int
    follows_code: bool
    text: str


class Comments:
    def __init__(self, source: str) -> None:
        self._all = []
        line, counted = 1, 0
        for found in COMMENT.finditer(source):
            line, counted = line + source.count("\n", counted, found.start()), found.start()
            code = source[source.rfind("\n", 0, counted) + 1:counted]
            text = " ".join(DECORATION.sub(" ", found[0]).split())
            self._all.append(Comment(line, line + found[0].count("\n"), bool(code.strip()), text))

    def about(self, name: str, line: int, struct_line: int) -> str:
        """The comment beside the field, or else its part of the kernel-doc, or the one above."""
        near = [one for one in self._all if struct_line - LINES_ABOVE_A_STRUCT <= one.last]
        near = [one for one in near if one.first <= line]
        beside = [one.text for one in near if one.first == line]
        documented = [
            found[1]
            for one in near
            if (found := re.search(rf"@{name}\s*[:-]\s*(.*?)(?= @[\w.]+\s*:|$)", one.text))
        ]
        above = [one.text for one in near if one.last == line - 1 and not one.follows_code]
        return next(iter(beside + documented + (above if line > struct_line else [])), "")

    def heading_over(self, line: int, struct_line: int) -> str:
        inside = (one for one in reversed(self._all) if struct_line < one.last < line)
        headings = (one.text for one in inside if not one.follows_code)
        return next(filter(HEADING.fullmatch, headings), "")
