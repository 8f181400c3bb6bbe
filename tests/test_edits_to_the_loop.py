"""agent.py still works after a learner's edit, and the edit takes effect."""

import threading

import pytest

from first_agent import (
    NoAnswer,
    OpenAICompatibleClient,
    check_answer,
    function_calling,
    read_only,
    run_typed,
)
from helpers import ROOT, Scripted

SOURCE = (ROOT / "first_agent" / "agent.py").read_text("utf-8")
OPTIONAL = [line for line in SOURCE.splitlines(True) if "  # optional: " in line]
LOOK, FINISH = 'Action: look(n="A1")', "Action: Finish[Done.]"
TOOLS = {"look": read_only(lambda n: threading.current_thread().name)}


def edited(old, new=""):
    assert SOURCE.count(old) == 1
    module = {}
    exec(SOURCE.replace(old, new), module)
    return module["Agent"]


def abilities(kind):
    """Each thing that an optional line gives, under the name that the line has in it."""

    def run(*replies, **options):
        return kind(Scripted(*replies), TOOLS, **options).run("Go.")

    heard = []
    usual = kind(Scripted(f'{LOOK}\nAction: look(n="A2")', FINISH), TOOLS, listeners=[heard.append])
    result = usual.run("Go.")
    assert (result.answer, len(result.steps[0].observations)) == ("Done.", 2)
    try:
        typed = run_typed(kind(Scripted('{"name": 1}'), TOOLS, 1), "Go.", dict[str, int])
    except NoAnswer:
        typed = None
    return {
        "add_the_date": "Today is" in usual.llm.systems[0],
        "accept_plain_text": (typed, run("So.").answer) == ({"name": 1}, "So."),
        "review_answer": bool(run(LOOK, "Action: Finish[77 kg]", review=check_answer).unsupported),
        "mark_guesses": result.steps[0].actions[0].unsourced == ("n",),
        "overlap_lookups": threading.current_thread().name not in result.learnt,
        "stop_if_stuck": len(run("Action: nothing()").steps) == 3,
    }


@pytest.mark.parametrize("line", OPTIONAL, ids=lambda line: line.partition("optional: ")[2].strip())
def test_deleting_an_optional_line_loses_only_what_it_gives(line):
    has = abilities(edited(line))
    assert [name for name in has if not has[name]] == [name for name in has if name in line] != []


@pytest.mark.parametrize("asked_by", [lambda client: client, function_calling])
def test_what_ask_model_adds_is_sent_and_shown(server, asked_by):
    kind = edited("generate(prompt, system_prompt)", 'generate(prompt + "\\nAhoy", system_prompt)')
    heard = []
    kind(asked_by(OpenAICompatibleClient.from_env()), TOOLS, listeners=[heard.append]).run("Go.")
    assert "Ahoy" in server.requests[0]["messages"][-1]["content"]
    assert any("Ahoy" in getattr(event, "text", "") for event in heard)
