"""One part of a long text, sized for the run in progress."""

from first_agent.documents.parts import Document
from first_agent.functions.calling import current_call
from first_agent.loop.run import current_run

_BYTES_WITH_NO_RUN = 2_800  # `run_tool` alone shows 4,000 characters


def part_of(document: Document, name: str, number: int, hint: str = "") -> str:
    """The room for a part can change. Those already read keep their size, so that all join up."""
    run, call = current_run.get(), current_call.get()
    if not (run and call):
        return document.part(number, [_BYTES_WITH_NO_RUN], hint)
    window = run.agent.state.window
    earlier, fitting = window.part_sizes.get(name, []), window.part_bytes()
    # While the old size still serves, the count of parts stays as the model was told it.
    size = earlier[-1] if earlier and fitting >= earlier[-1] * 0.8 else fitting
    text = document.part(number, [*earlier, size], hint)
    call.part = name, number, size
    call.result_bytes = max(call.result_bytes or 0, 2 * len(text.encode("utf-8", "replace")))
    return text
