"""The notebooks' cells, run in order. CI also runs them in Jupyter itself."""

import json

import pytest

from helpers import ROOT


@pytest.mark.parametrize(
    ("name", "sight", "crash"),
    [
        ("first-agent.ipynb", "museum", "It crashed"),
        ("first-agent.zh-CN.ipynb", "博物馆", "崩溃了"),
    ],
)
def test_the_loop_is_built_and_broken_and_a_result_draws_itself(name, sight, crash, capsys, server):
    cells = json.loads((ROOT / "notebooks" / name).read_bytes())["cells"]
    *earlier, last = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    names = {}
    for code in earlier:
        exec(code, names)
    printed = capsys.readouterr().out
    assert sight in printed.split("Finish[")[2].partition("]")[0]
    assert "get_weather(" not in printed.split("Finish[")[1].partition("Thought")[0]
    assert "Action: look_up(town=" in printed
    assert crash in printed and names["result"].steps[0].repairs
    for code, answer in ((last, sight), (last.replace("# ", ""), "Done.")):
        before, _, shown = code.rpartition("\n")
        exec(before, names)
        assert answer in eval(shown, names)._repr_html_().partition("<hr>")[2]
