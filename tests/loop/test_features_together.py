"""Waits, restarts, limits, streams and both protocols, mixed at random."""

import asyncio
import contextlib
import itertools
import json
import random

import pytest

from first_agent import (
    LATER,
    Agent,
    Limits,
    OpenAICompatibleClient,
    events,
    function_calling,
    needs_approval,
    record,
    run_async,
    run_typed,
    stream,
)
from first_agent.support.errors import ContextOverflow
from helpers import Scripted, calls, says

DONE = "Action: Finish[Done.]"


@pytest.mark.parametrize("seed", range(25))
def test_an_action_runs_only_on_its_own_yes_and_at_most_once(server, seed):
    dice, orders, paid, approved = random.Random(seed), itertools.count(), [], []

    def model(handler):
        wanted = [next(orders) for _ in range(dice.choice([0, 1, 1, 2]))]
        if "tools" in server.requests[-1]:
            reply = calls(*(("pay", {"order": n}) for n in wanted)) if wanted else says("Done.")
        else:
            reply = says("\n".join(f"Action: pay(order={n})" for n in wanted) or DONE)
        reply(handler)

    def new_worker():
        llm = dice.choice([function_calling, lambda x: x])(OpenAICompatibleClient.from_env())
        tools = {"pay": needs_approval(lambda order: paid.append(order))}
        limits = Limits(tokens=dice.choice([None, 300]))
        return Agent(llm, tools, dice.choice([2, 20]), approve=lambda _: LATER, limits=limits)

    async def streamed(agent, given):
        async with contextlib.aclosing(stream(agent, **given)) as happenings:
            async for event in happenings:
                if isinstance(event, events.Result) or dice.random() < 0.1:
                    return event

    server.script(model)
    workers, shown = [new_worker(), new_worker()], [None, None]
    for _ in range(14):
        at = dice.randrange(2)
        if dice.random() < 0.2:
            workers[at], shown[at] = new_worker(), None
        agent = workers[at]
        with contextlib.suppress(ValueError), contextlib.ExitStack() as held:
            if not shown[at] or dice.random() < 0.5:
                held.enter_context(record(agent, "log.jsonl", resume=True))
                shown[at] = shown[at] or agent.pending
            given = {"request": "Pay"}
            if shown[at] and dice.random() < 0.8:
                given = {"resume": dice.random() < 0.7}
                approved += [shown[at].arguments["order"]] * given["resume"]
            elif shown[at]:
                held.close()
                held.enter_context(record(agent, "log.jsonl", resume=True))
            running = run_async(agent, **given) if dice.random() < 0.5 else streamed(agent, given)
            asyncio.run(asyncio.wait_for(running, 60))
            with agent.state.alone():
                shown[at] = agent.pending
    assert len(paid) == len(set(paid)) and set(paid) <= set(approved)


@pytest.mark.parametrize("is_plain", [True, False])
def test_a_run_starts_after_a_break_from_a_stream_that_has_a_name(is_plain):
    ran = []
    agent = Agent(Scripted("Action: act()", DONE), {"act": lambda: ran.append(1)})

    async def main():
        happenings = stream(agent, "Act")
        async for event in happenings:
            if isinstance(event, events.Step):
                break
        return agent.run("No") if is_plain else await run_async(agent, "No")

    assert (asyncio.run(main()).answer, ran) == ("Done.", [])


def test_a_task_that_a_tool_began_outlives_the_stream():
    async def main():
        go, tasks = asyncio.Event(), []

        async def later():
            await go.wait()
            return await run_async(Agent(Scripted(DONE), {}), "Write")

        async def start():
            tasks.append(asyncio.create_task(later()))

        async for _ in stream(Agent(Scripted("Action: start()", DONE), [start]), "Go"):
            pass
        go.set()
        return await tasks[0]

    assert asyncio.run(main()).answer == "Done."


@pytest.mark.parametrize("window", [4_000, None])
def test_a_message_that_is_too_long_costs_the_conversation_nothing(window):
    class Small(Scripted):
        def generate(self, prompt, system_prompt):
            if len(prompt) > 12_000:
                raise ContextOverflow("Too long.")
            return super().generate(prompt, system_prompt)

    llm = Small(f"Action: Finish[{'The code is ZX81. ' * 50}]", DONE)
    agent = Agent(llm, {}, limits=Limits(context_tokens=window))
    agent.run("Book it.")
    before = list(agent.prompt_history)
    assert agent.run("word " * 9_000).status == "error"
    assert agent.prompt_history == before
    assert agent.run("And?").answer == "Done." and before[-1] in llm.prompts[-1]


@pytest.mark.parametrize("form", ["Action: Finish[{}]", "{}"])
def test_a_typed_answer_may_stand_in_one_fence_between_sentences(form):
    reply = form.format('Here it is:\n```json\n{"a": 1}\n```\nThat is all.')
    assert run_typed(Agent(Scripted(reply), {}), "Go", dict[str, int]) == {"a": 1}


def test_the_limits_on_a_reply_hold_for_every_way_that_it_can_come(server):
    ran, many = [], list(range(10_001))
    server.script(calls(("take", {"items": many})), "Done.")
    for llm in (
        Scripted(f"Action: take(items={json.dumps(many)})", DONE),
        Scripted(f'Action: take(items="{"x" * 200_000}")', DONE),
        function_calling(OpenAICompatibleClient.from_env()),
    ):
        assert Agent(llm, {"take": lambda items: ran.append(1)}).run("Go").answer == "Done."
    assert not ran
