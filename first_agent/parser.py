"""Text in, a Step out: four regular expressions read a reply that follows the protocol.

Thought: I need the weather.                 Thought: I can answer now.
Action: get_weather(city="Paris")            Action: Finish[It is 13°C in Paris.]
"""

import json
import re

from first_agent.events import Action, Reply, Step, Tools
from first_agent.functions.signatures import fits_as_written
from first_agent.protocol.history import step_text
from first_agent.repair.doubts import DOUBTFUL, MAX_CALLS
from first_agent.tools import AVAILABLE_TOOLS

# The first line, on which the model thinks aloud.
THOUGHT = re.compile(r"Thought: (?P<thought>.*)\n+")

# The answer, which ends the run. It may take several lines, and hold [pairs] of brackets.
FINISH = re.compile(r"Action: Finish\[(?P<answer>(?:[^\[\]]|\[[^\[\]]*\])+)\]")

# One call: the tool's name, then its arguments in round brackets.
CALL = re.compile(r"Action: (?P<name>\w+)\((?P<arguments>.*)\)")

# One argument. Its value is written as in JSON, and is never run as code.
ARGUMENT = re.compile(
    r"""
    \b(?P<name>\w+) =
    (?P<value> "(?:[^"\\]|\\["n\\])*"            # "text", in which \" is a quote
             | -?\d+(?:\.\d+)? | true | false    # a number, or yes or no
             | \[[^\[\]\\]*\] )                  # a list
    (?: ,[ ]? | $ )                              # a comma, or the end
    """,
    re.VERBOSE,
)


def parse_action(reply: str | Reply, tools: Tools | None = None) -> Step:
    """Read a model's reply. This never raises: what cannot be read comes back as `problem`."""
    tools = AVAILABLE_TOOLS if tools is None else tools
    reply = Reply(reply) if isinstance(reply, str) else reply
    if step := read_step(reply, tools):
        return step
    # Models often bend the protocol. repair/ then reads the reply, or says what is wrong with it.
    from first_agent.repair.reader import repair  # here, as its many patterns are slow to load

    return repair(reply, tools, FINISH)


def read_step(reply: Reply, tools: Tools) -> Step | None:
    """The step, if the reply follows the protocol exactly and leaves no doubt."""
    if not reply.complete or reply.message is not None or DOUBTFUL.search(reply.text):
        return None
    thought, rest = "", reply.text.strip()
    if match := THOUGHT.match(rest):
        thought, rest = match["thought"].strip(), rest[match.end() :]

    if match := FINISH.fullmatch(rest):
        answer = match["answer"].strip()
        return Step(reply, step_text(thought, answer=answer), thought, answer=answer)

    actions: list[Action] = []
    for line in rest.split("\n"):
        action = read_call(line)
        if not action or not fits_as_written(action, tools):
            return None
        if action in actions or len(actions) == MAX_CALLS:
            return None
        actions.append(action)
    return Step(reply, step_text(thought, actions), thought, tuple(actions))


def read_call(line: str) -> Action | None:
    call = CALL.fullmatch(line)
    if not call or ARGUMENT.sub("", call["arguments"]):  # what is left over is not an argument
        return None
    pairs = ARGUMENT.findall(call["arguments"])
    try:
        arguments = {name: json.loads(value) for name, value in pairs}
    except ValueError:
        return None
    return Action(call["name"], arguments) if len(arguments) == len(pairs) else None
