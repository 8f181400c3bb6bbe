"""All that an agent and its helpers were given. It is built from events, as a log has them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from first_agent import events
from first_agent.events import Inner, Observation, Origin, Step
from first_agent.functions.messages import ERROR
from first_agent.origins.passages import Passage, models_words
from first_agent.origins.sums import calculated
from first_agent.protocol.history import OBSERVATION, content, is_request, line_of, observed
from first_agent.protocol.messages import SUMMARY, USER_SAID
from first_agent.support.values import as_words

_ERRORS = tuple(template.partition("{")[0] for template in ERROR)


@dataclass
class Team:
    """The helpers of one call."""

    origin: Origin  # of a value that the tool's own code supplied
    wrote: list[Passage]  # the words of the boss's model, and then of the helpers' models
    passages: list[Passage] = field(default_factory=list)

    def handed_on(self, text: str, origin: Origin | None = None) -> Passage:
        return Passage(origin or self.origin, text, (), tuple(self.wrote), is_secondhand=True)


class Ledger:
    def __init__(self) -> None:
        # While the agent is a helper: its name, its team, and all that its boss was given.
        self.helper = ""
        self.team: Team | None = None
        self.of_the_boss: Callable[[], Sequence[Passage]] = tuple
        self.latest: list[Passage] = []  # of this request
        self._by_line: dict[str, list[Passage]] = {}
        self._steps: Counter[tuple[str, ...]] = Counter()  # of the agent, and of each helper
        self._teams: dict[int, Team] = {}  # for each action of the last step that has helpers
        self._last = Step(events.Reply(""))
        self._answered = 0  # of its actions
        self._by_code: set[tuple[str, ...]] = set()
        self._saved: dict[str, Passage] = {}  # what a model put into each file

    def record(self, event: events.Event | events.Note) -> None:
        if isinstance(event, events.Asked):
            self.latest = []
            self._add(event.text, [self.as_given(event.request, Origin("user"))])
        elif isinstance(event, Step):
            self._steps[()] += 1
            self._last, self._teams, self._answered = event, {}, 0
        elif isinstance(event, Inner):
            self._hear(event, self.team_in(event.calls[0]))
        elif isinstance(event, Observation):
            team = self._teams.pop(self._answered, None)
            own = self._of_result(event, self._origin((), ()), team)
            self._add(line_of(event), [*(team.passages if team and not event.edited else ()), own])
            self._answered += 1

    def as_given(self, text: str, origin: Origin) -> Passage:
        """A request or a persona. What a boss tells its helper is not the user's word."""
        if not self.team:
            return Passage(origin, text)
        return self.team.handed_on(text, None if origin.kind == "user" else origin)

    def team_in(self, position: int) -> Team:
        call = [as_words(each.arguments) for each in self._last.actions[position : position + 1]]
        new = Team(self._origin((), ()), [models_words("".join(call))])
        return self._teams.setdefault(position, new)  # helpers may start together

    def passages(self, history: Sequence[str]) -> list[Passage]:
        """Those of this history. A summary is no source, but keeps all earlier ones alive."""
        is_shortened = False
        for before, line in zip(["", *history], history, strict=False):
            is_cut = line.startswith(SUMMARY + USER_SAID) or line.endswith("…")
            if line not in self._by_line and is_cut and self._by_line:
                is_shortened = True
            elif line not in self._by_line:
                self._adopt(line, before)
        lines = self._by_line if is_shortened else dict.fromkeys(history)
        own = [each for line in lines for each in self._by_line.get(line, ())]
        working = [each for team in list(self._teams.values()) for each in team.passages]
        return [*self.of_the_boss(), *own, *working]

    def _add(self, line: str, passages: list[Passage]) -> None:
        self._by_line.setdefault(line, []).extend(passages)
        self.latest += passages

    def _adopt(self, line: str, before: str) -> None:
        """A line that no event explains, as a program may add, is read by its label."""
        if is_request(line) or line.startswith(USER_SAID):
            self._by_line[line] = [self.as_given(content(line), Origin("user"))]
        elif line.startswith(OBSERVATION):
            text, call = observed(line), models_words(before.partition("Action: ")[2])
            passage = Passage(Origin("result"), text, (), [call], not text.startswith(_ERRORS))
            self._by_line[line] = [passage]

    def _origin(self, runs: tuple[str, ...], path: tuple[str, ...]) -> Origin:
        if runs in self._by_code:  # it belongs to the step whose tool made the call
            runs, path = runs[:-1], path[:-1]
        return Origin(
            "result", step=self._steps[runs], helper="/".join((self.helper, *path)).strip("/")
        )

    def _hear(self, heard: Inner, team: Team) -> None:
        event, origin = heard.event, self._origin(heard.runs, heard.path)
        if isinstance(event, Step) and event.by_code:
            self._by_code.add(heard.runs)
        elif isinstance(event, Step):
            self._steps[heard.runs] += 1
            calls = (as_words(each.arguments) for each in event.actions)
            team.wrote.append(models_words("\n".join([event.answer or "", *calls])))
        elif isinstance(event, events.Joined):
            team.passages.append(
                team.handed_on(event.persona, Origin("persona", helper=origin.helper))
            )
        elif isinstance(event, events.Asked):
            team.passages.append(team.handed_on(event.request))
        elif isinstance(event, Observation):
            team.passages.append(self._of_result(event, origin, team))
        elif isinstance(event, events.Result):
            sums = (each for each in event.figures if each.origin.kind == "calculated")
            team.passages += (Passage(each.origin, each.text) for each in sums)

    def _of_result(self, seen: Observation, origin: Origin, team: Team | None) -> Passage:
        if seen.refusal is not None:
            return Passage(replace(origin, kind="user"), seen.refusal)
        if not seen.action or seen.action.problem:  # our complaint, which may quote the reply
            return Passage(origin, "")
        text, call = seen.answer or seen.text, models_words(as_words(seen.action.arguments))
        path = seen.action.arguments.get("path")
        addresses = seen.sources or seen.files or ((path,) if isinstance(path, str) else ())
        if seen.edited:
            return Passage(replace(origin, edited=True), text, succeeded=True)
        if team and seen.helpers:
            return replace(team.handed_on(text, origin), addresses=addresses)
        saved = [self._saved[x] for x in (PurePath(x).name for x in addresses) if x in self._saved]
        self._saved |= {PurePath(each).name: call for each in seen.files}
        origin = calculated(seen.sum, origin) if seen.sum else origin
        return Passage(origin, text, addresses, [call, *saved], seen.ok)
