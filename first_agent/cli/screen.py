"""Draw a run in the terminal, from its events."""

import copy
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from first_agent import events
from first_agent.cli import messages as say
from first_agent.cli.waiting import Waiting
from first_agent.session import lines
from first_agent.session.messages import HELPER, PROMPT_SENT, STEP, TOKENS_IN_OUT
from first_agent.session.runs import unchanged_lines
from first_agent.support.text import printable

_INDENT = "    "
_STYLES: dict[lines.Kind, str] = {
    "thought": "cyan",
    "action": "yellow",
    "observation": "green",
    "failed": "red",
    "notice": "magenta",
    "doubt": "bold red",
    "answer": "green",
    "origins": "cyan",
    "source": "dim",
    "file": "blue",
}


class Screen:
    """Everything is printed as `Text`, so nothing that a model writes is taken as markup."""

    def __init__(self, file: TextIO, show_prompt: bool = False, animate: bool = True) -> None:
        self.console = Console(file=file, highlight=False, soft_wrap=True)
        self.show_request = True
        self.spin_for_tools = True  # a spinner would draw over a tool's own question
        self._show_prompt = show_prompt
        self._waiting = Waiting(self.console, animate)
        self._name = self._indent = ""  # on a helper's screen
        self._begin()

    def _begin(self) -> None:
        self.steps_shown, self._in_step, self._last_prompt = 0, False, ""
        # One helper at a time is shown live. The events of any that overlap it wait their turn.
        self._helpers: dict[tuple[str, ...], tuple[Screen, list[events.Inner]]] = {}
        self._held: list[events.Observation] = []
        self._unanswered, self._is_one_call = 0, False

    def for_helper(self, name: str) -> "Screen":
        screen = copy.copy(self)
        screen._name, screen._indent = name, self._indent + _INDENT
        screen._begin()
        return screen

    def line(self, text: str, style: str = "", label: str = "") -> None:
        head = Text(f"{label} ", f"bold {style}") if label else Text()
        whole = Text.assemble(head, (printable(text), "" if label else style))
        if not self._indent:
            self.console.print(whole)
            return
        width = max(self.console.width - len(self._indent), 20)
        parts = whole.wrap(self.console, width) if self.console.is_terminal else whole.split()
        self.console.print(Text("\n").join(Text(self._indent) + each for each in parts))

    def _draw(self, shown: Iterable[lines.Line]) -> None:
        for kind, text, label, _ in shown:
            self.line(text, _STYLES[kind], label and f"{label}:")

    def say_simulated(self) -> None:
        self.line(say.SIMULATED_NOTE(), "dim")

    def listen(self, event: events.Event | events.Note) -> None:
        if isinstance(event, events.Streamed):
            self._waiting.add(event)
        elif isinstance(event, events.Inner):
            whose = event.runs[:1]
            if whose not in self._helpers:
                self._helpers[whose] = self.for_helper(event.path[0]), []
            self._helpers[whose][1].append(event)
            self._show_helpers()
        elif isinstance(event, events.Asked) and self._name:
            self.line(event.request, "blue", f"{HELPER(name=printable(self._name))}:")
        elif isinstance(event, events.Asked) and self.show_request:
            self.line(event.request, "blue", say.QUESTION())
        elif isinstance(event, events.Prompted):
            self._prompted(event.text)
        elif isinstance(event, events.Step):
            self._step(event)
        elif isinstance(event, events.Observation):
            self._held.append(event)
            self._unanswered -= 1
            self._show_helpers(are_over=self._unanswered <= 0)
        elif isinstance(event, events.Notice):
            self._waiting.streamed = ""
            self.line(event.text, "magenta")
        elif isinstance(event, events.Result):
            self._result(event)

    def pause(self) -> None:
        """Take the spinner and the unfinished reply off the screen."""
        self._waiting.stop()

    def _show_helpers(self, are_over: bool = False) -> None:
        """Our own results come between two helpers, and never among the lines of one."""
        for whose, (screen, waiting) in list(self._helpers.items()):
            own = [each.for_the_first for each in waiting]
            waiting.clear()
            for event in own:
                screen.listen(event)
            has_ended = screen._is_one_call and screen._unanswered <= 0
            if not (are_over or has_ended or any(isinstance(x, events.Result) for x in own)):
                return
            del self._helpers[whose]
        while self._held:
            self._draw(lines.of_observation(self._held.pop(0)))

    def _begin_step(self) -> None:
        self.pause()
        if not self._in_step:
            self._in_step = True
            self.steps_shown += 1
            title = f"{self._name} {STEP(number=self.steps_shown)}".strip()
            self.line(f"--- {title} ---" if self._name else f"\n--- {title} ---", "bold")

    def _prompted(self, prompt: str) -> None:
        self._begin_step()
        if self._show_prompt:
            split = unchanged_lines(self._last_prompt, prompt)
            self.line(PROMPT_SENT(characters=len(prompt)) + say.NEW_LINES_MARKED(), "bold")
            for line in prompt[:split].splitlines():
                self.line(f"  {line}", "dim")
            for line in prompt[split:].splitlines():
                self.line(f"+ {line}", "green")
            self.line("")
            self._last_prompt = prompt
        self._waiting.start(say.WAITING_FOR_MODEL())

    def _step(self, step: events.Step) -> None:
        self._is_one_call = step.by_code
        self.pause()
        if not step.by_code:
            self._begin_step()
        self._in_step, self._unanswered = False, len(step.actions)
        self._draw(lines.of_step(step, with_answer=not (self.console.is_terminal or self._name)))
        if step.actions and self.spin_for_tools:
            self._waiting.start(say.RUNNING_TOOLS())

    def _result(self, result: events.Result) -> None:
        self.pause()
        self._show_helpers(are_over=True)
        if self._name:
            self._draw(
                x for x in lines.of_result(result) if x.kind in ("answer", "failed", "doubt")
            )
            return
        self.steps_shown -= self._in_step
        self._in_step = False
        self.line("")
        outcome, *rest = lines.of_result(result)
        if result.answer and self.console.is_terminal:
            from first_agent.cli.answer import drawn  # slow to import

            self.line("", "green", f"{outcome.label}:")
            self.console.print(drawn(result.answer), soft_wrap=False)
        else:
            self._draw([outcome])
        for fact in result.learnt if result.answer is None else ():
            self.line(fact, "green", say.LEARNT())
        self._draw(rest)
        counted = (
            TOKENS_IN_OUT(**vars(result.usage)) if result.usage.total_tokens else say.NO_COUNT()
        )
        with_count = sum(bool(step.usage.total_tokens) for step in result.steps)
        if 0 < with_count < len(result.steps):  # a server counts none for a reply that we cut off
            counted += say.PARTLY_COUNTED(steps=with_count)
        self.line(
            say.TOTALS(steps=len(result.steps), tokens=counted, seconds=result.seconds), "dim"
        )
        spenders = dict(result.usage_by_model) if len(result.usage_by_model) > 1 else {}
        spenders |= {HELPER(name=name): usage for name, usage in result.usage_by_helper.items()}
        for who, usage in spenders.items():
            self.line(f"  {who}: {TOKENS_IN_OUT(**vars(usage))}", "dim")
