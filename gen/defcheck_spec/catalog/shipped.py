"""Writes the C and the index of several shipped specs, which then share their imports' work."""

import argparse
import gc
import sys
from pathlib import Path

from ..check.module import compile_file
from ..diagnostics import SpecErrors
from ..emit.make_rule import make_rule
from ..emit.source import c_source
from ..options import add_settings, settings_from
from ..resolve.specfile import SpecFile
from . import index


def _update(path: Path, text: str) -> None:
    """An unchanged file keeps its time, so make does not compile it again."""
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def _main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "stamp", type=Path, help="a make rule for itself; the other outputs go beside it"
    )
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
    add_settings(parser)
    options = parser.parse_args()
    gc.disable()  # nearly all that a run makes lives until its end
    settings, loaded = settings_from(options), dict[Path, SpecFile]()
    for path in options.files:
        try:
            module = compile_file(path, settings, loaded)
        except SpecErrors as errors:
            print(errors, file=sys.stderr)
            return 1
        _update(options.stamp.with_name(f"{path.stem}.c"), c_source(module))
        index.write(options.stamp.with_name(f"{path.stem}.tsv"), index.rows_of(module))
        for lapse in module.lapses:
            print(lapse)
    options.stamp.write_text(make_rule(options.stamp, (file.path for file in loaded.values())))
    return 0


if __name__ == "__main__":
    sys.exit(_main())
