"""Rows of totals, which would count each figure twice. Their labels or their figures show them."""

import math
import operator
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from first_agent.documents.layout import has_values
from first_agent.toolsets.tables.database import GAP, Database

_SUMMING = r"[合总總小共] *[计計]|平均[分值]?"
_MAY_LABEL = re.compile(rf"(?i)\b(?:sub)?totals?\b|^(?:sum|average|mean)\b|{_SUMMING}|累计|汇总")
_PIECES_OF_LABELS = ("otal", "OTAL", "Sum", "sum", "SUM", "verage", "Mean", "mean", *"计計汇均")
_ONLY_A_TOTAL = re.compile(
    rf"(?i)(?:.{{0,20}}(?:{_SUMMING})(?:[(（].*)?|(?:.* )?(?:grand |sub[- ]?)totals?)[:：]?"
)
# "Colgate Total" is a product, and a firm is called Total, so these count only at the foot.
_AT_THE_FOOT = re.compile(r"(?i)(?:(?:.* )?totals?|sum|average):?")
_MOST_ROWS, _MOST_COLUMNS = 2_000, 20  # that are checked by their figures
_MOST_GROUPS, _MOST_BELOW = 50, 6  # that one total spans, and rows under the last one


class _Row(NamedTuple):
    line: int
    has_gaps: bool  # more than the usual row
    own: list[float]  # a 1 that counts the row, and then its figures
    so_far: list[float]  # the sums of those, down to this row


def labelled(lines: list[str], text: str) -> dict[int, bool]:
    """The lines that have a total's label, each with whether that alone settles it."""
    found, pieces = {}, [x for x in _PIECES_OF_LABELS if x in text]  # far quicker than a regex
    for at in {at for piece in pieces for at, line in enumerate(lines) if piece in line}:
        cells = [each.strip() for each in lines[at].split(GAP)]
        words = [each for each in cells if each and not has_values([each])]
        label = next(filter(_MAY_LABEL.search, words[:2]), "")
        is_a_foot = 0 < at >= len(lines) - 2 and (not all(cells) or words == [label])
        if label and (has_values(cells) or is_a_foot):
            is_alone = " " not in label or not all(cells)
            is_sure = is_a_foot and is_alone and _AT_THE_FOOT.fullmatch(label)
            found[at] = bool(is_sure or _ONLY_A_TOTAL.fullmatch(label))
    return found


def sorted_out(
    database: Database, table: str, types: Sequence[str], labels: dict[int, bool], last: int
) -> tuple[set[int], set[int]]:
    """The lines that are totals, and those that only may be."""
    rows = _worth_checking(database, table, types, labels, last)
    adding_up = _adding_up(rows, labels, last)
    totals = {at for at, is_sure in labels.items() if is_sure or at in adding_up}
    # Without a label, one row in the middle may add up by chance, and so may a whole row.
    with_gaps = {each.line for each in rows if each.has_gaps}
    bare = (adding_up - totals) & with_gaps
    totals |= bare if len(bare) > 1 else bare & {0, last}
    foot = max(totals, default=0)
    below = set(range(foot + 1, last + 1)) if 0 < foot >= last - _MOST_BELOW else set()
    totals |= below if below <= with_gaps else set()  # such as the highest and the lowest
    return totals, (labels.keys() | adding_up | below) - totals


def _worth_checking(
    database: Database, table: str, types: Sequence[str], labels: Iterable[int], last: int
) -> list[_Row]:
    """The first row, the last, and those with a label or with gaps."""
    numeric = [at for at, each in enumerate(types) if each in ("BIGINT", "DOUBLE")]
    if not numeric:
        return []
    # A first column of numbers or dates names the rows, and a total has no such name.
    is_nameless = "true" if types[0] == "VARCHAR" else "c0 IS NULL"
    numeric = numeric[1:] if numeric[0] == 0 and numeric[1:] else numeric
    figures = ["1", *(f"coalesce(c{at}, 0)::DOUBLE" for at in numeric[:_MOST_COLUMNS])]
    filled = f"list_sum([{', '.join(f'(c{at} IS NOT NULL)::INT' for at in range(len(types)))}])"
    ((usual,),) = database.run(f"SELECT median({filled}) FROM {table}")
    sums = ", ".join(f"sum({each}) OVER (ROWS UNBOUNDED PRECEDING)" for each in figures)
    has_gaps = f"{filled} < {usual or 0} AND {is_nameless}"
    rows = (
        f"SELECT line, {has_gaps} AS has_gaps, [{', '.join(figures)}], [{sums}], "
        f"line IN (SELECT unnest({[0, last, *labels]})) AS is_named FROM {table}"
    )
    order = f"line < {last - _MOST_BELOW}, NOT is_named, line"
    found = database.run(f"FROM ({rows}) WHERE is_named OR has_gaps ORDER BY {order}", _MOST_ROWS)
    return sorted(_Row(*each[:-1]) for each in found)


def _adding_up(rows: list[_Row], labels: dict[int, bool], last: int) -> set[int]:
    """Those that sum the rows back to an earlier total, or to the top. The first sums the rest."""
    if not rows:
        return set()
    first, found = rows[0], set()
    nothing = in_totals = [0.0] * len(first.own)
    # The sums of the data above each place where a group may begin.
    starts = [nothing, first.own] if first.has_gaps or 0 in labels else [nothing]
    for row in rows[1:]:
        above = _less(_less(row.so_far, row.own), in_totals)
        groups = (_less(above, start) for start in (*starts[:2], *starts[2:][-_MOST_GROUPS:]))
        if labels.get(row.line) or any(_fits(row, each, row.line in labels) for each in groups):
            found.add(row.line)
            in_totals = list(map(operator.add, in_totals, row.own))
            starts.append(above)
    rest = _less(_less(rows[-1].so_far, in_totals), first.own)
    return found | ({0} if rows[-1].line == last and _fits(first, rest, 0 in labels) else set())


def _fits(row: _Row, group: list[float], has_a_label: bool) -> bool:
    """At least half of its figures are the group's sums. A labelled one may have the means."""
    count, *sums = group
    could_be_chance = count < 2 or max(map(abs, row.own)) < 10
    if not count or (could_be_chance and not has_a_label):
        return False
    fits = [
        math.isclose(own, total, rel_tol=1e-6)
        or (has_a_label and math.isclose(own, total / count, rel_tol=1e-3))
        for own, total in zip(row.own[1:], sums, strict=True)
        if own and total
    ]
    return 2 * sum(fits) >= len(fits) > 0


def _less(these: list[float], those: list[float]) -> list[float]:
    return list(map(operator.sub, these, those))
