"""Compiles a spec for the person who wrote it."""

from pathlib import Path

from ..diagnostics import SpecErrors
from ..installed import as_built
from ..parse.habits import with_hint
from ..target import Settings
from .module import Module, compile_file


def compile_for_user(path: Path, settings: Settings) -> Module:
    """With the system's headers, or else the newer ones that defcheck was built against."""
    failures = []
    for attempt in dict.fromkeys((settings, as_built(settings))):
        try:
            return compile_file(path, attempt)
        except SpecErrors as failure:
            failures.append(failure.errors)
    # The headers that the spec was written for give fewer errors, and none about an include.
    nearest = min(
        reversed(failures),
        key=lambda errors: (errors[0].message.startswith("the headers do not"), len(errors)),
    )
    raise SpecErrors(map(with_hint, nearest))
