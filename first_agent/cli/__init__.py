"""The first-agent command. Only this package prints."""

import atexit
import errno
import gc
import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from first_agent.cli.arguments import chosen_language, parse
from first_agent.cli.messages import LEFT_RUNNING, WAITING_FOR_TOOLS
from first_agent.cli.output import hear_notices, reserved_stdout, warn
from first_agent.functions import overdue
from first_agent.session import messages as say
from first_agent.support.context import running
from first_agent.support.errors import UsageError

FINISHED, NOT_FINISHED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130
Prepare = Callable[[Namespace], None] | None


def main(argv: Sequence[str] | None = None, prepare: Prepare = None) -> int:
    code = run_command(list(sys.argv[1:] if argv is None else argv), prepare)
    if overdue.names():  # a normal exit would hang on its threads, or crash on its input()
        atexit._run_exitfuncs()
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code or NOT_FINISHED)
    return code


def run_command(words: list[str], prepare: Prepare = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack Chinese or emoji
            is_gbk = stream.encoding.lower() in ("gbk", "cp936", "gb2312")  # GB18030 extends these
            stream.reconfigure(encoding="gb18030" if is_gbk else None, errors="backslashreplace")
    args = parse(words)
    with running(chosen_language(args), hear_notices):
        try:
            if prepare:
                prepare(args)
            # Each command loads only what it needs, which keeps start-up light.
            with _uncollected():
                command = importlib.import_module(f"first_agent.cli.{args.module}")
            with reserved_stdout() if getattr(args, "json", False) else nullcontext() as args.out:
                has_finished = getattr(command, args.command)(args)
                _let_tools_finish()
            return FINISHED if has_finished else NOT_FINISHED
        except UsageError as error:
            warn(str(error))
            return BAD_USAGE
        except KeyboardInterrupt:
            warn(say.INTERRUPTED())
            return INTERRUPTED
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            # As under `| head`. Python would complain again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return NOT_FINISHED


@contextmanager
def _uncollected() -> Iterator[None]:
    """Modules live until exit, so the collector need not walk them, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _let_tools_finish() -> None:
    if names := overdue.names():
        warn(WAITING_FOR_TOOLS(names=", ".join(names), seconds=overdue.SECONDS_AT_EXIT))
        with suppress(KeyboardInterrupt):
            overdue.wait()
    if names := overdue.names():
        warn(LEFT_RUNNING(names=", ".join(names)))


def _is_closed_pipe(error: OSError) -> bool:
    as_windows_says = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says
