"""The command-line options that several commands share."""

import argparse
import re
import shlex
from pathlib import Path

from .requests import ALL_BITS
from .target import TARGETS, Settings


def _version(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)\.(\d+)", text)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a version such as 6.1")
    return int(match[1]), int(match[2])


def _uapi_folder(text: str) -> Path:
    if not Path(text, "linux/version.h").is_file():
        raise argparse.ArgumentTypeError(f"'{text}' has no linux/version.h")
    return Path(text)


def _abi(text: str) -> str:
    return next((target.name for target in TARGETS.values() if target.triplet == text), text)


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target", type=_abi, choices=TARGETS, default="x86_64", help="the ABI (default: x86_64)"
    )
    parser.add_argument(
        "-I",
        dest="folders",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="look here for headers and imports",
    )
    parser.add_argument(
        "--cc",
        metavar="COMMAND",
        type=shlex.split,
        help="the target's C compiler (default: its GCC)",
    )
    parser.add_argument(
        "--uapi-headers",
        metavar="DIR",
        type=_uapi_folder,
        help="the kernel's headers, in place of the system's",
    )
    parser.add_argument(
        "--written-for",
        metavar="VERSION",
        type=_version,
        help="with the headers of another Linux version, skip what names are absent",
    )


def settings_from(options: argparse.Namespace) -> Settings:
    target = TARGETS[options.target]
    return Settings(
        target,
        tuple(options.cc or [target.compiler]),
        tuple(options.folders),
        options.written_for,
        options.uapi_headers,
    )


def name_or_number(text: str) -> str | int:
    if re.fullmatch(r"[A-Za-z_]\w*", text, re.ASCII):
        return text
    if re.fullmatch(r"0[xX][0-9a-fA-F]{1,8}|[1-9][0-9]{0,9}", text) and int(text, 0) <= ALL_BITS:
        return int(text, 0)
    raise argparse.ArgumentTypeError(f"'{text}' is neither a name nor a number such as 0x6443")
