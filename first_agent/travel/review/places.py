"""Which recommended places in an answer have no source, and whether a search result was lost."""

import re
from collections.abc import Iterator

from first_agent.core.language import HAN, language_of
from first_agent.travel.review.weather import SENTENCE_END

_RECOMMENDS = re.compile(
    r"recommend|suggest|\bvisit|consider|\btry\b|head (?:to|for)|\bgo to|check out|explore"
    r"|should see|worth|choice|option|推荐|建议|可以去|不妨|值得|适合去",
    re.IGNORECASE,
)
_CAPITALISED = r"[A-ZÀ-Ý][\w'’-]{0,30}"
_NAME = re.compile(
    rf"{_CAPITALISED}(?: (?:(?:of|the|de|del|da|do|di) ){{0,2}}{_CAPITALISED}){{0,6}}"
)
_KIND_WORDS = """museum gallery park garden gardens tower palace castle temple shrine cathedral
church basilica mosque monastery square market beach bridge zoo aquarium theatre theater opera
hall trail walk lake island fort fortress wall quarter centre center mountain library"""
_FILLER_WORDS = "the a an of in on at it i you try visit see explore go head then also"
_KINDS, _FILLERS = set(_KIND_WORDS.split()), set(_FILLER_WORDS.split())
_AFTER_VERB = re.compile(
    r"\b(?:(?:recommend|suggest|visit|visiting|explore|try) (?:the )?"
    r"|(?:see|to|be|is|at|or) the )$",
    re.IGNORECASE,
)
_CHINESE_NAME = re.compile(
    r"(?P<name>[\u4e00-\u9fff]{1,8}?)"
    r"(?P<kind>博物[馆院]|美术馆|纪念馆|科技馆|图书馆|水族馆|[公乐]园|[动植]物园|广场|古镇|长城|教堂|剧院|[寺塔宫湖山园岛])"
)
_BEFORE_CHINESE_NAME = re.compile(
    r"推荐|建议|可以|不妨|值得|适合|前往|参观|游览|比如|例如|或者|以及|[去到逛看或及与您你的是在爬登游]|(?<!颐)和"
)
_NO_NAME = re.compile(r"室内|户外|附近|当地|一[个些家座]|周边|各[类种]|其他|城市")
_CHINESE_RUN = re.compile(r"(?=([\u4e00-\u9fff]{2}))")
_COMMON_PAIRS = re.compile(r"[天气适合这种去的是可以推荐景点]")


def unsupported(answer: str, seen: str, told: str, planning: bool) -> Iterator[str]:
    """Named sights that are recommended, yet were neither found nor mentioned by the user."""
    sources = f"{seen}\n{told}".lower()
    if _translated(seen, answer):
        return
    words = set(re.findall(r"\w+", sources))
    recommending = planning
    for sentence in SENTENCE_END.split(answer):
        recommending = recommending or bool(_RECOMMENDS.search(sentence))  # a list may follow
        if recommending:
            yield from (name for name in _sights(sentence) if not _own_words(name) <= words)
            yield from (name for name, core in _chinese_sights(sentence) if core not in sources)


def is_lost(result: str, answer: str, told: str) -> bool:
    """The search named things, and the answer names none of them."""
    if _translated(result, answer):
        return False
    if HAN.search(result):
        found = {pair for pair in _CHINESE_RUN.findall(result) if not _COMMON_PAIRS.search(pair)}
    else:
        found = {word for name in _NAME.findall(result) for word in _own_words(name)}
    found = {word for word in found if word not in told.lower()}
    return bool(found) and not any(word in answer.lower() for word in found)


def _translated(source: str, answer: str) -> bool:
    """Names cannot be compared across languages, so a translated result gets the benefit."""
    return any(
        len(line) > 20 and language_of(line) != language_of(answer) for line in source.splitlines()
    )


def _sights(sentence: str) -> Iterator[str]:
    for match in _NAME.finditer(sentence):
        has_kind = _KINDS & set(match[0].lower().split())
        before = sentence[max(match.start() - 16, 0) : match.start()]
        if has_kind or (_RECOMMENDS.search(sentence) and _AFTER_VERB.search(before)):
            yield match[0]


def _own_words(name: str) -> set[str]:
    """The words that set this name apart from others."""
    return set(re.findall(r"\w{2,}", name.lower())) - _KINDS - _FILLERS


def _chinese_sights(sentence: str) -> Iterator[tuple[str, str]]:
    """Each name, and its end: Chinese has no capitals to show where a name starts."""
    for piece in _BEFORE_CHINESE_NAME.split(sentence):
        for match in _CHINESE_NAME.finditer(piece):
            is_whole = len(match["kind"]) > 1 or not HAN.match(piece, match.end())
            if is_whole and not _NO_NAME.search(match["name"]):
                yield match[0], match["name"][-2:] + match["kind"][0]
