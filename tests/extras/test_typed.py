import datetime
from typing import Literal

import pydantic
import pytest

from first_agent import Agent, ModelError, NoAnswer, OpenAICompatibleClient, run_typed
from helpers import Scripted


class Stay(pydantic.BaseModel, strict=True):
    arrival: datetime.date
    nights: int


GOOD = 'Action: Finish[{"arrival": "2025-03-04", "nights": 2}]'


def test_it_is_corrected_within_one_run_until_it_fits_and_the_agent_is_left_as_it_was():
    model = Scripted("Action: Finish[Two nights.]", 'Action: Finish[{"nights": 2}]', GOOD)
    agent = Agent(model, {})
    assert run_typed(agent, "住两晚", Stay) == Stay(arrival=datetime.date(2025, 3, 4), nights=2)
    assert '{"arrival": str (YYYY-MM-DD), "nights": int}' in model.prompts[0]
    assert "格式不对：arrival: Field required" in model.prompts[2]
    assert (len(agent.turn.steps), agent.review, agent.language) == (3, None, None)


@pytest.mark.parametrize(
    ("kind", "answer", "value"),
    [
        (list[int], "1, 2", [1, 2]),
        (list[int], "```json\n[1]\n```", [1]),
        (Literal["yes", "no"], "no", "no"),
        (str, "12", "12"),
        (int | None, "null", None),
    ],
)
def test_plain_types(kind, answer, value):
    assert run_typed(Agent(Scripted(f"Action: Finish[{answer}]"), {}), "?", kind) == value


@pytest.mark.parametrize(
    ("reply", "why"), [("Action: Finish[{}]", "arrival"), (ModelError("down"), "down")]
)
def test_with_no_valid_answer_it_raises(reply, why):
    with pytest.raises(NoAnswer, match=why) as raised:
        run_typed(Agent(Scripted(reply), {}, max_steps=2), "?", Stay)
    assert len(raised.value.result.steps) == (2 if why == "arrival" else 0)


@pytest.mark.parametrize(("kind", "good"), [(Stay, GOOD), (int, "Action: Finish[2]")])
def test_an_example_comes_only_after_a_wrong_form_and_only_for_a_record(server, kind, good):
    server.script("Action: Finish[Two nights.]", good)
    run_typed(Agent(OpenAICompatibleClient.from_env(), {}), "How long?", kind)
    shown = ['"count": 3' in request["messages"][-2]["content"] for request in server.requests]
    assert shown == [False, kind is Stay]
