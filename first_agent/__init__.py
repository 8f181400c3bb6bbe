"""A ReAct agent whose loop reads in five minutes. Start with agent.py."""

import importlib
from typing import TYPE_CHECKING, Any

from first_agent import events
from first_agent.agent import Agent
from first_agent.events import LATER, ToolResult
from first_agent.functions.marks import needs_approval, read_only
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.loop.limits import Limits
from first_agent.parser import parse_action
from first_agent.prompt import AGENT_SYSTEM_PROMPT, AGENT_SYSTEM_PROMPT_EN
from first_agent.support.errors import ModelError, ToolError
from first_agent.support.settings import read_dotenv
from first_agent.tools import AVAILABLE_TOOLS, run_tool

if TYPE_CHECKING:
    from first_agent.evals.run import evaluate
    from first_agent.evals.scripted import ScriptedLLM
    from first_agent.extras.asynchronous import run_async, stream
    from first_agent.extras.pair import ModelPair
    from first_agent.extras.pipelines import call_tool, save_new
    from first_agent.extras.report import Report
    from first_agent.extras.review import check_answer
    from first_agent.extras.stories import long_examples
    from first_agent.extras.sub_agent import as_tool
    from first_agent.extras.typed import NoAnswer, run_typed
    from first_agent.llm.native import function_calling
    from first_agent.session.recording import record
    from first_agent.simulation.model import FakeLLM
    from first_agent.toolsets.calculator import calculate
    from first_agent.toolsets.files import file_tools
    from first_agent.toolsets.mcp import mcp_tools
    from first_agent.toolsets.notes import notes_tools
    from first_agent.toolsets.profile import Profile
    from first_agent.toolsets.tables import table_tools
    from first_agent.toolsets.web import SIMULATED_WEB_TOOLS, WEB_TOOLS
    from first_agent.travel.simulated import SIMULATED_TOOLS

__all__ = [
    "AGENT_SYSTEM_PROMPT",
    "AGENT_SYSTEM_PROMPT_EN",
    "AVAILABLE_TOOLS",
    "LATER",
    "SIMULATED_TOOLS",
    "SIMULATED_WEB_TOOLS",
    "WEB_TOOLS",
    "Agent",
    "FakeLLM",
    "Limits",
    "ModelError",
    "ModelPair",
    "NoAnswer",
    "OpenAICompatibleClient",
    "Profile",
    "Report",
    "ScriptedLLM",
    "ToolError",
    "ToolResult",
    "as_tool",
    "calculate",
    "call_tool",
    "check_answer",
    "evaluate",
    "events",
    "file_tools",
    "function_calling",
    "long_examples",
    "main",
    "mcp_tools",
    "needs_approval",
    "notes_tools",
    "parse_action",
    "read_dotenv",
    "read_only",
    "record",
    "run_async",
    "run_project",
    "run_tool",
    "run_typed",
    "save_new",
    "stream",
    "table_tools",
]
# These are imported when they are first used, so that they cost no start-up time.
_LAZY = {
    "check_answer": "extras.review",
    "function_calling": "llm.native",
    "ModelPair": "extras.pair",
    "stream": "extras.asynchronous",
    "ScriptedLLM": "evals.scripted",
    "evaluate": "evals.run",
    "FakeLLM": "simulation.model",
    "SIMULATED_TOOLS": "travel.simulated",
    "NoAnswer": "extras.typed",
    "run_typed": "extras.typed",
    "run_async": "extras.asynchronous",
    "as_tool": "extras.sub_agent",
    "long_examples": "extras.stories",
    "file_tools": "toolsets.files",
    "table_tools": "toolsets.tables",
    "calculate": "toolsets.calculator",
    "WEB_TOOLS": "toolsets.web",
    "SIMULATED_WEB_TOOLS": "toolsets.web",
    "mcp_tools": "toolsets.mcp",
    "notes_tools": "toolsets.notes",
    "Profile": "toolsets.profile",
    "call_tool": "extras.pipelines",
    "save_new": "extras.pipelines",
    "Report": "extras.report",
    "main": "cli.script",
    "run_project": "cli.script",
    "record": "session.recording",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
