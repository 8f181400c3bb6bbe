"""Settings and arguments in, an Agent out, by way of the public API."""

from argparse import Namespace

import first_agent
from first_agent import Agent, Limits, OpenAICompatibleClient, events
from first_agent.cli import messages as say
from first_agent.cli.toolsets import load_tools, tool_sets
from first_agent.support.context import announce
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.settings import CONTEXT_TOKENS, Settings


def build_agent(settings: Settings, args: Namespace, tools: events.Tools | None = None) -> Agent:
    agent = Agent(
        _model(settings, args),
        load_tools(args, settings, args.demo) if tools is None else tools,
        system_prompt=read_text(args.system).strip() if args.system else None,
        language=args.lang,
        review=None if args.no_review else first_agent.check_answer,
        limits=Limits(
            tool_seconds=settings.tool_timeout(),
            context_tokens=settings.context_tokens() or CONTEXT_TOKENS,
        ),
    )
    agent.max_steps = args.max_steps or settings.max_steps() or agent.max_steps
    if args.examples != "short":
        agent.examples = first_agent.long_examples if args.examples == "long" else lambda _: ()
    if "profile" in tool_sets(args):
        _follow_profile(agent, settings)
    return agent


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


def _follow_profile(agent: Agent, settings: Settings) -> None:
    """Keep the profile in the persona, as the file stands before each call of the model."""
    from first_agent.prompt import paragraphs
    from first_agent.toolsets.profile import Profile

    persona = agent.system_prompt

    def read() -> None:
        remembered = Profile(settings.home()).for_prompt()
        agent.system_prompt = (persona or paragraphs()[0]) + remembered if remembered else persona

    def follow(event: events.Event) -> None:
        try:
            if isinstance(event, (events.Asked, events.Observation)):
                read()
        except UsageError as error:  # the file was spoilt while we ran
            announce(events.Notice(str(error)))

    read()
    agent.listeners.append(follow)
