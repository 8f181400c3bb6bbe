"""The tools that the model may call, and the one function that calls them.

To add a tool, write a function with typed parameters and a docstring, and put it in
AVAILABLE_TOOLS. The model is shown its name, its parameters and that docstring.
"""

from collections.abc import Mapping
from typing import Any

from first_agent.events import Approve, Tool, Tools
from first_agent.functions.approval import require_approval
from first_agent.functions.calling import Call
from first_agent.functions.results import error_text, result_text
from first_agent.functions.signatures import check_arguments, find_tool
from first_agent.loop import pipeline
from first_agent.travel.attraction import get_attraction
from first_agent.travel.weather import get_weather

AVAILABLE_TOOLS: dict[str, Tool] = {
    "get_weather": get_weather,
    "get_attraction": get_attraction,
}


def run_tool(
    name: str,
    arguments: Mapping[str, Any],
    tools: Tools | None = None,
    approve: Approve | None = None,
    call: Call | None = None,
) -> str:
    """The text of the Observation for one call. A failure is text too, for the model to read."""
    tools = AVAILABLE_TOOLS if tools is None else tools
    if call is None and pipeline.is_inside_a_tool():  # a tool's own call is shown as a step too
        return pipeline.as_a_step(run_tool, name, arguments, tools, approve)
    call = call or Call()  # its limits on time and size, and how it went
    try:
        tool = find_tool(name, tools)  # the model may name a tool that does not exist,
        values = check_arguments(name, tool, arguments)  # or give it the wrong arguments
        require_approval(name, tool, values, approve)
        result = call.make(name, tool, values)  # tool(**values), with a time limit
        return result_text(result, call.result_bytes)
    except (Exception, SystemExit) as error:  # a bug in a tool does not end the run
        call.error = error  # the loop reads this, so the text is yours to reword
        return error_text(name, error, call.result_bytes)
