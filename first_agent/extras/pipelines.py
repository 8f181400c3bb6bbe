"""What a tool needs when its own code, and no model, decides the order of the work."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from first_agent.events import Approve, ToolResult, Tools
from first_agent.extras import messages as say
from first_agent.functions.calling import Call
from first_agent.loop import pipeline
from first_agent.loop.checks import review_report
from first_agent.loop.run import current_run
from first_agent.support.errors import ToolError
from first_agent.support.files import create_new
from first_agent.support.text import printable
from first_agent.tools import run_tool


def call_tool(
    name: str, arguments: Mapping[str, Any], tools: Tools, approve: Approve | None = None
) -> ToolResult:
    """`run_tool` for a program: the text comes with its sources, and a failure is a ToolError."""
    call = Call()
    if pipeline.is_inside_a_tool():
        text = pipeline.as_a_step(run_tool, name, arguments, tools, approve, call)
    else:
        text = run_tool(name, arguments, tools, approve, call)
    if call.error:
        raise ToolError(str(call.error) if isinstance(call.error, ToolError) else text)
    return ToolResult(text, call.sources, call.files)


def save_new(path: str | os.PathLike[str], text: str) -> Path:
    """Save the whole text as report.md; or as report-2.md and so on, so that nothing is lost."""
    if run := current_run.get():
        review_report(run, text)
    try:
        return create_new(Path(path).expanduser(), printable(text).encode("utf-8"))
    except OSError as error:
        raise ToolError(say.NOT_SAVED(name=Path(path).name, why=error.strerror)) from None
