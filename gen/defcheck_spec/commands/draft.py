"""write a first spec for an ioctl, from its header or from a run's record"""

import argparse
import os
import re
from pathlib import Path

from ..catalog import request_names
from ..draft import from_header, from_record
from ..installed import installed_table
from ..options import add_settings, name_or_number, settings_from
from ..requests import is_meant
from ..target import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("request", metavar="NUMBER|NAME", type=name_or_number)
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--header", metavar="FILE", type=Path, help="the driver's header (default: the kernel's)"
    )
    source.add_argument("--record", metavar="FILE", type=Path, help="from --record-ioctls")
    parser.add_argument("--driver", metavar="NAME", help="apply only to this driver's devices")
    parser.add_argument("--device", metavar="PATH", help="apply only to this path; * is a wildcard")
    parser.add_argument(
        "-o", dest="output", metavar="SPEC", type=Path, help="a new file (default: standard output)"
    )
    add_settings(parser)


def _kernel_header(wanted: str | int, settings: Settings) -> Path:
    known = request_names.read(installed_table(settings.target, "requests.tsv"))
    found = [one for one in known if is_meant(wanted, one.name, one.number)]
    if not found:
        raise OSError("no kernel header has this request; give --header or --record")
    if len({one.header for one in found}) > 1:
        raise OSError(f"that may be {' or '.join(one.name for one in found)}; give the name")
    return Path(found[0].header)


def _locate(header: Path, options: argparse.Namespace, settings: Settings) -> tuple[Path, str]:
    """The file, and how the spec includes it."""
    if header.is_file():
        folder = options.output.parent if options.output else Path()
        return header, f'"{os.path.relpath(header.resolve(), folder.resolve())}"'
    for folder in settings.header_folders:
        if (folder / header).is_file():
            return folder / header, f"<{header}>"
    raise OSError(f"cannot find the header {header}")


def _descriptor_class(driver: str | None, path: str | None) -> list[str]:
    for test, pattern in ("driver", driver), ("path", path):
        if pattern:
            writable = re.sub(r'["\n\r]', "*", pattern)
            return [f'fd device = {test}("{writable}")']
    return []


def _on(descriptor_class: list[str]) -> str:
    return " on device" if descriptor_class else ""


def run(options: argparse.Namespace) -> int:
    settings, wanted = settings_from(options), options.request
    device = _descriptor_class(options.driver, options.device)
    if options.record:
        if isinstance(wanted, str):
            raise OSError("a record has numbers, not names; give the number in the warning")
        seen = from_record.read(options.record, wanted, settings.target)
        device = device or _descriptor_class(seen[0].driver, seen[0].path)
        declarations, entry = from_record.draft(seen, settings.target, _on(device))
    else:
        found = _locate(options.header or _kernel_header(wanted, settings), options, settings)
        declarations, entry = from_header.draft(wanted, *found, settings, _on(device))
    device = device or ["# GUESS: no other driver uses this number; see --driver and --device."]
    text = "\n".join([*declarations, *device, "", *entry]) + "\n"
    if not options.output:
        print(text, end="")
    elif options.output.exists():
        raise OSError(f"{options.output} exists, and a draft replaces nothing")
    else:
        options.output.write_text(text)
        print(f"{options.output}: check each GUESS, then run defcheck-spec build")
    return 0
