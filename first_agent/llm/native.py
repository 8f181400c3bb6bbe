"""Native function calling, as a model adapter: the same loop, with other messages on the wire."""

import json
from collections.abc import Callable, Iterable

from first_agent.events import Entry, Event, Message, Prompt, Reply, Step, Tool, Tools
from first_agent.functions.descriptions import summary
from first_agent.functions.signatures import parameters
from first_agent.llm import messages as say
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.protocol.history import OBSERVATION, content, is_date, is_request
from first_agent.protocol.transcript import Transcript
from first_agent.support.text import json_object


class FunctionCalling:
    """Sends prompt_history as a list of messages. It listens, to learn each call's id."""

    def __init__(self, client: OpenAICompatibleClient, system_prompt: Callable[[], str]) -> None:
        self._client, self._system_prompt = client, system_prompt
        self._transcript = Transcript()

    def generate(self, prompt: str, system_prompt: str) -> str:
        return self._client.generate(prompt, system_prompt)

    def listen(self, event: Event) -> None:
        self._transcript.record(event)

    def complete(self, prompt: Prompt) -> Reply:
        # With no examples to teach otherwise, a model copies a date that follows the request.
        date = [line for line in prompt.entries if is_date(line)][-1:]
        rule = [say.CALL_FIRST()] if prompt.tools else []  # a small model heeds it only if last
        system = {"role": "system", "content": "\n".join([self._system_prompt(), *date, *rule])}
        entries = self._transcript.matching(prompt.entries)
        messages = [system, *as_messages(each for each in entries if not is_date(each[0]))]
        return self._client.complete_with_tools(messages, definitions(prompt.tools))


def definitions(tools: Tools) -> list[Message]:
    return [
        {
            "type": "function",
            "function": {
                "name": name,
                "description": summary(tool),
                "parameters": _schema(tool),
            },
        }
        for name, tool in tools.items()
    ]


def _schema(tool: Tool) -> Message:
    whole: Message = {"type": "object", "properties": {}}
    for name, each in parameters(tool).items():
        part = whole["properties"][name] = dict(each.schema)
        part.pop("title", None)
        if shared := part.pop("$defs", None):
            whole.setdefault("$defs", {}).update(shared)
        if each.required:
            whole.setdefault("required", []).append(name)
        elif isinstance(each.default, (str, int, float)):
            part["default"] = each.default
    return whole


def as_messages(entries: Iterable[tuple[str, Entry]]) -> list[Message]:
    messages: list[Message] = []
    unanswered: list[str] = []

    def answer(text: str) -> None:
        messages.append({"role": "tool", "tool_call_id": unanswered.pop(0), "content": text})

    for line, entry in entries:
        if line.startswith(OBSERVATION) and unanswered:
            answer(content(line))
            continue
        while unanswered:  # its Observation was removed, but servers want a result for each call
            answer("")
        if isinstance(entry, Step):
            messages.append(_assistant(line, entry, position=len(messages)))
            unanswered = [call["id"] for call in messages[-1].get("tool_calls", ())]
        elif line.startswith(("Thought: ", "Action: ")):  # a step that was edited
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
