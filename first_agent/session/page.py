"""A log as one HTML page that needs nothing else: no script, no font, no request."""

from pathlib import Path
from typing import NamedTuple

from first_agent.events import Usage
from first_agent.session.drawing import part, render
from first_agent.session.kept import contents_of
from first_agent.session.records import read_log
from first_agent.session.runs import LoggedRun, runs_in
from first_agent.support.pictures import embedded

# A long chat repeats most of each prompt; past this size, repeats point to the step before.
_REPEAT_BUDGET = 5_000_000


class _Bar(NamedTuple):
    size: int
    unchanged: int
    usage: Usage


def render_page(log: Path) -> str:
    """The runs are read one at a time, so that a long chat's prompts are never all in memory."""
    name, drawn, repeated = log.stem, [], 0
    bars: list[_Bar] = []
    models: dict[str, None] = {}
    for number, run in enumerate(runs_in(read_log(log)), 1):
        models |= dict.fromkeys(run.models)
        steps = []
        for context, step in zip(run.contexts, run.steps, strict=False):
            bars.append(_Bar(len(context.prompt), context.unchanged, step.usage))
            repeated += context.unchanged
            steps.append((len(bars), context, step, repeated <= _REPEAT_BUDGET))
        drawn.append(
            part("saved_run.html", "whole", run, steps, f"origin-{number}", files_of(run, log))
        )
    heading = " · ".join(["first-agent", name, *models])
    return render("saved.html", title=f"first-agent {name}", heading=heading, runs=drawn, bars=bars)


def files_of(run: LoggedRun, log: Path) -> list[tuple[str, str | None]]:
    return [(each.path, embedded(contents_of(each, log))) for each in run.files]
