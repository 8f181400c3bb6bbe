"""Each case stands just on one side of a rule, so that loosening the rule shows."""

from pathlib import Path

import pytest

from first_agent import Agent, ScriptedLLM, ToolResult, needs_approval

DONE = "Action: Finish[Done.]"


def origins(result, answer, given=""):
    llm = ScriptedLLM(f"Action: look(text={given!r})", f"Action: Finish[{answer}]")
    return Agent(llm, {"look": lambda text: result}).run("Tell me").origins


@pytest.mark.parametrize(
    ("result", "answer", "figure", "kind"),
    [
        ("The rate is 0.41.", "It is 41%.", "41%", "calculated"),
        ("The rate is 0.41.", "It takes 41 days.", "41", "model"),
        ("Tea 113\nRice 227\nOil 359\nSalt 471\nJam 587", "In all 1757.", "1757", "calculated"),
        ("a 600, b 250, c 150", "600, 250 and 150 make 1000. So 60%.", "60%", "model"),
        ("It costs 120, and weighs 2.5", "120 and 2.5 give 300.", "300", "model"),
    ],
)
def test_a_figure(result, answer, figure, kind):
    assert origins(result, answer)[figure].kind == kind


def test_what_the_model_sent_is_no_source_when_it_comes_back():
    url, rows = "https://made.example/a", "Tea 113\nRice 227\nOil 359\nSalt 471\nJam 587"
    assert origins(f"Saved {url}", f"See {url}", url)[url].kind == "model"
    assert origins(rows, "In all 1757.", rows)["1757"].kind == "model"


def test_a_file_that_was_handed_over_is_the_source_of_its_result():
    Path("sums.txt").write_text("")
    found = origins(ToolResult("The total is 4821.", files=["sums.txt"]), "It is 4821.")
    assert Path(found["4821"].source).name == "sums.txt"


@pytest.mark.parametrize(
    ("request_text", "value", "is_marked"),
    [
        ("Send it", "express", False),  # the docstring lists it
        ("Send it", "overnight", True),
        ("Use https://a.example/x/", "https://a.example/x", False),
        ("Send it", ["overnight"], True),
    ],
)
def test_a_value_that_is_put_for_approval(request_text, value, is_marked):
    @needs_approval
    def send(way):
        """By post or express."""

    llm = ScriptedLLM(f"Action: send(way={value!r})", DONE)
    assert bool(Agent(llm, [send]).run(request_text).steps[0].actions[0].unsourced) == is_marked
