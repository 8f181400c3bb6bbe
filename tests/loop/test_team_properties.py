"""Four things are true of any team, whatever fails in it. docs/teams.md states them."""

import asyncio
import contextvars
import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from first_agent import Agent, Limits, ModelError, ToolError, events, needs_approval, record
from first_agent import run_async as run_aside
from first_agent.session.records import read_log

SHAPES = ("pipeline", "gather", "gather and raise", "pool", "race")
LEAVES = st.sampled_from(["pay", "pay", "look", "fail", "bug"])
PLANS = st.recursive(
    st.lists(LEAVES, min_size=1, max_size=2),
    lambda plans: st.lists(
        LEAVES | st.tuples(st.sampled_from(SHAPES), st.lists(plans, min_size=1, max_size=3)),
        min_size=1,
        max_size=2,
    ),
    max_leaves=5,
)
TEAMS = st.lists(
    st.tuples(st.sampled_from(SHAPES), st.lists(PLANS, min_size=1, max_size=3)),
    min_size=1,
    max_size=2,
)
_logs = itertools.count()


class World:
    """Builds a team from its plan, and notes what really happens."""

    def __init__(self, verdict, payment, ctrl_c_at):
        self.verdict, self.payment, self.ctrl_c_at = verdict, payment, ctrl_c_at
        self.paid, self.asked, self.failed, self.bosses_prompts = [], [], [], []
        self.calls, self.is_over = Counter(), threading.Event()
        self._names = itertools.count()

    def agent(self, plan, is_boss=False):
        name, world = f"h{next(self._names)}", self
        tools = {"pay": needs_approval(lambda order: self.pay()), "look": lambda: "plum jam"}
        replies = []
        for at, step in enumerate(plan):
            if isinstance(step, tuple):
                tools[f"{name}_{at}"] = self.tool(*step)
            called = f"{name}_{at}()" if isinstance(step, tuple) else 'pay(order="A1")'
            replies.append(
                step if step in ("fail", "bug") else "look()" if step == "look" else called
            )
        # A model that is told of a repeat, and then insists, may repeat. These never insist.
        left = iter(dict.fromkeys(replies))

        class Model:
            def generate(self, prompt, system_prompt):
                world.calls[name] += 1
                world.bosses_prompts += [prompt] * is_boss
                time.sleep(0.002)
                reply = next(left, "Finish[Done.]")
                if reply in ("fail", "bug"):
                    world.failed.append(name)
                    raise ModelError(f"{name} is down") if reply == "fail" else KeyError(name)
                return f"Action: {reply}"

        return Agent(Model(), tools, name=name, approve=self.approve)

    def approve(self, action):
        self.asked.append(action)
        return self.verdict

    def pay(self):
        self.paid.append(self.is_over.is_set())
        if self.payment == "hangs":
            self.is_over.wait(5)
        return "Paid."

    def tool(self, shape, plans):
        def pipeline():
            return [self.agent(plan).run("Go").answer for plan in plans]

        def pool():
            with ThreadPoolExecutor() as threads:
                for plan in plans:
                    threads.submit(contextvars.copy_context().run, self.agent(plan).run, "Go")

        async def down():
            await asyncio.sleep(0.004)
            raise ToolError("The stock service is down.")

        async def aside():
            jobs = [run_aside(self.agent(plan), "Go") for plan in plans]
            if shape == "race":
                tasks = [
                    asyncio.ensure_future(asyncio.gather(x, return_exceptions=True)) for x in jobs
                ]
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            else:
                await asyncio.gather(*jobs, *([down()] if "raise" in shape else []))

        return {"pipeline": pipeline, "pool": pool}.get(shape, aside)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    TEAMS,
    st.sampled_from([True, True, False]),
    st.sampled_from(["works", "works", "works", "hangs"]),
    st.sampled_from([None, None, 900, 2_500]),
    st.none() | st.integers(3, 30),
)
def test_the_four_statements(plan, verdict, payment, tokens, ctrl_c_at):
    world, heard = World(verdict, payment, ctrl_c_at), []

    def listen(event):
        heard.append(event)
        if len(heard) == ctrl_c_at and isinstance(event, events.Inner) and not is_ending():
            raise KeyboardInterrupt

    def is_ending():
        return not getattr(events.bare(heard[-1]), "ok", True) or not boss.state.turn.unanswered

    boss = world.agent(plan, is_boss=True)
    boss.limits = Limits(tokens=tokens, tool_seconds=0.3 if payment == "hangs" else 30)
    boss.listeners.append(listen)
    with record(boss, path := Path(f"{next(_logs)}.jsonl")), suppress(KeyboardInterrupt):
        boss.run("Go")
    result = heard[-1]
    world.is_over.set()
    before = Counter(world.calls)
    time.sleep(0.03)

    # A call that had passed its last check may still begin, but none may follow it.
    assert isinstance(result, events.Result)
    assert all(count <= 1 for count in (world.calls - before).values())

    logged = [events.bare(each) for each in read_log(path)]
    starts = [each for each in logged if isinstance(each, events.Started) and each.approved]
    assert len(world.paid) <= len(starts)
    seen = [each for each in logged if isinstance(each, events.Observation) and each.action]
    assert len(seen) == sum(len(each.actions) for each in logged if isinstance(each, events.Step))
    # A race may cut short a payment that works, too.
    if is_in_doubt := any(each.may_have_run and each.action.name == "pay" for each in seen):
        assert 'its effect: pay(order="A1")' in "\n".join(boss.prompt_history)

    # A lookup that succeeds may have shown that a payment had no effect, for one agent too.
    if not any(each.action.name == "look" for each in seen) or not is_in_doubt:
        assert len(world.paid) <= 1
    assert verdict or not world.paid

    if result.status == "finished":
        ends = [x for x in heard if isinstance(x, events.Inner) and type(x.event) is events.Result]
        failed = [each for each in ends if each.event.answer is None]
        notices = [each.text for each in heard[-1 - len(failed) : -1]]
        assert notices == list(result.failures) and len(notices) == len(failed)
        assert all(
            x.path[-1] in text and x.event.error[:30] in text
            for x, text in zip(failed, notices, strict=True)
        )
        assert set(world.failed) <= {each.path[-1] for each in failed}
