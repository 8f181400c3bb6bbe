"""Code in colours, by the language that its fence names."""

from functools import lru_cache

_LONGEST = 20_000  # characters. More than this stays plain.
_KINDS = ("Comment", "Keyword", "String", "Number", "Function", "Class", "Builtin", "Tag")


@lru_cache(maxsize=64)  # an answer is drawn many times as it streams
def coloured(code: str, language: str) -> tuple[tuple[str, str], ...]:
    """Each piece, after the kind of thing that it is."""
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language.partition(" ")[0], stripnl=False, ensurenl=False)
    except ClassNotFound:
        return (("", code),)
    tokens = lexer.get_tokens(code) if len(code) <= _LONGEST else ()
    pieces = [
        (next((x.lower() for x in _KINDS if x in [*kind]), ""), text) for kind, text in tokens
    ]
    return tuple(pieces) if "".join(text for _, text in pieces) == code else (("", code),)
