"""Plays the model when .env names none, and under --demo. It is a few rules, and no AI.

You may delete this file. `reply` gives the model's next reply, or None to leave it to FakeLLM.
"""

import json

QUESTIONS = ["Fleet and riders", "Cost to buy and to run", "Range in winter"]
TITLE = "# Simulated report\n\nA simulation wrote this from made-up pages, whatever you asked.\n"


def reply(request, results, system_prompt):
    lines = request.splitlines()[1:]
    if system_prompt.startswith("You plan"):
        return json.dumps({"questions": QUESTIONS}, ensure_ascii=False)
    if system_prompt.startswith("You take notes"):
        return "\n".join(f"- {line}" for line in lines or [request])
    if system_prompt.startswith("Write a short report"):
        return "\n".join([TITLE, *(line for line in lines if line.endswith("]"))])
    return None
