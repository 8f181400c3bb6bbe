"""Settings and arguments in, a wired Agent out."""

import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from first_agent.agent import Agent
from first_agent.cli import messages as say
from first_agent.cli.toolsets import load_tools, tool_sets
from first_agent.events import Asked, Event, Example, Notice, Observation, Tools
from first_agent.extras.budget import HOSTED_TOKENS, OLLAMA_TOKENS, ContextBudget
from first_agent.extras.review import review_answer
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.prompt import build_system_prompt, paragraphs, short_example
from first_agent.protocol.model import Model
from first_agent.support.context import announce
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.settings import Settings

_OLLAMA_PORT = 11434


def build_agent(settings: Settings, args: Namespace, tools: Tools | None = None) -> Agent:
    if tools is None:
        tools = load_tools(args, settings, args.demo)
    own_persona = read_text(args.system).strip() if args.system else None
    native = args.protocol == "native"
    has_profile = "profile" in tool_sets(args)

    def persona() -> str | None:
        if has_profile:
            from first_agent.toolsets.profile import Profile

            if remembered := Profile(settings.home()).for_prompt():
                return (own_persona or paragraphs()[0]) + remembered
        return own_persona

    def follow_profile(event: Event) -> None:
        if has_profile and isinstance(event, (Asked, Observation)):
            try:
                agent.system_prompt = persona()
            except UsageError as error:  # the file was spoilt while we ran
                announce(Notice(str(error)))

    def native_prompt() -> str:
        """Function calling needs all of the prompt but the paragraphs on the text protocol."""
        return "\n\n".join(
            part for part in paragraphs(agent.system_prompt) if "Action:" not in part
        )

    def examples(tools: Tools) -> Sequence[Example]:
        if args.examples == "none" or native:
            return ()
        from first_agent.extras.stories import long_examples

        kinds = (long_examples, short_example) if args.examples == "long" else (short_example,)
        system = build_system_prompt(tools, agent.system_prompt)
        offered = (kind(tools) for kind in kinds)
        return next((x for x in offered if budget.fitting(x, system, agent.prompt_history)), ())

    def review(answer: str, history: Sequence[str], seen: Sequence[Observation]) -> dict[str, str]:
        return review_answer(tools, agent.system_prompt, answer, history, seen)

    def preamble() -> str:
        if native:
            from first_agent.llm.native import definitions

            return native_prompt() + json.dumps(definitions(tools), ensure_ascii=False)
        system = build_system_prompt(tools, agent.system_prompt)
        return system + "".join(map("".join, examples(tools)))

    llm = _model(settings, args, native_prompt)
    chosen = settings.context_tokens()
    is_ollama = not args.demo and urlsplit(settings.endpoint()[0]).port == _OLLAMA_PORT
    limit = chosen or (OLLAMA_TOKENS if is_ollama else HOSTED_TOKENS)
    budget = ContextBudget(llm, limit, preamble, guessed=not chosen)
    agent = Agent(
        llm,
        tools,
        args.max_steps,
        system_prompt=persona(),
        examples=examples,
        language=args.lang,
        review=None if args.no_review else review,
        budget=budget,
        listeners=[budget.listen, follow_profile],
    )
    return agent


def _model(settings: Settings, args: Namespace, native_prompt: Callable[[], str]) -> Model:
    if args.demo and args.protocol == "native":
        raise UsageError(say.DEMO_IS_TEXT())
    if args.demo:
        from first_agent.travel.fake import FakeLLM

        return FakeLLM()

    def connect(name: str) -> Model:
        client = OpenAICompatibleClient(
            **settings.client_arguments(name), stream=not args.no_stream
        )
        if args.protocol == "text":
            return client
        from first_agent.llm.native import FunctionCalling

        return FunctionCalling(client, native_prompt)

    if "LLM_SMALL_MODEL_ID" not in settings.values:
        return connect("LLM_MODEL_ID")
    from first_agent.extras.pair import ModelPair

    return ModelPair(connect("LLM_SMALL_MODEL_ID"), connect("LLM_MODEL_ID"))
