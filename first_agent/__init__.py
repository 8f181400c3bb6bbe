"""A ReAct agent whose loop reads in five minutes. Start with agent.py."""

import importlib
from typing import TYPE_CHECKING, Any

from first_agent import events
from first_agent.agent import Agent
from first_agent.functions.approval import needs_approval, read_only
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.parser import parse_action
from first_agent.prompt import AGENT_SYSTEM_PROMPT, AGENT_SYSTEM_PROMPT_EN
from first_agent.support.errors import ModelError, ToolError
from first_agent.tools import AVAILABLE_TOOLS, run_tool

if TYPE_CHECKING:
    from first_agent.extras.asynchronous import run_async
    from first_agent.extras.stories import long_examples
    from first_agent.extras.sub_agent import as_tool
    from first_agent.extras.typed import NoAnswer, run_typed
    from first_agent.session.recording import record
    from first_agent.toolsets.mcp import mcp_tools
    from first_agent.travel.fake import FakeLLM
    from first_agent.travel.simulated import SIMULATED_TOOLS

__all__ = [
    "AGENT_SYSTEM_PROMPT",
    "AGENT_SYSTEM_PROMPT_EN",
    "AVAILABLE_TOOLS",
    "SIMULATED_TOOLS",
    "Agent",
    "FakeLLM",
    "ModelError",
    "NoAnswer",
    "OpenAICompatibleClient",
    "ToolError",
    "as_tool",
    "events",
    "long_examples",
    "mcp_tools",
    "needs_approval",
    "parse_action",
    "read_only",
    "record",
    "run_async",
    "run_tool",
    "run_typed",
]
# These are imported when they are first used, so that they cost no start-up time.
_LATER = {
    "FakeLLM": "travel.fake",
    "SIMULATED_TOOLS": "travel.simulated",
    "NoAnswer": "extras.typed",
    "run_typed": "extras.typed",
    "run_async": "extras.asynchronous",
    "as_tool": "extras.sub_agent",
    "long_examples": "extras.stories",
    "mcp_tools": "toolsets.mcp",
    "record": "session.recording",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_LATER[name]}"), name)
