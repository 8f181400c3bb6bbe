"""Keep each request inside the model's context window."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace

from first_agent import events
from first_agent.events import Event, Observation, Prompt, Step
from first_agent.loop import messages as say
from first_agent.protocol.history import OBSERVATION, is_request
from first_agent.protocol.model import REASONING_FIELDS
from first_agent.protocol.transcript import Transcript
from first_agent.support.errors import ContextOverflow
from first_agent.support.language import Text
from first_agent.support.settings import CONTEXT_TOKENS
from first_agent.support.text import estimate_tokens

MAX_RESULT_BYTES = 32_000
_MAX_PART_BYTES = 16_000
_SHRINK_TO = 0.6
_SHORTEST_ENTRY = 40


class Window:
    """Its size is the least of what was set, what the server has said, and what overflowed."""

    def __init__(self) -> None:
        self.transcript = Transcript()
        self._told: float = math.inf
        self.found: float = math.inf
        self.room: float = math.inf  # for the history, in the last call
        self._scale = 1.0  # how far the server's count exceeds our estimate
        # Function calling sends more than an entry's text: tokens of its calls, and of reasoning.
        self._unseen: dict[str, tuple[int, int]] = {}
        self._sent_tokens = self._before_the_history = 0
        self.part_sizes: dict[str, list[int]] = {}  # of each long text, as far as it was read
        self._last: Prompt | None = None

    def record(self, event: Event | events.Note) -> None:
        if isinstance(event, events.Paused):
            self.found, self.room = event.window or math.inf, event.room or math.inf
            return
        self.transcript.record(event)
        if isinstance(event, events.Prompted):
            self._sent_tokens = estimate_tokens(event.text)
        elif isinstance(event, events.Spent) and self._sent_tokens > 300:
            # In a shorter prompt the chat template would dominate.
            self._scale = min(max(event.usage.prompt_tokens / self._sent_tokens, 1.0), 3.0)
        elif isinstance(seen := events.bare(event), Observation) and seen.part:
            name, number, size = seen.part
            sizes = self.part_sizes.setdefault(name, [])
            sizes += [size] * (number - len(sizes))
        elif isinstance(event, events.Compacted):
            self._unseen = {k: self._unseen[k] for k in event.history if k in self._unseen}
        elif isinstance(event, Step):
            self._sent_tokens = 0  # tokens that a tool spends say nothing of our prompt
            self.learn(event.reply.window)
            if message := event.reply.message:
                thought = {name: message[name] for name in REASONING_FIELDS if name in message}
                whole, reasoning = (
                    estimate_tokens(json.dumps(each, ensure_ascii=False))
                    for each in (message, thought)
                )
                calls = max(whole - reasoning - estimate_tokens(event.text), 0) + 20
                self._unseen[event.text] = (calls, reasoning)

    def sizes(self) -> tuple[int | None, int | None]:
        """The window as it was found, and the room in it, for a log to keep."""
        found, room = min(self.found, self._told), self.room
        return None if found == math.inf else int(found), None if room == math.inf else int(room)

    def learn(self, tokens: int | None) -> None:
        self._told = min(self._told, tokens or math.inf)
        self.room = min(self.room, _usable(self._told) - self._before_the_history)

    def part_bytes(self) -> int:
        return min(self.result_bytes(1) * 4 // 5, _MAX_PART_BYTES) // 200 * 200

    def result_bytes(self, calls: int) -> int:
        """The results of one step may fill half of the history's room."""
        room = _usable(CONTEXT_TOKENS) if self.room == math.inf else self.room
        share = 3 * room / self._scale / 2 / calls
        return int(min(max(share, 500), MAX_RESULT_BYTES))

    def fit(
        self,
        prompt: Prompt,
        history: list[str],
        llm: events.Model,
        chosen: int | None,
        budget: events.Budget | None,
        overflow: ContextOverflow | None,
    ) -> tuple[Prompt, list[str]]:
        """What to send, and the history. After an `overflow` they are smaller, or it is raised."""
        if overflow and not budget:
            self._shrink(overflow, history, llm)
        sizes = {say.RAISE_THE_SETTING: chosen or math.inf, say.RAISE_THE_SERVERS: self._told}
        fix, limit = min({**sizes, say.USE_A_LARGER: self.found}.items(), key=lambda it: it[1])
        shorter = budget(list(history), bool(overflow)) if budget else history
        if limit < math.inf:
            prompt = self._with_what_fits(prompt, shorter, llm, int(limit))
            if not budget:
                shorter = self._shortened(history, llm, int(limit), fix)
        if overflow and shorter == history and self._is_as_before(prompt):
            raise overflow
        self._last = prompt
        return prompt, shorter

    def cost(self, *texts: str) -> int:
        tokens = (estimate_tokens(each) + self._unseen.get(each, (0, 0))[0] for each in texts)
        return sum(math.ceil(each * self._scale) for each in tokens)

    def _is_as_before(self, prompt: Prompt) -> bool:
        last = self._last or prompt
        return (last.examples, last.with_reasoning) == (prompt.examples, prompt.with_reasoning)

    def _preamble(self, prompt: Prompt, llm: events.Model) -> int:
        if own := getattr(llm, "sent_before_the_history", None):
            return self.cost(own(prompt))
        return self.cost(prompt.system, *map("".join, prompt.examples))

    def _reasoning(self, history: Sequence[str]) -> int:
        return sum(self._unseen.get(line, (0, 0))[1] for line in history)

    def _shrink(self, overflow: ContextOverflow, history: list[str], llm: events.Model) -> None:
        """All that we know is that the last call was too long."""
        assert self._last
        last, kept = self._last, self.cost(*history[_latest_request(history) :][:1])
        preamble, rest = self._preamble(last, llm), self.cost(*history) - kept
        bare = self._preamble(replace(last, examples=()), llm)
        reasoning = self._reasoning(history) if last.with_reasoning else 0
        if _usable(self._told) < preamble + kept + rest + reasoning:
            return  # the server has just given its size, which explains it
        if reasoning > _SHORTEST_ENTRY:
            room = preamble + kept + rest + reasoning // 2
        elif rest * _SHRINK_TO > _SHORTEST_ENTRY:
            room = preamble + kept + int(rest * _SHRINK_TO)
        elif bare < preamble:
            room = (bare + preamble) // 2 + kept + rest
        else:
            raise overflow
        self.found = min(self.found, room + min(room // 7, 4_000))

    def _with_what_fits(
        self, prompt: Prompt, history: list[str], llm: events.Model, limit: int
    ) -> Prompt:
        """Examples give way, whole, to the request in progress; old reasoning, to anything."""
        needed = max(self.cost(*history[_latest_request(history) :]), limit // 10)
        if self._preamble(prompt, llm) + needed > _usable(limit):
            prompt = replace(prompt, examples=())
        self._before_the_history = self._preamble(prompt, llm)
        self.room = _usable(limit) - self._before_the_history
        reasoning = self._reasoning(history)
        fits = not reasoning or self.cost(*history) + reasoning <= self.room
        return replace(prompt, with_reasoning=fits)

    def _shortened(self, history: list[str], llm: events.Model, limit: int, fix: Text) -> list[str]:
        room = int(self.room)
        if self.cost(*history) <= room:
            return history
        needed = self.cost(history[_latest_request(history)])
        if needed > room and needed <= limit // 10:
            preamble = _usable(limit) - room
            raise ContextOverflow(say.TOOLS_TOO_LONG(needed=int(preamble), limit=limit, fix=fix()))
        if needed > room:
            room = max(room, 0)
            raise ContextOverflow(
                say.MESSAGE_TOO_LONG(needed=needed, room=room, limit=limit, fix=fix())
            )
        from first_agent.loop.summary import Summariser  # most runs never need it

        summariser = Summariser(llm, self.cost, self._scale, limit, room)
        results = {x for x, event in self.transcript.entries if isinstance(event, Observation)}
        results.update(line for line in history if line.startswith(OBSERVATION))  # a program's own
        return summariser.shorten(history, _latest_request(history), results)


def _usable(limit: float) -> float:
    return limit - min(limit / 8, 4_000)  # an eighth is for the reply


def _latest_request(history: Sequence[str]) -> int:
    return next((at for at in reversed(range(len(history))) if is_request(history[at])), 0)
