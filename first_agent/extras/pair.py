"""A small model picks the tools; a large one writes the answer and takes over after a bad reply."""

from first_agent.events import Asked, Event, Notice, Prompt, Reply, Step
from first_agent.extras import messages as say
from first_agent.protocol.model import Model, ask_model, tell_model
from first_agent.support.context import announce
from first_agent.support.errors import ContextOverflow, ModelError


class ModelPair:
    def __init__(self, small: Model, large: Model) -> None:
        self._small, self._large = small, large
        self._large_leads = False
        self._made: set[str] = set()

    def generate(self, prompt: str, system_prompt: str) -> str:
        return self._large.generate(prompt, system_prompt)

    def complete(self, prompt: Prompt) -> Reply:
        if prompt.tools and not self._large_leads:
            try:
                reply = ask_model(self._small, prompt)
            except ContextOverflow:
                raise
            except ModelError as error:
                self._hand_over(str(error))
            else:
                step = prompt.read(reply)
                if fault := self._fault_in(step):
                    self._hand_over(fault)
                elif step.actions:
                    return reply
        return ask_model(self._large, prompt)

    def listen(self, event: Event) -> None:
        if isinstance(event, Asked):  # each request gives the small model a new chance
            self._large_leads = False
            self._made.clear()
        elif isinstance(event, Step):
            self._made.update(map(str, event.actions))
        tell_model(self._small, event)
        tell_model(self._large, event)

    def _fault_in(self, step: Step) -> str | None:
        if any(str(action) in self._made for action in step.actions):
            return say.SMALL_REPEATED()
        return step.problem or next((each.problem for each in step.actions if each.problem), None)

    def _hand_over(self, why: str) -> None:
        self._large_leads = True
        announce(Notice(say.LARGE_TAKES_OVER(why=why)))
