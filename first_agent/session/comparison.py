"""Two logs on one page, side by side, with the first difference marked."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from first_agent.session.drawing import part, render
from first_agent.session.page import files_of
from first_agent.session.records import read_log
from first_agent.session.runs import LoggedRun, meaning, runs_in


class _Cell(NamedTuple):
    html: str = ""
    gist: object = None  # what is compared: not a Thought's wording, nor times


def render_comparison(logs: Sequence[Path]) -> str:
    models: list[dict[str, None]] = [{} for _ in logs]
    rows: list[Sequence[_Cell]] = []
    for runs in zip_longest(*(runs_in(read_log(log)) for log in logs)):
        keys = (f"origin-{len(rows)}-{side}" for side in "ab")
        sides = [
            [*_cells(run, key, log)] if run else [_Cell()]
            for run, key, log in zip(runs, keys, logs, strict=True)
        ]
        for named, run in zip(models, runs, strict=True):
            named |= dict.fromkeys(run.models if run else ())
        ends = [side.pop() for side in sides]  # the outcomes share a row, however long each run is
        rows += [*zip_longest(*sides, fillvalue=_Cell()), ends]
    return render(
        "comparison.html",
        title="first-agent " + " / ".join(log.stem for log in logs),
        headings=[" · ".join([log.stem, *named]) for log, named in zip(logs, models, strict=True)],
        rows=rows,
        first_difference=next((at for at, (a, b) in enumerate(rows) if a.gist != b.gist), None),
    )


def _cells(run: LoggedRun, key: str, log: Path) -> Iterator[_Cell]:
    yield _Cell(part("run.html", "asked", run), run.asked.request)
    for number, (context, step) in enumerate(zip(run.contexts, run.steps, strict=False), 1):
        gist = meaning(step), [each.text for each in step.observations]
        yield _Cell(part("saved_run.html", "happened", number, context, step), gist)
    ending = part("saved_run.html", "outcome", run, key, files_of(run, log))
    yield _Cell(ending, run.ended and run.ended.status)
