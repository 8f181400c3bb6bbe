"""One part of a long text, sized for the run in progress."""

from first_agent.documents.parts import Document
from first_agent.functions.calling import current_call
from first_agent.loop.run import current_run

_BYTES_WITH_NO_RUN = 3_000  # `run_tool` alone shows 4,000 characters


def part_of(document: Document, number: int) -> str:
    run, call = current_run.get(), current_call.get()
    if not (run and call):
        return document.part(number, _BYTES_WITH_NO_RUN)
    size = run.agent.state.window.part_bytes()
    call.result_bytes = max(call.result_bytes or 0, 2 * size + 1_000)  # a part is never clipped
    return document.part(number, size)
