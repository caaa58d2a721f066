"""Where an installed defcheck-spec finds the files that were installed with it."""

from pathlib import Path

from .target import Target

PRIVATE_FOLDER = Path(__file__).parent.parent  # PREFIX/lib/defcheck
INSTALLED_HEADERS = PRIVATE_FOLDER.parent.parent / "include"
SHIPPED_SPECS = PRIVATE_FOLDER / "specs"
SHIPPED_SPECS_VERSION = (6, 1)  # of the Linux headers that they were written for


def installed_table(target: Target, name: str) -> Path:
    path = PRIVATE_FOLDER / target.triplet / name
    if not path.exists():
        raise OSError(f"defcheck is not installed for {target.name}: there is no {path}")
    return path
