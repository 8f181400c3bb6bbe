"""Check an answer's figures and names against their sources, for any tools, with no model call."""

import re
from collections.abc import Iterator, Sequence

from first_agent.events import Figure, Observation, Origin, Tools
from first_agent.extras import messages as say
from first_agent.functions.signatures import resolve
from first_agent.loop.run import current_run
from first_agent.origins.answers import claims_in, figures_of
from first_agent.origins.ledger import Ledger
from first_agent.origins.passages import Passage, sentence_at
from first_agent.origins.search import Sources
from first_agent.protocol.history import OBSERVATION, is_request
from first_agent.support.language import HAN
from first_agent.support.text import estimate_tokens

MAX_NAMES = 40
LONG = 200  # tokens. A longer answer costs too much to write twice, so it is only marked.
_HEADING = re.compile(r"^[ ]*#.*", re.MULTILINE)
_WITH_DIGITS = re.compile(r"\b(?=\w{0,20}\d)\w\w+", re.ASCII)
_LABEL = re.compile(r"^[-\s]{0,9}(?:\*\*[^*\n]{1,80}\*\*|[\w ]{1,40}:)", re.MULTILINE)
_TITLE = re.compile(r"《([^《》\s][^《》]{0,40})》")
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_A-Z][^\W_]{0,30}"
_NAME = re.compile(
    rf"(?:(?P<the>\b[Tt]he \**)|(?<=[\w,;] )[*_\"“]*)(?P<name>{_CAPITALISED}(?: {_CAPITALISED})*)"
)


def check_answer(
    answer: str, history: Sequence[str], observations: Sequence[Observation]
) -> dict[str, str]:
    """A `review`: each figure or name that nothing gave, with what to tell the model."""
    has_called = any(each.action for each in observations)
    run = current_run.get()
    entries = run.agent.state.window.transcript.entries if run else []
    results = {line for line, event in entries if isinstance(event, Observation)}
    everything = [line for line in history if line in results or line.startswith(OBSERVATION)]
    if not (has_called or _follows_up(answer, everything)):
        return {}  # the model may answer from what it knows, and the Result says that it did
    tools = run.agent.tools if run else {}
    if run and list(history) == run.agent.prompt_history:
        sources, found = run.sources(), run.figures_in(answer)
    else:
        sources = _sources_in(history, observations)
        found = figures_of(answer, sources)
    claims = _HEADING.sub(lambda heading: "\0" * len(heading[0]), claims_in(answer))
    doubtful = [each.text for each in _models_own(claims, found)]
    names = [*_unsourced_names(claims, everything, sources)] if has_called else []
    names += _names_of_unused_tools(claims, tools, history, sources) if has_called else ()
    parts = []
    if estimate_tokens(answer) <= LONG and (doubtful or names):
        # A second try costs a step, so a sum that only spans paragraphs is not sent back.
        as_one = re.sub(r"\n\s*\n", lambda gap: "\n".ljust(len(gap[0])), answer)
        parts = [*(each.text for each in _models_own(claims, figures_of(as_one, sources))), *names]
    message = say.USE_THE_CALCULATOR if "calculate" in tools else say.NO_SOURCE
    advice = message(parts=", ".join(dict.fromkeys(parts))) if parts else ""
    return dict.fromkeys([*doubtful, *names], advice)


def _models_own(claims: str, found: Sequence[Figure]) -> Iterator[Figure]:
    """But not one that a successful call confirmed, or that may be translated from a result."""
    for each in found:
        is_chinese = bool(HAN.search(sentence_at(claims, each.at)))
        may_translate = any(bool(HAN.search(x.quote)) != is_chinese for x in each.origin.elsewhere)
        is_unexplained = each.origin.kind == "model" and not (each.origin.quote or may_translate)
        if is_unexplained and claims[each.at] != "\0":  # which marks a link or a heading
            yield each


def _follows_up(answer: str, results: list[str]) -> bool:
    """Whether it repeats a figure or an id from an earlier result, or goes on to name a price."""
    quoted, has_price = set(_WITH_DIGITS.findall(answer)), re.search(r"[$€£¥]\d|\d ?元", answer)
    return any(has_price or quoted.intersection(_WITH_DIGITS.findall(each)) for each in results)


def _sources_in(history: Sequence[str], observations: Sequence[Observation]) -> Sources:
    """For a review that a program calls with a history of its own."""
    request = Passage(Origin("user"), next(filter(is_request, reversed(history)), ""))
    results = [Passage(Origin("result"), each.text, succeeded=each.ok) for each in observations]
    return Sources(Ledger().passages(history), [request, *results])


def _unsourced_names(text: str, results: list[str], sources: Sources) -> Iterator[str]:
    """A name is a title in 《》, two capitalised words inside a sentence, or one after "the"."""
    scripts = {bool(HAN.search(each)) for each in results}
    for title in _TITLE.findall(text):  # one in another script than a result may translate it
        if scripts == {bool(HAN.search(title))} and not sources.text(title, or_confirmed=True):
            yield title
    if True in scripts:
        return  # a name may be a translation
    has_codes = any(re.search(r"\b[A-Z]{3}\b", each) for each in results)  # JFK is New York
    for found in list(_NAME.finditer(_LABEL.sub("", text)))[:MAX_NAMES]:
        words = found["name"].split()
        is_name = found["the"] or (words[1:] and not has_codes)
        if is_name and 2 * sum(bool(sources.text(x, or_confirmed=True)) for x in words) <= len(
            words
        ):
            yield found["name"]


def _names_of_unused_tools(
    text: str, tools: Tools, history: Sequence[str], sources: Sources
) -> Iterator[str]:
    """A tool may say what its names look like. Before it has been called, none has a source."""
    for name, tool in tools.items():
        pattern = resolve(tool).names
        if pattern and not any(f"Action: {name}(" in line for line in history):
            yield from (
                each
                for each in re.findall(pattern, text)
                if not sources.text(each, or_confirmed=True)
            )
