"""write a spec's wrappers as C"""

import argparse
import sys
from pathlib import Path

from ..check.module import compile_file
from ..emit.make_rule import make_rule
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
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    if options.output and options.output.resolve() == options.file.resolve():
        raise OSError(f"the output would replace the spec {options.file}")
    module = compile_file(options.file, settings_from(options))
    if options.output is None:
        sys.stdout.write(c_source(module))
        return 0
    if options.depfile:
        options.depfile.write_text(make_rule(options.output, module.file.imported_paths))
    options.output.write_text(c_source(module))
    for lapse in module.lapses:
        print(lapse)
    return 0
