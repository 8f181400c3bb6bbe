"""The answer check's two error rates, on generated results that hold twenty figures."""

import json
import random

from benchmarks import report
from first_agent import check_answer
from first_agent.events import Action, Observation

ROWS = 10  # of two figures each


def _case(dice: random.Random) -> tuple[str, str, str]:
    """A result, a right answer, and the same answer with one figure made up."""
    most, places = dice.choice([100, 1_000, 10_000]), dice.choice([0, 2])
    rows = [
        (dice.randint(2, 40), round(dice.uniform(5, most), places or None)) for _ in range(ROWS)
    ]
    result = dice.choice(
        [
            json.dumps([{"count": count, "price": price} for count, price in rows]),
            "count,price\n" + "\n".join(f"{count},{price}" for count, price in rows),
            "\n".join(f"- {count} pieces at {price} euros" for count, price in rows),
        ]
    )
    (count, price), (_, other) = dice.sample(rows, 2)
    words, right = dice.choice(
        [
            ("It costs {} euros.", price),
            ("It costs {} euros.", price),
            ("It costs about {} euros.", round(price)),
            (f"There are {count}, at {{}} euros each.", price),
            (f"One is {price} and the other {other}: {{}} together.", price + other),
            (f"One is {price} and the other {other}: {{}} apart.", abs(price - other)),
            (f"{count} at {price} come to {{}} euros.", count * price),
            ("The prices add up to {} euros.", sum(each for _, each in rows)),
        ]
    )
    decimals = places if isinstance(right, float) else 0
    wrong = right
    while round(wrong, decimals) in {round(right, decimals), *(n for row in rows for n in row)}:
        wrong = dice.uniform(1, max(2 * right, most))
    return result, words.format(f"{right:,.{decimals}f}"), words.format(f"{wrong:,.{decimals}f}")


def _is_marked(result: str, answer: str) -> bool:
    history = ["User request: What does it cost?", "Action: look()", f"Observation: {result}"]
    seen = [Observation(result, Action("look"))]
    return bool(check_answer(answer, history, seen))


def error_rates(count: int) -> tuple[float, float]:
    """The share of made-up figures that pass, and of right ones that are marked."""
    cases = [_case(random.Random(seed)) for seed in range(count)]
    passed = sum(not _is_marked(result, wrong) for result, _, wrong in cases)
    marked = sum(_is_marked(result, right) for result, right, _ in cases)
    return passed / count, marked / count


def measure() -> list[bool]:
    passed, marked = error_rates(5_000)
    return [
        report("made-up figures that pass", 100 * passed, "%", 10),
        report("right figures that are marked", 100 * marked, "%", 10),
    ]
