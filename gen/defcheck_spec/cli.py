"""The defcheck-spec command. Every module in commands/ is a subcommand."""

import argparse
import gc
import importlib
import pkgutil
import sys

from . import commands
from .diagnostics import SpecError, SpecErrors

OBJECTS_BETWEEN_COLLECTIONS = 200_000  # nearly all that a run makes lives until its end


def main(version: str) -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    parser = argparse.ArgumentParser(
        prog="defcheck-spec", description="Work with specs of syscalls and ioctls."
    )
    parser.add_argument("--version", action="version", version=f"defcheck-spec {version}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    # Importing the other commands takes time.
    for name in set(names) & set(sys.argv[1:2]) or names:
        command = importlib.import_module(f"{commands.__name__}.{name}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    options = parser.parse_args()
    try:
        return int(options.run(options))
    except (SpecError, SpecErrors) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"defcheck-spec: {error}", file=sys.stderr)
    return 1
