"""Native function calling, as a model adapter: the same loop, with other messages on the wire."""

import json
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from first_agent.events import Entry, Message, Model, Observation, Prompt, Reply, Step, Tool, Tools
from first_agent.functions.descriptions import context_of, summary_and_notes, tool_lines
from first_agent.functions.signatures import resolve
from first_agent.llm import messages as say
from first_agent.protocol.history import OBSERVATION, content, is_date, is_request
from first_agent.protocol.messages import NO_TOOL_LIST, TOOL_LIST
from first_agent.protocol.model import REASONING_FIELDS, ModelCall, as_text
from first_agent.protocol.transcript import as_changed
from first_agent.support.errors import UsageError
from first_agent.support.text import json_object

_TEACHES_PROTOCOL = re.compile(r"Action:.*(?:\w\(|Finish\[)|(?s:Thought:.*Action:)")


def function_calling(llm: Model) -> Model:
    """The same model, asked through the server's `tools` field and not through the protocol."""
    if not hasattr(llm, "complete"):
        raise UsageError(say.NEEDS_OUR_CLIENT(kind=type(llm).__name__))
    return _FunctionCalling(llm)


class _FunctionCalling:
    """It keeps nothing, so agents may share one."""

    def __init__(self, client: Model) -> None:
        self._client, self.model = client, getattr(client, "model", "")

    def generate(self, prompt: str, system_prompt: str) -> str:
        return as_text(self._complete, prompt, system_prompt)

    def sent_before_the_history(self, prompt: Prompt) -> str:
        return _system(prompt) + json.dumps(definitions(prompt.tools), ensure_ascii=False)

    def _complete(self, prompt: Prompt) -> Reply:
        """By way of the client's `generate`, which a subclass may have changed."""
        is_step = prompt.entries is not None  # and not a summary or the like
        reply = ModelCall(self._client, replace(prompt, by_function_calling=is_step)).make()
        return reply if is_step else replace(reply, message={"content": reply.text})


def request(prompt: Prompt) -> Message:
    """The history as a list of messages, and the tools as definitions."""
    entries = as_changed(prompt.entries() if prompt.entries else [], prompt.history)
    said = as_messages(each for each in entries if not is_date(each[0]))  # an old log has these
    if not prompt.with_reasoning:
        _drop_reasoning(said)
    system = {"role": "system", "content": _system(prompt)}
    messages = [system, *(_renamed(each, _wire_name) for each in said)]
    return {"messages": messages} | ({"tools": definitions(prompt.tools)} if prompt.tools else {})


def _drop_reasoning(messages: list[Message]) -> None:
    """But a server checks the signature of each step in the turn that is still going on."""
    asked = max((at for at, each in enumerate(messages) if each["role"] == "user"), default=0)
    for at, message in enumerate(messages):
        details = message.pop("reasoning_details", ())
        message.update({name: "" for name in REASONING_FIELDS if name in message})
        if at > asked and (signed := [x for x in details if x.get("signature") or x.get("data")]):
            message["reasoning_details"] = signed


def with_real_names(reply: Reply, tools: Tools) -> Reply:
    real = {_wire_name(name): name for name in tools}
    return replace(reply, message=_renamed(reply.message or {}, lambda x: real.get(x, x)))


def _system(prompt: Prompt) -> str:
    """All of the prompt but the paragraphs on the text protocol, and the list of tools."""
    listed = {TOOL_LIST(), NO_TOOL_LIST(), *tool_lines(prompt.tools).splitlines()} - {""}
    unlisted = "\n".join(line for line in prompt.system.split("\n") if line not in listed)
    # A persona is the user's word, and loses nothing unless it explains the protocol itself.
    own = "" if "Finish[" in prompt.persona else prompt.persona
    parts = unlisted.strip().split("\n\n")
    parts = [part for part in parts if part.strip() in own or not _TEACHES_PROTOCOL.search(part)]
    rule = [say.CALL_FIRST()] if prompt.tools else []  # a small model heeds it only if last
    return "\n".join(["\n\n".join(parts), *rule])


def definitions(tools: Tools) -> list[Message]:
    return [{"type": "function", "function": _function(*each)} for each in tools.items()]


def _function(name: str, tool: Tool) -> Message:
    description, notes = summary_and_notes(tool)
    return {
        "name": _wire_name(name),
        "description": f"{name}: " * (name != _wire_name(name)) + description + context_of(tool),
        "parameters": _schema(tool, notes),
    }


def _schema(tool: Tool, notes: dict[str, str]) -> Message:
    whole: Message = {"type": "object", "properties": {}}
    for name, each in resolve(tool).parameters.items():
        part = whole["properties"][name] = _without_references(each.schema)
        if name in notes:
            part["description"] = f"{part.get('description', '')} {notes[name]}".strip()
        if each.required:
            whole.setdefault("required", []).append(name)
        elif isinstance(each.default, (str, int, float)):
            part["default"] = each.default
    return whole | ({"additionalProperties": True} if resolve(tool).takes_any_name else {})


def _without_references(schema: Message) -> Message:
    if schema.keys() == {"type"}:  # the usual case, which needs no pydantic
        return dict(schema)
    from first_agent.functions.schemas import written_out

    return dict(_with_items(written_out(schema)))


def _with_items(schema: Any) -> Any:
    """pydantic writes a tuple with `prefixItems` alone, for which OpenAI refuses the request."""
    if isinstance(schema, list):
        return list(map(_with_items, schema))
    if not isinstance(schema, dict):
        return schema
    whole = {key: _with_items(part) for key, part in schema.items()}
    if whole.get("type") == "array" and "items" not in whole:
        places = whole.get("prefixItems") or [{}]
        kinds = [each for at, each in enumerate(places) if each not in places[:at]]
        whole["items"] = {"anyOf": kinds} if kinds[1:] else kinds[0]
    return whole


def _wire_name(name: str) -> str:
    """OpenAI takes only ASCII names. The description then gives the real one."""
    is_plain = re.fullmatch(r"[\w-]{1,64}", name, re.ASCII)
    return name if is_plain else f"tool_{zlib.crc32(name.encode()):08x}"


def _renamed(message: Message, name: Callable[[str], str]) -> Message:
    calls = [
        {**call, "function": {**call["function"], "name": name(call["function"]["name"])}}
        for call in message.get("tool_calls", ())
    ]
    return {**message, "tool_calls": calls} if calls else message


def as_messages(entries: Iterable[tuple[str, Entry]]) -> list[Message]:
    messages: list[Message] = []
    unanswered: list[str] = []

    def answer(text: str) -> None:
        messages.append({"role": "tool", "tool_call_id": unanswered.pop(0), "content": text})

    for line, entry in entries:
        if unanswered and (isinstance(entry, Observation) or line.startswith(OBSERVATION)):
            answer(line.removeprefix(OBSERVATION))
            continue
        while unanswered:  # its Observation was removed, but servers want a result for each call
            answer("")
        if isinstance(entry, Step):
            messages.append(_assistant(line, entry, position=len(messages)))
            unanswered = [call["id"] for call in messages[-1].get("tool_calls", ())]
        elif line.startswith(("Thought: ", "Action: ")):  # an edited step that no longer parses
            messages.append({"role": "assistant", "content": line})
        else:
            text = content(line) if is_request(line) or line.startswith(OBSERVATION) else line
            if messages and messages[-1]["role"] == "user":  # some servers want turns to alternate
                text = f"{messages.pop()['content']}\n{text}"
            messages.append({"role": "user", "content": text})
    while unanswered:
        answer("")
    return messages


def _assistant(line: str, step: Step, position: int) -> Message:
    """The server's own message, reasoning included, with its calls made valid to send back."""
    message = {"role": "assistant", "content": step.thought, **(step.reply.message or {})}
    sent = message.pop("tool_calls", None) or [{} for _ in step.actions]  # {}: a text-protocol step
    if not step.actions:
        said = step.answer or step.reply.text
        whole = line == step.text and step.reply.complete and said
        return {**message, "content": said if whole else line}
    calls = []
    for number, (call, action) in enumerate(zip(sent, step.actions, strict=True)):
        function = call.get("function")
        if not function or not function["arguments"] or json_object(function["arguments"]) is None:
            function = {"name": action.name, "arguments": json.dumps(action.arguments)}
        call_id = call.get("id") or f"call_{position}_{number}"
        calls.append({**call, "id": call_id, "type": "function", "function": function})
    return {**message, "tool_calls": calls}
