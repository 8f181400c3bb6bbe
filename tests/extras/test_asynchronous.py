import asyncio
import threading

import pytest

from first_agent import Agent, needs_approval, run_async
from helpers import Scripted

FINISH = "Action: Finish[Done.]"


@pytest.mark.parametrize("cancel", [False, True])
def test_a_persons_yes_is_awaited_on_the_callers_loop_and_counts_only_if_not_cancelled(cancel):
    paid = []

    @needs_approval
    def pay():
        paid.append(1)

    async def main():
        asked, verdict = asyncio.Event(), asyncio.get_running_loop().create_future()

        async def approve(action):
            asked.set()
            return await verdict

        agent = Agent(Scripted("Action: pay()", FINISH), [pay], approve=approve)
        task = asyncio.create_task(run_async(agent, "Pay."))
        await asked.wait()
        if cancel:
            task.cancel()
        verdict.set_result(True)
        await asyncio.wait([task])
        assert task.cancelled() == cancel
        assert (await run_async(agent, "And?")).answer == "Done."

    asyncio.run(main())
    assert paid == ([] if cancel else [1])


def test_sixty_agents_ask_their_models_at_once():
    together = threading.Barrier(60, timeout=30)

    class Waiting:
        def generate(self, prompt, system_prompt):
            together.wait()
            return FINISH

    async def main():
        return await asyncio.gather(*(run_async(Agent(Waiting(), {}), "Hi") for _ in range(60)))

    assert {result.answer for result in asyncio.run(main())} == {"Done."}


def test_a_bug_in_the_model_reaches_the_caller():
    with pytest.raises(KeyError):
        asyncio.run(run_async(Agent(Scripted(KeyError()), {}), "Hi"))


def test_stop_iteration_in_a_model_does_not_leave_the_caller_waiting():
    with pytest.raises(RuntimeError, match="StopIteration"):
        asyncio.run(asyncio.wait_for(run_async(Agent(Scripted(StopIteration()), {}), "Hi"), 20))
