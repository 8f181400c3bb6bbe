"""Ask the model for the next step, within the run's limits and the model's window."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from first_agent.events import Compacted, Model, Noted, Prompt, Reply
from first_agent.loop.run import Run
from first_agent.protocol.history import date_line, is_request
from first_agent.protocol.model import ModelCall
from first_agent.support.errors import ContextOverflow
from first_agent.support.text import estimate_tokens


def add_the_date(system_prompt: str) -> str:
    """Beside the request, a small model takes the date for a part of what it was asked."""
    return f"{system_prompt}\n\n{date_line(datetime.date.today())}"


def get_reply(run: Run, ask_model: Callable[[Model, str], str], system_prompt: str) -> Reply:
    """The model's next reply. A message that proves too long is taken back out of the history."""
    agent, state = run.agent, run.agent.state
    if state.unsaid:
        agent.remember(state.unsaid, Noted(state.unsaid))
        state.unsaid = ""
    if run.turn.steps:
        return _ask_within_the_window(run, ask_model, system_prompt)
    history, found = list(agent.prompt_history), state.window.found
    try:
        return _ask_within_the_window(run, ask_model, system_prompt)
    except ContextOverflow:  # it would spoil every later request, and so would the room made for it
        requests = [at for at, line in enumerate(history) if is_request(line)]
        agent.prompt_history[:], state.window.found = history[: max(requests, default=None)], found
        agent.emit(Compacted(tuple(agent.prompt_history)))
        raise


def _ask_within_the_window(
    run: Run, ask_model: Callable[[Model, str], str], system_prompt: str
) -> Reply:
    """Make room and ask. If the server finds the prompt too long, ask with less."""
    window, overflow = run.agent.state.window, None
    while True:
        run.stop_if_over()
        prompt = _fitted_prompt(run, system_prompt, overflow)
        spent_before = run.turn.usage.total_tokens
        reply = None
        try:
            reply = ModelCall(run.agent.llm, prompt).make(ask_model)
        except ContextOverflow as error:
            overflow = error
            window.learn(error.window)
        counted = run.turn.usage.total_tokens - spent_before
        text = prompt.system + prompt.history + (reply.text if reply else "")
        run.meter.spend(counted or estimate_tokens(text))
        if reply:
            return reply


def _fitted_prompt(run: Run, system_prompt: str, overflow: ContextOverflow | None) -> Prompt:
    """The whole prompt. prompt_history is shortened first, if it does not fit."""
    agent = run.agent
    history, window = agent.prompt_history, agent.state.window
    examples = tuple(agent.examples(agent.tools))
    if examples and run.turn.form and run.turn.has_missed_the_form:
        examples += run.turn.form.corrections
    bare = Prompt(system_prompt, "", examples, agent.tools, persona=run.persona, memo=run.memo)
    prompt, shorter = window.fit(
        bare, history, agent.llm, run.limits.context_tokens, agent.budget, overflow
    )
    if shorter != history:
        agent.state.ledger.passages(history)  # it must know a learner's own lines before they go
        history[:] = shorter
        agent.emit(Compacted(tuple(shorter)))
    if len(window.transcript.entries) > 2 * len(history):  # the program has trimmed it
        agent.state.note(Compacted(tuple(history)))
    entries = partial(window.transcript.matching, tuple(history))
    return replace(prompt, history="\n".join(history), entries=entries)
