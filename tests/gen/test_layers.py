"""The generator's imports point one way."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

GEN = Path(__file__).parents[2] / "gen"
BASE = "(base)"  # the other modules at the top of the package
LAYERS = [BASE, *"parse resolve ccode check emit catalog draft commands cli __main__".split()]


def layer_of(module):
    name = module.split(".")[1]
    is_subpackage = (GEN / "defcheck_spec" / name).is_dir()
    return LAYERS.index(name if is_subpackage or name in LAYERS else BASE)


def imported_names(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def upward_imports(module, source):
    return [
        f"{module} imports {name}"
        for name in imported_names(source, package=module.rpartition(".")[0])
        if name.startswith("defcheck_spec.") and layer_of(name) > layer_of(module)
    ]


def test_no_module_imports_a_later_stage():
    paths = sorted(GEN.glob("defcheck_spec/**/*.py"))
    modules = {".".join(path.relative_to(GEN).with_suffix("").parts): path for path in paths}
    assert {layer_of(module) for module in modules} == set(range(len(LAYERS)))
    for module, path in modules.items():
        assert not upward_imports(module, path.read_text())


@pytest.mark.parametrize(
    "module, source",
    [
        ("parse.tree", "from ..check.scope import Scope"),
        ("check.scope", "def late():\n    from .. import emit"),
        ("resolve.layout", "import defcheck_spec.draft.from_header"),
        ("target", "from .parse import parser"),
    ],
)
def test_an_upward_import_is_noticed(module, source):
    assert upward_imports(f"defcheck_spec.{module}", source)
