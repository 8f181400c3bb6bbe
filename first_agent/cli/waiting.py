"""The spinner at the foot of the terminal, under the last lines of the reply that is arriving."""

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from first_agent.events import Streamed
from first_agent.support.text import hides_start_of_key, printable

_CHARACTERS, _LINES = 600, 8


class Waiting:
    def __init__(self, console: Console, animate: bool) -> None:
        self._console, self._animate = console, animate and console.is_terminal
        self._live: Live | None = None
        self._is_reasoning = False
        self.streamed = ""

    def add(self, piece: Streamed) -> None:
        before = self.streamed if piece.reasoning == self._is_reasoning else ""
        self.streamed, self._is_reasoning = (before + piece.text)[-_CHARACTERS:], piece.reasoning

    def start(self, message: str) -> None:
        self.stop()
        if not self._animate:
            return
        spinner = Spinner("line" if self._console.legacy_windows else "dots", Text(message, "dim"))

        def draw() -> Group:
            text = printable(self.streamed)
            last = text[: len(text) - hides_start_of_key(text)].splitlines()[-_LINES:]
            return Group(*map(self._coloured, last), spinner)

        self._live = Live(
            console=self._console, get_renderable=draw, transient=True, refresh_per_second=12
        )
        self._live.start()

    def stop(self) -> None:
        if self._live:
            self._live.stop()
        self._live, self.streamed = None, ""

    def _coloured(self, line: str) -> Text:
        text = Text(line, "dim italic" if self._is_reasoning else "")
        text.highlight_regex(r"^Thought:", "bold cyan")
        text.highlight_regex(r"^Action:", "bold yellow")
        return text
