"""An agent as another agent's tool."""

from collections.abc import Callable

from first_agent.agent import Agent
from first_agent.extras import messages as say
from first_agent.functions.marks import mark
from first_agent.support.errors import ToolError, UsageError


def as_tool(make_agent: Callable[[], Agent], name: str, description: str) -> Callable[[str], str]:
    """A tool `name(request)`. Each call gets a new agent, which keeps its own `approve`."""
    if not callable(make_agent):
        raise UsageError(say.PASS_THE_FUNCTION())

    def tool(request: str) -> str:
        agent = make_agent()
        agent.name = agent.name or name
        result = agent.run(request)
        if result.answer is None:
            raise ToolError(say.INNER_FAILED(name=name, why=result.error or result.status))
        return result.answer

    tool.__name__, tool.__doc__ = name, description
    tool.__module__ = getattr(make_agent, "__module__", __name__)  # so a tools file offers it
    return mark(tool, helper=make_agent)
