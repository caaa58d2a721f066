"""Where an installed defcheck-spec finds the files that were installed with it."""

from dataclasses import replace
from pathlib import Path

from .target import Settings, Target

PRIVATE_FOLDER = Path(__file__).parent.parent  # PREFIX/lib/defcheck
INSTALLED_HEADERS = PRIVATE_FOLDER.parent.parent / "include"
# In the source tree, the specs lie beside gen/.
_SPECS_PARENT = PRIVATE_FOLDER.parent if PRIVATE_FOLDER.name == "gen" else PRIVATE_FOLDER
SHIPPED_SPECS = _SPECS_PARENT / "specs"
SHIPPED_SPECS_VERSION = (7, 3)  # of the Linux headers that they were written for
KNOWN_FIELDS = SHIPPED_SPECS / "known-fields.txt"


def kernel_specs_in(folder: Path) -> list[Path]:
    """Leaves out the shipped specs of libraries, which need those libraries' headers."""
    libraries = (SHIPPED_SPECS / "libraries").resolve()
    return sorted(path for path in folder.rglob("*.spec") if path.resolve().parent != libraries)


def installed_table(target: Target, name: str) -> Path:
    path = PRIVATE_FOLDER / target.triplet / name
    if not path.exists():
        raise OSError(f"defcheck is not installed for {target.name}: there is no {path}")
    return path


def as_built(settings: Settings) -> Settings:
    """With the headers that the shipped specs were built against, if they are still there."""
    note = PRIVATE_FOLDER / settings.target.triplet / "uapi-headers.txt"
    folder = note.read_text().strip() if note.exists() else ""
    if settings.uapi_headers or not folder or not Path(folder).is_dir():
        return settings
    return replace(settings, uapi_headers=Path(folder))
