"""A log as one HTML page that needs nothing else: no script, no font, no request."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Usage
from first_agent.session.answer import Files
from first_agent.session.drawing import part, render_in_pieces
from first_agent.session.records import read_log
from first_agent.session.runs import LoggedRun, runs_in
from first_agent.support.pictures import embedded

# A long chat repeats most of each prompt; past this size, repeats point to the step before.
_REPEAT_BUDGET = 5_000_000


class _Bar(NamedTuple):
    size: int
    unchanged: int
    usage: Usage


def page_in_pieces(log: Path) -> Iterator[str]:
    """The runs are read and drawn one at a time, so that a long chat is never all in memory."""
    models = {each: None for run in runs_in(read_log(log)) for each in run.models}
    bars: list[_Bar] = []

    def drawn() -> Iterator[str]:
        repeated = 0
        for number, run in enumerate(runs_in(read_log(log)), 1):
            steps = []
            for context, step in zip(run.contexts, run.steps, strict=False):
                bars.append(_Bar(len(context.prompt), context.unchanged, step.usage))
                repeated += context.unchanged
                steps.append((len(bars), context, step, repeated <= _REPEAT_BUDGET))
            yield part(
                "saved_run.html", "whole", run, steps, f"origin-{number}", files_of(run, log)
            )

    title, heading = f"first-agent {log.stem}", " · ".join(["first-agent", log.stem, *models])
    return render_in_pieces("saved.html", title=title, heading=heading, runs=drawn(), bars=bars)


def files_of(run: LoggedRun, log: Path) -> Files:
    return Files(run, log, lambda _, kept: embedded(kept))
