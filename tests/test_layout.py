"""The package keeps its shape: four short files on top, and imports that point one way."""

import ast
import graphlib

import pytest

from helpers import ROOT

PACKAGE = ROOT / "first_agent"
TAUGHT = {"agent", "prompt", "parser", "tools"}
# Each floor may import those before it, and nothing that stands beside it.
FLOORS = [
    {"support", "events"},
    {"protocol", "markdown", "search", "documents"},
    {"functions"},
    {"repair", "llm", "travel", "origins"},
    {"loop", "simulation"},
    TAUGHT,
    {"toolsets", "extras", "session", "evals"},
    {"__init__", "web"},
    {"cli", "__main__"},
]
MAY_IMPORT = {name: set().union(*FLOORS[:at]) for at, floor in enumerate(FLOORS) for name in floor}
for together in (FLOORS[0], TAUGHT, FLOORS[-1]):
    for name in together:
        MAY_IMPORT[name] |= together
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
    assert sum(len(MODULES[name].read_text("utf-8").splitlines()) for name in TAUGHT) <= 350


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


def test_every_folder_has_a_floor_and_a_row_in_the_architecture_page():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    folders = {module.partition(".")[0] for module in MODULES}
    assert folders == MAY_IMPORT.keys()
    assert [
        name for name in folders if (PACKAGE / name).is_dir() and f"`{name}/`" not in page
    ] == []


def test_the_commands_build_their_agent_from_public_names():
    used = {each.partition(".")[0] for each in imports("cli.build")}
    assert not used & {"agent", "llm", "loop", "extras", "protocol", "functions"}
