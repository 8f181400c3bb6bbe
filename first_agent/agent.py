"""The agent: ask the model, run the tool that it names, tell it the result, and ask again.

What is not the loop itself, such as limits and a full context window, is left to `Rules`.
"""

from collections.abc import Iterable

from first_agent import events
from first_agent.events import Action, Event, Observation, Reply, Result
from first_agent.functions.calling import wait_if_async
from first_agent.functions.descriptions import as_tools
from first_agent.loop import Limits, Rules, Tally
from first_agent.parser import parse_action
from first_agent.prompt import build_system_prompt, short_example
from first_agent.tools import AVAILABLE_TOOLS, run_tool


class Agent:
    """A model, some tools and a loop. All the keyword arguments are optional extras."""

    def __init__(
        self,
        llm: events.Model,
        tools: events.Tools | Iterable[events.Tool] | None = None,
        max_steps: int = 8,
        *,
        system_prompt: str | None = None,
        examples: events.Examples = short_example,
        language: events.Language | None = None,
        approve: events.Approve | None = None,
        review: events.Review | None = None,
        budget: events.Budget | None = None,
        limits: Limits | None = None,
        listeners: Iterable[events.Listener] = (),
    ) -> None:
        self.llm, self.max_steps, self.limits = llm, max_steps, limits
        self.tools = AVAILABLE_TOOLS if tools is None else as_tools(tools)
        self.system_prompt, self.examples, self.language = system_prompt, examples, language
        self.approve, self.review, self.budget = approve, review, budget
        self.listeners = list(listeners)
        self.prompt_history: list[str] = []  # all that the model will remember
        self.tally = Tally()  # counts steps, tokens and time

    def run(self, request: str) -> Result:
        """Answer one request. Call it again to carry the conversation on."""
        with Rules(self, request) as rules:  # however the block ends, it leaves a Result
            for entry in rules.request_and_date():
                self.prompt_history.append(entry.text)
                self.emit(entry)
            self.loop(rules)
        return rules.result

    def loop(self, rules: Rules) -> None:
        for _ in range(rules.steps_left):
            reply = self.ask_model(rules)
            step = parse_action(reply, self.tools)  # text in, actions or an answer out
            step = rules.check_for_made_up_values(step)
            self.prompt_history.append(step.text)
            self.emit(step)
            if step.answer is not None:
                return
            if step.problem:  # a bad reply is no error: the model is told, and tries again
                self.observe(rules.complaint_about(step))
            elif rules.are_all_lookups(step.actions):  # which change nothing, so they may overlap
                for observation in rules.all_at_once(self.use_tool, step.actions):
                    self.observe(observation)
            else:
                for action in step.actions:
                    self.observe(self.use_tool(action, rules))
            rules.stop_if_stuck()

    def ask_model(self, rules: Rules) -> Reply:
        """The model remembers nothing, so every call sends the whole history again."""
        system_prompt = build_system_prompt(self.tools, self.system_prompt, self.language)
        while True:  # once, unless the server finds the prompt too long
            with rules.model_call(system_prompt) as call:  # makes room, and adds the example
                prompt = "\n".join(self.prompt_history)
                call.text = self.llm.generate(prompt, system_prompt)
            if call.reply:
                return call.reply

    def use_tool(self, action: Action, rules: Rules) -> Observation:
        text = rules.objection_to(action)  # such as "this was already done"
        if text is None:
            text = run_tool(action.name, action.arguments, self.tools, rules.ask_for_approval)
        return rules.observation_of(action, text)

    def observe(self, observation: Observation) -> None:
        """This line is how the model learns what its action did."""
        self.prompt_history.append(f"Observation: {observation}")
        self.emit(observation)

    def resume(self, verdict: bool | str) -> Result:
        """Go on with a run that is waiting for a yes. False, or a reason, refuses the action."""
        with Rules(self, verdict=verdict) as rules:
            for action in self.tally.turn.unanswered:
                self.observe(self.use_tool(action, rules))
            self.loop(rules)
        return rules.result

    def emit(self, event: Event) -> None:
        """The screen, the log and eval all listen from outside; the loop knows none of them."""
        self.tally.record(event)
        for listener in tuple(self.listeners):
            wait_if_async(listener(event))
