"""The package keeps its shape: four short files on top, and imports that point one way."""

import ast
import graphlib

import pytest

from helpers import ROOT

PACKAGE = ROOT / "first_agent"
TAUGHT = {"agent", "prompt", "parser", "tools"}
BASE = {"core", "events"}
BELOW = {"repair", "llm", "travel"}
ABOVE = {"extras", "session", "evals"}
MAY_IMPORT = {
    "events": {"core"},
    **dict.fromkeys({"core"} | BELOW, BASE),
    **dict.fromkeys(TAUGHT, BASE | TAUGHT | {"repair"}),
    "tools": BASE | {"travel"},
    **dict.fromkeys(ABOVE, BASE | TAUGHT),
    **dict.fromkeys(("cli", "__init__", "__main__"), BASE | BELOW | TAUGHT | ABOVE | {"cli"}),
}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def nodes(module):
    return ast.walk(ast.parse(MODULES[module].read_text("utf-8")))


def imports(module):
    """Those inside functions too."""
    for node in nodes(module):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("first_agent"):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}".removeprefix("first_agent.")
                yield whole if whole in MODULES else whole.rpartition(".")[0] or "__init__"


def test_only_the_taught_files_lie_at_the_top_and_they_are_short():
    assert {path.stem for path in PACKAGE.glob("*.py")} == TAUGHT | {
        "__init__",
        "__main__",
        "events",
    }
    assert sum(len(MODULES[name].read_text("utf-8").splitlines()) for name in TAUGHT) <= 380


@pytest.mark.parametrize("folder", sorted(MAY_IMPORT))
def test_a_folder_imports_only_what_it_may(folder):
    inside = [module for module in MODULES if module.partition(".")[0] == folder]
    used = {each.partition(".")[0] for module in inside for each in imports(module)}
    assert inside
    assert used - {folder} <= MAY_IMPORT[folder]


def test_there_is_no_import_circle():
    order = graphlib.TopologicalSorter({module: set(imports(module)) for module in MODULES})
    assert set(order.static_order()) == set(MODULES)


def test_only_the_commands_print():
    printing = {
        module.partition(".")[0]
        for module in MODULES
        for node in nodes(module)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
    }
    assert printing == {"cli"}
