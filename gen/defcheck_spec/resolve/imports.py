"""Finds the file that an `import` names."""

from collections.abc import Sequence
from pathlib import Path

from ..diagnostics import AbsentName
from ..installed import SHIPPED_SPECS
from ..parse.tree import Node

# Users' stored specs import these shipped files by the names that they once had.
FORMER_NAMES = {
    "devices.spec": "common/devices.spec",
    "io.spec": "fs/io.spec",
    "iovec.spec": "common/iovec.spec",
    "mmap.spec": "memory/mmap.spec",
    "open.spec": "fs/open.spec",
    "poll.spec": "fs/poll.spec",
    "stat.spec": "fs/stat.spec",
    "time-types.spec": "common/time-types.spec",
    "timers.spec": "system/timers.spec",
}


def _present_name(path: Path) -> Path:
    if path.name in FORMER_NAMES and path.parent.resolve() == SHIPPED_SPECS.resolve():
        return SHIPPED_SPECS / FORMER_NAMES[path.name]
    return path


def find_import(node: Node, own_folders: Sequence[Path]) -> Path:
    folders = (*own_folders, SHIPPED_SPECS)
    try:
        candidates = (_present_name(folder / node.string) for folder in folders)
        return next(path for path in candidates if path.is_file())
    except (StopIteration, OSError, RuntimeError):  # the last is a loop of symbolic links
        known = [spec.name for folder in own_folders for spec in folder.glob("*.spec")]
        known += [f"{spec.parent.name}/{spec.name}" for spec in SHIPPED_SPECS.glob("*/*.spec")]
        raise AbsentName(node.where, f"cannot find '{node.string}'", node.string, known) from None
