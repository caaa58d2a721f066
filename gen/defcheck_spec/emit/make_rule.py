"""Tells make which specs an output was made from."""

from collections.abc import Iterable
from pathlib import Path


def _escaped(path: Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "\\ ").replace("#", "\\#")


def make_rule(output: Path, sources: Iterable[Path]) -> str:
    """The sources get an empty rule too, so that make goes on when one is deleted."""
    names = " ".join(map(_escaped, sources))
    return f"{_escaped(output)}: {names}\n" + (f"{names}:\n" if names else "")
