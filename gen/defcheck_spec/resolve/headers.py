"""Asks the target's C compiler what a spec's headers hold."""

import functools
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..diagnostics import Location, SpecError
from ..parse.tree import Node
from ..target import Settings
from .dwarf import ObjectFile

ALWAYS_INCLUDED = ("asm/unistd.h", "linux/errno.h", "linux/types.h", "linux/version.h")
FIELD_MACRO = re.compile(r"\w+(\.\w+|\[\d+\])+")
DIRECTIVE = re.compile(r"^#(define|undef) (\w+) ?(.*)$", re.M)
ENUM_BODY = re.compile(r"\benum\b\s*(?:__attribute__\s*\(\([^;{]*?\)\)\s*)?\w*\s*(\{[^;]*;)")
ENUMERATOR = re.compile(r"[{,]\s*([A-Za-z_]\w*)")
COMPILER_SECONDS = 120
SECTION = ".defcheck_values"


def include_node(where: Location, spelling: str) -> Node:
    """An `include` that no spec has. `spelling` is <name.h> or "name.h"."""
    kind = "HEADER" if spelling.startswith("<") else "STRING"
    return Node("include", where, (Node(kind, where, token=spelling),))


def numbered(rows: str) -> str:
    """C with one row on each line, marked so that without_faulty() can tell which rows failed."""
    return f'#line 1 "<row>"\n{rows}'


def without_faulty(rows: Sequence[str], messages: str) -> list[str]:
    faulty = {int(line) for line in re.findall(r"^<row>:(\d+):.*error", messages, re.M)}
    return [row for line, row in enumerate(rows, 1) if line not in faulty]


@functools.cache
def linux_version(settings: Settings) -> tuple[int, int]:
    for folder in (*settings.header_folders, Path("/usr/include")):
        if (path := folder / "linux/version.h").is_file():
            if code := re.search(r"LINUX_VERSION_CODE\s+(\d+)", path.read_text()):
                major, minor, _patch = int(code[1]).to_bytes(3, "big")
                return major, minor
    raise OSError(f"there are no kernel headers; Debian has them in {settings.target.packages}")


def _macros(listing: str) -> dict[str, str]:
    last = {name: (verb, body) for verb, name, body in DIRECTIVE.findall(listing)}
    return {name: body for name, (verb, body) in last.items() if verb == "define"}


def _enumerators(listing: str) -> set[str]:
    """Only their names, so that the compiler can be asked for the few values that are wanted."""
    bodies = ENUM_BODY.findall(DIRECTIVE.sub("", listing))
    return {name for body in bodies for name in ENUMERATOR.findall(body)}


def _directive(node: Node, is_optional: bool) -> str:
    if node.kind == "define":
        line = f"#define {node.name} {node.string if node.find('STRING') else 1}"
    else:
        line = f"#include {node.text}"
    line = f'#line {node.where.line} "<spec>"\n{line}\n\n'
    if is_optional and node.find("HEADER"):
        return f"#if __has_include({node.text})\n{line}#endif\n"
    return line


class Headers:
    """The macros, enumerators and types that one spec file sees.

    `wanted` are the constants to evaluate: names, or calls such as EVIOCGBIT(0,1). With
    `is_optional`, a <header> that does not exist is left out.
    """

    def __init__(
        self,
        path: Path,
        directives: Sequence[Node],
        wanted: Iterable[str],
        settings: Settings,
        is_optional: bool = False,
    ) -> None:
        self._path = path
        self._settings = settings
        defines_first = sorted(directives, key=lambda node: node.kind != "define")
        self._source = "".join(_directive(node, is_optional) for node in defines_first)
        self._source += "".join(f"#include <{name}>\n" for name in ALWAYS_INCLUDED)
        listing = self._require(self._compile("", "-E", "-P", "-dD"))
        self.macros = _macros(listing)
        self.enumerators = _enumerators(listing)
        self._values: dict[str, int] = {}
        self.object = self._evaluate(
            sorted(
                text
                for text in {*wanted, "LINUX_VERSION_CODE"}
                if text in self.enumerators
                or (self.macros.get(text.partition("(")[0]) and not self.field_macro(text))
            )
        )
        self.version = linux_version(settings)

    def constant(self, text: str) -> int | None:
        return self._values.get(text)

    def has_constant(self, name: str) -> bool:
        return name in self.macros or name in self.enumerators

    def constant_names(self) -> list[str]:
        return [*self.macros, *self.enumerators]

    def field_macro(self, name: str) -> list[str] | None:
        """The steps that a macro such as ifr_name stands for."""
        body = self.macros.get(name, "")
        return re.findall(r"\w+", body) if FIELD_MACRO.fullmatch(body) else None

    def expand(self, text: str) -> str:
        """What the preprocessor makes of one line."""
        return self._require(self._compile(text + "\n", "-E", "-P")).splitlines()[-1]

    def preprocessed(self) -> str:
        return self._require(self._compile("", "-E", "-P"))

    def try_object(self, body: str) -> tuple[bytes, str]:
        """Compiles `body` after the headers: the object, if any, and the compiler's messages."""
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "probe.o")
            ran = self._compile(body, "-c", "-gdwarf-5", "-o", str(output))
            return output.read_bytes() if ran.returncode == 0 else b"", ran.stderr

    def _evaluate(self, texts: list[str]) -> ObjectFile:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "probe.o")
            while True:
                rows = "".join(f"(long long)({text}),\n" for text in texts)
                table = (
                    f'__attribute__((used, section("{SECTION}")))\n'
                    "static const long long values[] = {\n"
                    f"{numbered(rows)}}};\n"
                )
                ran = self._compile(
                    table,
                    # The linker applies relocations hundreds of times faster than pyelftools.
                    *("-shared", "-nostdlib", "-pipe"),
                    "-gdwarf-5",
                    "-gpubnames",
                    "-fno-eliminate-unused-debug-types",
                    "-ftrack-macro-expansion=0",
                    "-o",
                    str(output),
                )
                # A field or a parameter may share its name with a macro that is not a number.
                numeric = without_faulty(texts, ran.stderr)
                if numeric == texts:
                    break
                texts = numeric
            self._require(ran)
            result = ObjectFile(output.read_bytes())
        self._values = dict(zip(texts, result.numbers(SECTION)))
        return result

    def _compile(self, body: str, *options: str) -> "subprocess.CompletedProcess[str]":
        target = self._settings.target
        command = [
            *self._settings.compiler,
            "-w",
            "-iquote",
            str(self._path.absolute().parent),
            *(f"-I{folder.absolute()}" for folder in self._settings.header_folders),
            *options,
            "-xc",
            "-",
        ]
        try:
            return subprocess.run(
                command,
                input=self._source + body,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=COMPILER_SECONDS,
                env=os.environ | {"LC_ALL": "C"},
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SpecError(
                Location(self._path),
                f"cannot run {command[0]} ({error}); Debian has it in {target.packages}",
            ) from None

    def _require(self, ran: "subprocess.CompletedProcess[str]") -> str:
        if ran.returncode == 0:
            return ran.stdout
        line = re.search(r"<spec>:(\d+)", ran.stderr)
        problem = re.search(r"^(?:<spec>\S* )?(.*error.*)$", ran.stderr, re.M)
        raise SpecError(
            Location(self._path, int(line[1]) if line else 1),
            f"the headers do not compile: {problem[1] if problem else ran.stderr}",
        )
