"""A log as one HTML page that needs nothing else: no script, no font, no request."""

import html
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Step, Usage
from first_agent.session import lines
from first_agent.session import messages as say
from first_agent.session.runs import Lead, LoggedRun
from first_agent.support.context import current_language
from first_agent.support.text import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MAX_LABELLED_BARS = 16
# A long chat repeats most of each prompt; past this size, repeats point to the step before.
_REPEAT_BUDGET = 5_000_000


class _Bar(NamedTuple):
    size: int
    unchanged: int
    usage: Usage


def render_page(name: str, runs: Iterable[LoggedRun]) -> str:
    """The runs are read one at a time, so that a long chat's prompts are never all in memory."""
    parts: list[str] = []
    bars: list[_Bar] = []
    models: dict[str, None] = {}
    repeated = 0
    for run in runs:
        models |= dict.fromkeys(run.models)
        parts += [tag("h1", "request", run.asked.request), '<ol class="timeline">']
        for lead, step in zip(run.leads, run.steps, strict=False):
            bars.append(_Bar(len(lead.prompt), lead.unchanged, step.usage))
            repeated += lead.unchanged
            parts += _step(len(bars), lead, step, in_full=repeated <= _REPEAT_BUDGET)
        parts += ["</ol>", *outcome(run)]
    heading = tag("p", "quiet", " · ".join(["first-agent", name, *models]))
    return document(name, [heading, *parts, _chart(bars)])


def document(title: str, parts: Iterable[str], more_policy: str = "") -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}{more_policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>first-agent {escaped(title)}</title><style>{style}</style><main>",
            *parts,
            "</main></html>",
        ]
    )


def escaped(text: str) -> str:
    return html.escape(printable(text))


def tag(name: str, kind: str, text: str) -> str:
    return f'<{name} class="{kind}">{escaped(text)}</{name}>'


def row(kind: str, label: str, text: str) -> str:
    return f'<div class="row {kind}"><b>{escaped(label)}</b>{tag("span", "text", text)}</div>'


def drawn(shown: Iterable[lines.Line]) -> Iterator[str]:
    for kind, text, label in shown:
        yield row(kind, label, text) if label else tag("p", kind, text)


def outcome(run: LoggedRun) -> Iterator[str]:
    yield from (tag("p", "notice", notice) for notice in run.leads[-1].notices)
    interrupted = [lines.Line("failed", say.INTERRUPTED(), say.STOPPED())]
    shown = lines.of_result(run.result) if run.result else interrupted
    yield from ('<div class="outcome">', *drawn(shown), "</div>")


def happened(number: int, lead: Lead, step: Step) -> Iterator[str]:
    tokens = say.TOKENS_IN_OUT(**vars(step.usage)) + " · " if step.usage.total_tokens else ""
    yield f"<h2>{say.STEP(number=number)} <small>{tokens}{step.seconds:.2f} s</small></h2>"
    yield from (tag("p", "notice", notice) for notice in lead.notices)
    yield from drawn(lines.of_step(step))
    for each in step.observations:
        yield from drawn(lines.of_observation(each))
    yield _folded(say.RAW_REPLY(), step.reply.text, unfolded=bool(step.repairs))
    if step.reply.reasoning:
        yield _folded(say.REASONING(), step.reply.reasoning)


def _step(number: int, lead: Lead, step: Step, in_full: bool) -> Iterator[str]:
    yield f'<li id="step-{number}" data-number="{number}"><section class="happened">'
    yield from happened(number, lead, step)
    yield '</section><section class="sent">'
    yield from sent(lead, in_full)
    yield "</section></li>"


def sent(lead: Lead, in_full: bool = True) -> Iterator[str]:
    yield f"<h3>{say.PROMPT_SENT(characters=len(lead.prompt))}</h3>"
    old, new = lead.prompt[: lead.unchanged], lead.prompt[lead.unchanged :]
    old = old if in_full or not old else say.AS_BEFORE(characters=len(old)) + "\n"
    text = f"<pre>{escaped(old)}<mark>{escaped(new)}</mark></pre>"
    yield f'<div class="scroll" tabindex="0">{text}</div>'


def _folded(title: str, text: str, unfolded: bool = False) -> str:
    opened = " open" if unfolded else ""
    return f"<details{opened}><summary>{title}</summary>{tag('pre', 'raw', text)}</details>"


def _chart(steps: Sequence[_Bar]) -> str:
    """One bar for each step: the size of its prompt, with the new part on top."""
    tallest = max((step.size for step in steps), default=0) or 1
    bars = []
    for number, step in enumerate(steps, 1):
        size = step.size
        new = 100 * (size - step.unchanged) / (size or 1)
        labels = (
            f"<span>{size:,}</span><em>{number}</em>" if len(steps) <= _MAX_LABELLED_BARS else ""
        )
        title = f"{say.STEP(number=number)}: {size:,} · {say.TOKENS_IN_OUT(**vars(step.usage))}"
        bars.append(
            f'<a href="#step-{number}" title="{title}" style="height:{100 * size / tallest:.1f}%">'
            f'<i style="height:{new:.1f}%"></i>{labels}</a>'
        )
    dense = " dense" if len(steps) > _MAX_LABELLED_BARS else ""
    chart = f'<div class="bars{dense}">{"".join(bars)}</div>'
    return f"<figure><figcaption>{say.CHART()}</figcaption>{chart}</figure>"
