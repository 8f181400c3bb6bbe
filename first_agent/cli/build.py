"""Settings and arguments in, an Agent out, by way of the public API."""

import re
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import first_agent
from first_agent import Agent, Limits, OpenAICompatibleClient, events
from first_agent.cli import messages as say
from first_agent.cli.toolsets import load_tools, profile_in, simulated, tool_sets
from first_agent.support.context import announce
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.settings import CONTEXT_TOKENS, MAX_STEPS, Settings


def build_agent(settings: Settings, args: Namespace, tools: events.Tools | None = None) -> Agent:
    """`tools` are those that the flags name. What the agent has stands, unless a flag is given."""
    added = load_tools(args, settings) if tools is None else tools
    agent = _maker(settings, args)(_model(settings, args))
    if added or args.demo:
        agent.tools = {**agent.tools, **added}
        agent.tools = simulated(agent.tools) if args.demo else agent.tools
    if args.max_steps or agent.max_steps is MAX_STEPS:
        agent.max_steps = args.max_steps or settings.max_steps()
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
        agent.system_prompt = _with_profile(agent.system_prompt, settings)
    return agent


def _maker(settings: Settings, args: Namespace) -> Callable[[events.Model], Agent]:
    if not args.agent:
        return lambda llm: Agent(llm, {}, review=first_agent.check_answer)
    if not args.make_agent:  # the file is run once, however many conversations there are
        from first_agent.toolsets.user_file import agent_maker_in

        settings.share_dotenv()
        file, *name = re.split(r":(?=\w+\Z)", args.agent)  # C:\agent.py has a colon too
        args.make_agent = agent_maker_in(Path(file).expanduser(), name[0] if name else "make_agent")
    make: Callable[[events.Model], Agent] = args.make_agent
    return make


def _model(settings: Settings, args: Namespace) -> events.Model:
    if args.demo and args.protocol == "native":
        raise UsageError(say.DEMO_IS_TEXT())
    if args.demo:
        return first_agent.FakeLLM()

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


def _with_profile(persona: events.Persona, settings: Settings) -> events.Persona:
    from first_agent.prompt import paragraphs

    profile = profile_in(settings)
    remembered = profile.for_prompt()  # a file that is bad already stops the command here

    def with_profile() -> str:
        nonlocal remembered
        try:
            remembered = profile.for_prompt()
        except UsageError as error:  # it was spoilt while we ran
            announce(events.Notice(str(error)))
        own = (persona() if callable(persona) else persona) or ""
        return (own or paragraphs()[0]) + remembered if remembered else own

    return with_profile
