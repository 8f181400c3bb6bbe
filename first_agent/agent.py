"""The agent: ask the model, run the tool that it names, tell it the result, and ask again."""

from collections.abc import Callable, Iterable, Sequence

from first_agent import events
from first_agent.events import Action, Event, Example, Observation, Reply, Result, Step, Tools
from first_agent.functions.approval import Approve
from first_agent.functions.descriptions import as_tools
from first_agent.loop.acting import before_last_step, cut_short, observations, why_stuck
from first_agent.loop.second_chance import Review, vet
from first_agent.loop.sources import with_unsourced
from first_agent.loop.turn import Turn
from first_agent.parser import parse_action
from first_agent.prompt import build_system_prompt, short_example
from first_agent.protocol.history import opening
from first_agent.protocol.model import Model, ask_model, tell_model
from first_agent.support.context import running
from first_agent.support.errors import ContextOverflow, ModelError
from first_agent.support.language import language_of
from first_agent.tools import AVAILABLE_TOOLS, run_tool


class Agent:
    """A model, some tools and a loop. All the keyword arguments are optional extras."""

    def __init__(
        self,
        llm: Model,
        tools: Tools | Iterable[events.Tool] | None = None,
        max_steps: int = 8,
        *,
        system_prompt: str | None = None,
        examples: Callable[[Tools], Sequence[Example]] = short_example,
        language: events.Language | None = None,
        approve: Approve | None = None,
        review: Review | None = None,
        budget: Callable[[list[str], bool], list[str]] | None = None,
        listeners: Iterable[events.Listener] = (),
    ) -> None:
        self.llm, self.max_steps = llm, max_steps
        self.tools = AVAILABLE_TOOLS if tools is None else as_tools(tools)
        self.system_prompt, self.examples, self.language = system_prompt, examples, language
        self.approve, self.review, self.budget = approve, review, budget
        self.listeners = list(listeners)
        self.prompt_history: list[str] = []  # the only memory there is
        self.turn = Turn()  # a tally of the run in progress: steps, tokens, time

    def run(self, request: str) -> Result:
        """Answer one request. Call it again to carry the conversation on."""
        with running(self.language or language_of(request), self.emit):
            for observation in cut_short(self.turn.steps):  # left open by Ctrl-C
                self.observe(observation)
            for entry in opening(request, self.prompt_history):
                self.prompt_history.append(entry.text)
                self.emit(entry)
            return self.loop()

    def loop(self) -> Result:
        for steps_left in range(self.max_steps, 0, -1):
            try:
                step = parse_action(self.ask(), self.tools)  # text in, actions or an answer out
                step = vet(step, self.turn.steps, self.review, self.prompt_history, steps_left == 1)
            except ModelError as error:  # a broken service ends the run; a bad reply does not
                return self.finish("error", str(error))

            step = with_unsourced(step, self.tools, self.prompt_history, self.system_prompt)
            self.prompt_history.append(step.text)
            self.emit(self.turn.costed(step))
            if step.answer is not None:
                return self.finish("finished")

            seen = self.act(step)
            for observation in before_last_step(seen, step) if steps_left == 2 else seen:
                self.observe(observation)
            if reason := self.why_stuck():
                return self.finish("max_steps", reason)
        return self.finish("max_steps")

    def ask(self) -> Reply:
        """The model remembers nothing, so every call sends the whole history again."""
        system = build_system_prompt(self.tools, self.system_prompt)
        examples = tuple(self.examples(self.tools))
        self.make_room(overflowed=False)
        while True:
            history = "\n".join(self.prompt_history)
            entries = tuple(self.prompt_history)  # function calling sends them one by one
            prompt = events.Prompt(system, history, examples, self.tools, entries, parse_action)
            try:
                return ask_model(self.llm, prompt)  # llm.generate(history, system), in short
            except ContextOverflow:
                if not self.make_room(overflowed=True):
                    raise

    def act(self, step: Step) -> Iterable[Observation]:
        """An Observation for each action, or one that says what was wrong with the reply."""

        def run(action: Action) -> str:
            approve = self.approve
            ask = approve and (lambda _: approve(action))  # which has `unsourced`
            return run_tool(action.name, action.arguments, self.tools, ask)

        return observations(step, self.turn.steps[:-1], self.tools, run)

    def why_stuck(self) -> str | None:
        return why_stuck(self.turn.steps)

    def observe(self, observation: Observation) -> None:
        """This line is how the model learns what its action did."""
        self.prompt_history.append(f"Observation: {observation}")
        self.emit(observation)

    def finish(self, status: events.Status, error: str | None = None) -> Result:
        result = self.turn.result(status, error)
        self.emit(result)
        return result

    def make_room(self, overflowed: bool) -> bool:
        """Let the budget, if there is one, shorten the history. True if it did."""
        history = self.prompt_history
        shorter = self.budget(list(history), overflowed) if self.budget else history
        if shorter == history:
            return False
        history[:] = shorter
        self.emit(events.Compacted(tuple(shorter)))
        return True

    def emit(self, event: Event) -> None:
        """The screen, the log and eval all listen from outside; the loop knows none of them."""
        self.turn.record(event)
        tell_model(self.llm, event)
        for listener in self.listeners:
            listener(event)
