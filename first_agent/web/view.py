"""What the page's templates need to know of a step or a run."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from first_agent.events import Action, Observation, Step
from first_agent.session.kept import contents_of
from first_agent.session.runs import LoggedRun
from first_agent.support.pictures import picture_type
from first_agent.web import messages as say


def outcomes(step: Step) -> list[tuple[Action | None, Observation | None]]:
    """Each call beside its own result."""
    return list(zip_longest(step.actions or [None], step.observations))


def values(action: Action) -> str:
    return ", ".join(f"{name}: {value}" for name, value in action.arguments.items())


def marks(step: Step, action: Action | None, seen: Observation | None) -> Iterator[str]:
    if step.reply.typed:
        yield say.TYPED()
    if seen and seen.edited:
        yield say.EDITED()
    if seen and not seen.ok:
        refused = say.REFUSED if seen.refusal is not None else say.FAILED
        yield say.MAY_HAVE_RUN() if seen.may_have_run else refused()
    if action and action.unsourced:
        yield say.GUESSED()


def files(run: LoggedRun, log: Path) -> list[tuple[str, bool]]:
    found = ((Path(each.path).name, contents_of(each, log)) for each in run.files)
    return [(name, bool(path and picture_type(path))) for name, path in found]


def failing_services(run: LoggedRun) -> list[Observation]:
    """The last result of each tool whose service failed and has not worked since."""
    last = {
        seen.action.name: seen for seen in _results(run) if seen.action and (seen.ok or seen.fix)
    }
    return [seen for seen in last.values() if not seen.ok]


def can_be_retried(run: LoggedRun) -> bool:
    has_stopped = not run.ended or run.ended.status in ("error", "cancelled", "max_steps")
    return has_stopped or (not run.turn.pending and bool(failing_services(run)))


def _results(run: LoggedRun) -> Iterator[Observation]:
    for context, step in zip(run.contexts, run.steps, strict=False):
        yield from (seen for helper in context.helpers for seen in _results(helper))
        yield from step.observations
