"""Each thing that the loop in agent.py asks of its rules, in the order that it asks."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from first_agent.events import (
    LATER,
    Action,
    Asked,
    Compacted,
    Noted,
    Observation,
    Prompt,
    Step,
    Tools,
)
from first_agent.functions.approval import has_mark, is_harmless, refusal, verdict_on
from first_agent.functions.calling import CallLimits, call_limits
from first_agent.functions.results import Failure, failure
from first_agent.functions.signatures import check_arguments, find_tool
from first_agent.loop import messages as say
from first_agent.loop import repeats
from first_agent.loop.run import Run
from first_agent.loop.second_chance import take_json_as_answer, vet
from first_agent.loop.sources import with_unsourced
from first_agent.protocol.history import call_label, opening
from first_agent.protocol.messages import LAST_STEP
from first_agent.protocol.model import ModelCall
from first_agent.support.background import Stopped, run_together, stop_if_told
from first_agent.support.errors import ContextOverflow, ToolError
from first_agent.support.text import clip, estimate_tokens

_ID = re.compile(r"(?:\A|_)id\Z|[a-z]I[Dd]\Z")  # a guessed one often finds the wrong record


class Rules(Run):
    gives_up_when_stuck = True
    _overflow: ContextOverflow | None = None

    def request_and_date(self) -> list[Asked | Noted]:
        return opening(self.request or "", self.agent.prompt_history)

    @property
    def steps_left(self) -> int:
        return self.agent.max_steps - len(self.agent.tally.turn.steps)

    @contextmanager
    def model_call(self, system_prompt: str) -> Iterator[ModelCall]:
        """If the server finds the prompt too long there is no reply, and the next is shorter."""
        self.stop_if_over()
        prompt, turn = self._fitted(system_prompt), self.agent.tally.turn
        spent_before = turn.usage.total_tokens
        call = ModelCall(self.agent.llm, prompt)
        try:
            with call:
                yield call
        except ContextOverflow as error:
            self._overflow = error
        self.agent.tally.window.learn(call.window)
        spent = turn.usage.total_tokens - spent_before
        self.meter.spend(spent or estimate_tokens(f"{system_prompt}{prompt.history}{call.text}"))

    def _fitted(self, system_prompt: str) -> Prompt:
        agent, overflow, self._overflow = self.agent, self._overflow, None
        history, window = agent.prompt_history, agent.tally.window
        examples = tuple((self.form or agent).examples(agent.tools))
        bare = Prompt(system_prompt, "", examples, agent.tools, memo=self.memo)
        prompt, shorter = window.fit(
            bare, history, agent.llm, self.limits.context_tokens, agent.budget, overflow
        )
        if shorter != history:
            history[:] = shorter
            agent.emit(Compacted(tuple(shorter)))
        if len(window.transcript.entries) > 2 * len(history):  # the program has trimmed it
            window.transcript.record(Compacted(tuple(history)))
        entries = partial(window.transcript.matching, tuple(history))
        return replace(prompt, history="\n".join(history), entries=entries)

    def check_for_made_up_values(self, step: Step) -> Step:
        """Arguments that nothing gave are marked. A doubtful answer becomes a problem."""
        agent, turn = self.agent, self.agent.tally.turn
        step = take_json_as_answer(step) if self.form else step
        review = (self.form or agent).review
        step = vet(step, turn.steps, review, agent.prompt_history, self.steps_left == 1)
        if step.actions:
            step = with_unsourced(step, agent.tools, agent.prompt_history, agent.system_prompt)
        return turn.costed(step)

    def complaint_about(self, step: Step) -> Observation:
        text = failure(repeats.up_to_date(step.problem or "", self.agent.tally.turn.steps))
        return Observation(str(text), ok=False, note=LAST_STEP() if self.steps_left == 1 else "")

    def are_all_lookups(self, actions: Sequence[Action]) -> bool:
        return len(actions) > 1 and all(is_harmless(each, self.agent.tools) for each in actions)

    def all_at_once(
        self, use_tool: Callable[[Action, "Rules"], Observation], actions: Sequence[Action]
    ) -> Iterator[Observation]:
        """Their Observations, in the order asked."""
        self.stop_if_over()
        for action in actions:  # here, as a log is written from one thread
            self.agent.tally.start(action)
        return run_together([partial(use_tool, action, self) for action in actions])

    def objection_to(self, action: Action) -> str | None:
        """Why the action is not to be run. With no objection, its tool is about to start."""
        self.stop_if_over()
        tally, tools = self.agent.tally, self.agent.tools
        if self.decided and self.verdict is not True and self.verdict is not LATER:
            return failure(refusal(self.verdict))
        if action.problem and _is_misread(action, tools):
            return failure(action.problem)
        if not self.decided and (done := repeats.done_already(action, tally.turn.steps, tools)):
            return _Declined(failure(say.DONE_ALREADY(result=clip(done.text, 300))))
        if not (has_mark(tools.get(action.name), "needs_approval") or action in tally.turn.started):
            tally.start(action, must_be_saved=bool(self.decided))
        seconds = self.limits.tool_seconds or (math.inf if self.limits.seconds else None)
        size = tally.window.result_bytes(len(tally.turn.steps[-1].actions))
        call_limits.set(CallLimits(seconds, size))
        return None

    def ask_for_approval(self, checked: Action) -> bool | str:
        tally = self.agent.tally
        written = tally.turn.unanswered[0]
        checked = replace(checked, unsourced=written.unsourced)
        is_decided = self.decided and _has_same_defaults(self.decided, checked, written)
        verdict = self.verdict if is_decided else verdict_on(checked, self.agent.approve)
        if verdict is LATER:
            self.pending = checked
            raise Stopped("waiting", None, self.meter)
        if verdict is not True:
            return verdict if isinstance(verdict, str) else False
        self.stop_if_over()  # which may have come about while a person was deciding
        tally.start(written, must_be_saved=bool(self.decided))
        stop_if_told()  # or a caller who has just left may have closed the log before that line
        return True

    def observation_of(self, action: Action, text: str) -> Observation:
        *earlier, step = self.agent.tally.turn.steps
        ok, self.decided = not isinstance(text, Failure), None
        note = "" if isinstance(text, _Declined) else repeats.reminder(action, ok, earlier)
        if action.unsourced and not (ok or note or action.problem):
            note = say.NOBODY_GAVE(names=", ".join(action.unsourced))
        elif ids := [name for name in action.unsourced if ok and not note and _ID.search(name)]:
            note = say.GUESSED_ID(names=", ".join(ids))
        if self.steps_left == 1 and action is step.actions[-1]:
            note += LAST_STEP()
        return Observation(str(text), action, ok, call_label(action, step), note)

    def stop_if_stuck(self) -> None:
        if self.gives_up_when_stuck and (why := repeats.why_stuck(self.agent.tally.turn.steps)):
            raise Stopped("max_steps", why, self.meter)


class _Declined(Failure):
    """It says itself that the call is a repeat."""


def _is_misread(action: Action, tools: Tools) -> bool:
    """Whether the parser saw a fault that run_tool would not, such as an argument given twice."""
    try:
        check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError as error:
        return str(error) != action.problem
    return True


def _has_same_defaults(decided: Action, checked: Action, written: Action) -> bool:
    """A yes to 24 euros is none to 500, which a new version of the tool may have as its default."""
    return all(
        name in written.arguments or decided.arguments.get(name) == value
        for name, value in checked.arguments.items()
        if type(value) in (str, int, float, bool)
    )
