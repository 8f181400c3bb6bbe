"""An answer's Markdown. It is a model's text: its HTML stays text, and no image is loaded."""

from functools import cache

from markdown_it import MarkdownIt

from first_agent.support.text import printable

AWAY = 'target="_blank" rel="noreferrer"'  # the page's own address holds its token


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


@cache
def reader() -> MarkdownIt:
    options = {"html": False, "breaks": True}
    # An entity could spell a character that `printable` has taken out.
    rules = _Reader("commonmark", options).enable(["table", "strikethrough"])
    return rules.disable(["image", "entity", "reference"])


def as_html(text: str) -> str:
    drawn: str = reader().render(printable(text))
    return drawn.replace("<a href=", f"<a {AWAY} href=")  # any other < is escaped
