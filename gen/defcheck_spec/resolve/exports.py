"""Asks a shared library which functions it exports, and in which versions."""

import functools
import subprocess
from pathlib import Path

from elftools.common.exceptions import ELFError  # type: ignore[import]
from elftools.elf.elffile import ELFFile  # type: ignore[import]

from ..target import Settings

MACHINES = {"x86_64": "EM_X86_64", "armhf": "EM_ARM"}


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def _is_for_target(path: Path, settings: Settings) -> bool:
    try:
        with path.open("rb") as file:
            return bool(ELFFile(file)["e_machine"] == MACHINES[settings.target.name])
    except (OSError, ValueError, ELFError):
        return False


@functools.cache
def find_library(soname: str, beside: Path, settings: Settings) -> Path | None:
    linkers = Path(_output(*settings.compiler, f"-print-file-name={soname}").strip())
    candidates = [*(folder / soname for folder in (beside, *settings.folders)), linkers]
    return next((path for path in candidates if _is_for_target(path, settings)), None)


def soname_of(library: Path) -> str:
    with library.open("rb") as file:
        sections = ELFFile(file).iter_sections("SHT_DYNAMIC")
        tags = (tag for section in sections for tag in section.iter_tags("DT_SONAME"))
        return next((str(tag.soname) for tag in tags), library.name)


@functools.cache
def default_versions(library: Path) -> dict[str, str]:
    """The version that a link would bind, for each function. It is empty where there is none."""
    listing = _output("nm", "--dynamic", "--defined-only", "--portability", str(library.absolute()))
    rows = (line.split() for line in listing.splitlines())
    symbols = (row[0].partition("@@") for row in rows if row[1] in "TWi")
    return {name: version for name, _, version in symbols if "@" not in name}
