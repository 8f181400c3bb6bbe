"""The HTML of a conversation. A step's rows are drawn by session/page.py, as on the saved page."""

from collections.abc import Iterator

from first_agent.events import Action, Step
from first_agent.session import lines, page
from first_agent.session import messages as saved
from first_agent.session.page import drawn, escaped, row, tag
from first_agent.session.runs import Lead, NumberedRun
from first_agent.support.text import one_line
from first_agent.web import messages as say
from first_agent.web.live import Live


def ended(turn: NumberedRun, ticket: str | None = None, problem: str = "") -> str:
    """Only the last turn has a `ticket`, with which it can be approved or tried again."""
    run = turn.run
    if ticket and run.turn.pending:
        return _article(turn, "", "".join(_approval(run.turn.pending, ticket)))
    parts = list(page.ending(run))
    status = run.ended.status if run.ended else "error"
    if run.ended and run.ended.answer:
        source = escaped(run.ended.answer)
        parts.append(f'<button class="small" data-copy="{source}">{say.COPY()}</button>')
    if problem:
        parts.append(row("failed", say.BUG(), problem))
    if status == "error" and not run.turn.unanswered:
        parts.append(_loaded_when_opened(say.FAILED_PROMPT(), f'data-run="{turn.number}"'))
    if ticket and status in ("error", "cancelled"):
        parts.append(f'<form action="/retry"><button>{say.RETRY()}</button></form>')
    return _article(turn, "".join(parts))


def running(turn: NumberedRun, live: Live) -> str:
    run = turn.run
    waiting_for = say.TOOL_RUNS if run.turn.unanswered else say.MODEL_WRITES
    clock = f'<p class="quiet" aria-hidden="true">{waiting_for(seconds=live.seconds)}</p>'
    so_far = page.answer(live.answer) if live.answer else tag("p", "thinking", live.thought)
    return _article(turn, so_far + clock, is_busy=True)


def _article(turn: NumberedRun, outcome: str, approval: str = "", is_busy: bool = False) -> str:
    """Each part has a fixed place, so that the script can tell what has changed."""
    run = turn.run
    numbered = enumerate(zip(run.leads, run.steps, strict=False), turn.steps_before + 1)
    steps = (_step(number, *pair, is_open=is_busy) for number, pair in numbered)
    busy = ' aria-busy="true"' if is_busy else ""
    return (
        f'<article id="run-{turn.number}" data-run="{turn.number}"{busy}>'
        f"<div>{page.asked(run)}</div><div>{''.join(steps)}</div>"
        f"<div>{''.join(page.notices(run.leads[-1].notices))}</div>"
        f'<div class="outcome">{outcome}</div>{approval}</article>'
    )


def _step(number: int, lead: Lead, step: Step, is_open: bool) -> str:
    seen = step.observations
    marks = {
        say.TYPED: step.reply.typed,
        say.EDITED: any(each.edited for each in seen),
        say.FAILED: any(not each.ok for each in seen),
        say.GUESSED: any(each.unsourced for each in step.actions),
    }
    badges = "".join(tag("b", "badge", mark()) for mark, applies in marks.items() if applies)
    calls = "; ".join(map(str, step.actions)) or saved.SENT_BACK()
    gist = calls if step.answer is None else "Finish"
    gist += f" → {seen[0].text}" if seen else ""
    inside = _loaded_when_opened(say.OPEN(), f'data-step="{number}"')
    return (
        f'<details class="step" data-number="{number}"{" open" * is_open}>'
        f"<summary>{saved.STEP(number=number)} {badges}{escaped(one_line(gist, 200))}</summary>"
        f"<div>{''.join(page.rows(lead, step))}</div>"
        f"<small>{page.cost(step)}</small>{inside}</details>"
    )


def _loaded_when_opened(title: str, which: str) -> str:
    """Prompts are most of a log."""
    summary = f"<summary>{title}</summary>"
    return f'<details data-keep data-load="/step" {which}>{summary}<div></div></details>'


def inside(number: int, lead: Lead, step: Step) -> str:
    """Why the step went as it did, and the two ways to step in."""
    parts = [*(() if step.reply.typed else page.sent(lead)), *page.raw_reply(step)]
    for call, seen in enumerate(step.observations, 1):
        parts += [
            f'<form action="/fork">{hidden(step=number, call=call)}{tag("h3", "", say.EDIT())}',
            f"{box(say.EDIT(), seen.text)}<button>{say.RUN_ON()}</button></form>",
        ]
    # A typed reply is always in the text protocol, and a function call has no text of its own.
    reply = step.reply.text if step.reply.message is None else step.text
    parts += [
        f'<form action="/parse">{hidden(step=number)}{tag("h3", "", say.YOUR_TURN())}',
        f"{box(say.YOUR_TURN(), reply)}<button>{say.PARSE()}</button>",
        f'<button formaction="/reply">{say.RUN_ON()}</button><output></output></form>',
    ]
    return "".join(parts)


def parsed(step: Step) -> str:
    problems = filter(None, [step.problem, *(action.problem for action in step.actions)])
    refusals = (row("failed", "Observation", problem) for problem in problems)
    return "".join([*drawn(lines.of_step(step)), *refusals])


def _approval(action: Action, ticket: str) -> Iterator[str]:
    yield f'<form class="waiting" id="wait-{ticket}" data-keep action="/decide">'
    yield hidden(ticket=ticket) + tag("h2", "", say.WAITING(name=action.name))
    yield from drawn(lines.to_approve(action))
    # Refuse comes first, as it is what Enter in the box presses.
    yield f'<input name="text" aria-label="{say.REASON()}" placeholder="{say.REASON()}">'
    yield f'<button name="yes" value="">{say.REFUSE()}</button>'
    yield f'<button name="yes" value="yes">{say.APPROVE()}</button></form>'


def hidden(**fields: object) -> str:
    inputs = (
        f'<input type="hidden" name="{k}" value="{escaped(str(v))}">' for k, v in fields.items()
    )
    return "".join(inputs)


def box(label: str, text: str, more: str = "required") -> str:
    named = f'name="text" aria-label="{label}" placeholder="{label}"'
    return f"<textarea {named} {more}>\n{escaped(text)}</textarea>"
