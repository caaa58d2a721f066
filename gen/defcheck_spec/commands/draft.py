"""write a first spec for ioctls or a library's functions, from a header or a run's record"""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..catalog import request_names
from ..diagnostics import SpecError, suggestion
from ..draft import from_header, from_library, from_record
from ..draft.from_record import Sighting
from ..installed import as_built, installed_table
from ..options import add_settings, name_or_number, settings_from
from ..target import Settings

Draft = tuple[list[str], list[list[str]]]  # the declarations, and each entry's lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "requests",
        metavar="NUMBER|NAME",
        type=name_or_number,
        nargs="*",
        help="(default: all of the header, or else of the record)",
    )
    parser.add_argument(
        "--header", metavar="FILE", type=Path, help="the driver's header (default: the kernel's)"
    )
    parser.add_argument("--record", metavar="FILE", type=Path, help="from --record-ioctls")
    parser.add_argument("--library", metavar="FILE", help="draft this library's functions")
    parser.add_argument("--driver", metavar="NAME", help="apply only to this driver's devices")
    parser.add_argument("--device", metavar="PATH", help="apply only to this path; * is a wildcard")
    parser.add_argument(
        "-o", dest="output", metavar="SPEC", type=Path, help="a new file (default: standard output)"
    )
    add_settings(parser)


def _kernel_header(requests: Sequence[str | int], settings: Settings) -> Path:
    known = request_names.read(installed_table(settings.target, "requests.tsv"))
    headers = set()
    for wanted in requests:
        found = [one for one in known if one.is_meant_by(wanted)]
        if not found:
            hint = suggestion(str(wanted), (one.name for one in known))
            raise OSError(f"no kernel header has this request; give --header or --record{hint}")
        if len({one.header for one in found}) > 1:
            choices = " or ".join(f"{one.name} of {one.header}" for one in found)
            raise OSError(f"that may be {choices}; give the name or --header")
        headers.add(found[0].header)
    if len(headers) > 1:
        raise OSError(f"these are in {' and '.join(sorted(headers))}; draft one header at a time")
    return Path(headers.pop())


def _locate(header: Path, options: argparse.Namespace, settings: Settings) -> tuple[Path, str]:
    """The file, and how the spec includes it."""
    if header.is_file():
        folder = options.output.parent if options.output else Path()
        return header, f'"{os.path.relpath(header.resolve(), folder.resolve())}"'
    listing = request_names.LISTED_IN.get(str(header), str(header))
    for folder in (*settings.header_folders, Path("/usr/include")):
        if (folder / listing).is_file():
            return folder / listing, f"<{header}>"
    raise OSError(f"cannot find the header {header}")


def _descriptor_class(options: argparse.Namespace, seen: Sequence[Sighting]) -> list[str]:
    tests = [("driver", [options.driver]), ("path", [options.device])]
    tests += [("driver", [one.driver for one in seen]), ("path", [one.path for one in seen])]
    for test, patterns in tests:
        if patterns and all(patterns):
            writable = dict.fromkeys(re.sub(r'["\n\r]', "*", pattern) for pattern in patterns)
            return [f"""fd device = {test}("{'", "'.join(writable)}")"""]
    return []


def _with_class(draft: Draft, device: list[str]) -> Draft:
    doubt = "# GUESS: no other driver uses these numbers; see --driver and --device."
    return draft[0] + (device or [doubt]), draft[1]


def _from_header(options: argparse.Namespace, settings: Settings, seen: list[Sighting]) -> Draft:
    path = options.header or _kernel_header(options.requests, settings)
    header = from_header.Header(*_locate(path, options, settings), options.requests, settings)
    if seen:
        requests = header.requests(options.requests)[0]
        seen = [one for one in seen if any(each.is_meant_by(one.number) for each in requests)]
        if not seen:
            raise OSError(f"{options.record} has no successful call of these requests")
    device = _descriptor_class(options, seen)
    entries = from_header.entries(header, options.requests, " on device" * len(device), seen)
    return _with_class((header.declarations, list(entries)), device)


def _from_newest_header(options: argparse.Namespace, seen: list[Sighting]) -> Draft:
    """One request is sought in the system's headers first, as `build` will."""
    system = settings_from(options)
    newest = as_built(system)
    if options.requests and newest != system:
        try:
            return _from_header(options, system, seen)
        except (OSError, SpecError):
            pass
    return _from_header(options, newest, seen)


def _from_record(options: argparse.Namespace, settings: Settings, seen: list[Sighting]) -> Draft:
    if any(isinstance(wanted, str) for wanted in options.requests):
        raise OSError("a record has numbers, not names; give the number, or --header too")
    groups = from_record.by_request(options.record, seen, options.requests)
    device = _descriptor_class(options, [one for group in groups for one in group])
    on = " on device" * len(device)
    drafts = [from_record.draft(group, settings.target, on) for group in groups]
    declarations = [line for lines, _ in drafts for line in lines]
    return _with_class((declarations, [entry for _, entry in drafts]), device)


def _from_library(options: argparse.Namespace, settings: Settings) -> Draft:
    if not options.header or options.record or options.driver or options.device:
        raise OSError("--library needs --header, and takes no --record, --driver or --device")
    if not all(isinstance(wanted, str) for wanted in options.requests):
        raise OSError("a library's functions have names, not numbers")
    header = _locate(options.header, options, settings)
    return from_library.draft(options.requests, options.library, *header, settings)


def _text(draft: Draft) -> str:
    """A blank line sets each block apart."""
    lines, was_block = list(draft[0]), True
    for entry in draft[1]:
        lines += [""] * (was_block or len(entry) > 1) + entry
        was_block = len(entry) > 1
    return "\n".join(lines) + "\n"


def run(options: argparse.Namespace) -> int:
    if not (options.requests or options.header or options.record or options.library):
        raise OSError("give a request, --header or --record")
    settings = settings_from(options)
    seen = from_record.read(options.record, settings.target) if options.record else []
    if options.library:
        text = _text(_from_library(options, settings))
    elif options.record and not options.header:
        text = _text(_from_record(options, settings, seen))
    else:
        text = _text(_from_newest_header(options, seen))
    if not options.output:
        print(text, end="")
    elif options.output.exists():
        raise OSError(f"{options.output} exists, and a draft replaces nothing")
    else:
        options.output.write_text(text)
        print(f"{options.output}: check each GUESS, then run defcheck-spec build")
    return 0
