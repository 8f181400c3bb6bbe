"""A small model picks the tools; a large one writes the answer and takes over after a bad reply."""

from dataclasses import replace

from first_agent.events import Event, Model, Notice, Prompt, Reply, Step, Streamed
from first_agent.extras import messages as say
from first_agent.parser import parse_action
from first_agent.protocol.model import ModelCall, as_text
from first_agent.support.context import announce, current_listener, running
from first_agent.support.errors import ContextOverflow, ModelError


class ModelPair:
    def __init__(self, small: Model, large: Model) -> None:
        self._small, self._large = small, large
        self.model = " + ".join(str(getattr(x, "model", type(x).__name__)) for x in (small, large))
        if own := getattr(large, "sent_before_the_history", None):
            self.sent_before_the_history = own

    def generate(self, prompt: str, system_prompt: str) -> str:
        return as_text(self._complete, prompt, system_prompt)

    def _complete(self, prompt: Prompt) -> Reply:
        made = prompt.memo.setdefault(self, set())  # this run's calls; None after a take-over
        window = None
        if prompt.tools and made is not None:
            try:
                reply = _ask_quietly(self._small, prompt)
            except ContextOverflow:
                raise
            except ModelError as error:
                fault: str | None = str(error)
            else:
                step, window = parse_action(reply, prompt.tools), reply.window
                if not (fault := _fault_in(step, made)) and step.actions:
                    made.update(map(str, step.actions))
                    return reply
            if fault:
                prompt.memo[self] = None
                announce(Notice(say.LARGE_TAKES_OVER(why=fault)))
        reply = ModelCall(self._large, prompt).make()
        return replace(reply, window=min(filter(None, (window, reply.window)), default=None))


def _ask_quietly(llm: Model, prompt: Prompt) -> Reply:
    """Its answer is never used, so none of its text may be shown as one."""
    listener = current_listener()

    def unless_streamed(event: Event) -> None:
        if not isinstance(event, Streamed):
            listener(event)

    with running(listener=unless_streamed):
        return ModelCall(llm, prompt).make()


def _fault_in(step: Step, made: set[str]) -> str | None:
    if any(str(action) in made for action in step.actions):
        return say.SMALL_REPEATED()
    return step.problem or next((each.problem for each in step.actions if each.problem), None)
