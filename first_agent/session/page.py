"""A log as one HTML page that needs nothing else: no script, no font, no request."""

import html
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from first_agent.core.context import current_language
from first_agent.core.text import printable
from first_agent.events import Step
from first_agent.session import messages as say
from first_agent.session.runs import Lead, Run

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MAX_LABELLED_BARS = 16
# A long chat repeats most of each prompt; past this size, repeats point to the step before.
_REPEAT_BUDGET = 5_000_000


def render_page(name: str, runs: Sequence[Run]) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    leads = [lead for run in runs for lead in run.leads[: len(run.steps)]]
    in_full = sum(lead.unchanged for lead in leads) <= _REPEAT_BUDGET
    numbers = itertools.count(1)
    simulated = any(run.opened and run.opened.simulated for run in runs)
    return "\n".join(
        [
            f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>first-agent {_text(name)}</title><style>{style}</style><main>",
            _tag(
                "p",
                "quiet",
                f"first-agent · {name}" + (f" · {say.SIMULATED()}" if simulated else ""),
            ),
            *(part for run in runs for part in _run(run, numbers, in_full)),
            _chart(leads, [step for run in runs for step in run.steps]),
            "</main></html>",
        ]
    )


def _text(text: str) -> str:
    return html.escape(printable(text))


def _tag(name: str, kind: str, text: str) -> str:
    return f'<{name} class="{kind}">{_text(text)}</{name}>'


def _row(kind: str, label: str, text: str) -> str:
    return f'<div class="row {kind}"><b>{_text(label)}</b>{_tag("span", "text", text)}</div>'


def _run(run: Run, numbers: Iterator[int], in_full: bool) -> Iterator[str]:
    yield _tag("h1", "request", run.asked.request)
    yield '<ol class="timeline">'
    for lead, step in zip(run.leads, run.steps, strict=False):
        yield from _step(next(numbers), lead, step, in_full)
    yield "</ol>"
    yield from (_tag("p", "notice", notice) for notice in run.leads[-1].notices)
    result = run.result
    if not result:
        yield _row("outcome failed", say.STOPPED(), say.INTERRUPTED())
    elif result.answer is None:
        yield _row("outcome failed", say.STOPPED(), result.error or say.OUT_OF_STEPS())
    else:
        yield _row("outcome", say.ANSWER(), result.answer)
        yield from (_tag("p", "notice", say.UNSUPPORTED(part=part)) for part in result.unsupported)
    yield from (
        _tag("p", "quiet", say.SOURCE(url=url)) for url in (result.sources if result else ())
    )


def _step(number: int, lead: Lead, step: Step, in_full: bool) -> Iterator[str]:
    tokens = say.TOKENS_IN_OUT(**vars(step.usage)) + " · " if step.usage.total_tokens else ""
    yield f'<li id="step-{number}" data-number="{number}"><section class="happened">'
    yield f"<h2>{say.STEP(number=number)} <small>{tokens}{step.seconds:.2f} s</small></h2>"
    yield from (_tag("p", "notice", notice) for notice in lead.notices)
    if step.thought:
        yield _row("thought", "Thought", step.thought)
    yield from (_row("action", "Action", str(action)) for action in step.actions)
    if step.answer is not None:
        yield _row("action", "Action", f"Finish[{step.answer}]")
    yield from (_tag("p", "notice", say.REPAIRED(what=repair)) for repair in step.repairs)
    for each in step.observations:
        yield _row("observation" if each.ok else "failed", "Observation", str(each))
    yield _folded(say.RAW_REPLY(), step.reply.text, unfolded=bool(step.problem or step.repairs))
    if step.reply.reasoning:
        yield _folded(say.REASONING(), step.reply.reasoning)
    yield f'</section><section class="sent"><h3>{say.PROMPT_SENT(characters=len(lead.prompt))}</h3>'
    old, new = lead.prompt[: lead.unchanged], lead.prompt[lead.unchanged :]
    old = old if in_full or not old else say.AS_BEFORE(characters=len(old)) + "\n"
    yield f'<div class="scroll" tabindex="0"><pre>{_text(old)}<mark>{_text(new)}</mark></pre></div>'
    yield "</section></li>"


def _folded(title: str, text: str, unfolded: bool = False) -> str:
    opened = " open" if unfolded else ""
    return f"<details{opened}><summary>{title}</summary>{_tag('pre', 'raw', text)}</details>"


def _chart(leads: Sequence[Lead], steps: Sequence[Step]) -> str:
    """One bar for each step: the size of its prompt, with the new part on top."""
    tallest = max((len(lead.prompt) for lead in leads), default=0) or 1
    bars = []
    for number, (lead, step) in enumerate(zip(leads, steps, strict=True), 1):
        size = len(lead.prompt)
        new = 100 * (size - lead.unchanged) / (size or 1)
        labels = (
            f"<span>{size:,}</span><em>{number}</em>" if len(leads) <= _MAX_LABELLED_BARS else ""
        )
        title = f"{say.STEP(number=number)}: {size:,} · {say.TOKENS_IN_OUT(**vars(step.usage))}"
        bars.append(
            f'<a href="#step-{number}" title="{title}" style="height:{100 * size / tallest:.1f}%">'
            f'<i style="height:{new:.1f}%"></i>{labels}</a>'
        )
    dense = " dense" if len(leads) > _MAX_LABELLED_BARS else ""
    chart = f'<div class="bars{dense}">{"".join(bars)}</div>'
    return f"<figure><figcaption>{say.CHART()}</figcaption>{chart}</figure>"
