"""Two logs on one page, side by side, with the first difference marked."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from first_agent.session import messages as say
from first_agent.session.page import asked, document, happened, outcome, tag
from first_agent.session.runs import LoggedRun, meaning


class _Cell(NamedTuple):
    html: str = ""
    gist: object = None  # what is compared: not a Thought's wording, nor times


def render_comparison(logs: Sequence[tuple[str, Iterable[LoggedRun]]]) -> str:
    models: list[dict[str, None]] = [{} for _ in logs]
    rows, has_differed = [], False
    for runs in zip_longest(*(runs for _, runs in logs)):
        sides = [list(_cells(run)) if run else [_Cell()] for run in runs]
        for named, run in zip(models, runs, strict=True):
            named |= dict.fromkeys(run.models if run else ())
        ends = [side.pop() for side in sides]  # the outcomes share a row, however long each run is
        for left, right in (*zip_longest(*sides, fillvalue=_Cell()), ends):
            is_first = not has_differed and left.gist != right.gist
            has_differed |= is_first
            rows.append(_pair(left.html, right.html, is_first))
    titles = (" · ".join([name, *named]) for (name, _), named in zip(logs, models, strict=True))
    left_title, right_title = (tag("h2", "side", title) for title in titles)
    link = f'<p><a href="#difference">{say.FIRST_DIFFERENCE()}</a></p>'
    note = link if has_differed else tag("p", "quiet", say.NO_DIFFERENCE())
    title = " / ".join(name for name, _ in logs)
    return document(title, [note, _pair(left_title, right_title), *rows])


def _cells(run: LoggedRun) -> Iterator[_Cell]:
    yield _Cell(asked(run), run.asked.request)
    for number, (lead, step) in enumerate(zip(run.leads, run.steps, strict=False), 1):
        gist = meaning(step), [each.text for each in step.observations]
        yield _Cell("".join(happened(number, lead, step)), gist)
    yield _Cell("".join(outcome(run)), run.ended and run.ended.status)


def _pair(left: str, right: str, is_first_difference: bool = False) -> str:
    mark = tag("b", "flag", say.FIRST_DIFFERENCE()) if is_first_difference else ""
    anchor = ' id="difference"' if is_first_difference else ""
    return (
        f'<div class="pair"{anchor}>{mark}<section>{left}</section><section>{right}</section></div>'
    )
