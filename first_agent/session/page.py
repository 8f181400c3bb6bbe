"""A log as one HTML page that needs nothing else: no script, no font, no request."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Step, Usage
from first_agent.markdown.blocks import read
from first_agent.markdown.spans import Node
from first_agent.session import lines
from first_agent.session import messages as say
from first_agent.session.pictures import embedded
from first_agent.session.runs import Lead, LoggedRun
from first_agent.support.context import current_language
from first_agent.support.text import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
AWAY = 'target="_blank" rel="noreferrer"'  # the page's own address holds its token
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
        parts += [asked(run), '<ol class="timeline">']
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


def answer(text: str) -> str:
    inside = "".join(map(_as_html, read(text)))
    return f'<div class="answer" role="group" aria-label="{say.ANSWER()}">{inside}</div>'


def _as_html(node: Node) -> str:
    kind, text, inside = node.kind, html.escape(node.text), "".join(map(_as_html, node.children))
    if kind == "text":
        return text.replace("\n", "<br>\n")
    if kind == "link":
        return f'<a {AWAY} href="{text}">{inside}</a>'
    if kind == "li":
        return f"<li><span>{text}</span> <div>{inside}</div></li>\n"
    if kind == "pre":
        label = f"<small>{text}</small>\n" if text else ""
        return f"{label}<pre>{html.escape(node.children[0].text)}</pre>\n"
    if kind in ("td", "th"):
        return (
            f'<{kind} class="{text}">{inside}</{kind}>\n'
            if text
            else f"<{kind}>{inside}</{kind}>\n"
        )
    end = "" if kind in ("strong", "em", "del", "code") else "\n"
    return "<hr>\n" if kind == "hr" else f"<{kind}>{text}{inside}</{kind}>{end}"


def drawn(shown: Iterable[lines.Line]) -> Iterator[str]:
    for kind, text, label, origin in shown:
        text += f"  ({lines.in_words(origin)})" if origin else ""
        if kind == "answer":
            yield answer(text)
        elif kind == "file" and (picture := embedded(Path(text))):
            yield f'{row(kind, label, text)}<img src="{picture}" alt="">'
        elif kind == "source" and (url := re.search(r"https?://.*", text)):
            link = f'<a {AWAY} href="{escaped(url[0])}">{escaped(url[0])}</a>'
            yield f'<p class="source">{escaped(text[: url.start()])}{link}</p>'
        else:
            yield row(kind, label, text) if label else tag("p", kind, text)


def asked(run: LoggedRun) -> str:
    label = tag("p", "simulated", say.SIMULATED_TURN()) if run.is_simulated else ""
    return tag("p", "request", run.asked.request) + label


def ending(run: LoggedRun) -> Iterator[str]:
    interrupted = lines.Line("failed", lines.why_interrupted(run.turn.started), say.STOPPED())
    yield from drawn(lines.of_result(run.result) if run.result else [interrupted])
    for written, origin in run.ended.origins.items() if run.ended else ():
        passage = "\n".join(filter(None, (origin.quote, origin.source)))
        yield _folded(escaped(f"{written}: {lines.in_words(origin)}"), passage)


def notices(texts: Iterable[str]) -> Iterator[str]:
    return (tag("p", "notice", text) for text in texts)


def outcome(run: LoggedRun) -> Iterator[str]:
    yield from (*notices(run.leads[-1].notices), '<div class="outcome">', *ending(run), "</div>")


def cost(step: Step) -> str:
    tokens = say.TOKENS_IN_OUT(**vars(step.usage)) + " · " if step.usage.total_tokens else ""
    return f"{tokens}{step.seconds:.2f} s"


def rows(lead: Lead, step: Step) -> Iterator[str]:
    """The answer is left out, as it stands once below the steps."""
    yield from notices(lead.notices)
    yield from drawn(lines.of_step(step, with_answer=False))
    yield from notices(lead.tool_notices)
    for position, seen in zip_longest(range(len(step.actions)), step.observations):
        for helper in lead.helpers_in(position or 0):
            yield from _helper(helper)
        yield from drawn(lines.of_observation(seen)) if seen else ()


def _helper(run: LoggedRun) -> Iterator[str]:
    yield f'<div class="helper">{tag("h3", "", say.HELPER(name=run.name))}'
    yield tag("p", "quiet", run.asked.request)
    for lead, step in zip(run.leads, run.steps, strict=False):
        yield from (*rows(lead, step), *raw_reply(step))
        yield _folded(say.PROMPT_SENT(characters=len(lead.prompt)), lead.prompt) * bool(lead.prompt)
    yield from (*outcome(run), "</div>")


def raw_reply(step: Step) -> Iterator[str]:
    yield _folded(say.RAW_REPLY(), step.reply.text, unfolded=bool(step.repairs and not step.answer))
    if step.reply.reasoning:
        yield _folded(say.REASONING(), step.reply.reasoning)


def happened(number: int, lead: Lead, step: Step) -> Iterator[str]:
    yield f"<h2>{say.STEP(number=number)} <small>{cost(step)}</small></h2>"
    yield from (*rows(lead, step), *raw_reply(step))


def _step(number: int, lead: Lead, step: Step, in_full: bool) -> Iterator[str]:
    yield f'<li id="step-{number}" data-number="{number}"><section class="happened">'
    yield from happened(number, lead, step)
    yield '</section><section class="sent">'
    yield from () if step.reply.typed else sent(lead, in_full)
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
