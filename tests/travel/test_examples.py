import re

import pytest

from first_agent import AVAILABLE_TOOLS, parse_action
from first_agent.core.context import running
from first_agent.core.examples import examples_for
from first_agent.core.history import content
from first_agent.extras.budget import OLLAMA_TOKENS, ContextBudget
from first_agent.travel import messages as say


@pytest.fixture(params=["en", "zh"], autouse=True)
def language(request):
    with running(request.param):
        yield


@pytest.mark.parametrize(
    "tools", [AVAILABLE_TOOLS, {}, {"get_weather": AVAILABLE_TOOLS["get_weather"]}]
)
def test_every_example_is_a_clean_reply_for_the_tools_in_use(tools):
    examples = examples_for(tools)
    assert examples
    for _, reply in examples:
        step = parse_action(reply, tools)
        assert (step.text, step.problem, step.repairs) == (reply, None, ())
        assert not any(action.problem for action in step.actions)


def test_example_observations_have_the_real_tools_wording():
    histories = "\n".join(history for history, _ in examples_for(AVAILABLE_TOOLS))
    for message in (say.NOW, say.FORECAST, say.MATCHED, say.PLACE_NOT_FOUND):
        blanks = dict.fromkeys(re.findall(r"\{(\w+)", message.en), "BLANK")
        assert re.search(re.escape(message(**blanks)).replace("BLANK", ".+"), histories)


def test_all_examples_fit_in_ollamas_default_window():
    examples = examples_for(AVAILABLE_TOOLS)
    assert ContextBudget(None, OLLAMA_TOKENS, str).fitting(examples) == examples


def test_a_story_with_no_script_in_this_language_is_left_out():
    assert all(content(said.split("\n")[0]) for said, _ in examples_for(AVAILABLE_TOOLS))
