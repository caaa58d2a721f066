"""A spec file: its declarations, imports, entries and headers."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import AbsentName, SpecError
from ..installed import SHIPPED_SPECS, SHIPPED_SPECS_VERSION
from ..parse.parser import parse
from ..parse.tree import Node
from ..target import TARGETS, Settings
from .headers import Headers, linux_version
from .imports import find_import
from .layout import Type, builtin_types

MAX_IMPORT_DEPTH = 32
NAMING_SYSCALLS = ("syscall", "syscall_alias", "unimplemented_syscall", "libc_syscall")
NAMESPACES = {
    "const": "constant",
    "compound": "type",
    "type_alias": "type",
    "named_shape": "type",
    "fragment": "fragment",
    "fd_class": "descriptor class",
    "resource": "resource",
}


@dataclass(frozen=True)
class Declaration:
    node: Node
    file: "SpecFile"


def request_calls(name: str, count: int) -> list[str]:
    """A request macro called with all zeros, and then with a 1 in each position in turn."""
    return [
        f"{name}({','.join('1' if at == one else '0' for at in range(count))})"
        for one in (None, *range(count))
    ]


def syscall_macros(name: str) -> tuple[str, str]:
    return f"__NR_{name}", f"__ARM_NR_{name}"


class SpecFile:
    def __init__(
        self,
        path: Path,
        settings: Settings,
        loaded: dict[Path, "SpecFile"] | None = None,
        importers: tuple[Path, ...] = (),
    ) -> None:
        self.path = path
        self.settings = settings
        self.is_shipped = path.resolve().is_relative_to(SHIPPED_SPECS.resolve())
        self.tree = parse(path)
        self.builtin_types: dict[str, Type] = builtin_types(settings.target.word_size)
        self.entries: list[Node] = []
        self.declarations: dict[tuple[str, str], Declaration] = {}
        self._directives = [
            node
            for node in self._active(self.tree, with_headers=False)
            if node.kind in ("include", "define")
        ]
        loaded = {} if loaded is None else loaded
        for node in self._active(self.tree, with_headers=True):
            if node.kind == "import_file":
                imported = self._import(node, loaded, (*importers, path.resolve()))
                self.declarations = imported.declarations | self.declarations
                if node.find("with_entries"):
                    self.entries.extend(imported.entries)
            elif node.kind in NAMESPACES:
                self._declare(node)
            elif node.kind not in ("include", "define"):
                self.entries.append(node)
            elif node not in self._directives:
                raise node.error("a header cannot depend on defined()")
        self.imported_paths = [file.path for file in loaded.values()]

    @functools.cached_property
    def headers(self) -> Headers:
        wanted = self._wanted_macros()
        settings = self.settings.with_narrow_time() if self.is_shipped else self.settings
        return Headers(self.path, self._directives, wanted, settings, self.tolerates_absence)

    @functools.cached_property
    def pointer_functions(self) -> set[str]:
        """The names of the entries with `through`."""
        entries = (entry for entry in self.entries if entry.find("through"))
        return {name.token for entry in entries for name in entry[0].children}

    @functools.cached_property
    def tolerates_absence(self) -> bool:
        written_for = SHIPPED_SPECS_VERSION if self.is_shipped else self.settings.written_for
        return written_for is not None and written_for != linux_version(self.settings)

    @functools.cached_property
    def has_unknown_headers(self) -> bool:
        """They are newer than this shipped spec, so they may have fields that nobody looked at."""
        if any(entry.kind == "library" for entry in self.entries):
            return False
        return self.is_shipped and linux_version(self.settings) > SHIPPED_SPECS_VERSION

    def is_too_old_for(self, version: Node) -> bool:
        return self.headers.version < tuple(map(int, version.token.split(".")))

    def find(self, namespace: str, name: str) -> Declaration | None:
        return self.declarations.get((namespace, name))

    def names(self, namespace: str) -> list[str]:
        return [name for space, name in self.declarations if space == namespace]

    def require(self, namespace: str, name: Node) -> Declaration:
        if found := self.find(namespace, name.text):
            return found
        raise AbsentName(
            name.where, f"no {namespace} is called '{name.text}'", name.text, self.names(namespace)
        )

    def _is_defined(self, name: Node, has_field: Callable[[Node], bool | None]) -> bool | None:
        if name.kind == "type":
            return self.headers.object.type(f"{name[0].text} {name.name}") is not None
        return name.kind == "name" and self.headers.has_constant(name.text) or has_field(name)

    def static_truth(
        self,
        node: Node,
        with_headers: bool = True,
        has_field: Callable[[Node], bool | None] = lambda _: False,
    ) -> bool | None:
        """The value of a condition on the ABI and the headers alone, or None for any other."""
        if node.kind == "name" and node.text in (*TARGETS, "true", "false"):
            return node.text in (self.settings.target.name, "true")
        if node.kind == "function" and node.name == "defined" and with_headers:
            if len(node[1].children) != 1 or node[1][0].kind not in ("name", "member", "type"):
                raise node.error("defined() takes one name")
            return self._is_defined(node[1][0], has_field)
        if node.kind == "unary" and node.text == "!":
            inner = self.static_truth(node[1], with_headers, has_field)
            return None if inner is None else not inner
        if node.kind == "binary" and node[1].token in ("&&", "||"):
            decisive = node[1].token == "||"
            sides = [self.static_truth(node[at], with_headers, has_field) for at in (0, 2)]
            if decisive in sides:
                return decisive
            return None if None in sides else not decisive
        return None

    def _active(self, group: Node, with_headers: bool) -> Iterator[Node]:
        for node in group.children:
            if node.kind != "conditional":
                yield node
                continue
            truth = self.static_truth(node[0], with_headers)
            if truth is None and with_headers:
                raise node[0].error("only x86_64, armhf and defined(NAME) can be tested here")
            for chosen in () if truth is None else node.arms(truth):
                yield from self._active(chosen, with_headers)

    def _declare(self, node: Node) -> None:
        name = f"{node[0].text} {node.name}" if node.kind == "compound" else node.name
        earlier = self.find(NAMESPACES[node.kind], name)
        if earlier and earlier.file is self:
            raise node.error(f"'{name}' is already declared on line {earlier.node.where.line}")
        self.declarations[NAMESPACES[node.kind], name] = Declaration(node, self)

    def _import(
        self, node: Node, loaded: dict[Path, "SpecFile"], importers: tuple[Path, ...]
    ) -> "SpecFile":
        path = find_import(node, (self.path.parent, *self.settings.folders))
        key = path.resolve()
        if key in importers:
            start = importers.index(key)
            cycle = (*importers[start:], key)
            raise node.error("imports form a cycle: " + " -> ".join(step.name for step in cycle))
        if len(importers) > MAX_IMPORT_DEPTH:
            raise SpecError(node.where, f"imports are nested more than {MAX_IMPORT_DEPTH} deep")
        if key not in loaded:
            loaded[key] = SpecFile(path, self.settings, loaded, importers)
        return loaded[key]

    def _wanted_macros(self) -> Iterator[str]:
        for node in (node for top in (self.tree, *self.entries) for node in top.walk()):
            if node.kind == "request" and (count := len(node.all("request_parameter"))):
                yield from request_calls(node.name, count)
            elif node.kind in ("name", "request"):
                yield node.text
            elif node.kind in NAMING_SYSCALLS:
                for name in node.all("NAME"):
                    yield from syscall_macros(name.token)
