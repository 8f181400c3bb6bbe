"""A yes that comes later. Whatever happens, the action runs at most once."""

import asyncio
import contextlib
import datetime
import enum
import errno
import os
import shutil
import threading
import uuid
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import pydantic
import pytest

from first_agent import (
    LATER,
    Agent,
    Limits,
    NoAnswer,
    events,
    needs_approval,
    record,
    run_async,
    run_tool,
    run_typed,
)
from first_agent.loop.waiting import _unhidden
from first_agent.session.records import read_log
from helpers import ROOT, SAMPLES, Scripted, python

REFUND, DONE = 'Action: refund(order="R1")', "Action: Finish[Done.]"


def desk(paid, *replies, price=24, approve=lambda action: LATER):
    @needs_approval
    def refund(order: str, euros: int = price, on: datetime.date | None = None):
        paid.append((order, euros))

    return Agent(
        Scripted(*replies or [DONE]), {"refund": refund, "look": lambda: 1}, approve=approve
    )


def waiting_log(paid, reply=REFUND):
    agent = desk(paid, reply, DONE)
    with record(agent, "log.jsonl", resume=True):
        assert agent.run("Refund R1").status == "waiting"
    return agent


def resumed(agent, verdict=True):
    with record(agent, "log.jsonl", resume=True):
        return agent.resume(verdict)


def test_each_action_of_a_step_waits_its_turn_and_none_runs_twice():
    paid = []
    agent = desk(paid, f'Action: look()\n{REFUND}\nAction: refund(order="R2", euros="5")', DONE)
    assert agent.run("Refund R1, R2").pending.arguments == {"order": "R1", "euros": 24, "on": None}
    second = agent.resume(True)
    assert (second.pending.arguments["euros"], second.pending.unsourced) == (5, ("euros",))
    result = agent.resume("too late")
    assert (result.answer, paid, len(result.steps)) == ("Done.", [("R1", 24)], 2)
    assert "too late" in agent.llm.prompts[-1] and agent.llm.prompts[-1].count("[look()]") == 1
    with pytest.raises(ValueError, match="waiting"):
        agent.resume(True)


@pytest.mark.parametrize("verdict", [False, None, 1, "yes"])
def test_only_true_is_a_yes(verdict):
    agent = desk(paid := [], REFUND, DONE)
    agent.run("Refund R1")
    assert (agent.resume(verdict).answer, paid) == ("Done.", [])


def test_a_new_request_closes_the_waiting_action_as_not_run():
    agent = waiting_log(paid := [])
    with record(agent, "log.jsonl"):
        agent.run("Never mind.")
    assert "was not run" in agent.llm.prompts[-1]
    with pytest.raises(ValueError):
        resumed(desk(paid))
    assert paid == []


def test_after_a_restart_the_run_goes_on_in_its_language_with_a_checked_value(cli):
    agent = desk(paid := [], 'Action: refund(order="R1", on="2025-03-04")')
    with record(agent, "log.jsonl") as log:
        agent.run("给 R1 退款")
    assert "等待批准" in log.html()
    after = desk(paid)
    assert (resumed(after).answer, paid) == ("Done.", [("R1", 24)])
    assert "用中文" in after.llm.systems[0]
    assert cli("replay", "log.jsonl")[0] == 0


@pytest.mark.parametrize("old_one_first", [True, False])
def test_an_agent_that_still_remembers_the_wait_cannot_pay_again(old_one_first):
    old = waiting_log(paid := [])
    first, second = [lambda: old.resume(True), lambda: resumed(desk(paid))][
        :: 1 if old_one_first else -1
    ]
    first()
    with pytest.raises(ValueError):
        second()
    assert len(paid) == 1


def test_of_many_who_resume_one_log_at_once_one_pays():
    waiting_log(paid := [])

    def attempt():
        with contextlib.suppress(ValueError):
            resumed(desk(paid))

    threads = [threading.Thread(target=attempt) for _ in range(8)]
    [each.start() for each in threads]
    [each.join() for each in threads]
    assert len(paid) == 1


def test_a_yes_is_not_carried_over_to_a_default_that_has_changed():
    waiting_log(paid := [])
    assert (resumed(desk(paid, price=500)).pending.arguments["euros"], paid) == (500, [])


def test_a_no_holds_even_if_the_tool_has_lost_its_mark():
    waiting_log(paid := [])
    resumed(Agent(Scripted(DONE), {"refund": lambda order: paid.append(order)}), False)
    assert paid == []


def test_a_yes_that_cannot_be_saved_runs_nothing(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    waiting_log(paid := [])
    agent = desk(paid)
    with record(agent, "log.jsonl", resume=True):
        monkeypatch.setattr("first_agent.session.store._write_all", full)
        assert "could not be saved" in agent.resume(True).steps[0].observations[0].text
    assert paid == []


def test_a_log_that_ends_at_any_line_never_pays_twice_and_tells_the_truth():
    waiting_log([])
    resumed(desk([]))
    lines = Path("log.jsonl").read_bytes().splitlines(keepends=True)
    for end in range(1, len(lines) + 1):
        Path("log.jsonl").write_bytes(text := b"".join(lines[:end]))
        has_started, agent = b'"started"' in text, desk(paid := [])
        with record(agent, "log.jsonl", resume=True):
            with contextlib.suppress(ValueError):
                agent.resume(True)
            agent.run("Well?")
        assert len(paid) == (b'"waiting"' in text and not has_started)
        is_unknown = has_started and b'"type": "observation"' not in text
        assert ("outcome is unknown" in agent.llm.prompts[-1]) == is_unknown


def test_a_process_that_dies_inside_the_tool_has_saved_that_it_began():
    waiting_log(paid := [])
    program = (
        "import os\nfrom first_agent import *\n"
        "def die(order, euros=24, on=None): os._exit(9)\n"
        "agent = Agent(ScriptedLLM(), {'refund': needs_approval(die)})\n"
        "with record(agent, 'log.jsonl', resume=True): agent.resume(True)"
    )
    assert python("-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{program}").returncode == 9
    with pytest.raises(ValueError):
        resumed(desk(paid))


def test_the_version_2_sample_is_still_waiting():
    shutil.copy(SAMPLES / "log-v2.jsonl", "log.jsonl")
    agent = desk(paid := [])
    assert (resumed(agent).answer, paid) == ("Done.", [("R1", 24)])
    assert agent.prompt_history[0] == "User request: Refund R1"


def test_an_open_call_in_a_version_1_log_may_have_run():
    lines = (SAMPLES / "log-v1.jsonl").read_bytes().splitlines(keepends=True)
    first_step = next(at for at, line in enumerate(lines) if b'"type": "step"' in line)
    Path("log.jsonl").write_bytes(b"".join(lines[: first_step + 1]))
    with record(agent := desk([]), "log.jsonl", resume=True):
        agent.run("Did that work?")
    assert "outcome is unknown" in agent.llm.prompts[-1]


def test_a_fault_in_approve_is_logged_and_is_not_blamed_on_the_tool(caplog):
    agent = desk(paid := [], REFUND, DONE, approve=lambda action: 1 / 0)
    told = agent.run("Refund R1").steps[0].observations[0].text
    assert ("Approval could not" in told, "failed with" in told, paid) == (True, False, [])
    assert "ZeroDivisionError" in caplog.text


def test_approve_cannot_change_what_runs():
    agent = desk(
        paid := [], REFUND, DONE, approve=lambda action: bool(action.arguments.pop("euros"))
    )
    agent.run("Refund R1")
    assert paid == [("R1", 24)]


NEXT = 'Action: refund(order="R2")'


@pytest.mark.parametrize("decide", [lambda agent: agent.resume(True), resumed])
def test_a_yes_belongs_to_the_action_that_this_agent_showed(decide):
    first = waiting_log(paid := [])
    assert resumed(desk(paid, NEXT)).status == "waiting"
    for _ in range(2):
        with pytest.raises(ValueError, match=r"agent\.pending"):
            decide(first)
    assert first.pending.arguments["order"] == "R2" and paid == [("R1", 24)]
    decide(first)
    assert paid == [("R1", 24), ("R2", 24)]


def test_two_yeses_at_once_do_not_pay_the_next_action():
    agent = desk(paid := [], REFUND, NEXT)
    agent.run("Refund them")
    agent.listeners.append(lambda event: asyncio.sleep(0))  # so the second yes comes in between

    async def twice():
        tries = (run_async(agent, resume=True) for _ in range(2))
        await asyncio.gather(*tries, return_exceptions=True)

    asyncio.run(twice())
    assert paid == [("R1", 24)]


@pytest.mark.parametrize(
    ("shown", "other"),
    [(Decimal(24), Decimal(500)), ([1], [1, 2]), (Path("a"), Path("b")), (24, None), ({1, 2}, {1})],
)
def test_a_default_of_any_type_is_asked_about_again_only_if_it_has_changed(shown, other):
    with record(agent := desk(paid := [], REFUND, price=shown), "log.jsonl"):
        agent.run("Refund R1")
    assert (resumed(desk(paid, price=other)).status, paid) == ("waiting", [])
    assert (resumed(desk(paid, price=other)).status, paid) == ("finished", [("R1", other)])


def test_a_default_that_is_changed_in_place_is_asked_about_again():
    agent = desk(paid := [], REFUND, DONE, price=(prices := [24]))
    agent.run("Refund R1")
    prices.append(500)
    assert (agent.resume(True).status, paid) == ("waiting", [])


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_log_has_one_lock_by_any_link_and_shares_it_with_no_other(link):
    waiting_log(paid := [])
    with contextlib.suppress(OSError):
        link("log.jsonl", "latest.jsonl")
    if not Path("latest.jsonl").exists():
        pytest.skip("links are not allowed here")
    with record(desk(paid), "log.jsonl"), pytest.raises(ValueError, match="another process"):
        record(desk(paid), "latest.jsonl").__enter__()
    with record(desk(paid), "chat.1001"), record(desk(paid), "chat.1002"):
        pass


def test_a_new_request_after_the_block_refuses_in_the_log_too():
    waiting_log(paid := []).run("Never mind.")
    with pytest.raises(ValueError):
        resumed(desk(paid))
    assert paid == []


def test_one_no_is_enough_until_something_new_has_happened():
    agent = desk([], REFUND)
    agent.run("Refund R1")
    assert agent.resume(False).status == "max_steps"
    agent.llm = Scripted(REFUND, "Action: look()", REFUND)
    agent.run("Please do")
    assert agent.resume("Look first.").status == "waiting"


def test_a_restart_keeps_the_estimated_tokens_and_the_room_for_a_result():
    def make(*replies):
        tools = {"export": needs_approval(lambda n: list(range(5_000)))}
        limits = Limits(tokens=4_000, context_tokens=2_000)
        return Agent(Scripted(*replies), tools, approve=lambda action: LATER, limits=limits)

    with record(agent := make("Action: export(n=0)"), "log.jsonl"):
        results = [agent.run("Export")]
    while results[-1].status == "waiting":
        results.append(resumed(make(f"Action: export(n={len(results)})")))
    assert results[-1].status == "limit" and "of 5000 items" in results[1].learnt[0]
    assert len(results[1].learnt[0]) < 3_000


@pytest.mark.parametrize("restarts", [False, True])
def test_a_typed_answer_keeps_its_form_after_a_wait(restarts):
    with record(agent := desk([], REFUND), "log.jsonl"), pytest.raises(NoAnswer):
        run_typed(agent, "Refund R1", list[int])
    agent = desk([]) if restarts else agent
    agent.llm = Scripted('["seven"]', "[7]")
    assert resumed(agent).answer == "[7]"


def shop(placed, *replies, usual=1):
    class Size(enum.Enum):
        BIG = "big"

    class Order(pydantic.BaseModel):
        size: Size
        count: int = usual
        number: uuid.UUID = pydantic.Field(default_factory=uuid.uuid4)

    @needs_approval
    def place(order: Order, key: Annotated[uuid.UUID, pydantic.Field(default_factory=uuid.uuid4)]):
        placed.append(str(events.Action("place", {"order": order, "key": key})))

    return Agent(Scripted(*replies or [DONE]), [place], approve=lambda action: LATER)


@pytest.mark.parametrize("restarts", [False, True])
def test_what_runs_is_what_was_shown_whatever_the_defaults_do(restarts):
    agent = shop(placed := [], 'Action: place(order={"size": "big"})', DONE)
    with record(agent, "log.jsonl"):
        shown = str(agent.run("Order.").pending)
    agent = shop(placed, usual=500) if restarts else agent
    with record(agent, "log.jsonl", resume=True):
        assert str(agent.pending) == shown
        assert (agent.resume(True).answer, placed) == ("Done.", [shown])


def test_a_default_factory_gives_each_call_its_own_value():
    def stamp(key: uuid.UUID = pydantic.Field(default_factory=uuid.uuid4)):  # noqa: B008
        return key

    assert len({run_tool("stamp", {}, {"stamp": stamp}) for _ in range(3)}) == 3


@pytest.mark.parametrize("resumes", [False, True])
def test_a_log_that_is_opened_for_each_message_grows_in_step(resumes):
    def size(messages):
        agent = Agent(Scripted(f"Action: Finish[{'A longer reply. ' * 30}]"), {})
        for number in range(messages):
            with record(agent, f"{messages}.jsonl", resume=resumes):
                agent.run(f"Question {number}")
        with record(after := desk([]), f"{messages}.jsonl", resume=True) as log:
            assert after.prompt_history == agent.prompt_history
        sent = [each.text for each in read_log(log.path) if isinstance(each, events.Prompted)]
        assert sent[-1].endswith(agent.llm.prompts[-1])
        return log.path.stat().st_size

    assert size(40) < 11 * size(4)


def test_an_edited_history_and_a_torn_first_line_both_survive():
    Path("log.jsonl").write_bytes((SAMPLES / "log-v3.jsonl").read_bytes()[:40])
    with record(before := desk([]), "log.jsonl", resume=True):
        before.run("My address is 9 Mill Lane.")
        before.prompt_history.clear()
        before.run("Hello")
        before.prompt_history[0] += " there"
    with record(after := desk([]), "log.jsonl", resume=True):
        assert after.prompt_history == before.prompt_history


def test_the_version_3_sample_is_a_fork_that_is_still_waiting():
    shutil.copy(SAMPLES / "log-v3.jsonl", "log.jsonl")
    result = resumed(desk(paid := []))
    assert (result.answer, paid) == ("Done.", [("R1", 24)])
    assert result.steps[0].observations[0].edited


def test_a_hidden_key_in_a_list_comes_back_beside_a_default_that_was_shown():
    shown, written = [{"key": "***", "id": "made-up-1"}], [{"key": "the real one"}]
    assert _unhidden(shown, written) == [{"key": "the real one", "id": "made-up-1"}]
