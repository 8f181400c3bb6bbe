"""What the page's templates need to know of a step or a run."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from first_agent.events import Action, Observation, Step
from first_agent.session.answer import Files
from first_agent.session.messages import LIST_COMMA
from first_agent.session.runs import LoggedRun, StepContext
from first_agent.support.text import visible
from first_agent.support.values import plain
from first_agent.web import messages as say
from first_agent.web.outline import NumberedRun


def outcomes(step: Step) -> list[tuple[Action | None, Observation | None]]:
    """Each call beside its own result."""
    return list(zip_longest(step.actions or [None], step.observations))


def values(action: Action) -> str:
    return ", ".join(f"{name}: {spelt(plain(x))}" for name, x in action.arguments.items())


def spelt(value: object) -> str:
    """Text as it is, with any character that would hide or reorder it spelt out."""
    is_text = isinstance(value, str) and value.strip()
    text = str(value) if is_text else json.dumps(value, ensure_ascii=False, default=str)
    return "\n".join(map(visible, text.split("\n")))


def columns(value: object) -> list[str]:
    """The fields of a list of like records, which is shown as one table."""
    rows = value if isinstance(value, list) else []
    is_table = rows and all(isinstance(x, dict) and x.keys() == rows[0].keys() for x in rows)
    return [*rows[0]] if is_table else []


def marks(context: StepContext, step: Step, position: int, waiting: Action | None) -> Iterator[str]:
    action, seen = outcomes(step)[position]
    team = [*_team(context.helpers_in(position))]
    inner = [x for helper in team for each in helper.steps for x in each.observations]
    applies = {
        say.TYPED: step.reply.typed,
        say.EDITED: seen and seen.edited,
        say.MAY_HAVE_RUN: seen and seen.may_have_run,
        say.REFUSED: any(each and each.refusal is not None for each in (seen, *inner)),
        say.FAILED: seen and not (seen.ok or seen.may_have_run) and seen.refusal is None,
        say.A_HELPER_FAILED: any(each.ended and each.ended.answer is None for each in team),
        say.WAITS: waiting and position == len(step.observations),
        say.GUESSED: action and action.unsourced,
    }
    return (badge() for badge, is_so in applies.items() if is_so)


def team(context: StepContext, position: int) -> str:
    counts = Counter(x.name for x in _team(context.helpers_in(position)) if not x.is_one_call)
    return LIST_COMMA().join(f"{x} ×{n}" if n > 1 else x for x, n in counts.items())


def files(turn: NumberedRun, link: Callable[..., str]) -> Files:
    def address(number: int, _: Path) -> str:
        return link("/file", run=turn.number, n=number)

    return Files(turn.run, turn.log, address)


def failing_tools(run: LoggedRun) -> list[Observation]:
    """The last result of each tool that failed and has not worked since."""
    last = {
        seen.action.name: seen
        for seen in _results(run)
        if seen.action and not seen.action.problem and seen.refusal is None
        if seen.fix or not seen.may_have_run  # to try that again might do it twice
    }
    return [seen for seen in last.values() if not seen.ok]


def can_be_retried(run: LoggedRun) -> bool:
    if not run.ended or run.ended.status in ("error", "cancelled", "max_steps"):
        return True
    return not run.turn.pending and bool(failing_tools(run) or run.ended.failures)


def _team(helpers: Iterable[LoggedRun]) -> Iterator[LoggedRun]:
    for each in helpers:
        yield each
        yield from _team(inner for context in each.contexts for inner in context.helpers)


def _results(run: LoggedRun) -> Iterator[Observation]:
    for context, step in zip(run.contexts, run.steps, strict=False):
        yield from (seen for helper in context.helpers for seen in _results(helper))
        yield from step.observations
