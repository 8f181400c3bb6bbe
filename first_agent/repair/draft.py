"""Pick the answer out of a reply as it arrives. What is in any doubt waits for the parser."""

import re

from first_agent.protocol.labels import LINE_LABEL, OPENS_A_STEP
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.repair.finish import FINISH
from first_agent.support.text import hides_start_of_key, redact

_UNLABELLED = re.compile(r"(?m)^(?=Finish\[)|[.。] ?Action: ?(?=Finish\[)")
_BEFORE_A_NAME = re.compile(r"[\s*`]*")
_FIRST_WORD = re.compile(r"[\w.`*]{0,64}[ ]?", re.ASCII)
# A blank, a call, or a string that has still to be unquoted.
_NO_PLAIN_ANSWER = re.compile(r"""[<{\[$…"']|\.\.\.|`*[\w.]+[ ]?[=(（]""", re.ASCII)
_PAIRS = (("[［【", "]］】"), ("(（", ")）"), ("{", "}"))
_MARK = re.compile(r"[\[\]［］【】()（）{}<\n]")
_TAG = re.compile(r"<[/|｜]?[A-Za-z|｜]")
_LONGEST_OPENING = 4_000
_LONGEST_LABEL = 32
_SHORTEST_PROSE = 12


class Draft:
    """One reply. `add` gives only what the parser is likely to keep; `so_far` gives all of it."""

    def __init__(self) -> None:
        self._opening = ""  # all that came before the answer
        self._given: list[str] = []
        self._held, self._depth, self._pair = "", 0, ("", "")
        self._is_inside = self._has_ended = False

    def add(self, text: str) -> str:
        if self._is_inside:
            self._held = "" if self._has_ended else redact(self._held + text)
        else:
            self._opening += text
            self._find_the_start()
        safe = _short_of_a_key(self._held[: self._safe_end()].rstrip()).rstrip()
        opens, closes = (sum(map(safe.count, each)) for each in self._pair)
        self._depth += opens - closes
        self._held = "" if self._has_ended else self._held[len(safe) :]
        self._given.append(safe)
        return safe

    def so_far(self) -> tuple[str, str]:
        """The thought and the answer, for a screen that is drawn afresh each time."""
        opening = _short_of_a_key(redact(CLOSES.split(self._opening)[-1])).strip()
        if self._is_inside:
            return opening, _short_of_a_key("".join(self._given) + self._held)
        is_a_step = any(each.match(opening) for each in (OPENS, OPENS_A_STEP, LINE_LABEL))
        is_prose = len(opening) > _SHORTEST_PROSE and not is_a_step  # by function calling, say
        return ("", opening) if is_prose else (opening, "")

    def _find_the_start(self) -> None:
        if OPENS.match(self._opening[:_LONGEST_LABEL].lstrip()):
            recent = max(len(self._opening) - _LONGEST_OPENING, 0)
            if not (closing := CLOSES.search(self._opening, recent)):
                return
            self._opening = self._opening[closing.end() :].lstrip()
        text = self._opening
        if len(text) > _LONGEST_OPENING or not (found := _start_of_answer(text)):
            return
        label, start, bracket = found
        body = text[start:].lstrip()
        if not (_FIRST_WORD.fullmatch(body) or _NO_PLAIN_ANSWER.match(body)):
            self._pair = next((x for x in _PAIRS if bracket and bracket in x[0]), ("", ""))
            self._opening, self._held, self._is_inside = text[:label], redact(body), True

    def _safe_end(self) -> int:
        """Up to a bracket that may close the answer, a tag, or a line that may be a new step."""
        text, depth = self._held, self._depth
        for mark in _MARK.finditer(text):
            depth += (mark[0] in self._pair[0]) - (mark[0] in self._pair[1])
            ahead = text[mark.end() : mark.end() + _LONGEST_LABEL]
            is_label = mark[0] == "\n" and LINE_LABEL.match(ahead)
            if depth < 0 or is_label or _TAG.match(text, mark.start()):
                self._has_ended = True
                return mark.start()
            may_be_label = mark[0] == "\n" and len(ahead) < _LONGEST_LABEL and "\n" not in ahead
            if may_be_label or (mark[0] == "<" and len(ahead) < 2):
                return mark.start()
        return len(text)


def _start_of_answer(text: str) -> tuple[int, int, str] | None:
    """Where its label stands, where it starts, and the bracket that it is in."""
    label = next((each for each in LINE_LABEL.finditer(text) if not each["thought"]), None)
    found = _UNLABELLED.search(text, 0, label.start() if label else len(text)) or label
    if not found or (found is label and not (found["action"] or found["answer"])):
        return None
    before = _BEFORE_A_NAME.match(text, found.end())
    if finish := FINISH.match(text, before.end() if before else 0):
        return found.start(), finish.end(), finish["bracket"] or ""
    return (found.start(), found.end(), "") if found is label and found["answer"] else None


def _short_of_a_key(text: str) -> str:
    return text[: len(text) - hides_start_of_key(text)]
