"""Run a suite, add up the scores, and compare two runs."""

import math
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from first_agent.agent import Agent
from first_agent.evals import messages as say
from first_agent.evals.suite import read_suite
from first_agent.evals.task import Task
from first_agent.evals.tidying import leaving_no_file
from first_agent.evals.travel import TravelTask
from first_agent.events import Result, Tools, Usage
from first_agent.support.background import run_together, stop_if_told
from first_agent.support.errors import UsageError
from first_agent.support.rehearsal import Rehearsal, current_rehearsal, rehearsing
from first_agent.support.text import one_line

# If this many tasks fail alike before any has worked, the server is down: do not wait for the rest.
GIVE_UP_AFTER = 4
MakeAgent = Callable[[Tools], Agent | AbstractContextManager[Agent]]
"""Given a task's simulated tools. It may hold something open, such as a server, for that task."""


@dataclass(frozen=True)
class Outcome:
    task: Task
    result: Result
    fault: str | None


@dataclass(frozen=True)
class Score:
    """`faults` has one entry for each task: why it failed, or None."""

    outcomes: list[Outcome] = field(repr=False)
    passed: int
    total: int
    faults: list[str | None]


def evaluate(make_agent: Callable[[], Agent], suite: str | os.PathLike[str]) -> Score:
    """Run each task of a suite on a new agent. A fault in the suite itself is a ValueError."""
    path = Path(suite).expanduser()
    tasks, bad_lines = read_suite(path, TravelTask)
    if bad_lines:
        raise UsageError("\n".join(bad_lines))

    outcomes = []
    for task in tasks:
        # These tasks are judged against weather that is made up for them.
        world = task.world("") if task.cities or task.wants else {}
        with rehearsing(Rehearsal(world, drafts={})):
            agent = make_agent()
            agent.tools = {name: world.get(name, tool) for name, tool in agent.tools.items()}
            if unknown := task.unknown_in_any_turn(agent.tools):
                raise UsageError(f"{path}: {unknown}")
            outcomes.append(_tried(task, agent, "", path.parent))
    faults = [each.fault for each in outcomes]
    return Score(outcomes, faults.count(None), len(faults), faults)


def attempt(task: Task, make_agent: MakeAgent, seed: str = "", project: Path = Path()) -> Outcome:
    try:
        made = make_agent(task.world(seed))
        with made if isinstance(made, AbstractContextManager) else nullcontext(made) as agent:
            return _tried(task, agent, seed, project)
    except Exception as error:  # one bad task must not lose the rest
        result = Result("error", error=one_line(f"{type(error).__name__}: {error}", 300))
        return Outcome(task, result, say.NOT_FINISHED(why=result.error))


def _tried(task: Task, agent: Agent, seed: str, project: Path) -> Outcome:
    """The result is that of the last turn that ran, with the steps and costs of them all."""
    results: list[Result] = []
    with rehearsing(task.rehearsal(current_rehearsal())), leaving_no_file(agent, project):
        for number, turn in enumerate((*task.turns, task), 1):
            results.append(agent.run(turn.question))
            if fault := turn.fault(results[-1], agent.tools, seed, agent.state.turn.outcomes.all):
                fault = say.IN_TURN(number=number, fault=fault) if task.turns else fault
                break
    whole = replace(
        results[-1],
        steps=[step for each in results for step in each.steps],
        usage=sum((each.usage for each in results), Usage()),
        seconds=sum(each.seconds for each in results),
    )
    return Outcome(task, whole, fault)


def run_suite(
    tasks: Sequence[Task],
    make_agent: MakeAgent,
    seed: str = "",
    jobs: int = 1,
    on_done: Callable[[Outcome], None] = lambda outcome: None,
    project: Path = Path(),
) -> list[Outcome]:
    waiting = iter(list(enumerate(tasks)))
    outcomes: dict[int, Outcome] = {}

    def work() -> None:
        for position, task in waiting:
            stop_if_told()
            errors = [each.result.error for each in list(outcomes.values())]
            if len(errors) >= GIVE_UP_AFTER and errors[0] and len(set(errors)) == 1:
                result = Result("error", error=errors[0])
                outcomes[position] = Outcome(task, result, say.NOT_RUN(why=errors[0]))
            else:
                outcomes[position] = attempt(task, make_agent, seed, project)
            on_done(outcomes[position])

    list(run_together([work] * jobs))
    return [outcomes[position] for position in range(len(tasks))]


def totals(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """How many passed, and the rest as means for one task."""
    results = [outcome.result for outcome in outcomes]
    steps = [step for result in results for step in result.steps]
    sums = {
        "steps": len(steps),
        "repairs": sum(len(step.repairs) for step in steps),
        "sent_back": sum(step.problem is not None for step in steps),
        "tokens": sum(result.usage.total_tokens for result in results),
        "seconds": sum(result.seconds for result in results),
    }
    means = {name: round(total / len(outcomes), 2) for name, total in sums.items()}
    return {"tasks": len(outcomes), "passed": sum(not each.fault for each in outcomes), **means}


def compare(first: Sequence[Outcome], second: Sequence[Outcome]) -> dict[str, float]:
    """An exact sign test on the tasks where the two differ: `p` is the chance that luck did it."""
    pairs = [(not a.fault, not b.fault) for a, b in zip(first, second, strict=True)]
    lost, gained = pairs.count((True, False)), pairs.count((False, True))
    tail = sum(math.comb(lost + gained, count) for count in range(min(lost, gained) + 1))
    p = min(1.0, 2 * tail / 2 ** (lost + gained))
    return {"gained": gained, "lost": lost, "p": p, "within_noise": p >= 0.05}
