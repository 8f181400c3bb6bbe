"""A result reaches the model as its value, and an async tool is awaited."""

import asyncio
import dataclasses
import datetime
import itertools
import json
import sqlite3
import sys
from contextlib import closing

import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from first_agent import run_tool
from first_agent.functions.clipping import clipped


@dataclasses.dataclass
class Account:
    name: str
    token: str = dataclasses.field(repr=False)


class Day(pydantic.BaseModel):
    on: datetime.date


def shown(tool):
    return run_tool("tool", {}, {"tool": tool})


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ("北京".encode(), "北京"),
        ({datetime.date(2025, 3, 4): {b"a"}}, '{"2025-03-04": ["a"]}'),
        ([Account("a", "secret")], '[{"name": "a"}]'),
        (Day(on="2025-03-04"), '{"on": "2025-03-04"}'),
    ],
)
def test_a_value_and_not_its_repr(result, text):
    assert shown(lambda: result) == text


def test_an_iterator_is_read_whether_plain_or_async():
    async def stream():
        for letter in "AB":
            yield letter

    assert shown(lambda: map(str.upper, "ab")) == shown(stream) == '["A", "B"]'


def test_a_database_row_keeps_its_column_names():
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        assert shown(lambda: database.execute("SELECT 7 AS total")) == '[{"total": 7}]'


def test_an_endless_generator_is_clipped():
    async def stream():
        while True:
            yield "more"

    assert all("clipped" in shown(tool) for tool in (lambda: itertools.count(), stream))


def test_async_tools_share_a_loop_that_outlives_their_faults_and_works_inside_another():
    async def where():
        return id(asyncio.get_running_loop())

    async def leave():
        sys.exit()

    async def nested():
        return shown(where)

    first = shown(where)
    assert "SystemExit" in shown(leave)
    assert asyncio.run(nested()) == first
    assert shown(nested).isdigit()


ROWS = [{"order": f"R{n}", "item": "lamp"} for n in range(5_000)]


@pytest.mark.parametrize("result", [ROWS, json.dumps(ROWS), iter(ROWS), ROWS * 10])
def test_many_rows_become_whole_rows_from_both_ends_and_a_count(result):
    text = shown(lambda: result)
    first, *middle, last = json.loads(text)
    (gap,) = (each for each in middle if isinstance(each, str))
    total = 50_000 if isinstance(result, list) and len(result) > 5_000 else 5_000
    assert (first, last, len(text) <= 4_000) == (ROWS[0], ROWS[-1], True)
    assert f"{total - len(middle) - 1} of {total} items" in gap


def test_a_record_keeps_its_short_fields_however_deep():
    page = {"data": {"items": ROWS, "total": 5_000}, "log": "x" * 9_000, "next_page": "p2"}
    kept = json.loads(shown(lambda: page))
    assert (kept["data"]["total"], kept["next_page"], kept["data"]["items"][0]) == (
        5_000,
        "p2",
        ROWS[0],
    )
    assert "of 9000 characters" in kept["log"]


def test_a_table_by_keys_says_how_many_it_had():
    kept = json.loads(shown(lambda: {f"k{n}": n for n in range(5_000)}))
    assert (kept["k0"], kept["k4999"], "of 5000" in kept["…"]) == (0, 4_999, True)


def test_a_log_keeps_its_first_and_last_lines_whole():
    lines = ["started", *(f"compiling unit {n}" for n in range(2_000)), "FAILED"]
    kept = shown(lambda: "\n".join(lines)).split("\n")
    (gap,) = set(kept) - set(lines)
    assert (kept[0], kept[-1], "of 2002 lines" in gap) == ("started", "FAILED", True)


def test_a_collection_too_big_to_read_is_counted():
    assert "of 1000000000000 items" in shown(lambda: range(10**12))


@settings(max_examples=60)
@given(
    st.recursive(
        st.integers()
        | st.builds(lambda text, n: text * n, st.text(max_size=9), st.integers(0, 900)),
        lambda inner: (
            st.builds(lambda x, n: x * n, st.lists(inner, max_size=3), st.integers(0, 9))
            | st.dictionaries(st.text(max_size=4), inner, max_size=12)
        ),
        max_leaves=12,
    )
)
def test_no_result_is_longer_than_its_limit(value):
    assert len(clipped(value, 1_000) if not isinstance(value, int) else "") <= 1_000
