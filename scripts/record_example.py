"""Record one run of the model in your settings, as those in first_agent/session/examples were.

python scripts/record_example.py FILE.jsonl "The model's full name" "A question" [--native]
"""

import argparse

from _start import prepare

prepare()

from first_agent import (  # noqa: E402
    SIMULATED_TOOLS,
    Agent,
    OpenAICompatibleClient,
    check_answer,
    events,
    function_calling,
    record,
)
from first_agent.support.language import Text  # noqa: E402

LABEL = Text(
    "This is a recording of a real model, {model}. Its tools were simulated.",
    "这是真实模型 {model} 的运行记录，它用的工具是模拟的。",
)

parser = argparse.ArgumentParser(usage=__doc__)
for name in ("file", "model", "question"):
    parser.add_argument(name)
parser.add_argument("--native", action="store_true")
args = parser.parse_args()

client = OpenAICompatibleClient.from_env()
agent = Agent(
    function_calling(client) if args.native else client, SIMULATED_TOOLS, 6, review=check_answer
)


def label_the_run(event: events.Event) -> None:
    if isinstance(event, events.Asked):
        agent.emit(events.Notice(LABEL(model=args.model)))


agent.listeners.append(label_the_run)
with record(agent, args.file):
    agent.run(args.question)
print("\n".join(agent.prompt_history))
