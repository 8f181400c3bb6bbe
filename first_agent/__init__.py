"""A ReAct agent whose loop reads in five minutes. Start with agent.py."""

from first_agent.agent import Agent
from first_agent.core.approval import needs_approval, read_only
from first_agent.core.errors import ModelError, ToolError
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.parser import parse_action
from first_agent.prompt import AGENT_SYSTEM_PROMPT
from first_agent.tools import AVAILABLE_TOOLS, run_tool
from first_agent.travel.fake import FakeLLM
from first_agent.travel.simulated import SIMULATED_TOOLS

__all__ = [
    "AGENT_SYSTEM_PROMPT",
    "AVAILABLE_TOOLS",
    "SIMULATED_TOOLS",
    "Agent",
    "FakeLLM",
    "ModelError",
    "OpenAICompatibleClient",
    "ToolError",
    "needs_approval",
    "parse_action",
    "read_only",
    "run_tool",
]
