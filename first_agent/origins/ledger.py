"""The passage behind each line of the history. It is built from events, so a log can rebuild it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from first_agent import events
from first_agent.events import Action, Inner, Observation, Origin
from first_agent.functions.messages import ERROR
from first_agent.origins.arguments import leaves
from first_agent.origins.messages import EQUALS
from first_agent.origins.passages import Passage, said
from first_agent.protocol.history import (
    OBSERVATION,
    content,
    is_request,
    is_step,
    line_of,
    observed,
)
from first_agent.protocol.messages import SUMMARY, USER_SAID

_ERRORS = tuple(template.partition("{")[0] for template in ERROR)
Behind = Callable[[], Iterable[Passage]]
Relay = Callable[[Passage], Passage]


class Ledger:
    def __init__(self) -> None:
        self.helper = ""  # the path of the agent, while it is a helper
        self.relayed: Relay = lambda passage: passage  # for a helper, whose boss is not the user
        self.of_this_request: list[Passage] = []
        self._by_line: dict[str, dict[str, Passage]] = {}  # and then by the call that gave it
        self._summaries: dict[str, Passage] = {}
        self._steps = 0
        self._teams: dict[int, _Team] = {}  # for each action of the last step that has helpers
        self._actions: Sequence[Action] = ()
        self._answered = 0  # of those actions

    def record(self, event: events.Event | events.Note) -> None:
        if isinstance(event, events.Asked):
            self.of_this_request = []
            self._add(event.text, self.relayed(Passage(Origin("user"), event.request)))
        elif isinstance(event, events.Step):
            self._steps, self._teams, self._answered = self._steps + 1, {}, 0
            self._actions = event.actions
        elif isinstance(event, Inner):
            if not isinstance(event.event, (events.Streamed, events.Prompted)):
                self._team(event.calls[0]).hear(event)
        elif isinstance(event, Observation):
            self._add(line_of(event), self._of_result(event))
            self._answered += 1
        elif isinstance(event, events.Compacted):
            self._note_the_summaries(event.history)

    def relay_in(self, position: int, own: Callable[[], list[Passage]]) -> Relay:
        """For a helper that is about to start in this action. `own` gives our sources."""
        team = self._team(position)
        return team.relay(lambda: [*own(), *team.passages()])

    def _team(self, position: int) -> "_Team":
        if position not in self._teams:
            call = "".join(map(words_of, self._actions[position : position + 1]))
            origin = Origin("result", step=self._steps, helper=self.helper)
            self._teams.setdefault(position, _Team(origin, call))  # helpers may start together
        return self._teams[position]

    def passages(self, history: Sequence[str]) -> list[Passage]:
        """A line that no event explains, as a learner's code may add, is read by its label."""
        found: dict[Passage, None] = {}
        asked = ""
        for line in history:
            if line in self._summaries:
                found[self._summaries[line]] = None
            elif line in self._by_line or self._adopt(line, asked):
                found |= dict.fromkeys(self._by_line[line].values())
            elif is_step(line):
                asked = line[max(line.find("Action: "), 0) :]
        return list(found)

    def _add(self, line: str, passage: Passage) -> None:
        self._by_line.setdefault(line, {})[_call_of(passage)] = passage
        self.of_this_request.append(passage)

    def _adopt(self, line: str, asked: str) -> bool:
        if is_request(line) or line.startswith(USER_SAID):
            passage = self.relayed(Passage(Origin("user"), content(line)))
        elif not line.startswith(OBSERVATION):
            return False
        else:  # a program may have edited the line of a result that we do know
            text = observed(line)
            known = (x for x in reversed(self.of_this_request[1:]) if x.text and x.text in line)
            own = Passage(
                Origin("result"), text, echo=said(asked), vouches=not text.startswith(_ERRORS)
            )
            passage = replace(next(known, own), text=text)
        self._by_line[line] = {_call_of(passage): passage}
        return True

    def _of_result(self, seen: Observation) -> Passage:
        if seen.refusal is not None:
            return Passage(Origin("user", step=self._steps, helper=self.helper), seen.refusal)
        origin, text = (
            Origin("result", step=self._steps, helper=self.helper),
            seen.answer or seen.text,
        )
        if not seen.action or seen.action.problem:  # our complaint, which may quote the reply
            return Passage(origin, "")
        if seen.sum:
            origin = replace(origin, kind="calculated", quote=EQUALS(sum=seen.sum))
        path = seen.action.arguments.get("path")
        addresses = seen.sources or seen.files or ((path,) if isinstance(path, str) else ())
        team, call = self._teams.get(self._answered), words_of(seen.action)
        if not team or seen.edited:
            return Passage(origin, text, addresses, said(call), vouches=seen.ok)
        relayed = team.relay(team.passages)
        return relayed(Passage(origin, text + seen.note, addresses))

    def _note_the_summaries(self, history: Sequence[str]) -> None:
        """A summary, or a line cut short, gives a value only the origin that it already had."""
        earlier = [each for known in self._by_line.values() for each in known.values()]
        before, self._summaries = self._summaries, {}
        for line in history:
            is_made = line.startswith(SUMMARY + USER_SAID) or line.endswith("…")
            if earlier and is_made and line not in self._by_line:
                made = Passage(Origin("model"), line, echo=said(line), behind=lambda: earlier)
                self._summaries[line] = before.get(line, made)
        self.passages(history)


def _call_of(passage: Passage) -> str:
    return passage.echo[0].text if passage.echo else ""


def words_of(action: Action) -> str:
    return "\n".join(map(str, leaves(action.arguments)))


class _Team:
    """The helpers of one call."""

    def __init__(self, origin: Origin, call: str) -> None:
        self._origin = origin  # of a value that the tool's own code supplied
        self._written = [*said(call)]  # by the boss's model, and then by the helpers'
        self._ledgers: dict[str, Ledger] = {}
        self._more: list[Passage] = []  # their personas, and their answers' figures

    def hear(self, heard: Inner) -> None:
        event, ledger = heard.for_the_first, self._ledgers.setdefault(heard.runs[0], Ledger())
        if isinstance(event, events.Joined):
            ledger.helper = f"{self._origin.helper}/{heard.path[0]}".lstrip("/")
            ledger.relayed = self.relay(None)
            persona = Passage(Origin("persona", helper=ledger.helper), event.persona)
            self._more.append(ledger.relayed(persona))
        elif isinstance(event, events.Result):
            found = event.origins.items()
            self._more += (Passage(x, text) for text, x in found if x.kind != "model")
        ledger.record(event)
        if isinstance(step := heard.event, events.Step):
            self._written += said("\n".join([step.answer or "", *map(words_of, step.actions)]))

    def relay(self, behind: Behind | None) -> Relay:
        """For a text that may repeat the call, or anything that a helper has written so far."""
        echo = tuple(self._written)

        def relayed(passage: Passage) -> Passage:
            origin = self._origin if passage.origin.kind == "user" else passage.origin
            return replace(passage, origin=origin, echo=echo, behind=behind)

        return relayed

    def passages(self) -> list[Passage]:
        ledgers = list(self._ledgers.values())
        return [*self._more, *(passage for each in ledgers for passage in each.of_this_request)]
