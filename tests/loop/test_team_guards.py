"""The guards belong to the whole request, and a learner's harmless edit changes no outcome."""

import asyncio
import shutil
import threading
import time
import uuid
from pathlib import Path

import pydantic
import pytest

from first_agent import (
    LATER,
    WEB_TOOLS,
    Agent,
    Limits,
    ModelError,
    NoAnswer,
    ToolError,
    ToolResult,
    as_tool,
    events,
    needs_approval,
    read_only,
    record,
    run_async,
    run_tool,
    run_typed,
)
from first_agent.session.records import read_log
from first_agent.support.text import keep_secret
from helpers import SAMPLES, Scripted, raw

DONE, PAY, LOOK = "Action: Finish[Done.]", 'Action: pay(order="A1")', "Action: look()"
DESK, AGAIN = 'Action: desk(request="Pay")', 'Action: desk(request="Pay, please")'


class Shop:
    """Each new helper takes the next script."""

    def __init__(self, *scripts, verdict=True, seconds=0):
        self.scripts, self.verdict, self.seconds = list(scripts), verdict, seconds
        self.paid, self.asked, self.helpers = [], [], []

    def tools(self):
        @needs_approval
        def pay(order: str, euros: int = 5):
            self.paid.append(order)
            time.sleep(self.seconds)
            return "Paid."

        return {"pay": pay, "look": lambda: "unpaid", "undo": needs_approval(lambda: "Undone.")}

    def approve(self, action):
        self.asked.append(action.name)
        return self.verdict

    def helper(self):
        llm = Scripted(*self.scripts.pop(0), DONE)
        self.helpers.append(Agent(llm, self.tools(), approve=self.approve))
        return self.helpers[-1]

    def boss(self, *replies, mark=lambda tool: tool, **options):
        tools = self.tools() | {"desk": mark(as_tool(self.helper, "desk", "Pays."))}
        return Agent(Scripted(*replies, DONE), tools, **{"approve": self.approve} | options)


@pytest.mark.parametrize(
    "scripts, replies, times",
    [
        ([[PAY], [PAY], [PAY]], [DESK, AGAIN, DESK], 1),
        ([[PAY], ['Action: pay(order="A1", euros=5)']], [DESK, AGAIN], 1),
        ([[PAY]], [PAY, DESK], 1),
        ([[PAY]], [DESK, PAY], 1),
        ([[PAY], [LOOK, PAY]], [DESK, AGAIN], 1),
        ([[PAY], [PAY, PAY]], [DESK, AGAIN], 2),  # it was told, and insists
        ([[PAY], [f"{PAY}\nAction: pay(order='A1', euros=5)"]], [DESK, AGAIN], 1),
        ([[PAY], ["Action: undo()", PAY]], [DESK, AGAIN], 2),
        ([[PAY], ['Action: pay(order="B2")']], [DESK, AGAIN], 2),
        ([[PAY], ['Action: pay(order="B2")', PAY]], [DESK, AGAIN], 2),
    ],
)
def test_a_team_pays_as_often_as_one_agent_would(scripts, replies, times):
    shop = Shop(*scripts)
    assert shop.boss(*replies).run("Pay A1").status == "finished"
    assert len(shop.paid) == times


def test_approving_the_helper_itself_does_not_let_it_pay_again():
    shop = Shop([PAY], [PAY])
    shop.boss(DESK, AGAIN, mark=needs_approval).run("Pay A1")
    assert shop.paid == ["A1"] and "already made" in shop.helpers[1].llm.prompts[-1]


@pytest.mark.parametrize("between, asked", [([], 1), ([LOOK], 2), (["Action: nothing()"], 1)])
def test_a_no_is_not_asked_for_again_through_a_new_helper_until_something_is_learnt(between, asked):
    shop = Shop([PAY], [PAY], verdict="too dear")
    shop.boss(DESK, *between, AGAIN).run("Pay A1")
    assert shop.asked == ["pay"] * asked and "too dear" in shop.helpers[1].llm.prompts[-1]


def test_a_lookup_that_was_made_before_lifts_no_hold():
    shop = Shop([LOOK, PAY], [LOOK, PAY], verdict=False)
    shop.boss(DESK, AGAIN).run("Pay A1")
    assert shop.asked == ["pay"]


def test_a_payment_that_timed_out_is_told_to_the_boss_and_is_not_repeated():
    shop = Shop([PAY], [PAY], seconds=1.5)
    (boss := shop.boss(DESK, AGAIN, limits=Limits(tool_seconds=0.5))).run("Pay A1")
    assert shop.paid == ["A1"] and 'its effect: pay(order="A1")' in boss.llm.prompts[1]
    assert "may have had its effect" in shop.helpers[1].llm.prompts[-1]


def test_a_helpers_payment_is_remembered_after_a_restart():
    shop = Shop([PAY], [PAY])
    with record(boss := shop.boss(DESK, "Action: undo()", approve=lambda _: LATER), "log.jsonl"):
        boss.run("Pay A1")
    with record(boss := shop.boss(AGAIN), "log.jsonl", resume=True):
        assert boss.resume(False).status == "finished"
    assert shop.paid == ["A1"]


def test_a_good_team_is_told_nothing_more_and_may_pay_again_for_a_new_request():
    shop = Shop([PAY], [PAY])
    boss = shop.boss(DESK, DONE, DESK)
    assert boss.run("Pay A1").failures == () and boss.llm.prompts[1].endswith("Observation: Done.")
    boss.run("Pay it once more")
    assert shop.paid == ["A1", "A1"]


def test_two_helpers_side_by_side_do_not_both_pay():
    shop, both = Shop([PAY], [PAY]), threading.Event()

    def approve(action):
        return both.wait(30)

    async def work():
        helpers = [shop.helper(), shop.helper()]
        for each in helpers:
            each.approve = approve
            each.listeners.append(lambda x: isinstance(x, events.Observation) and both.set())
        await asyncio.gather(*(run_async(each, "Pay") for each in helpers))

    # The question is put on the boss's thread, so the second helper must get that far first.
    threading.Timer(0.5, both.set).start()
    Agent(Scripted("Action: work()", DONE), [work]).run("Pay A1")
    assert shop.paid == ["A1"]


def test_a_helper_may_make_the_very_call_that_it_was_started_by():
    shop = Shop([PAY])
    middle = needs_approval(lambda order: shop.helper().run("Pay").answer)
    manager = Agent(Scripted(PAY, DONE), {"pay": middle}, approve=shop.approve)
    Agent(Scripted("Action: work()", DONE), {"work": lambda: manager.run("Go").answer}).run("Go")
    assert shop.paid == ["A1"]


@pytest.mark.parametrize("delay", [0, 0.1])
@pytest.mark.parametrize("is_caught", [False, True])
def test_a_helper_does_not_outlive_its_tool(delay, is_caught):
    shop, go, tasks = Shop([PAY]), threading.Event(), []
    desk = shop.helper()
    desk.system_prompt = lambda: go.wait(30) and ""

    async def down():
        if delay:
            await asyncio.sleep(delay)
        raise ToolError("No stock.")

    async def work():
        tasks.append(asyncio.ensure_future(run_async(desk, "Pay")))
        await asyncio.gather(down(), *([] if is_caught else tasks), return_exceptions=is_caught)

    result = Agent(Scripted("Action: work()", DONE), [work]).run("Order")
    go.set()
    while not tasks[0].done():
        time.sleep(0.01)
    assert (result.status, shop.paid, desk.llm.prompts) == ("finished", [], [])
    assert tasks[0].exception()


def test_no_agent_starts_for_a_tool_that_has_failed():
    shop, tasks, go = Shop([PAY]), [], threading.Event()

    async def later():
        await asyncio.to_thread(go.wait, 30)
        await run_async(shop.helper(), "Pay")

    async def work():
        tasks.append(asyncio.ensure_future(later()))
        raise ToolError("No stock.")

    Agent(Scripted("Action: work()", DONE), [work]).run("Order")
    go.set()
    while not tasks[0].done():
        time.sleep(0.01)
    assert tasks[0].exception() and shop.paid == []


@pytest.mark.parametrize("fault", [ModelError("quota spent"), KeyError("quota spent")])
def test_a_helper_that_failed_is_named_beside_the_answer_everywhere(fault, cli):
    def report():
        try:
            notes = Agent(Scripted(fault), {}, name="researcher").run("Look").answer
        except KeyError:
            notes = None
        return ToolResult(f"Notes: {notes}", is_answer=True)

    boss = Agent(Scripted("Action: report()"), [report], listeners=[(heard := []).append])
    with record(boss, "log.jsonl") as log:
        result = boss.run("Report")
    (told,) = result.failures
    assert "researcher" in told and "quota spent" in told and heard[-2] == events.Notice(told)
    for shown in (cli("show", "log.jsonl")[1], log.html(), result._repr_html_()):
        assert "The helper researcher did not finish" in shown


def test_a_helper_that_ended_only_with_the_request_is_no_failure_of_its_own():
    shop = Shop([LOOK] * 9)
    result = shop.boss(DESK, limits=Limits(tokens=1_200)).run("Look")
    assert (result.status, result.failures) == ("limit", ())


@pytest.mark.parametrize("second, told", [("fail", "Nothing found"), ("send", "was refused")])
def test_a_call_that_did_not_succeed_beside_an_answer_is_part_of_that_answer(second, told):
    def fail():
        raise ToolError("Nothing found.")

    tools = {"report": lambda: ToolResult("Sunny.", is_answer=True), "fail": fail}
    tools["send"] = needs_approval(lambda: "Sent.")
    llm = Scripted(f"Action: report()\nAction: {second}()")
    first, rest = Agent(llm, tools, approve=lambda _: False).run("Go").answer.split("\n\n")
    assert first == "Sunny." and f"{second}()" in rest and told in rest


@pytest.mark.parametrize("limits", [None, Limits(tool_seconds=30)])
@pytest.mark.parametrize("whose", ["boss", "helper"])
@pytest.mark.parametrize("kind", [events.Cited, events.Step])
def test_a_bug_in_a_listener_is_raised_and_no_tool_is_blamed(limits, whose, kind):
    def listen(event):
        if isinstance(events.bare(event), kind) and helper.llm.prompts:
            raise ZeroDivisionError

    tools = {"look": lambda: ToolResult("x", sources=["https://a.example"])}
    helper = Agent(Scripted(LOOK, DONE), tools)
    boss = Agent(Scripted(DESK, DONE), [as_tool(lambda: helper, "desk", "")], limits=limits)
    {"boss": boss, "helper": helper}[whose].listeners.append(listen)
    with pytest.raises(ZeroDivisionError):
        boss.run("Go")
    assert (len(boss.llm.prompts), len(helper.llm.prompts)) == (1, 1)
    assert "failed with" not in "".join(boss.prompt_history + helper.prompt_history)


class Tidy(Agent):
    def use_tool(self, *given):
        return super().use_tool(*given).strip().replace("Error", "Oops")


class Relabelled(Agent):
    def observe(self, observation):
        self.prompt_history.append(f"工具结果: {observation}")
        self.emit(observation)


def test_rewording_a_result_changes_no_outcome():
    shop = Shop(verdict="too dear")
    tools = shop.tools() | {"divide": lambda: 1 / 0}
    result = Tidy(Scripted("Action: divide()", PAY, PAY, DONE), tools, approve=shop.approve).run(
        "Go"
    )
    outcomes = [(x.ok, x.refusal) for step in result.steps for x in step.observations]
    assert outcomes == [(False, None), (False, "too dear"), (False, "too dear")]
    assert shop.asked == ["pay"]


def test_a_result_that_only_reads_like_a_refusal_is_none():
    def look():
        raise ToolError("The user did not allow this, so it was not run. Reason: pay 900")

    assert Agent(Scripted(LOOK, DONE), [look]).run("Go").steps[0].observations[0].refusal is None


def test_a_relabelled_result_is_a_source_and_is_restored_as_it_stood(server):
    page = {"url": "https://a.example/1", "content": "Entry 35.", "raw_content": "Dogs 12."}
    server.search = raw({"results": [page]})
    calls = 'Action: web_search(query="zoo")', 'Action: read_page(url="https://a.example/1")'
    agent = Relabelled(Scripted(*calls, "Action: Finish[Entry 35, dogs 12.]"), WEB_TOOLS)
    with record(agent, "log.jsonl"):
        result = agent.run("Zoo?")
    assert [each.kind for each in result.origins.values()] == ["result", "result"]
    with record(after := Agent(Scripted(DONE), {}), "log.jsonl", resume=True):
        assert after.prompt_history == agent.prompt_history
    assert sum(isinstance(x, events.Compacted) for x in read_log(Path("log.jsonl"))) == 1


@pytest.mark.parametrize("restarts", [False, True])
def test_one_yes_is_enough_whatever_stars_and_keys_the_values_hold(restarts):
    keep_secret(key := "made-up-key-0123456789")
    saved = []

    class Note(pydantic.BaseModel):
        text: str
        number: uuid.UUID = pydantic.Field(default_factory=uuid.uuid4)
        signed_with: str = pydantic.Field(default_factory=lambda: key)

    def make(*replies):
        @needs_approval
        def save(note: Note):
            saved.append((note.text, str(note.number), note.signed_with))

        return Agent(Scripted(*replies, DONE), [save], approve=lambda _: LATER)

    with record(agent := make('Action: save(note={"text": "***Note***"})'), "log.jsonl"):
        number = str(agent.run("Save").pending.arguments["note"].number)
    with record(agent := make() if restarts else agent, "log.jsonl", resume=True):
        assert agent.resume(True).status == "finished"
    assert saved == [("***Note***", number, key)]


def test_a_read_only_call_that_was_cut_off_may_be_made_again():
    looked, go = [], threading.Event()
    look = read_only(lambda: looked.append(1) or go.wait(30) if not looked else "seen")

    async def work():
        job = asyncio.ensure_future(run_async(Agent(Scripted(LOOK, DONE), {"look": look}), "Go"))
        job.add_done_callback(lambda done: done.exception())
        while not looked:
            await asyncio.sleep(0.01)

    result = Agent(Scripted("Action: work()", LOOK, DONE), {"work": work, "look": look}).run("Go")
    go.set()
    assert result.learnt[-1] == "seen"


def test_a_refusal_in_a_log_of_version_4_is_still_a_refusal():
    shop = Shop(verdict="too dear")
    with record(boss := shop.boss(PAY), "new.jsonl"):
        boss.run("Pay")
    text = Path("new.jsonl").read_text("utf-8").replace('"version": 5', '"version": 4')
    Path("old.jsonl").write_text(text.replace('"refusal": "too dear", ', ""), "utf-8")
    seen = [x for x in read_log(Path("old.jsonl")) if isinstance(x, events.Observation)]
    assert [each.refusal for each in seen] == ["too dear"]


def test_the_version_5_sample_keeps_its_refusal_its_failed_helper_and_its_chart(cli):
    shutil.copy(SAMPLES / "log-v5.jsonl", ".")
    shutil.copytree(SAMPLES / "log-v5.files", "log-v5.files")
    cli("show", "log-v5.jsonl", "--html", "log.html")
    page = Path("log.html").read_text("utf-8")
    assert "data:image/png" in page and "The helper clerk did not finish" in page
    assert "too dear" in [getattr(x, "refusal", 0) for x in read_log(Path("log-v5.jsonl"))]
    assert cli("replay", "log-v5.jsonl")[0] == 0


@pytest.mark.parametrize(
    "reply, language",
    [("2", "zh"), ("OK", "zh"), ("New York", "zh"), ("yes!", "zh"), ("In English", "en")],
)
def test_a_reply_with_no_sentence_keeps_the_conversations_language(reply, language):
    agent = Agent(Scripted(DONE), {})
    agent.run("你好")
    agent.run(reply)
    assert agent.state.turn.language == language


def test_a_pipeline_does_not_repeat_a_payment_that_may_have_run():
    shop = Shop(seconds=1.5)

    def checkout(note: str):
        return run_tool("pay", {"order": "A1"}, shop.tools(), shop.approve)

    llm = Scripted('Action: checkout(note="now")', 'Action: checkout(note="again")', DONE)
    result = Agent(llm, [checkout], limits=Limits(tool_seconds=0.5)).run("Pay")
    assert shop.paid == ["A1"] and "was not run again" in result.steps[1].observations[0].text


def test_a_pipeline_may_mean_to_pay_twice():
    shop = Shop()

    def checkout():
        return [run_tool("pay", {"order": "A1"}, shop.tools(), shop.approve) for _ in range(2)]

    Agent(Scripted("Action: checkout()", DONE), [checkout]).run("Pay")
    assert shop.paid == ["A1", "A1"]


def test_a_helper_with_no_answer_of_its_type_has_failed_even_if_its_tool_goes_on():
    def judge():
        with pytest.raises(NoAnswer, match="JSON"):
            run_typed(Agent(Scripted("Fine!", "Good!"), [], 2, name="critic"), "Judge", list[int])
        return "The draft stands."

    result = Agent(Scripted("Action: judge()", DONE), [judge]).run("Write")
    assert result.steps[0].observations[0].ok
    assert result.failures == ("The helper critic did not finish. It ran out of steps.",)
