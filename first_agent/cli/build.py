"""Settings and arguments in, an Agent out, by way of the public API."""

import re
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

import first_agent
from first_agent import Agent, Limits, OpenAICompatibleClient, events
from first_agent.cli import messages as say
from first_agent.cli.approval import Guards, nobody_to_ask
from first_agent.cli.toolsets import (
    joined,
    load_tools,
    tool_sets,
    with_profile,
)
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.rehearsal import Rehearsal, rehearsing
from first_agent.support.settings import CONTEXT_TOKENS, MAX_STEPS, Settings


def build_agent(
    settings: Settings,
    args: Namespace,
    tools: events.Tools | None = None,
    ask: Callable[[events.Action], events.Verdict] = nobody_to_ask,
) -> Agent:
    """`tools` are those that the flags name. What the agent has stands, unless a flag is given."""
    added, guards = load_tools(args, settings) if tools is None else tools, Guards(ask)
    agent = _maker(settings, args)(_model(settings, args), guards.ask)
    agent.approve = guards.after(agent.approve)
    if added:
        agent.tools = joined(agent.tools, added)
    is_chosen = agent.has_own_max_steps or agent.max_steps != MAX_STEPS
    if steps := args.max_steps or (None if is_chosen else settings.max_steps()):
        agent.max_steps, agent.has_own_max_steps = steps, True
    own = agent.limits or Limits()
    agent.limits = replace(
        own,
        tool_seconds=own.tool_seconds or settings.tool_timeout(),
        context_tokens=own.context_tokens or settings.context_tokens() or CONTEXT_TOKENS,
    )
    agent.language = args.lang or agent.language
    if args.system:
        agent.system_prompt = read_text(args.system).strip()
    if args.review is not None:
        agent.review = (agent.review or first_agent.check_answer) if args.review else None
    if args.examples:
        agent.examples = _examples(args.examples)
    if "profile" in tool_sets(args):
        agent.system_prompt = with_profile(agent.system_prompt, settings)
    return agent


def simulated_if_demo(args: Namespace) -> AbstractContextManager[object]:
    if not args.demo:
        return nullcontext()
    from first_agent.travel.simulated import DEMO_WORLD

    demo = Rehearsal(DEMO_WORLD, simulated_model(args), simulates_web=True)
    return rehearsing(demo, on_every_thread=True)


def simulated_model(args: Namespace) -> events.Model:
    if not args.agent:
        return first_agent.FakeLLM()
    from first_agent.toolsets.user_file import simulation_beside

    return first_agent.FakeLLM(simulation_beside(agent_named(args)[0]))


def agent_named(args: Namespace) -> tuple[Path, str]:
    file, *name = re.split(r":(?=\w+\Z)", args.agent)  # C:\agent.py has a colon too
    return Path(file).expanduser(), name[0] if name else "make_agent"


def _maker(settings: Settings, args: Namespace) -> Callable[[events.Model, events.Approve], Agent]:
    if not args.agent:
        return lambda llm, _: Agent(llm, {}, review=first_agent.check_answer)
    if not args.make_agent:  # the file is run once, however many conversations there are
        from first_agent.toolsets.user_file import agent_maker_in

        settings.share_dotenv()
        args.make_agent = agent_maker_in(*agent_named(args))
    make: Callable[[events.Model, events.Approve], Agent] = args.make_agent
    return make


def _model(settings: Settings, args: Namespace) -> events.Model:
    if args.demo and args.protocol == "native":
        raise UsageError(say.DEMO_IS_TEXT())
    if args.demo:
        return simulated_model(args)

    def connect(name: str) -> events.Model:
        client = OpenAICompatibleClient(
            **settings.client_arguments(name), stream=not args.no_stream
        )
        return client if args.protocol == "text" else first_agent.function_calling(client)

    if "LLM_SMALL_MODEL_ID" not in settings.values:
        return connect("LLM_MODEL_ID")
    return first_agent.ModelPair(connect("LLM_SMALL_MODEL_ID"), connect("LLM_MODEL_ID"))


def _examples(kind: str) -> events.Examples:
    from first_agent.prompt import short_example

    if kind == "long":
        return first_agent.long_examples
    return short_example if kind == "short" else lambda tools: ()
