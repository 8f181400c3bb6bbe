"""What the exercises import: ways to watch a run, and simulated models that read their prompt."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from _models import (
    NEW_STRATEGY,
    Booker,
    Concierge,
    FormFiller,
    Manager,
    Mimic,
    Reckoner,
    Suggester,
    TicketBuyer,
    Untidy,
    VendorDown,
    VendorSDK,
    is_rejection,
)
from _patterns import Editor, Planner, Postmaster, Reader, Reporter
from _server import Server, simulated_server, weather_server
from _tables import Clerk, compare_sums, orders

from first_agent import AVAILABLE_TOOLS, SIMULATED_TOOLS, Agent, ModelError, OpenAICompatibleClient
from first_agent.events import Action, Model, Observation, Tools
from first_agent.protocol.history import is_request
from first_agent.support.context import set_language
from first_agent.support.language import Text, language_of
from first_agent.support.settings import load_settings, system_language
from first_agent.support.text import printable

__all__ = [
    "COMMON_WORDS",
    "NEW_STRATEGY",
    "NOTES",
    "Action",
    "Aloud",
    "Booker",
    "Clerk",
    "Concierge",
    "Editor",
    "FormFiller",
    "Manager",
    "Mimic",
    "Model",
    "Observation",
    "Planner",
    "Postmaster",
    "Reader",
    "Reckoner",
    "Reporter",
    "Server",
    "Suggester",
    "TicketBuyer",
    "Tools",
    "Untidy",
    "VendorDown",
    "VendorSDK",
    "before_and_after",
    "compare_sums",
    "is_rejection",
    "is_request",
    "model_server",
    "orders",
    "real_or",
    "say",
    "show",
    "watch",
    "watch_suite",
    "weather_server",
]

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")


_SIMULATED = Text(
    "The model is simulated. Add --real to use the one in your .env.",
    "模型是模拟的。加上 --real 就会改用 .env 里设置的模型。",
)
_ONLY_SIMULATED = Text(
    "This exercise needs its simulated model. Run it without --real.",
    "这道题要用它自己的模拟模型。请去掉 --real 再运行。",
)
NOTES = Path(__file__).with_name("notes")
COMMON_WORDS = set(
    re.findall(
        r"\w+",
        "a an and are at can do does for go how i in is it me my of on or the to was what when "
        "where which who why with you 什么 哪里 在哪 多少 怎么 我的 的是 是多 是什",
    )
)
# The exercises are offline, even where a learner leaves out `tools`.
AVAILABLE_TOOLS.update(SIMULATED_TOOLS)
_asked = re.search(r"--lang[ =](zh|en)", " ".join(sys.argv))
set_language(("zh" if _asked[1] == "zh" else "en") if _asked else system_language())


def say(english: str, chinese: str) -> str:
    """The text in the system's language, or in the one that `--lang` gives."""
    return Text(english, chinese).in_use


def real_or(simulated: Model) -> Model:
    """With --real, the model in the learner's settings."""
    if "--real" not in sys.argv:
        print(_SIMULATED())
        return simulated
    sys.excepthook = _plainly_if_the_model_failed
    return OpenAICompatibleClient(**_model_settings())


class Aloud:
    """Prints each reply of a model, after the role that its system prompt gives it."""

    def __init__(self, llm: Model, roles: dict[str, str]) -> None:
        self._llm, self._roles = llm, roles

    def generate(self, prompt: str, system_prompt: str) -> str:
        reply = self._llm.generate(prompt, system_prompt)
        print(f"[{self._roles.get(system_prompt, say('Step', '执行'))}]\n{printable(reply)}\n")
        return reply


def _refuse_real() -> None:
    if "--real" in sys.argv:
        sys.exit(_ONLY_SIMULATED())


def _model_settings() -> dict[str, Any]:
    try:
        return load_settings().client_arguments()
    except ValueError as error:
        sys.exit(str(error))


def _plainly_if_the_model_failed(kind: Any, error: BaseException, trace: Any) -> None:
    """Its message has the cause and the fix. A bug in the exercise keeps its traceback."""
    if isinstance(error, ModelError):
        print(error, file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, trace)


@contextmanager
def model_server() -> Iterator[Server]:
    """With --real, the server in the learner's settings."""
    if "--real" not in sys.argv:
        print(_SIMULATED())
        with simulated_server() as server:
            yield server
        return
    given = _model_settings()
    warmth = {} if given["temperature"] is None else {"temperature": given["temperature"]}
    options = warmth | given["extra_body"]
    yield Server(given["base_url"], given["api_key"] or "none", given["model"], options)


def watch_suite(file: str, suite: list[dict[str, Any]], llm: Model) -> None:
    import _planting  # which loads eval and MCP

    _planting.watch_suite(file, suite, llm)


def show(agent: Agent, show_prompt: bool = False) -> None:
    from first_agent.cli.screen import Screen

    _refuse_real()
    screen = Screen(sys.stdout, show_prompt, animate=False)
    screen.line(say("\nThe model and the tools are simulated.", "\n模型和工具都是模拟的。"), "dim")
    agent.listeners.append(screen.listen)


def watch(agent: Agent, request: str, show_prompt: bool = False) -> None:
    show(agent, show_prompt)
    agent.run(request)


def before_and_after(make_agent: Callable[[Tools], Agent]) -> dict[str, float]:
    from first_agent.evals.run import compare, run_suite, totals
    from first_agent.evals.suite import read_suite
    from first_agent.evals.travel import BUILT_IN, TravelTask

    _refuse_real()
    tasks, _ = read_suite(BUILT_IN, TravelTask)
    shown = next(at for at, x in enumerate(tasks) if language_of(x.question) == say("en", "zh"))
    before = run_suite(tasks, lambda tools: Agent(Mimic(), tools, examples=lambda _: ()))
    after = run_suite(tasks, make_agent)
    for title, run in ((say("before", "修改前"), before), (say("after", "修改后"), after)):
        print(f"{title}: {totals(run)['passed']}/{len(tasks)}  {run[shown].result.answer}")
    comparison = compare(before, after)
    noise = (
        say("within noise", "在噪声范围内")
        if comparison["within_noise"]
        else say("a real difference", "差异显著")
    )
    print(f"+{comparison['gained']} -{comparison['lost']}: {noise}")
    return comparison
