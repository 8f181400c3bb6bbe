"""Keep each request inside the model's context window, by summarising the oldest whole steps."""

import json
import math
import re
from collections.abc import Callable, Sequence

from first_agent.events import Event, Example, Notice, Prompted, Reply, Spent, Step
from first_agent.extras import messages as say
from first_agent.parser import parse_action
from first_agent.protocol.history import OBSERVATION, as_data, content, is_date, is_request
from first_agent.protocol.messages import SUMMARISE, SUMMARY, USER_SAID
from first_agent.protocol.model import Model
from first_agent.support.context import announce
from first_agent.support.errors import ModelError
from first_agent.support.text import one_line

OLLAMA_TOKENS = 4_096  # its default window, beyond which it cuts the prompt without a word
HOSTED_TOKENS = 32_768
_REFILL_TO = 0.6  # compacting well below the limit lets the next several prompts hit the cache
_SHORTEST_ENTRY = 40
# A stop inside a link, an address or a number has no space after it.
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_ABOUT_THE_USER = re.compile(r"\b(?:I|my|me|we|our)\b|[我咱\d@,，]", re.IGNORECASE)


def estimate_tokens(text: str) -> int:
    """Three English characters or one Chinese: a little more than most tokenizers count."""
    return len(text.encode("utf-8", "replace")) // 3 + 1


class ContextBudget:
    """Pass it as `budget=`, and `listen` as a listener. `preamble` gives what precedes history."""

    def __init__(
        self, llm: Model, limit: int, preamble: Callable[[], str], guessed: bool = False
    ) -> None:
        self.limit = limit
        self._llm, self._preamble, self._guessed = llm, preamble, guessed
        self._scale = 1.0  # how far the server's count exceeds our estimate
        self._unseen: dict[str, int] = {}  # tokens that function calling sends beside an entry
        self._sent = ""
        self._last_call = ("", "", 0)

    def __call__(self, history: list[str], overflowed: bool) -> list[str]:
        request = max((at for at, line in enumerate(history) if is_request(line)), default=0)
        date = max((at for at, line in enumerate(history) if is_date(line)), default=request)
        fixed = {request, date}
        needed, preamble = self._total([history[at] for at in fixed]), self._cost(self._preamble())
        room = self._usable - preamble
        if overflowed:
            smaller = needed + int((self._total(history) - needed) * _REFILL_TO)
            if smaller <= needed + _SHORTEST_ENTRY:
                return history
            room = min(room, smaller)
            self.limit = min(self.limit, (preamble + room) * 8 // 7)
        if self._total(history) <= room:
            return history
        if needed > room and needed <= self.limit // 10:
            raise ModelError(say.TOOLS_TOO_LONG(needed=preamble, limit=self.limit))
        if needed > room:
            raise ModelError(
                say.MESSAGE_TOO_LONG(needed=needed, room=max(room, 0), limit=self.limit)
            )
        shorter = self._shortened(
            self._summarised(history, fixed, room), room, keep=history[request]
        )
        self._unseen = {line: self._unseen[line] for line in shorter if line in self._unseen}
        return shorter

    def fitting(self, examples: Sequence[Example], system: str, history: list[str]) -> bool:
        """Whether the examples leave room for the request in progress, with its steps so far."""
        request = max((at for at, line in enumerate(history) if is_request(line)), default=0)
        needed = max(self._total(history[request:]), self.limit // 10)
        return self._total([system, *map("".join, examples)]) + needed <= self._usable

    @property
    def _usable(self) -> int:
        return self.limit - min(self.limit // 8, 4_000)  # an eighth is for the reply

    def listen(self, event: Event) -> None:
        if isinstance(event, Prompted):
            self._sent = event.text
        elif isinstance(event, Step):
            self._sent = ""  # tokens that a tool spends say nothing of our prompt
        if isinstance(event, Step) and event.reply.message:
            sent = estimate_tokens(json.dumps(event.reply.message, ensure_ascii=False))
            self._unseen[event.text] = max(sent - estimate_tokens(event.text), 0) + 20
        elif isinstance(event, Spent) and (counted := event.usage.prompt_tokens):
            if len(self._sent) > 1_000:  # in a short prompt the chat template would dominate
                self._scale = min(max(counted / estimate_tokens(self._sent), 1.0), 3.0)
            if event.server == "fp_ollama":
                self._watch_ollama(event.model, counted)

    def _watch_ollama(self, model: str, counted: int) -> None:
        if self._guessed:
            self.limit = min(self.limit, OLLAMA_TOKENS)
        last_model, last_sent, last_count = self._last_call
        grew = self._sent.startswith(last_sent) and len(self._sent) > len(last_sent)
        if model == last_model and grew and counted <= last_count:
            announce(Notice(say.TRUNCATING()))
        self._last_call = (model, self._sent, counted)

    def _cost(self, line: str) -> int:
        return math.ceil((estimate_tokens(line) + self._unseen.get(line, 0)) * self._scale)

    def _total(self, lines: Sequence[str]) -> int:
        return sum(map(self._cost, lines))

    def _summarised(self, history: list[str], fixed: set[int], room: int) -> list[str]:
        """Replace the oldest steps, each with its Observations, but never the newest."""
        allowance = min(room // 6, 600)
        excess = self._total(history) + 2 * allowance - int(room * _REFILL_TO)
        newest = max(at for at, line in enumerate(history) if not line.startswith(OBSERVATION))
        old: list[int] = []
        for at, line in enumerate(history[:newest]):
            if excess <= 0 and not line.startswith(OBSERVATION):
                break
            if at not in fixed:
                old.append(at)
                excess -= self._cost(line)
        if not old:
            return history
        lines = [history[at] for at in old]
        stand_in = [*self._users_words(lines, allowance), self._summary(lines, allowance, room)]
        before = [history[at] for at in sorted(fixed) if at < old[-1]]
        return [*before, *stand_in, *history[old[-1] + 1 :]]

    def _users_words(self, lines: list[str], allowance: int) -> list[str]:
        """What the user stated is kept word for word, since a small model's summary may lose it."""
        said = [content(line) for line in lines if is_request(line) or line.startswith(USER_SAID)]
        sentences = _SENTENCE_GAP.split("\n".join(said))
        facts = [each for each in dict.fromkeys(map(str.strip, sentences)) if each]
        # A bare question goes first. Then the middle, as people give their circumstances early
        # and their corrections late.
        bare = {each for each in facts if each[-1] in "?？" and not _ABOUT_THE_USER.search(each)}
        questions = {each for each in facts if each[-1] in "?？"}
        middle_out = sorted(range(len(facts)), key=lambda at: abs(at - len(facts) // 2))
        order = sorted(
            (facts[at] for at in middle_out),
            key=lambda each: (
                self._cost(each) < allowance,
                each not in bare,
                each not in questions,
            ),
        )
        excess, dropped = self._total([USER_SAID(), *facts]) - allowance, set()
        for each in order:
            if excess > 0:
                dropped.add(each)
                excess -= self._cost(each)
        kept = "\n".join(each for each in facts if each not in dropped)
        return [USER_SAID() + as_data(kept)] if kept else []

    def _summary(self, lines: list[str], allowance: int, room: int) -> str:
        record = "\n".join(self._shortened(lines, room, quietly=True))
        try:
            reply = self._llm.generate(record, SUMMARISE(words=max(allowance // 3, 10)))
            # Read as a plain message, which drops any reasoning and looks for no Action.
            summary = one_line(parse_action(Reply(reply, message={})).answer or "", 3 * allowance)
            if not summary:
                raise ModelError("")
        except ModelError as error:
            announce(Notice(say.DROPPED_OLDEST(count=len(lines), error=error)))
            earlier = next((content(line) for line in lines if line.startswith(SUMMARY)), "")
            summary = say.DROPPED() + earlier.removeprefix(say.DROPPED())
        else:
            announce(Notice(say.SUMMARISED(count=len(lines), limit=self.limit)))
        return self._clipped(SUMMARY() + summary, max(allowance, 20))

    def _shortened(
        self, lines: list[str], room: int, keep: str = "", quietly: bool = False
    ) -> list[str]:
        """The last resort: cut every long entry to one length, the greatest that fits."""
        longest = room
        shorter = lines
        while self._total(shorter) > room and longest > 12:
            longest = longest * 4 // 5
            shorter = [line if line == keep else self._clipped(line, longest) for line in lines]
        if shorter != lines and not quietly:
            announce(Notice(say.SHORTENED(limit=self.limit)))
        return shorter

    def _clipped(self, line: str, tokens: int) -> str:
        size = int(3 * tokens / self._scale)
        data = line.encode("utf-8", "replace")
        return line if len(data) <= size else data[:size].decode("utf-8", "ignore") + "…"
