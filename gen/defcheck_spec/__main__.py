"""Runs defcheck-spec from the source tree: python3 -m defcheck_spec."""

import sys

from .cli import main

sys.exit(main("(not installed)"))
