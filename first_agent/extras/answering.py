"""Tell a stream's reader each piece of the answer, and when those pieces no longer stand."""

from collections.abc import Iterator

from first_agent import events
from first_agent.agent import Agent
from first_agent.events import Answering, Event, Retracted
from first_agent.repair.draft import Draft


class AnswerWatcher:
    def __init__(self, agent: Agent) -> None:
        self._agent, self._draft = agent, Draft()
        self._shown: list[str] = []

    def events_before(self, event: Event) -> Iterator[Answering | Retracted]:
        if isinstance(event, events.Streamed):
            is_ours = not self._agent.state.turn.unanswered  # and not a call that a tool makes
            if is_ours and not event.reasoning and (piece := self._draft.add(event.text)):
                self._shown.append(piece)
                yield Answering(piece)
        elif isinstance(event, (events.Step, events.Prompted, events.Notice, events.Result)):
            # The reply is over, or is being asked for again.
            answer = event.answer if isinstance(event, events.Step) else None
            if isinstance(event, events.Result) and event.steps and event.steps[-1].actions:
                answer = event.answer  # a tool gave it
            shown, self._shown = "".join(self._shown), []
            self._draft = Draft()
            if shown and not (answer or "").startswith(shown):
                shown = ""
                yield Retracted()
            if answer and answer != shown:
                yield Answering(answer[len(shown) :])
