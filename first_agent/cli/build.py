"""Settings and options in, a wired Agent out."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from first_agent.agent import Agent
from first_agent.cli import messages as say
from first_agent.cli.toolsets import load_tools
from first_agent.core.errors import UsageError
from first_agent.core.examples import examples_for
from first_agent.core.model import Model
from first_agent.core.settings import Settings
from first_agent.events import Example, Language, Tools
from first_agent.extras.budget import HOSTED_TOKENS, OLLAMA_TOKENS, ContextBudget
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.prompt import build_system_prompt, paragraphs
from first_agent.travel.fake import FakeLLM
from first_agent.travel.review import review_travel_answer
from first_agent.travel.simulated import SIMULATED_TOOLS

_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Options:
    """What the command line chooses."""

    demo: bool = False
    tools: tuple[str, ...] = ("travel",)
    notes: Path | None = None
    native: bool = False
    max_steps: int = 8
    language: Language | None = None
    persona: str | None = None
    stream: bool = True
    examples: bool = True
    review: bool = True


def build_agent(settings: Settings, options: Options, tools: Tools | None = None) -> Agent:
    if tools is None:
        tools = load_tools(
            options.tools, settings, options.notes, SIMULATED_TOOLS if options.demo else None
        )
    remembered = ""
    if "profile" in options.tools:
        from first_agent.extras.profile import Profile

        remembered = Profile(settings.home()).for_prompt()

    def persona() -> str | None:
        return (options.persona or paragraphs()[0]) + remembered if remembered else options.persona

    def native_prompt() -> str:
        """Function calling needs all of the prompt but the paragraphs on the text protocol."""
        return "\n\n".join(part for part in paragraphs(persona()) if "Action:" not in part)

    def examples(tools: Tools) -> Sequence[Example]:
        return (
            budget.fitting(examples_for(tools)) if options.examples and not options.native else ()
        )

    def preamble() -> str:
        if options.native:
            from first_agent.llm.native import definitions

            return native_prompt() + json.dumps(definitions(tools), ensure_ascii=False)
        return build_system_prompt(tools, persona()) + "".join(map("\n".join, examples(tools)))

    llm = _model(settings, options, native_prompt)
    chosen = settings.context_tokens()
    is_ollama = not options.demo and urlsplit(settings.endpoint()[0]).port == _OLLAMA_PORT
    limit = chosen or (OLLAMA_TOKENS if is_ollama else HOSTED_TOKENS)
    budget = ContextBudget(llm, limit, preamble, guessed=not chosen)
    is_travel = {"get_weather", "get_attraction"} <= tools.keys()
    return Agent(
        llm,
        tools,
        options.max_steps,
        system_prompt=persona(),
        examples=examples,
        language=options.language,
        review=review_travel_answer if options.review and is_travel else None,
        budget=budget,
        listeners=[budget.listen],
    )


def build_client(
    settings: Settings, name: str = "LLM_MODEL_ID", stream: bool = True
) -> OpenAICompatibleClient:
    url, key = settings.endpoint()
    return OpenAICompatibleClient(
        settings.values[name], key, url, stream=stream, **settings.client_options()
    )


def _model(settings: Settings, options: Options, native_prompt: Callable[[], str]) -> Model:
    if options.demo and options.native:
        raise UsageError(say.DEMO_IS_TEXT())
    if options.demo:
        return FakeLLM()

    def connect(name: str) -> Model:
        client = build_client(settings, name, options.stream)
        if not options.native:
            return client
        from first_agent.llm.native import FunctionCalling

        return FunctionCalling(client, native_prompt)

    if "LLM_SMALL_MODEL_ID" not in settings.values:
        return connect("LLM_MODEL_ID")
    from first_agent.llm.pair import ModelPair

    return ModelPair(connect("LLM_SMALL_MODEL_ID"), connect("LLM_MODEL_ID"))
