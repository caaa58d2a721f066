"""check specs against the headers"""

import argparse
import sys
from pathlib import Path

from ..check.users import compile_for_user
from ..diagnostics import SpecErrors
from ..options import add_settings, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    status = 0
    for path in options.files:
        try:
            module = compile_for_user(path, settings_from(options))
        except SpecErrors as errors:
            print(errors, file=sys.stderr)
            status = 1
            continue
        for reason in module.skipped:
            print(f"{reason} (skipped)")
        print(f"{path}: {len(module.entries)} described, {len(module.skipped)} skipped")
    return status
