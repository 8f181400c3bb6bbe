"""Draw a run in the terminal, from its events."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from first_agent import events
from first_agent.cli import messages as say
from first_agent.session import lines
from first_agent.session.messages import PROMPT_SENT, STEP, TOKENS_IN_OUT
from first_agent.session.runs import unchanged_lines
from first_agent.support.text import printable

_LIVE_CHARACTERS = 600
_LIVE_LINES = 8
_STYLES: dict[lines.Kind, str] = {
    "thought": "cyan",
    "action": "yellow",
    "observation": "green",
    "failed": "red",
    "notice": "magenta",
    "doubt": "bold red",
    "answer": "green",
    "source": "dim",
}


class Screen:
    """Everything is printed as `Text`, so nothing that a model writes is taken as markup."""

    def __init__(self, file: TextIO, show_prompt: bool = False, animate: bool = True) -> None:
        self.console = Console(file=file, highlight=False, soft_wrap=True)
        self.show_request = True
        self.spin_for_tools = True  # a spinner would draw over a tool's own question
        self._show_prompt = show_prompt
        self._animate = animate and self.console.is_terminal
        self._live: Live | None = None
        self._streamed = self._last_prompt = ""
        self._is_reasoning = self._in_step = False
        self.steps_shown = 0

    def line(self, text: str, style: str = "", label: str = "") -> None:
        head = Text(f"{label} ", f"bold {style}") if label else Text()
        self.console.print(Text.assemble(head, (printable(text), "" if label else style)))

    def _draw(self, shown: Iterable[lines.Line]) -> None:
        for kind, text, label in shown:
            self.line(text, _STYLES[kind], label and f"{label}:")

    def say_simulated(self) -> None:
        self.line(say.SIMULATED_NOTE(), "dim")

    def listen(self, event: events.Event) -> None:
        if isinstance(event, events.Streamed):
            before = self._streamed if event.reasoning == self._is_reasoning else ""
            self._streamed = (before + event.text)[-_LIVE_CHARACTERS:]
            self._is_reasoning = event.reasoning
        elif isinstance(event, events.Asked) and self.show_request:
            self.line(event.request, "blue", say.QUESTION())
        elif isinstance(event, events.Prompted):
            self._prompted(event.text)
        elif isinstance(event, events.Step):
            self._step(event)
        elif isinstance(event, events.Observation):
            self._draw(lines.of_observation(event))
        elif isinstance(event, events.Notice):
            self._streamed = ""
            self.line(event.text, "magenta")
        elif isinstance(event, events.Result):
            self._result(event)

    def pause(self) -> None:
        """Take the spinner and the unfinished reply off the screen."""
        if self._live:
            self._live.stop()
        self._live, self._streamed = None, ""

    def _wait(self, message: str) -> None:
        self.pause()
        if not self._animate:
            return
        spinner = Spinner("line" if self.console.legacy_windows else "dots", Text(message, "dim"))

        def draw() -> Group:
            last = printable(self._streamed).splitlines()[-_LIVE_LINES:]
            return Group(*map(self._coloured, last), spinner)

        self._live = Live(
            console=self.console, get_renderable=draw, transient=True, refresh_per_second=12
        )
        self._live.start()

    def _coloured(self, line: str) -> Text:
        text = Text(line, "dim italic" if self._is_reasoning else "")
        text.highlight_regex(r"^Thought:", "bold cyan")
        text.highlight_regex(r"^Action:", "bold yellow")
        return text

    def _begin_step(self) -> None:
        self.pause()
        if not self._in_step:
            self._in_step = True
            self.steps_shown += 1
            self.line(f"\n--- {STEP(number=self.steps_shown)} ---", "bold")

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
        self._wait(say.WAITING_FOR_MODEL())

    def _step(self, step: events.Step) -> None:
        self._begin_step()
        self._in_step = False
        self._draw(lines.of_step(step, with_answer=not self.console.is_terminal))
        if step.actions and self.spin_for_tools:
            self._wait(say.RUNNING_TOOLS())

    def _result(self, result: events.Result) -> None:
        self.pause()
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
        if len(result.usage_by_model) > 1:
            for model, usage in result.usage_by_model.items():
                self.line(f"  {model}: {TOKENS_IN_OUT(**vars(usage))}", "dim")
