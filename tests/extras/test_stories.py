import re
from pathlib import Path

import pytest

from first_agent import AVAILABLE_TOOLS, long_examples, parse_action
from first_agent.support.context import running
from first_agent.travel import messages as say


@pytest.fixture(params=["en", "zh"])
def language(request):
    with running(request.param):
        yield


def test_the_travel_stories_are_clean_replies_to_the_real_tools_wording(language):
    stories = long_examples(AVAILABLE_TOOLS)
    for _, reply in stories:
        step = parse_action(reply)
        assert (step.text, step.problem, step.repairs) == (reply, None, ())
        assert not any(action.problem for action in step.actions)
    histories = "\n".join(history for history, _ in stories)
    for message in (say.NOW, say.FORECAST, say.MATCHED, say.PLACE_NOT_FOUND):
        blanks = dict.fromkeys(re.findall(r"\{(\w+)", message.en), "BLANK")
        assert re.search(re.escape(message(**blanks)).replace("BLANK", ".+"), histories)


@pytest.mark.parametrize("ours", [(), ("get_weather",), tuple(AVAILABLE_TOOLS)])
def test_other_tools_get_the_practice_which_ends_with_their_names(language, ours):
    tools = {name: AVAILABLE_TOOLS[name] for name in ours} | {"ticket": lambda number: 0}
    examples = long_examples(tools)
    assert "- ticket(number)" in examples[-1][0]
    assert "find_song" in examples[0][0]
    assert [parse_action(reply, {}).text for _, reply in examples] == [r for _, r in examples]


def turns(server, cli, *flags):
    assert cli("run", *flags)[0] == 0
    return len(server.requests[-1]["messages"]) // 2 - 1


def test_the_flag_chooses_among_three(server, cli):
    assert turns(server, cli, "Hi") == turns(server, cli, "Hi", "--examples", "short") == 3
    assert turns(server, cli, "Hi", "--examples", "long") == len(long_examples(AVAILABLE_TOOLS))
    assert turns(server, cli, "Hi", "--examples", "none") == 0
    assert turns(server, cli, "Hi", "--examples=none") == 0


@pytest.mark.parametrize(("words", "kept"), [(1, "long"), (1_000, 0)])
def test_examples_give_way_whole_to_a_long_request(server, cli, monkeypatch, words, kept):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "4096")
    kept = len(long_examples(AVAILABLE_TOOLS)) if kept == "long" else kept
    assert turns(server, cli, "word " * words, "--examples", "long") == kept


def test_tools_that_fill_the_window_are_named_as_the_cause(server, cli, monkeypatch):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "4096")
    Path("many.py").write_text("".join(f"def t{n}(): '{'x ' * 90}'\n" for n in range(90)))
    assert "Use fewer tools" in cli("run", "Hi", "--tools", "many.py")[1]
