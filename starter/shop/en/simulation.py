"""Plays the model when .env names none, and under --demo. It is a few rules, and no AI.

You may delete this file. `reply` gives the model's next reply, or None to leave it to FakeLLM.
"""

ITEMS = ("tea", "coffee")


def reply(request, results, system_prompt):
    item = next((each for each in ITEMS if each in request.lower()), None)
    if not item:
        return None
    if not results:
        return f'Action: stock(item="{item}")'
    return f"Action: Finish[(Simulated) The stock of {item} is {results[-1]}.]"
