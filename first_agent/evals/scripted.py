"""A simulated model for tests: it says what it is told to."""

from first_agent.evals import messages as say
from first_agent.protocol.model import show_plain
from first_agent.support.errors import ModelError


class ScriptedLLM:
    """Gives each reply in turn, and keeps what it was sent. An exception among them is raised."""

    simulated = True

    def __init__(self, *replies: str | BaseException) -> None:
        self._replies = replies
        self.prompts: list[str] = []
        self.system_prompts: list[str] = []

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        show_plain(prompt, system_prompt)
        self.prompts.append(prompt)
        self.system_prompts.append(system_prompt)
        if len(self.prompts) > len(self._replies):
            raise ModelError(say.SCRIPT_ENDED(count=len(self._replies)))
        if isinstance(reply := self._replies[len(self.prompts) - 1], BaseException):
            raise reply
        return reply
