import datetime
import typing
from typing import Literal

import pydantic
import pytest

from first_agent import Agent, ModelError, NoAnswer, OpenAICompatibleClient, record, run_typed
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
    assert (len(agent.state.turn.steps), agent.review, agent.language) == (3, None, None)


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


@pytest.mark.parametrize(
    ("kind", "good", "last_shown"),
    [(Stay, GOOD, '{"item": "paper", "count": 95}'), (bool, "Action: Finish[true]", "true")],
)
def test_corrections_are_shown_after_a_wrong_form_with_the_nearest_last(
    server, kind, good, last_shown
):
    server.script("Action: Finish[Two nights.]", good)
    run_typed(Agent(OpenAICompatibleClient.from_env(), {"t": lambda: 1}), "How long?", kind)
    first, second = (request["messages"] for request in server.requests)
    assert "does not fit" not in str(first)
    assert second[: len(first) - 1] == first[:-1]
    assert second[-2]["content"].endswith(f"Finish[{last_shown}]")


def test_a_doubt_of_the_review_brings_no_corrections(server):
    server.script("Action: Finish[2]")
    agent = Agent(OpenAICompatibleClient.from_env(), {}, review=lambda *_: {"2": "Look it up."})
    assert run_typed(agent, "How long?", int) == 2
    assert "Look it up." in server.requests[1]["messages"][-1]["content"]
    assert "does not fit" not in str(server.requests)


class Contact(pydantic.BaseModel):
    name: str | None = None
    at: datetime.time | None = None


class Section(typing.TypedDict):
    parts: list["Section"]


@pytest.mark.parametrize(
    ("kind", "answers", "value"),
    [
        (str | None, ["None"], None),
        (str, ["None"], "None"),
        (bool, ["True"], True),
        (list[int], ["3, 4"], [3, 4]),
        (list[int], ["1,250, 2,300", "[1250, 2300]"], [1250, 2300]),
        (list[str], ['"1,250", "x"'], ["1,250", "x"]),
        (int, ["true", "1,250", "1250"], 1250),
        (datetime.time, ["14", "14:00"], datetime.time(14)),
        (Contact, ['{"at": 14}', '{"at": "14:00"}'], Contact(at="14:00")),
        (Contact, ['{"contact": {"name": "Li"}}', '{"name": "Li"}'], Contact(name="Li")),
        (list[Contact], ['[{"c": {"name": "Li"}}]', '[{"name": "Li"}]'], [Contact(name="Li")]),
        (Section, ['{"parts": [{"parts": []}]}'], {"parts": [{"parts": []}]}),
    ],
)
def test_the_value_that_was_meant_or_another_try(kind, answers, value):
    model = Scripted(*(f"Action: Finish[{each}]" for each in answers))
    assert run_typed(Agent(model, {}), "?", kind) == value
    assert len(model.prompts) == len(answers)


@pytest.mark.parametrize(
    "reply", ["{}", "```json\n{}\n```", "<think>Hm.</think>{}", "Thought: So.\n{}"]
)
def test_json_with_no_finish_is_the_answer_and_replays_so(reply, cli):
    agent = Agent(Scripted('{"at": 14}', '{"at": 15}', reply.format('{"name": "Li"}')), {})
    with record(agent, "run.jsonl"):
        assert run_typed(agent, "Who?", Contact) == Contact(name="Li")
    assert cli("replay", "run.jsonl")[0] == 0


def test_neither_the_agent_nor_a_sub_agent_is_changed_while_it_runs():
    seen = []

    def peek():
        seen.append(
            (
                agent.review,
                agent.language,
                Agent(Scripted("Action: Finish[Hi]"), {}).run("?").answer,
            )
        )

    agent = Agent(Scripted("Action: peek()", "Action: Finish[2]"), [peek])
    assert (run_typed(agent, "?", int), seen) == (2, [(None, None, "Hi")])
