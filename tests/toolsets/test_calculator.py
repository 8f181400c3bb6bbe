"""The calculator reads a sum as a person writes it, and refuses what is in doubt."""

import pytest

from first_agent import Agent, calculate, run_tool
from helpers import Scripted


def worked_out(expression):
    return run_tool("calculate", {"expression": expression}, {"calculate": calculate})


@pytest.mark.parametrize(
    "expression, value",
    [
        ("0.1 + 0.2", "0.3"),
        ("¥1,200.50 x 2 =", "2401"),
        ("200 * (1 + 15%)", "230"),
        ("（１２＋３）×２÷４", "7.5"),
        ("10² + 2^10", "1124"),
        ("10⁻²", "0.01"),
        ("3万 - 007", "29993"),
        ("-7 % 3", "2"),
        ("round(2.675, 2) + sqrt(16)", "6.68"),
        ("1 / 3", "≈ 0.333333333333333"),
        ("110105199001011234 + 1", "110105199001011235"),
        ("5 - 5.0", "0"),
    ],
)
def test_a_sum(expression, value):
    assert worked_out(expression) == value


@pytest.mark.parametrize(
    "expression, told",
    [
        ("1 / 0", "divides by zero"),
        ("9**9**9", "1,000 digits"),
        ("200 + 15%", "two things"),
        ("1,5 + 2", "point for decimals"),
        ("1½", "not a sum"),
        ("__import__('os')", "not a sum"),
        ("1+" * 2_000, "at most"),
    ],
    ids=range(7),
)
def test_what_is_no_clear_sum_is_refused(expression, told):
    assert worked_out(expression).startswith("Error") and told in worked_out(expression)


def test_its_result_is_calculated_and_its_operands_gain_no_source():
    llm = Scripted(
        'Action: calculate(expression="7311 * 2")', "Action: Finish[7311 twice is 14622.]"
    )
    origins = Agent(llm, [calculate]).run("Two tickets?").origins
    assert (origins["14622"].kind, origins["14622"].quote) == ("calculated", "equals 7311 * 2")
    assert origins["7311"].kind == "model"
