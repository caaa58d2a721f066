"""write a spec's wrappers as C"""

import argparse
import sys
from pathlib import Path

from ..catalog import index
from ..check.module import compile_file
from ..emit.source import c_source
from ..options import add_settings, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument(
        "-o",
        dest="output",
        metavar="OUTPUT",
        type=Path,
        help="the C file (default: standard output)",
    )
    parser.add_argument(
        "--depfile",
        metavar="FILE",
        type=Path,
        help="write a make rule that lists the imported specs",
    )
    parser.add_argument("--index", metavar="FILE", type=Path, help="list the spec's entries here")
    add_settings(parser)


def _for_make(path: Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "\\ ").replace("#", "\\#")


def run(options: argparse.Namespace) -> int:
    if options.output and options.output.resolve() == options.file.resolve():
        raise OSError(f"the output would replace the spec {options.file}")
    module = compile_file(options.file, settings_from(options))
    if options.output is None:
        sys.stdout.write(c_source(module))
        return 0
    if options.depfile:
        imports = " ".join(map(_for_make, module.file.imported_paths))
        options.depfile.write_text(
            f"{_for_make(options.output)}: {imports}\n" + (f"{imports}:\n" if imports else "")
        )
    if options.index:
        index.write(options.index, index.rows_of(module))
    options.output.write_text(c_source(module))
    for lapse in module.lapses:
        print(lapse)
    return 0
