"""Reads a spec file into a tree of nodes."""

import functools
import sys
from collections.abc import Iterator
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from ..diagnostics import Location, SpecError, suggestion
from .tree import Node

MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 100
MAX_EXPECTED_SHOWN = 12
CONTINUING = {",", "->", "=", "?", ":", "||", "&&", "|", "&", "^", "+", "-", "/", "==", "!=", "<<"}
# Stored specs may use these as names. So each is a keyword only where no name can stand.
LIBRARY_OPENERS = {"library", "function", "checked"}
LIBRARY_WORDS = {
    *LIBRARY_OPENERS,
    *"succeeds version returns through feeds also_inside before after".split(),
    *"formats stores writes_more consumed".split(),
}
TERMINAL_WORDS = {
    "_END": "the end of the line",
    "$END": "the end of the file",
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a quoted string",
    "HEADER": "<header.h>",
    "VERSION": "a version such as 6.5",
    "CHARACTER": "a character",
}


class LineJoiner(PostLex):
    """Drops the line breaks that do not end a statement."""

    always_accept = ("_END",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        brackets = ["{"]
        previous = ""
        for token in stream:
            if token == "\n" and (brackets[-1] != "{" or previous in CONTINUING):
                continue
            if token in ("(", "[", "{"):
                brackets.append(str(token))
            elif token in (")", "]", "}") and len(brackets) > 1:
                brackets.pop()
            previous = str(token)
            yield token


class WordDemoter(LineJoiner):
    """Also makes names of LIBRARY_WORDS, wherever a stored spec could have them."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth = 0  # of brackets, but for the braces of an `if` that holds declarations
        opener = previous = ""
        for token in super().process(stream):
            starts = not depth and not opener
            if token in LIBRARY_WORDS:
                is_head = not depth and opener in LIBRARY_OPENERS and previous not in CONTINUING
                is_modifier = token == "consumed" and previous == "]"
                if not (token in LIBRARY_OPENERS if starts else is_head or is_modifier):
                    token.type = "NAME"
            opener, previous = str(token) if starts else opener, str(token)
            if not depth and (token in "\n;}" or (token == "{" and opener in ("if", "else"))):
                opener = ""
            elif token in ("(", "[", "{", ")", "]", "}"):
                depth = depth + 1 if token in "([{" else max(depth - 1, 0)
            yield token


@functools.cache
def _parser() -> Lark:
    grammar = "".join(path.read_text() for path in sorted(Path(__file__).parent.glob("*.lark")))
    # Building the tables is a third of a run. The build gives Python a folder for its caches.
    folder = Path(sys.pycache_prefix) if sys.pycache_prefix else None
    return Lark(
        grammar,
        parser="lalr",
        postlex=WordDemoter(),
        propagate_positions=True,
        maybe_placeholders=False,
        cache=str(folder / "spec-parser") if folder and folder.is_dir() else False,
    )


def keywords() -> set[str]:
    words = {one.pattern.value for one in _parser().terminals if one.pattern.value.isidentifier()}
    return words - LIBRARY_WORDS


def _convert(tree: Tree[Token] | Token, outer: Location, depth: int) -> Node:
    if isinstance(tree, Token):
        return Node(
            tree.type, Location(outer.path, tree.line or 1, tree.column or 1), (), str(tree)
        )
    where = outer if tree.meta.empty else Location(outer.path, tree.meta.line, tree.meta.column)
    if depth > MAX_DEPTH:
        raise SpecError(where, f"this is nested more than {MAX_DEPTH} levels deep")
    children = tuple(_convert(child, where, depth + 1) for child in tree.children)
    return Node(str(tree.data), where, children)


def _describe_terminal(name: str) -> str:
    return TERMINAL_WORDS.get(name) or f"'{_parser().get_terminal(name).pattern.value}'"


def _unexpected(error: UnexpectedToken) -> str:
    token = error.token
    found = TERMINAL_WORDS[token.type] if token.type in ("_END", "$END") else f"'{token}'"
    expected = sorted(_describe_terminal(name) for name in error.accepts or error.expected)
    hint = suggestion(token, (word.strip("'") for word in expected if word[1].isalpha()))
    if not hint and len(expected) > MAX_EXPECTED_SHOWN:
        closers = [word for word in expected if word in ("')'", "']'", "'}'", "'{'", "'->'", "':'")]
        expected = closers or ["a name"]
    return f"did not expect {found}" + (hint or f"; expected {' or '.join(expected)}")


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SpecError(Location(path), f"cannot read this file: {error.strerror}") from None
    if len(text) > MAX_FILE_BYTES:
        raise SpecError(Location(path), f"a spec may hold at most {MAX_FILE_BYTES} characters")
    if "\0" in text:
        raise SpecError(Location(path), "this is not UTF-8 text; save the spec as UTF-8")
    return text


def parse(path: Path) -> Node:
    return _parse_text(path, _read(path))


@functools.cache
def _parse_text(path: Path, text: str) -> Node:
    try:
        return _convert(_parser().parse(text), Location(path), 0)
    except UnexpectedToken as error:
        where = Location(path, error.token.line or 1, error.token.column or 1)
        raise SpecError(where, _unexpected(error)) from None
    except UnexpectedCharacters as error:
        where = Location(path, error.line, error.column)
        raise SpecError(where, f"did not expect the character {error.char!r}") from None
