"""The commands and their flags."""

import argparse
import re
from pathlib import Path

from first_agent.cli import usage as say
from first_agent.events import Language
from first_agent.support.context import running
from first_agent.support.language import language_of
from first_agent.support.settings import system_language

Parser = argparse.ArgumentParser
EXAMPLES = ("short", "long", "none")


def parse(words: list[str]) -> argparse.Namespace:
    asked = re.search(r"--lang[ =](zh|en)\b", " ".join(words))
    with running(("zh" if asked[1] == "zh" else "en") if asked else system_language()):
        return _parser().parse_args(words or ["--help"])


def chosen_language(args: argparse.Namespace) -> Language:
    # The demo is Chinese unless --lang or its question says otherwise.
    usual: Language = "zh" if args.command == "demo" else system_language()
    question = " ".join(getattr(args, "question", ()))
    with running(usual):
        return args.lang or (language_of(question) if question else usual)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(say.POSITIVE())
    return int(text)


def share(text: str) -> float:
    if not re.fullmatch(r"[01]|[01]?\.\d+", text) or float(text) > 1:
        raise argparse.ArgumentTypeError(say.SHARE())
    return float(text)


def _parser() -> Parser:
    parser = Parser(prog="first-agent", description=say.PROGRAM())
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, module: str, summary: str) -> Parser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(module=module)
        added.add_argument("--lang", choices=("zh", "en"), help=say.LANG())
        return added

    demo, run = command("demo", "ask", say.DEMO()), command("run", "ask", say.RUN())
    chat = command("chat", "chat", say.CHAT())
    web, init = command("web", "web", say.WEB()), command("init", "init", say.INIT())
    doctor = command("doctor", "doctor", say.DOCTOR())
    score = command("eval", "scores", say.EVAL())
    sessions = command("sessions", "logs", say.SESSIONS())
    show, replay = command("show", "logs", say.SHOW()), command("replay", "logs", say.REPLAY())

    demo.set_defaults(demo=True)
    for each in (demo, run):
        each.add_argument("question", nargs="*", metavar="QUESTION", help=say.QUESTION())
    for each in (show, replay):
        each.add_argument("id", metavar="ID|last|FILE", help=say.ID())
    for each in (demo, run, score, replay):
        _switch(each, "--json", say.JSON())
    for each in (run, chat, web, score, replay):
        _switch(each, "--demo", say.USE_DEMO())
    for each in (demo, run, chat, web, replay, show):
        _switch(each, "--show-prompt", say.SHOW_PROMPT())
    for each in (demo, run, chat, web, replay, score):
        _add_agent_flags(each)
        each.add_argument("--tools", metavar="LIST", help=say.TOOLS())
        each.add_argument("--notes", type=Path, metavar="DIR", help=say.NOTES())
    for each in (demo, run, chat, web, replay, score, doctor):
        each.add_argument("--mcp", type=Path, metavar="FILE", help=say.MCP())
    for each in (demo, run, chat, web, replay):
        _switch(each, "--yes", say.YES())
        _switch(each, "--no-save", say.NO_SAVE())

    for each in (chat, web):
        each.add_argument("--resume", metavar="ID|last|FILE", help=say.RESUME())
    web.add_argument("--port", type=positive, default=0, metavar="N", help=say.PORT())
    init.add_argument("folder", type=Path, metavar="FOLDER", help=say.FOLDER())
    init.add_argument(
        "--template", choices=("shop", "research", "analyst"), default="shop", help=say.TEMPLATE()
    )
    _switch(init, "--exercises", say.EXERCISES())
    sessions.add_argument("--delete", nargs="+", metavar="ID", help=say.DELETE())
    show.add_argument("other", nargs="?", metavar="OTHER", help=say.OTHER())
    show.add_argument("--html", type=Path, metavar="FILE", help=say.HTML())
    replay.add_argument("--step", type=positive, metavar="N", help=say.STEP())
    replay.add_argument("--call", type=positive, metavar="N", help=say.CALL())
    replay.add_argument("--observation", metavar="TEXT", help=say.OBSERVATION())
    score.add_argument("suite", nargs="?", type=Path, metavar="FILE", help=say.SUITE())
    score.add_argument("--jobs", type=positive, default=1, metavar="N", help=say.JOBS())
    score.add_argument("--min-pass", type=share, default=0, metavar="SHARE", help=say.MIN_PASS())
    _switch(score, "--markdown", say.MARKDOWN())
    score.add_argument("--seed", default="", metavar="TEXT", help=say.SEED())
    score.add_argument("--vs", action="append", metavar="NAME=VALUE", help=say.VERSUS())
    return parser


def _add_agent_flags(parser: Parser) -> None:
    parser.add_argument("--agent", metavar="FILE[:NAME]", help=say.AGENT())
    parser.set_defaults(make_agent=None)  # that function, once it is loaded
    parser.add_argument("--max-steps", type=positive, metavar="N", help=say.MAX_STEPS())
    parser.add_argument("--system", type=Path, metavar="FILE", help=say.SYSTEM())
    parser.add_argument(
        "--protocol", choices=("text", "native"), default="text", help=say.PROTOCOL()
    )
    _switch(parser, "--no-stream", say.NO_STREAM())
    parser.add_argument("--examples", choices=EXAMPLES, help=say.EXAMPLES())
    parser.add_argument(
        "--no-review", dest="review", action="store_const", const=False, help=say.NO_REVIEW()
    )


def _switch(parser: Parser, flag: str, summary: str) -> None:
    parser.add_argument(flag, action="store_true", help=summary)
