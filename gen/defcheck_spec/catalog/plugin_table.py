"""As a program, writes a spec's `checked` entries as the rows of the plugin's table."""

import argparse
import sys
from pathlib import Path

from ..ccode.text import quoted
from ..check.entry import CheckedCall
from ..check.module import compile_file
from ..diagnostics import SpecErrors
from ..options import add_settings, settings_from


def _row(name: str, call: CheckedCall) -> str:
    members = [
        quoted(call.hook) if call.hook else "nullptr",
        "{" + ", ".join(call.arguments) + "}",
        call.format or "std::nullopt",
        call.stored or "std::nullopt",
        str(call.writes_more).lower(),
    ]
    return f"{{{quoted(name)}, {{{', '.join(members)}}}}},\n"


def _main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("spec", type=Path)
    parser.add_argument("output", type=Path)
    add_settings(parser)
    options = parser.parse_args()
    try:
        entries = compile_file(options.spec, settings_from(options)).entries
    except SpecErrors as errors:
        print(errors, file=sys.stderr)
        return 1
    rows = (_row(entry.name, entry.checked_call) for entry in entries if entry.checked_call)
    options.output.write_text("".join(rows))
    return 0


if __name__ == "__main__":
    sys.exit(_main())
