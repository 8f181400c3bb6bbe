"""The strings in prompt_history: how they are written, and how to tell them apart."""

import datetime
import re
from collections.abc import Sequence

from first_agent.events import Action, Asked, Example, Observation, Reply, Step
from first_agent.protocol import messages as say
from first_agent.protocol.labels import LINE_LABEL
from first_agent.support.context import current_language
from first_agent.support.text import clip, json_object, printable_lines

OBSERVATION = "Observation: "
MAX_THOUGHT_CHARACTERS = 2_000
_OUR_OWN_LINES = tuple(
    prefix.rstrip(": ") for text in (say.REQUEST, say.SUMMARY, say.USER_SAID) for prefix in text
)
_DATE_PREFIXES = ("(Date: ", "(日期: ")  # a log of version 4 or earlier has such lines
_STEP = re.compile(r"^(?:Thought|Action):.*(?:\nAction:.*)*", re.MULTILINE)
_NAME_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|\b(\w+)=')
_CALL_LABEL = re.compile(r"^\[\w+\(.{0,120}?(?:\)|…)\] ")
# Local servers turn these into real turn boundaries, wherever they stand.
_TEMPLATE_TOKEN = re.compile(
    r"""  <(?= [|｜][\w▁]{1,40}[|｜]?> | \w{1,40}\|> | <?/?(?:s|bos|eos|SYS|\w{1,9}_of_\w{1,20})> )
        | \[(?= /?(?:INST|gMASK|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_[A-Z]{1,9})\] )""",
    re.VERBOSE,
)


def as_data(text: str) -> str:
    """Outside text, changed just enough that none of its lines can pass as a protocol line."""
    first, *rest = _TEMPLATE_TOKEN.sub(r"\g<0> ", printable_lines(text)).split("\n")
    quoted = (
        f"| {line}" if LINE_LABEL.match(line) or line.lstrip().startswith(_OUR_OWN_LINES) else line
        for line in rest
    )
    return "\n".join([first, *quoted])


def request_line(request: str) -> str:
    return say.REQUEST() + as_data(request)


def asked(request: str) -> Asked:
    return Asked(request_line(request), str(request), current_language())


def line_of(seen: Observation) -> str:
    return f"{OBSERVATION}{seen}" if seen.line is None else seen.line


def date_line(today: datetime.date) -> str:
    return say.TODAY(date=today, weekday=say.WEEKDAYS[today.weekday()]())


def step_text(thought: str, actions: Sequence[Action] = (), answer: str | None = None) -> str:
    """A step in the protocol's own spelling: a model imitates its history, mistakes included."""
    lines = [f"Thought: {as_data(clip(thought, MAX_THOUGHT_CHARACTERS))}"] if thought else []
    lines += [f"Action: {as_data(str(action))}" for action in actions]
    if answer is not None:
        lines.append(f"Action: Finish[{as_data(answer)}]")
    return "\n".join(lines)


def step_in(text: str) -> Step | None:
    """The reverse of `step_text`, for a step that has been edited."""
    thought, _, rest = f"\n{text}".partition("\nAction: ")
    if not rest or (thought and not thought.startswith("\nThought: ")):
        return None
    if rest.startswith("Finish[") and rest.endswith("]"):
        return Step(Reply(text), text, content(thought), answer=rest[len("Finish[") : -1])
    actions = []
    for line in rest.split("\nAction: "):
        name, _, arguments = line.removesuffix(")").partition("(")
        quoted = _NAME_OR_STRING.sub(lambda x: f'"{x[1]}":' if x[1] else x[0], arguments)
        if (values := json_object(f"{{{quoted}}}")) is None:
            return None
        actions.append(Action(name, values))
    return Step(Reply(text), text, content(thought), tuple(actions))


def split_history(joined: str) -> list[str]:
    """The reverse of the join. `as_data` sees to it that only an entry starts with a label."""
    entries: list[list[str]] = []
    for line in joined.split("\n"):
        is_in_step = bool(entries) and entries[-1][0].startswith(("Thought: ", "Action: "))
        starts = ("Thought: ",) if is_in_step else ("Thought: ", "Action: ")
        if not entries or line.startswith(starts) or not is_step(line):
            entries.append([])
        entries[-1].append(line)
    return list(map("\n".join, entries))


def chat_turns(history: str) -> list[Example]:
    """Each step of a joined history, as the reply to all that came before it."""
    return [(history[: step.start()].strip(), step[0]) for step in _STEP.finditer(history)]


def call_label(action: Action, step: Step) -> str:
    """Among several results, each says which call it answers."""
    return f"[{as_data(clip(str(action), 120))}] " if len(step.actions) > 1 else ""


def observed(line: str) -> str:
    """An Observation's own text, without the labels before it or our note after it."""
    text = _CALL_LABEL.sub("", content(line))
    return text.removesuffix(say.LAST_STEP()).removesuffix(say.REPEATED())


def is_request(line: str) -> bool:
    return line.startswith(say.REQUEST)


def is_step(line: str) -> bool:
    """Whether the model wrote this entry."""
    return not (line.startswith((OBSERVATION, *_OUR_OWN_LINES)) or is_date(line))


def is_date(line: str) -> bool:
    return line.startswith(_DATE_PREFIXES)


def content(line: str) -> str:
    """An entry without its label."""
    return line.partition(": ")[2]
