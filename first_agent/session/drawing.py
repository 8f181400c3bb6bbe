"""The Jinja2 templates of both pages. All that they are given is escaped, and loses any key."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from first_agent.events import Reply
from first_agent.markdown.code import coloured
from first_agent.markdown.formulas import mathml
from first_agent.session import lines
from first_agent.session import messages as say
from first_agent.session.answer import Answer, around
from first_agent.support.context import current_language
from first_agent.support.text import json_object, one_line, printable

_FOLDERS = [Path(__file__).parents[1] / each / "templates" for each in ("session", "web")]


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def render_in_pieces(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(values)


def part(template: str, macro: str, *given: Any, **named: Any) -> Markup:
    """One macro of a template."""
    drawn: Markup = getattr(_environment().get_template(template).module, macro)(*given, **named)
    return drawn


def share(**names: Any) -> None:
    """Let every template use these."""
    _environment().globals.update(names)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDERS),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(say=say, lines=lines, language=current_language, raw=_raw, zip=zip)
    environment.globals.update(Answer=Answer, around=around, coloured=coloured, mathml=mathml)
    environment.filters.update(one_line=one_line, laid_out=_laid_out)
    return environment


def _laid_out(text: str) -> str:
    """A long record is easier to read with a line for each field."""
    is_long = len(text) > 80 and text.startswith(("{", "["))
    record = json_object(f'{{"all": {text}}}') if is_long else None
    if not record or json.dumps(record["all"], ensure_ascii=False) != text:  # it must not change
        return text
    return json.dumps(record["all"], ensure_ascii=False, indent=2)


def _raw(reply: Reply) -> str:
    """A function call has no text, so it is shown as the server sent it."""
    calls = (reply.message or {}).get("tool_calls")
    return (
        f"{reply.text}\n{json.dumps(calls, ensure_ascii=False, indent=2)}".strip()
        if calls
        else reply.text
    )
