"""`demo` and `run`: one question, one answer."""

from argparse import Namespace

from first_agent.cli import messages as say
from first_agent.cli.output import print_json
from first_agent.cli.wiring import Wired, settings_for, wired
from first_agent.events import Result
from first_agent.support.errors import UsageError
from first_agent.travel.messages import DEFAULT_QUESTION


def run(args: Namespace) -> bool:
    question = " ".join(args.question).strip() if args.question else DEFAULT_QUESTION()
    if not question:
        raise UsageError(say.EMPTY_QUESTION())
    with wired(args, settings_for(args)) as parts:
        return report(args, parts, parts.agent.run(question))


demo = run


def report(args: Namespace, parts: Wired, result: Result) -> bool:
    saved = parts.log.path.stem if parts.log and not parts.log.failed else None
    if args.json:
        print_json({**vars(result), "simulated": args.demo, "session": saved}, args.out)
    elif saved and parts.screen:
        parts.screen.line(say.SAVED(id=saved), "dim")
    return result.status == "finished"
