"""`eval`: score one configuration, or two side by side."""

import datetime
import re
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from first_agent.cli import messages as say
from first_agent.cli.arguments import EXAMPLES
from first_agent.cli.contender import Contender
from first_agent.cli.output import print_json, warn
from first_agent.cli.screen import Screen
from first_agent.cli.toolsets import tool_sets
from first_agent.cli.wiring import SETTINGS, settings_for
from first_agent.evals.messages import NO_TASKS
from first_agent.evals.run import Outcome, compare, run_suite, totals
from first_agent.evals.suite import read_suite
from first_agent.evals.travel import BUILT_IN, TravelTask
from first_agent.support.errors import UsageError
from first_agent.support.language import language_of
from first_agent.support.rehearsal import rehearsing
from first_agent.support.settings import Settings
from first_agent.support.text import one_line
from first_agent.travel.attraction import get_attraction
from first_agent.travel.simulated import DEMO_WORLD, SIMULATED_TOOLS
from first_agent.travel.weather import get_weather

MAX_JOBS = 32


def eval(args: Namespace) -> bool:
    tasks, bad_lines = read_suite(args.suite or BUILT_IN, TravelTask)
    tasks = [task for task in tasks if args.lang in (None, language_of(task.question))]
    if not tasks:
        raise UsageError(NO_TASKS(path=args.suite))
    settings = settings_for(args)
    sys.dont_write_bytecode |= bool(args.suite)  # it would be left in the project

    outcomes = {}
    console = Console(stderr=True)
    sides = {"A": Contender(args, settings)}
    with (
        rehearsing(sides["A"].rehearsal(DEMO_WORLD), on_every_thread=True),
        ExitStack() as held,
        Progress(console=console, transient=True, disable=not console.is_terminal) as progress,
    ):
        if args.vs:
            sides["B"] = Contender(*_varied(args, settings))
            sides["B"].build()[1].close()  # a bad setting is reported once, here
        first, its_servers = sides["A"].build()
        sides["A"].unused.append((first, held.enter_context(its_servers)))
        tools, ours = first.tools, (get_weather, get_attraction, *SIMULATED_TOOLS.values())
        has_travel = any(each in ours for each in tools.values())
        if not (args.suite or has_travel or "travel" in tool_sets(args)):
            raise UsageError(say.NEEDS_SUITE())
        unknown = [task.unknown_in_any_turn(tools) for task in tasks]
        tasks = [task for task, fault in zip(tasks, unknown, strict=True) if not fault]
        bad_lines += filter(None, unknown)
        if not tasks:
            raise UsageError("\n".join(bad_lines))
        for message in bad_lines:
            warn(message)
        bar = progress.add_task("eval", total=len(tasks) * len(sides))
        for name, side in sides.items():
            jobs, project = min(args.jobs, MAX_JOBS), (args.suite or Path()).parent
            outcomes[name] = run_suite(
                tasks, side.agent_in, args.seed, jobs, lambda _: progress.advance(bar), project
            )
    comparison = compare(outcomes["A"], outcomes["B"]) if args.vs else None

    if args.json:
        if _compares_nothing(args):
            warn(say.DEMO_IGNORES())
        runs = [
            {**totals(each), "results": list(map(_as_json, each))} for each in outcomes.values()
        ]
        print_json(
            {
                "simulated": args.demo,
                "runs": runs,
                "comparison": comparison,
                "bad_lines": bad_lines,
            },
            args.out,
        )
    elif args.markdown:
        print(_as_markdown(args, outcomes, settings.values.get("LLM_MODEL_ID", "")))
    else:
        _draw(args, outcomes, comparison, has_travel)
    if args.demo and not args.markdown:
        warn(say.NO_MODEL_WAS_MEASURED())
    ran = any(each.result.status != "error" for run in outcomes.values() for each in run)
    share = min(totals(run)["passed"] / len(run) for run in outcomes.values())
    if share < args.min_pass:
        warn(say.BELOW_THE_MARK(share=share, mark=args.min_pass))
    return ran and not bad_lines and share >= args.min_pass


def _varied(args: Namespace, settings: Settings) -> tuple[Namespace, Settings]:
    other = Namespace(**vars(args))
    for change in args.vs:
        name, has_value, value = change.partition("=")
        if name in SETTINGS and has_value:
            settings = settings.changed({name: value})
        elif name == "examples" and value in EXAMPLES:
            other.examples = value
        elif name == "review" and value in ("on", "off"):
            other.review = value == "on"
        elif name == "demo" and value in ("on", "off"):
            other.demo = value == "on"
        elif name == "protocol" and value in ("text", "native"):
            other.protocol = value
        elif name == "system" and has_value:
            other.system = Path(value) if value else None
        elif name == "max-steps" and value.isdecimal() and int(value):
            other.max_steps = int(value)
        else:
            raise UsageError(say.BAD_VARIANT(change=one_line(name, 40)))
    return other, settings


def _compares_nothing(args: Namespace) -> bool:
    changed = {change.partition("=")[0] for change in args.vs or ()}
    return bool(args.demo and changed and changed <= {"system", "examples"})


def _as_json(outcome: Outcome) -> dict[str, object]:
    return {"question": outcome.task.question, "fault": outcome.fault, **vars(outcome.result)}


def _as_markdown(args: Namespace, outcomes: dict[str, list[Outcome]], model: str) -> str:
    def row(*cells: str) -> str:
        escaped = (re.sub(r"[\\|<\[*_`]", r"\\\g<0>", one_line(each, 200)) for each in cells)
        return f"| {' | '.join(escaped)} |"

    headings = ["A", f"B: {', '.join(args.vs)}"] if args.vs else [say.OUTCOME()]
    lines = [row(say.TASK(), *headings), "|" + " --- |" * (1 + len(headings))]
    for each in zip(*outcomes.values(), strict=True):
        lines.append(row(each[0].task.question, *(x.fault or say.PASSED() for x in each)))
    scores = [totals(run) for run in outcomes.values()]
    lines.append(row(say.PASSED(), *(f"{each['passed']}/{each['tasks']}" for each in scores)))
    measured = say.MEASURED_ON(model=one_line(model, 100), date=datetime.date.today())
    return "\n".join([*lines, "", say.NO_MODEL_WAS_MEASURED() if args.demo else measured])


def _draw(
    args: Namespace,
    outcomes: dict[str, list[Outcome]],
    comparison: dict[str, float] | None,
    has_travel: bool,
) -> None:
    screen = Screen(sys.stdout)
    is_real = any(each.task.web == "real" for each in outcomes["A"])
    if args.demo or has_travel or ("first_agent.toolsets.web" in sys.modules and not is_real):
        screen.line(say.SIMULATED_NOTE() if args.demo else say.SIMULATED_WORLD(), "dim")
    for name, run in outcomes.items():
        for outcome in (each for each in run if each.fault):
            screen.line(
                outcome.task.question, "red", say.FAILED(side=f" {name}" if comparison else "")
            )
            screen.line(f"  {outcome.fault}")
            if outcome.result.answer:
                screen.line(f"  {one_line(outcome.result.answer, 200)}", "dim")

    headings = ["A", "B: " + one_line(", ".join(args.vs), 60)] if comparison else [""]
    table = Table("", *(Column(Text(each)) for each in headings), show_header=bool(comparison))
    scores = [totals(run) for run in outcomes.values()]
    table.add_row(
        say.PASSED(),
        *(f"{s['passed']}/{s['tasks']} ({s['passed'] / s['tasks']:.0%})" for s in scores),
    )
    for key, title in say.MEANS.items():
        table.add_row(title(), *(f"{score[key]:g}" for score in scores))
    screen.console.print(table)
    if _compares_nothing(args):
        screen.line(say.DEMO_IGNORES(), "bold")
    elif comparison:
        better = say.B_IS_BETTER if comparison["gained"] > comparison["lost"] else say.B_IS_WORSE
        verdict = say.WITHIN_NOISE if comparison["within_noise"] else better
        screen.line(say.COMPARED(**comparison) + verdict(), "bold")
