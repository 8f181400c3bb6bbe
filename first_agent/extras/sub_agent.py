"""An agent as another agent's tool."""

from collections.abc import Callable

from first_agent.agent import Agent
from first_agent.events import Cited
from first_agent.extras import messages as say
from first_agent.functions.marks import mark
from first_agent.loop.run import current_run
from first_agent.support.context import announce
from first_agent.support.errors import ToolError

MAX_DEPTH = 5


def as_tool(make_agent: Callable[[], Agent], name: str, description: str) -> Callable[[str], str]:
    """A tool `name(request)`. Each call gets a new agent, which keeps its own `approve`."""

    def tool(request: str) -> str:
        if (run := current_run.get()) and run.depth >= MAX_DEPTH:
            raise ToolError(say.TOO_DEEP(most=MAX_DEPTH))
        result = make_agent().run(request)
        for url in result.sources:
            announce(Cited(url))
        if result.answer is None:
            raise ToolError(say.INNER_FAILED(name=name, why=result.error or result.status))
        return result.answer

    tool.__name__, tool.__doc__ = name, description
    tool.__module__ = getattr(make_agent, "__module__", __name__)  # so a tools file offers it
    return mark(tool, is_an_agent=True)
