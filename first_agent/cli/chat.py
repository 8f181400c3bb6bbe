"""`chat`: many requests, one prompt_history."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.cli.owner import owner_of
from first_agent.cli.screen import Screen
from first_agent.cli.wiring import Wired, settings_for, wired
from first_agent.events import Spent, Step, Usage
from first_agent.functions.descriptions import summary
from first_agent.functions.signatures import signature_line
from first_agent.session.conversation import restore
from first_agent.session.messages import TOKENS_IN_OUT
from first_agent.session.owner import Owner
from first_agent.session.records import Record, read_log
from first_agent.session.shipped import log_to_resume
from first_agent.support.errors import UsageError
from first_agent.support.settings import load_settings

_LEAVE = ("exit", "quit", "/exit", "/quit", "退出")
_COMMANDS = ("/history", "/tools", "/tokens", "/clear", "/help")


def chat(args: Namespace) -> bool:
    settings = settings_for(args)
    resume = log_to_resume(settings.home(), args.resume, not args.no_save) if args.resume else None
    messages = _typed() if sys.stdin.isatty() and sys.stdout.isatty() else _piped()
    while True:
        with wired(args, settings, resume) as parts:
            assert parts.screen
            if not _Conversation(parts, parts.screen, resume, owner_of(args)).hold(messages):
                return True
            parts.screen.line(say.CLEARED(), "dim")
        resume = None


class _Conversation:
    def __init__(self, parts: Wired, screen: Screen, resume: Path | None, owner: Owner) -> None:
        self._agent, self._screen, self._log = parts.agent, screen, parts.log
        self._usage = Usage()
        self._agent.listeners.append(self._count)
        screen.show_request = not sys.stdin.isatty()
        if resume:
            if parts.log:
                parts.log.open()  # lock it before reading, so that nobody appends in between
            restore(self._agent, self._counted(read_log(resume)), owner)
            screen.line(say.RESUMED(id=resume.stem, entries=len(self._agent.prompt_history)), "dim")
        screen.line(say.CHAT_HINT(), "dim")

    def hold(self, messages: Iterator[str]) -> bool:
        """True if the user asked for a new conversation, False if they left."""
        for message in filter(None, map(str.strip, messages)):
            if message.lower() in _LEAVE:
                break
            if message == "/clear":
                return True
            if message.startswith("/") and message[1:].isalpha():
                self._command(message)
                continue
            try:
                self._agent.run(message)
            except KeyboardInterrupt:
                self._screen.line(say.TURN_CANCELLED(), "magenta")
            self._screen.line("")
        if self._log and self._log.path.exists() and not self._log.failed:
            self._screen.line(say.SAVED_CHAT(id=self._log.path.stem), "dim")
        return False

    def _command(self, name: str) -> None:
        agent = self._agent
        if name == "/history":
            lines = [f"[{at}] {entry}" for at, entry in enumerate(agent.prompt_history)]
        elif name == "/tools":
            lines = [
                f"{signature_line(key, tool)}: {summary(tool)}" for key, tool in agent.tools.items()
            ]
        elif name == "/tokens":
            size = len("\n".join(agent.prompt_history))
            lines = [say.CHAT_TOKENS(tokens=TOKENS_IN_OUT(**vars(self._usage)), characters=size)]
        else:
            lines = [say.CHAT_HELP()]
        self._screen.line("\n".join(lines) or say.NOTHING())

    def _count(self, event: Record) -> None:
        if isinstance(event, Spent):
            self._usage += event.usage

    def _counted(self, records: Iterator[Record]) -> Iterator[Record]:
        for record in records:
            self._count(record)
            self._screen.steps_shown += isinstance(record, Step)
            yield record


def _piped() -> Iterator[str]:
    """UTF-8, like every file that we read, unless the user has told Python otherwise."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        chosen = load_settings(["PYTHONIOENCODING"], read_file=False).values
        sys.stdin.reconfigure(encoding=None if chosen else "utf-8", errors="surrogateescape")
    for line in sys.stdin:
        if re.search("[\0\udc80-\udcff]", line):
            raise UsageError(say.PIPE_NOT_UTF8())
        yield line.lstrip("\ufeff")


def _typed() -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    completer = WordCompleter(list(_COMMANDS), sentence=True)
    editor: PromptSession[str] = PromptSession(
        "> ", completer=completer, complete_while_typing=False
    )
    while True:
        try:
            yield editor.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
