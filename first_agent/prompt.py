"""The system prompt: who the model is, how it must reply, and which tools it has."""

from first_agent.core.signatures import signature_line, summary
from first_agent.events import Tools
from first_agent.locales import prompts as say

AGENT_SYSTEM_PROMPT = f"{say.PERSONA.zh}\n\n{say.PROTOCOL.zh}"
"""The Chinese prompt, before the tool list. `locales/prompts.py` has it beside its English twin."""


def build_system_prompt(tools: Tools, persona: str | None = None) -> str:
    """A persona that explains the protocol itself is trusted to; any other gets ours added."""
    parts = [persona or say.PERSONA()]
    if not ("Action" in parts[0] and "Finish[" in parts[0]):
        parts.append(say.PROTOCOL())
    lines = [f"- {signature_line(name, tool)}: {summary(tool)}" for name, tool in tools.items()]
    parts.append("\n".join([say.TOOL_LIST(), *lines]) if tools else say.NO_TOOL_LIST())
    return "\n\n".join(parts)
