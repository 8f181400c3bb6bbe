"""A result reaches the model as its value, and an async tool is awaited."""

import asyncio
import dataclasses
import datetime
import itertools
import sqlite3
import sys
from contextlib import closing

import pydantic
import pytest

from first_agent import run_tool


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
