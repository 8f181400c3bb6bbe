"""Run a project's `make_agent` from its own file or from a notebook, as the commands do."""

import inspect
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from first_agent import Agent, cli
from first_agent.cli import messages as say
from first_agent.cli.arguments import chosen_language, parse
from first_agent.cli.output import warn
from first_agent.cli.wiring import settings_for, wired
from first_agent.events import Result
from first_agent.support.context import running
from first_agent.toolsets.user_file import agent_maker_in

MakeAgent = Callable[..., Agent]
_OF_A_MODEL = {"LLM_BASE_URL", "LLM_API_KEY", "LLM_MODEL_ID"}


def main(make_agent: MakeAgent, question: str) -> NoReturn:
    """`first-agent run`, with this program's arguments. `question` is asked if they have none."""
    words = ["run", *sys.argv[1:]]
    words = words if parse(words).question else ["run", question, *sys.argv[1:]]
    sys.exit(cli.main(words, lambda args: _prepare(args, make_agent)))


def run_project(make_agent: MakeAgent, question: str) -> Result:
    """The same for a notebook. It prints no steps, as its Result draws itself."""
    args = parse(["run", "--json", "--", question])
    with running(chosen_language(args)):
        _prepare(args, make_agent)
        with wired(args, settings_for(args)) as parts:
            return parts.agent.run(question)


def _prepare(args: Namespace, make_agent: MakeAgent) -> None:
    file = Path(inspect.getfile(make_agent)).resolve()
    if file.is_file():  # and not a notebook's cell
        os.chdir(file.parent)  # .env is read from here
    settings = settings_for(args)
    settings.share_dotenv()
    args.agent = f"{file}:{make_agent.__name__}"
    args.make_agent = agent_maker_in(file, make_agent.__name__, make_agent)
    # With half of the settings filled in, the user meant a real model, and is told what is missing.
    if not (args.demo or _OF_A_MODEL & settings.values.keys()):
        args.demo = True
        warn(say.NO_MODEL_SO_SIMULATED())
