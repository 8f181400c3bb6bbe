"""How often run_typed gives a valid value, and the right one, with the model in your settings."""

from typing import Any, Literal

import farm
from pydantic import BaseModel

from first_agent import Agent, NoAnswer, OpenAICompatibleClient, run_typed


class Cow(BaseModel):
    litres: int
    field: str


class Stock(BaseModel):
    feed: Literal["oats", "barley", "maize"]
    sacks: int


TASKS: list[tuple[str, Any, object]] = [
    ("Look up the cow Daisy.", Cow, Cow(litres=23, field="F-12")),
    ("What do we know of the cow Bella?", Cow, Cow(litres=31, field="F-40")),
    ("How much barley is in the barn?", Stock, Stock(feed="barley", sacks=75)),
    ("Check the maize.", Stock, Stock(feed="maize", sacks=212)),
    ("How many sacks of oats are left?", int, 140),
    ("How many hectares is field F-40?", int, 58),
    ("Are there more than 100 sacks of maize?", bool, True),
    ("Count the sacks of oats, then those of barley.", list[int], [140, 75]),
]

llm = OpenAICompatibleClient.from_env()
valid = right = 0
for request, kind, expected in TASKS:
    agent = Agent(llm, [farm.get_cow, farm.field_size, farm.sacks_left], max_steps=5)
    try:
        value = run_typed(agent, request, kind)
    except NoAnswer as error:
        print(f"{request} | NoAnswer: {error} | {error.result.steps[-1:]!r:.300}", flush=True)
    else:
        valid, right = valid + 1, right + (value == expected)
        print(f"{request} | {value!r}", flush=True)
print(f"Of {len(TASKS)}: {valid} valid, {right} right")
