"""The page's HTML. A step is drawn by session/page.py, as it is on the saved page."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlencode

from first_agent.events import Action, Step
from first_agent.session import lines
from first_agent.session import messages as saved
from first_agent.session.page import document, drawn, escaped, happened, outcome, row, sent, tag
from first_agent.session.runs import Lead, LoggedRun
from first_agent.web import messages as say


def link(token: str, **fields: object) -> str:
    return escaped("/?" + urlencode({"token": token, **fields}))


def page(token: str, name: str, listed: Iterable[tuple[str, str]], body: Iterable[str]) -> str:
    here = Path(__file__).parent
    items = (
        f'<a href="{link(token, c=each)}"{" aria-current=page" * (each == name)}>'
        f"{escaped(about)}</a>"
        for each, about in listed
    )
    parts = [
        f"<style>{(here / 'chat.css').read_text(encoding='utf-8')}</style>",
        f'<nav><b>first-agent</b><a href="{link(token)}">{say.NEW()}</a>',
        f"<details><summary>{say.EARLIER()}</summary><div>{''.join(items)}</div></details></nav>",
        *body,
        f'<footer><p id="problem" role="alert" data-lost="{say.LOST()}"></p>',
        f'<form id="ask" action="/ask">{_box(say.MESSAGE(), "", "autofocus")}',
        f'<button id="send">{say.SEND()}</button>',
        f'<button id="stop" formaction="/stop" formnovalidate hidden>{say.STOP()}</button>',
        "</form></footer>",
        f'<script nonce="{token}">{(here / "chat.js").read_text(encoding="utf-8")}</script>',
    ]
    return document(name, parts, f"; script-src 'nonce-{token}'; connect-src 'self'")


def welcome(has_travel: bool) -> Iterator[str]:
    yield tag("h1", "request", say.WELCOME())
    for question in say.TRAVEL_QUESTIONS if has_travel else say.ANY_QUESTIONS:
        button = f'<button name="text" value="{question()}">{question()}</button>'
        yield f'<form action="/ask">{button}</form>'


def run(
    shown: LoggedRun, steps_before: int, ticket: str | None = None, answer: str | None = None
) -> str:
    """`answer` is what has arrived so far, if it is still running."""
    parts = [tag("h1", "request", shown.asked.request), '<ol class="timeline">']
    for number, (lead, step) in enumerate(
        zip(shown.leads, shown.steps, strict=False), steps_before + 1
    ):
        parts += [f'<li data-number="{number}"><section>', *happened(number, lead, step)]
        if answer is None:
            inner = f"<summary>{say.OPEN()}</summary><div></div>"  # filled when it is opened
            parts.append(f'<details data-step="{number}">{inner}</details>')
        parts.append("</section></li>")
    parts.append("</ol>")
    if answer is not None:
        parts += [tag("p", "notice", notice) for notice in shown.leads[-1].notices]
        so_far = (
            row("answer", saved.ANSWER(), answer) if answer else tag("p", "quiet", say.WORKING())
        )
        parts.append(f'<div class="outcome">{so_far}</div>')
    elif ticket and shown.turn.pending:
        parts += _approval(shown.turn.pending, ticket)
    else:
        parts += outcome(shown)
    return "".join(parts)


def inside(number: int, lead: Lead, step: Step) -> str:
    """Why the step went as it did, and the two ways to step in."""
    parts = list(sent(lead))
    for call, seen in enumerate(step.observations, 1):
        parts += [
            f'<form action="/fork">{_hidden(step=number, call=call)}{tag("h3", "", say.EDIT())}',
            f"{_box(say.EDIT(), seen.text)}<button>{say.RUN_ON()}</button></form>",
        ]
    parts += [
        f'<form action="/parse">{_hidden(step=number)}{tag("h3", "", say.YOUR_TURN())}',
        f"{_box(say.YOUR_TURN(), step.reply.text)}<button>{say.PARSE()}</button>",
        f'<button formaction="/reply">{say.RUN_ON()}</button><output></output></form>',
    ]
    return "".join(parts)


def parsed(number: int, step: Step) -> str:
    problems = filter(None, [step.problem, *(action.problem for action in step.actions)])
    refusals = (row("failed", "Observation", problem) for problem in problems)
    return "".join([*happened(number, Lead(), step), *refusals])


def _approval(action: Action, ticket: str) -> Iterator[str]:
    yield f'<form class="waiting" action="/decide">{_hidden(ticket=ticket)}'
    yield tag("h2", "", say.WAITING(name=action.name))
    yield from drawn(lines.to_approve(action))
    # Refuse comes first, as it is what Enter in the box presses.
    yield f'<input name="text" aria-label="{say.REASON()}" placeholder="{say.REASON()}">'
    yield f'<button name="yes" value="">{say.REFUSE()}</button>'
    yield f'<button name="yes" value="yes">{say.APPROVE()}</button></form>'


def _hidden(**fields: object) -> str:
    return "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in fields.items())


def _box(label: str, text: str, more: str = "") -> str:
    named = f'name="text" aria-label="{label}" placeholder="{label}"'
    return f"<textarea {named} required {more}>\n{escaped(text)}</textarea>"
