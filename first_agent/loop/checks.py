"""What the loop checks in a step. Each check is one optional line in agent.py."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from first_agent.events import Notice, Observation, Step
from first_agent.functions.results import failure
from first_agent.loop import messages as say
from first_agent.loop import repeats
from first_agent.loop.run import Run
from first_agent.origins.arguments import with_origins
from first_agent.protocol.history import is_request, step_text
from first_agent.protocol.messages import LAST_STEP
from first_agent.repair.doubts import ERROR_SHAPE
from first_agent.support.background import Stopped
from first_agent.support.context import announce
from first_agent.support.errors import ModelError
from first_agent.support.settings import MAX_STEPS
from first_agent.support.text import one_line

_BEFORE_JSON = re.compile(r"\A(?:Thought: .*\n+)?(?:```(?:json)?)?")


def accept_plain_text(run: Run, step: Step) -> Step:
    """A reply with no Action is sent back once. The second is taken as the answer."""
    step = _accept_bare_json(run, step)
    if step.prose and step.answer is None and any(each.prose for each in run.turn.steps):
        _refuse_error_text(step.prose, run.turn.steps, run.agent.prompt_history)
        return _as_answer(step, step.prose, say.PROSE_AS_ANSWER())
    return step


def _accept_bare_json(run: Run, step: Step) -> Step:
    """Asked for JSON, a small model writes that and nothing else."""
    if not run.turn.wants_json:
        return step
    from first_agent.repair.reasoning import drop_reasoning

    # A form with a field called "name" looks like a call of a tool that does not exist.
    is_unread = step.problem or (step.actions and all(each.problem for each in step.actions))
    if not (is_unread and step.reply.complete and step.reply.message is None):
        return step
    text = _BEFORE_JSON.sub("", drop_reasoning(step.reply.text).text).strip("`\n ")
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return step
    return replace(_as_answer(step, text, say.FORM_AS_ANSWER()), actions=(), prose=text)


def review_answer(run: Run, step: Step) -> Step:
    """An answer that `review` doubts is sent back once. After that it stands, with its marks."""
    turn, review = run.turn, run.agent.review
    if step.answer is None:
        return step
    doubts = faults = turn.form.faults(step.answer) if turn.form else {}
    turn.has_missed_the_form |= bool(faults)
    if review and not faults:
        seen = [observation for each in turn.steps for observation in each.observations]
        doubts = review(step.answer, run.agent.prompt_history, seen)
    step = replace(step, unsupported=tuple(doubts))
    is_first = not any(each.unsupported for each in turn.steps)
    advice = " ".join(dict.fromkeys(doubts.values())).strip()  # with none, it is only marked
    # An answer in the wrong form never stands, even at the last step, or it would pass as finished.
    if advice and (faults or (is_first and run.steps_left > 1)):
        return replace(step, answer=None, problem=advice)
    return step


def review_report(run: Run, report: str) -> str:
    """A report gets an answer's check. The user is told of any doubt, and this gives the advice."""
    if not (report and run.agent.review):
        return ""
    seen = [each for step in run.turn.steps for each in step.observations]
    if doubts := run.agent.review(report, run.agent.prompt_history, seen):
        announce(Notice(say.REPORT_IN_DOUBT(parts=one_line(", ".join(doubts), 600))))
    return " ".join(dict.fromkeys(doubts.values())).strip()


def mark_guesses(run: Run, step: Step) -> Step:
    """Each argument gets its origin. Those that nobody gave are named, where a guess does harm."""
    if not any(each.arguments for each in step.actions):
        return step
    sources = run.sources()
    tools = run.agent.tools
    marked = (with_origins(each, tools.get(each.name), sources) for each in step.actions)
    return replace(step, actions=tuple(marked))


def complaint(run: Run, step: Step) -> Observation:
    """What the model is told of a reply that cannot be used."""
    text = failure(repeats.up_to_date(step.problem or "", run.turn.steps))
    return Observation(text, ok=False, note=LAST_STEP() if run.steps_left == 1 else "")


def stop_if_stuck(run: Run) -> None:
    if not (steps := run.turn.steps[run.turn.inherited :]):  # a retry or a fork starts afresh
        return
    may_poll = run.agent.has_own_max_steps or run.agent.max_steps != MAX_STEPS
    why = repeats.why_stuck(steps) or (None if may_poll else repeats.why_idle(steps))
    if why and run.gives_up_when_stuck:
        raise Stopped("max_steps", why, run.meter)


def _as_answer(step: Step, answer: str, repair: str) -> Step:
    text = step_text("", answer=answer)
    return replace(step, text=text, answer=answer, problem=None, repairs=(repair,))


def _refuse_error_text(prose: str, earlier: Sequence[Step], history: Sequence[str]) -> None:
    """An error that neither the user nor a tool has shown comes from a broken server."""
    request = next(filter(is_request, reversed(history)), "")
    results = [seen.text for each in earlier for seen in each.observations if seen.action]
    shape = re.match(ERROR_SHAPE, prose, re.VERBOSE)
    if shape and not any(shape[0] in text for text in (request, *results)):
        raise ModelError(say.ERROR_AS_TEXT(text=one_line(prose, 300)))
