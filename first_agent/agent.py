"""The agent: ask the model, run the tool that it names, tell it the result, and ask again.

A line marked `# optional` can be deleted. The agent then loses only what that comment says.
"""

from collections.abc import Iterable

from first_agent import events
from first_agent.events import Action, Event, Observation, Result
from first_agent.functions.calling import Call, tell_each
from first_agent.functions.descriptions import as_tools
from first_agent.loop import acting, asking, checks
from first_agent.loop.limits import Limits
from first_agent.loop.run import Run
from first_agent.loop.state import State
from first_agent.parser import parse_action
from first_agent.prompt import build_system_prompt, short_example
from first_agent.protocol.history import asked
from first_agent.support.settings import MAX_STEPS
from first_agent.tools import AVAILABLE_TOOLS, run_tool


class Agent:
    """A model, some tools and a loop. All the keyword arguments are optional extras."""

    def __init__(
        self,
        llm: events.Model,
        tools: events.Tools | Iterable[events.Tool] | None = None,
        max_steps: int | None = None,
        *,
        name: str = "",
        system_prompt: events.Persona = None,
        examples: events.Examples = short_example,
        language: events.Language | None = None,
        approve: events.Approve | None = None,
        review: events.Review | None = None,
        budget: events.Budget | None = None,
        limits: Limits | None = None,
        listeners: Iterable[events.Listener] = (),
    ) -> None:
        self.llm, self.limits, self.has_own_max_steps = llm, limits, max_steps is not None
        self.max_steps = MAX_STEPS if max_steps is None else max_steps
        self.tools = AVAILABLE_TOOLS if tools is None else as_tools(tools)
        self.system_prompt, self.examples, self.language = system_prompt, examples, language
        self.approve, self.review, self.budget = approve, review, budget
        self.name, self.listeners = name, list(listeners)
        self.prompt_history: list[str] = []  # all that the model will remember
        self.state = State()  # all else: the steps so far, their cost, a waiting action

    def run(self, request: str) -> Result:
        """Answer one request. Call it again to carry the conversation on."""
        with Run(self, request) as run:  # however the block ends, it leaves a Result
            question = asked(request)
            self.remember(question.text, question)
            self.loop(run)
        return run.result

    def loop(self, run: Run) -> None:
        for _ in range(run.steps_left):
            system_prompt = build_system_prompt(self.tools, run.read_persona(), self.language)
            system_prompt = asking.add_the_date(system_prompt)  # optional: the model knows today
            reply = asking.get_reply(run, self.ask_model, system_prompt)
            step = parse_action(reply, self.tools)  # text in, actions or an answer out
            step = checks.accept_plain_text(run, step)  # optional: prose, said twice, is an answer
            step = checks.review_answer(run, step)  # optional: a doubtful answer goes back
            step = checks.mark_guesses(run, step)  # optional: where each argument came from
            self.remember(step.text, step)
            if step.problem:  # a bad reply is no error: the model is told, and tries again
                self.observe(checks.complaint(run, step))
            acting.overlap_lookups(run, self.use_tool)  # optional: read-only calls run together
            for action in step.actions:
                self.observe(acting.get_observation(run, self.use_tool, action))
            if run.turn.answer is not None:  # the model wrote Finish[...], or a tool answered
                return
            checks.stop_if_stuck(run)  # optional: a model that goes in circles is stopped

    def ask_model(self, llm: events.Model, system_prompt: str) -> str:
        """The model remembers nothing, so every call sends the whole history again."""
        prompt = "\n".join(self.prompt_history)
        return llm.generate(prompt, system_prompt)

    def use_tool(self, action: Action, approve: events.Approve, call: Call) -> str:
        return run_tool(action.name, action.arguments, self.tools, approve, call)

    def observe(self, observation: Observation) -> None:
        """This line is how the model learns what its action did."""
        self.remember(f"Observation: {observation}", observation)

    def remember(self, text: str, event: Event) -> None:
        self.prompt_history.append(text)
        self.emit(event)

    def emit(self, event: Event) -> None:
        event = self.state.add(event, self.prompt_history)  # the Result is made from these
        tell_each(self.listeners, event)  # the screen, the log, eval and a helper's boss listen

    @property
    def pending(self) -> Action | None:
        """The action that is waiting for a yes. `resume` decides the last one that was shown."""
        return self.state.show_pending()

    def resume(self, verdict: events.Verdict) -> Result:
        """Go on with a run that is waiting for a yes. False, or a reason, refuses the action."""
        with Run(self, verdict=verdict) as run:
            for action in run.turn.unanswered:
                self.observe(acting.get_observation(run, self.use_tool, action))
            self.loop(run)
        return run.result
