"""Pick the answer out of a reply as it arrives. What is in any doubt waits for the parser."""

import re
from collections.abc import Iterator

from first_agent import events
from first_agent.agent import Agent
from first_agent.events import Answering, Event, Retracted
from first_agent.protocol.labels import LINE_LABEL
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.support.text import hides_start_of_key, redact

_BEGINS = re.compile(r"\s*(?:Thought: [^\n<]*\n+)?Action: Finish\[\s*")
_FIRST_WORD = re.compile(r"[\w.`]{0,64}[ ]?", re.ASCII)
_NO_PLAIN_ANSWER = re.compile(r"[<{\[$…]|\.\.\.|`*[\w.]+[ ]?[=(（]", re.ASCII)  # a blank or a call
_MARK = re.compile(r"[\[\]［］<\n]")
_TAG = re.compile(r"<[/|｜]?[A-Za-z|｜]")
_LONGEST_OPENING = 4_000
_LONGEST_LABEL = 32


class AnswerWatcher:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._shown: list[str] = []
        self._restart()

    def _restart(self) -> None:
        self._held, self._depth = "", 0
        self._is_inside = self._has_given_up = False

    def events_before(self, event: Event) -> Iterator[Answering | Retracted]:
        if isinstance(event, events.Streamed):
            is_ours = not self._agent.state.turn.unanswered  # and not a call that a tool makes
            if is_ours and not event.reasoning and (piece := self._add(event.text)):
                self._shown.append(piece)
                yield Answering(piece)
        elif isinstance(event, (events.Step, events.Prompted, events.Notice, events.Result)):
            # The reply is over, or is being asked for again.
            answer = event.answer if isinstance(event, events.Step) else None
            if isinstance(event, events.Result) and event.steps and event.steps[-1].actions:
                answer = event.answer  # a tool gave it
            shown, self._shown = "".join(self._shown), []
            self._restart()
            if shown and not (answer or "").startswith(shown):
                shown = ""
                yield Retracted()
            if answer and answer != shown:
                yield Answering(answer[len(shown) :])

    def _add(self, text: str) -> str:
        if self._has_given_up:
            return ""
        self._held = redact(self._held + text)
        if not self._is_inside and not self._find_the_start():
            return ""
        safe = self._held[: self._safe_end()].rstrip()
        safe = safe[: len(safe) - hides_start_of_key(safe)].rstrip()
        self._depth += sum(map(safe.count, "[［")) - sum(map(safe.count, "]］"))
        self._held = self._held[len(safe) :]
        return safe

    def _find_the_start(self) -> bool:
        if OPENS.match(self._held.lstrip()):
            closing = CLOSES.search(self._held, max(len(self._held) - _LONGEST_OPENING, 0))
            self._held = self._held[closing.end() :] if closing else self._held
            if not closing:
                return False
        begun = _BEGINS.match(self._held)
        body = self._held[begun.end() :] if begun else ""
        if not begun or _FIRST_WORD.fullmatch(body):
            self._has_given_up = len(self._held) > _LONGEST_OPENING
        elif _NO_PLAIN_ANSWER.match(body):
            self._has_given_up = True
        else:
            self._held, self._is_inside = body, True
        return self._is_inside

    def _safe_end(self) -> int:
        """Up to a bracket that may close the answer, a tag, or a line that may be a new step."""
        text, depth = self._held, self._depth
        for mark in _MARK.finditer(text):
            depth += (mark[0] in "[［") - (mark[0] in "]］")
            ahead = text[mark.end() : mark.end() + _LONGEST_LABEL]
            is_label = mark[0] == "\n" and LINE_LABEL.match(ahead)
            if depth < 0 or is_label or _TAG.match(text, mark.start()):
                self._has_given_up = True
                return mark.start()
            may_be_label = mark[0] == "\n" and len(ahead) < _LONGEST_LABEL and "\n" not in ahead
            if may_be_label or (mark[0] == "<" and len(ahead) < 2):
                return mark.start()
        return len(text)
