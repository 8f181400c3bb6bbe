"""`sessions`, `show` and `replay`: the commands that work on saved conversations."""

import itertools
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.cli.ask import report
from first_agent.cli.output import print_json, warn
from first_agent.cli.screen import Screen
from first_agent.cli.wiring import settings_for, wired
from first_agent.events import Asked, Notice, Prompted
from first_agent.session import replay as replaying
from first_agent.session.comparison import render_comparison
from first_agent.session.conversation import carry_on, forked, restore
from first_agent.session.kept import given_title
from first_agent.session.lines import why_interrupted
from first_agent.session.messages import CANNOT_WRITE, HELPER, NO_SESSIONS, NOTHING_TO_REPLAY
from first_agent.session.page import page_in_pieces
from first_agent.session.records import read_log
from first_agent.session.runs import LoggedRun, runs_in
from first_agent.session.shipped import log_to_read, recordings
from first_agent.session.store import delete_log, find_log, saved_logs
from first_agent.support.context import running
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line


def sessions(args: Namespace) -> bool:
    home = settings_for(args).home()
    if args.delete:
        for path in dict.fromkeys([find_log(home, Path(name).stem) for name in args.delete]):
            delete_log(path)
            print(say.DELETED(id=path.stem))
        return True
    logs = saved_logs(home)
    for path in logs:
        try:
            about = next((each.request for each in read_log(path) if isinstance(each, Asked)), "")
        except UsageError as error:
            about = str(error)
        print(one_line(path.stem, 60), one_line(given_title(path) or about, 200), sep="  ")
    warn(say.KEPT_IN(path=home / "sessions") if logs else NO_SESSIONS(path=home))
    warn(say.RECORDINGS(names=", ".join(recordings())))
    return True


def show(args: Namespace) -> bool:
    paths = [_log_named(args, name) for name in (args.id, args.other) if name]
    firsts = [run for path in paths for run in itertools.islice(runs_in(read_log(path)), 1)]
    if len(firsts) < len(paths):
        raise UsageError(NOTHING_TO_REPLAY())
    if args.other and not args.html:
        raise UsageError(say.TWO_NEED_HTML())
    with running(args.lang or firsts[0].asked.language):
        if args.html:
            _write_page(
                args.html, [render_comparison(paths)] if args.other else page_in_pieces(paths[0])
            )
        else:
            _print_runs(
                runs_in(read_log(paths[0])), Screen(sys.stdout, args.show_prompt, animate=False)
            )
    return True


def replay(args: Namespace) -> bool:
    if args.step or args.call or args.observation is not None:
        return _fork(args)
    screen = None if args.json else Screen(sys.stdout, animate=False)
    runs = runs_in(read_log(_log_named(args, args.id)))
    if screen:
        runs = _naming_models(runs, screen)
    result, difference = replaying.replay(runs, [screen.listen] if screen else [])
    if screen and difference:
        whose = f"{HELPER(name=difference.helper)}: " if difference.helper else ""
        screen.line(whose + say.DIFFERS(**vars(difference)), "bold red")
    elif screen:
        screen.line(say.SAME(), "bold green")
    else:
        found = difference and {k: v for k, v in vars(difference).items() if v or k != "helper"}
        more = {"simulated": True, "session": None, "difference": found}
        print_json(vars(result) | more, args.out)
    return difference is None and result.status == "finished"


def _naming_models(runs: Iterable[LoggedRun], screen: Screen) -> Iterator[LoggedRun]:
    named: list[str] = []
    for run in runs:
        if run.models and run.models != named:
            screen.line(say.RECORDED_FROM(models=", ".join(named := run.models)), "dim")
        yield run


def _fork(args: Namespace) -> bool:
    if not args.step or args.observation is None:
        raise UsageError(say.FORK_NEEDS())
    original = _log_named(args, args.id)
    records = forked(list(read_log(original)), args.step, args.call, args.observation)
    runs = list(runs_in(records))
    with running(args.lang or runs[-1].asked.language), wired(args, settings_for(args)) as parts:
        agent = parts.agent
        if parts.log:
            parts.log.copy(records, original)
        if parts.screen:
            parts.screen.steps_shown = sum(len(run.steps) for run in runs[:-1])
            _print_runs(runs[-1:], parts.screen, going_on=True)
        restore(agent, records)
        return report(args, parts, carry_on(agent))


def _log_named(args: Namespace, name: str) -> Path:
    return log_to_read(Path() if name.endswith(".jsonl") else settings_for(args).home(), name)


def _print_runs(runs: Iterable[LoggedRun], screen: Screen, going_on: bool = False) -> None:
    has_said = going_on
    for run in runs:
        if run.is_simulated and not has_said:
            screen.say_simulated()
            has_said = True
        if run.is_one_call:
            screen.listen(run.steps[0])
            for seen in run.steps[0].observations:
                screen.listen(seen)
            continue
        screen.listen(run.asked)
        for context, step in itertools.zip_longest(run.contexts, run.steps):
            happened = (
                [Prompted(context.prompt), step, *map(Notice, context.tool_notices)] if step else []
            )
            for event in (*map(Notice, context.notices), *happened):
                screen.listen(event)
            for position in range(max(len(step.actions), len(step.observations)) if step else 0):
                for helper in context.helpers_in(position):
                    _print_runs([helper], screen.for_helper(helper.name))
                for seen in step.observations[position : position + 1]:
                    screen.listen(seen)
        screen.pause()
        if run.result:
            screen.listen(run.result)
        elif not going_on:
            screen.line(why_interrupted(run.turn), "red")


def _write_page(target: Path, pieces: Iterable[str]) -> None:
    if target.suffix == ".jsonl":
        raise UsageError(say.NOT_OVER_A_LOG())
    try:
        with target.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
    except OSError as error:
        raise UsageError(CANNOT_WRITE(path=target, why=error.strerror)) from None
    print(say.WROTE(path=target))
