"""The tags around a model's reasoning. The parser and the stream's guard both go by this table."""

import re

_PAIRS = (
    *((f"<{tag}>", f"</{tag}>") for tag in ("think", "thinking", "reasoning", "seed:think")),
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"<\|channel\|>analysis", r"<\|end\|>(?=<\|start\|>)"),  # gpt-oss
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    # Gemma on Google's endpoint. Before <action> or <answer> it is only a label for the Thought.
    ("<thought>", r"</thought>(?!\s*<(?:action|answer|final))"),
)
OPENS = re.compile("|".join(opens for opens, _ in _PAIRS), re.IGNORECASE)
CLOSES = re.compile("|".join(closes for _, closes in _PAIRS), re.IGNORECASE)
