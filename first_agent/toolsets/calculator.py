"""Exact sums, written as people write them. Python parses the sum, and never runs it."""

import ast
import decimal
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from first_agent.functions.calling import current_call
from first_agent.functions.marks import mark
from first_agent.support.errors import ToolError
from first_agent.toolsets import messages as say

MAX_CHARACTERS = 2_000
_EXACT = decimal.Context(prec=100, Emax=1_000, Emin=-1_000, rounding=decimal.ROUND_HALF_UP)
_SHOWN = decimal.Context(prec=15, rounding=decimal.ROUND_HALF_UP)
_SCALES = {"": "1", "%": "0.01", "万": "1e4", "亿": "1e8"}
_NUMBER = re.compile(
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?|\.\d+)(?P<power>[eE][-+]?\d+)?"
    r" ?(?P<scale>万|亿|%(?! ?[\d(]))?",
    re.ASCII,
)
_SIGNS = str.maketrans({"×": "*", "x": "*", "·": "*", "÷": "/", "−": "-", "^": "**"})
_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.Mod: lambda a, b: (a % b + b) % b,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "sqrt": Decimal.sqrt,
    "abs": operator.abs,
    "round": lambda value, places=0: value.quantize(Decimal(1).scaleb(-places)),
}


def calculate(expression: str) -> str:
    """Work out a sum exactly, such as (1,200 - 85) * 15%. It has + - * / ^, sqrt, abs and round.

    中文：精确计算一个算式，例如 (1,200 - 85) * 15%。支持 + - * / ^、sqrt、abs 和 round。
    """
    if len(expression) > MAX_CHARACTERS:
        raise ToolError(say.SUM_TOO_LONG(most=MAX_CHARACTERS))
    numbers: dict[str, tuple[Decimal, bool]] = {}

    def named(found: re.Match[str]) -> str:
        value = Decimal(found["digits"].replace(",", "") + (found["power"] or ""))
        name = f"_{len(numbers)}"
        numbers[name] = value * Decimal(_SCALES[found["scale"] or ""]), found["scale"] == "%"
        return f" {name} "

    try:
        with decimal.localcontext(_EXACT) as context:
            tree = ast.parse(_NUMBER.sub(named, _in_ascii(expression)).strip(), mode="eval")
            value = _value_of(tree.body, numbers) + 0
            is_exact = not context.flags[decimal.Inexact] or len(value.as_tuple().digits) < 50
            text = f"{(value if is_exact else _SHOWN.plus(value)).normalize():f}"
    except (ZeroDivisionError, decimal.InvalidOperation):
        raise ToolError(say.NO_VALUE()) from None
    except decimal.Overflow:
        raise ToolError(say.SUM_TOO_BIG()) from None
    except (SyntaxError, ValueError, KeyError, TypeError, RecursionError, MemoryError):
        raise ToolError(say.NOT_A_SUM()) from None
    if call := current_call.get():
        call.sum = " ".join(expression.split())
    return text if is_exact else f"≈ {text}"


mark(calculate, read_only=True, is_trusted=True)


def _in_ascii(expression: str) -> str:
    raised = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^(\g<0>)", expression)  # or 10² would become 102
    if re.search(r"\d[¼-¾⅐-⅞]", raised):  # and 1½ would become 11/2
        raise ValueError(expression)
    text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", raised)).replace("⁄", "/")
    return re.sub(r"[$€£¥元]|=\s*\??\s*\Z", "", " ".join(text.split())).translate(_SIGNS)


def _value_of(node: ast.expr, numbers: dict[str, tuple[Decimal, bool]]) -> Decimal:
    if isinstance(node, ast.Name):
        return numbers[node.id][0]
    if isinstance(node, ast.UnaryOp):
        return _OPERATORS[type(node.op)](_value_of(node.operand, numbers))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
        return _FUNCTIONS[node.func.id](*(_value_of(each, numbers) for each in node.args))
    if not isinstance(node, ast.BinOp):
        raise ValueError(node)
    left, right = _value_of(node.left, numbers), _value_of(node.right, numbers)
    is_share = [isinstance(x, ast.Name) and numbers[x.id][1] for x in (node.left, node.right)]
    if isinstance(node.op, (ast.Add, ast.Sub)) and is_share == [False, True] and abs(left) > 2:
        raise ToolError(say.PERCENT_OF_WHAT())  # a desk calculator makes 230 of 200 + 15%
    return _OPERATORS[type(node.op)](left, right)
