"""compile a spec into a module for defcheck --specs"""

import argparse
import subprocess
from pathlib import Path

from ..check.users import compile_for_user
from ..emit.source import c_source
from ..installed import INSTALLED_HEADERS
from ..options import add_settings, settings_from

ELF_MAGIC = b"\x7fELF"
FLAGS = ("-shared", "-fPIC", "-O1", "-g1", "-fwrapv", "-funwind-tables", "-fvisibility=hidden")


def _is_elf(path: Path) -> bool:
    return path.read_bytes().startswith(ELF_MAGIC)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument(
        "-o", dest="output", metavar="MODULE", type=Path, help="(default: FILE with .so)"
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> int:
    settings = settings_from(options)
    module = compile_for_user(options.file, settings)
    output: Path = options.output or options.file.with_suffix(".so")
    if output.is_file() and output.stat().st_size and not _is_elf(output):
        raise OSError(f"the output would replace {output}, which is not a module")
    if not module.entries:
        raise OSError(f"{options.file} describes no call")
    for entry in module.entries:
        if entry.stand_in:
            raise entry.node.error("a module cannot stand in for libc; describe the syscall")
        if entry.checked_call or (entry.library_function and entry.library_function.hooks):
            raise entry.node.error("only a spec that ships with defcheck can name hooks")
    command = [*settings.compiler, *FLAGS, f"-I{INSTALLED_HEADERS}", "-xc", "-", "-o"]
    if subprocess.run([*command, output.absolute()], input=c_source(module), text=True).returncode:
        raise OSError(f"{command[0]} could not build {output}")
    for reason in module.skipped:
        print(f"{reason} (skipped)")
    print(f"{output}: {len(module.entries)} described, for {settings.target.name}")
    return 0
