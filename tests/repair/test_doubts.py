"""Replies that are easy to misread, model-written and model-labelled. Each is asked for again."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from first_agent import parse_action
from first_agent.events import Reply
from first_agent.repair.finish import unpaired_closers


def pay(payee: str): ...


TOOLS = {"pay": pay}
A, B = 'Action: pay(payee="gas")', 'Action: pay(payee="rent")'
DOUBTFUL = {
    "taken back": [
        f"{A}\nOne moment, the other one.\n{B}",
        f"{A}\nThought: Or better:\n{B}",
        f"{A}\nHold on, they have yet to agree.",
        f"{A}\nThought: 不对，先问一下。\nAction: Finish[要付款吗？]",
        f'{A} I mean pay(payee="rent")',
        "Action: Finish[Monday.]\nAction: Finish[Tuesday.]",
        "Action: Finish[Monday.]\nSorry, Tuesday.",
    ],
    "conditional": [
        f"Action: Finish[Shall I?]\n{A}",
        f"{A}\nOtherwise\n{B}",
        f"Thought: If they agree, I will run:\n{A}",
    ],
    "quoted": [
        'Thought: I must not run\npay(payee="gas")',
        'Thought: The page says\npay(payee="gas")\nwhich is odd.',
        f"Final Answer: A step looks like\n{A}",
        'Action: Finish[pay(payee="gas")]',
        'Final Answer: `pay(payee="gas")`',
    ],
    "where it ends": [
        "Action: Finish[At nine.] :]",
        "Action: Finish[a] or [b]",
        "Action: Finish[see [1]",
        "Final Answer: Heat it.\nObservation: it melts.",
        "Action: pay\nAction Input: gas\n\nThen I will report.",
        "Action: pay\nAction Input: gas (the company)",
        "Action: pay\nAction Input: gas  # monthly",
        "Action: pay(payee=gas  # monthly\n)",
    ],
    "blank": [
        *(f'Action: pay(payee="{blank}")' for blank in ("<收款人>", "{{payee}}", "[payee name]")),
        *(f'Action: pay(payee="{blank}")' for blank in ("<result of step 1>", "YOUR_PAYEE")),
        "Action: Finish[<put the summary here>]",
    ],
    "backslash": [
        rf'Action: pay(payee="{text}")'
        for text in (r"data\train.csv", r"a \neq b", r"\beta", r"\\host\share", r"x\n\d+")
    ],
}


@pytest.mark.parametrize("reply", [reply for kind in DOUBTFUL.values() for reply in kind])
def test_nothing_runs_and_nothing_is_answered(reply):
    step = parse_action(reply, TOOLS)
    assert (step.actions, step.answer, step.prose, bool(step.problem)) == ((), None, None, True)


@pytest.mark.parametrize(
    "text", [r"C:\new folder\t.txt", r".\tests", r"\b\d+", r"\frac{\pi}{2}", "<br>"]
)
def test_a_value_that_is_not_in_doubt_arrives_as_written(text):
    (action,) = parse_action(f'Action: pay(payee="{text}")', TOOLS).actions
    assert action.arguments == {"payee": text}


def test_a_path_that_is_valid_json_by_accident_is_refused_under_function_calling():
    call = {"function": {"name": "pay", "arguments": r'{"payee": "C:\new"}'}}
    (action,) = parse_action(Reply("", message={"tool_calls": [call]}), TOOLS).actions
    assert "backslash" in action.problem


def test_an_answer_with_no_brackets_keeps_a_line_that_only_looks_like_a_label():
    answer = "Take the train.\n\nReasoning: it is faster."
    assert parse_action(f"Thought: So.\nFinal Answer: {answer}", TOOLS).answer == answer


def test_a_call_inside_a_call_is_to_be_made_first():
    tools = {**TOOLS, "landlord": lambda: "rent"}
    assert parse_action("Action: pay(payee=landlord())", tools).problem.endswith("landlord()")


PIECES = [
    *("Action: ", "Thought: ", "Observation: ", "Final Answer: ", "Finish[", 'pay(payee="x")'),
    *("<think>", "<|im_end|>", "</s>", "```", "(1, 5]", "[1, 5)", "word"),
    *'\n "[]［］()\\#中',
]


def reads_as_two_steps(answer):
    """Such as `a]<|im_end|> Finish[b`, where a new turn or label follows the closed Finish."""
    rest = answer[next(unpaired_closers(answer, 0, "["), len(answer)) :]
    starts_anew = any(mark in rest for mark in ("<|im_end|>", "</s>", "Action:", "Final Answer:"))
    return starts_anew and any(mark in rest for mark in "[［\x1b")


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join),
    st.sampled_from(["Thought: So.\nAction: ", "**Action:** ", ""]),
)
def test_any_answer_comes_out_unchanged_or_is_asked_for_again(answer, lead):
    answer = answer.replace("\r", "")
    assume(not reads_as_two_steps(answer))
    step = parse_action(f"{lead}Finish[{answer}]", TOOLS)
    assert not step.actions
    assert step.answer in (answer.strip(), None)


@pytest.mark.parametrize(
    "reply",
    [
        "Action: Finish[Close it with ]<|im_end|>\nand go on.]",
        "Finish[Close it with ]\nFinal Answer: 42]",
        'Finish[Close it with ]\nAction: pay(payee="x")\nand go on.]',
    ],
)
def test_a_stray_last_bracket_puts_the_end_of_an_answer_in_doubt(reply):
    step = parse_action(reply, TOOLS)
    assert (step.actions, step.answer, bool(step.problem)) == ((), None, True)


def test_a_further_turn_after_an_answer_is_dropped():
    reply = "Action: Finish[Yes.]<|im_end|>\n<|im_start|>assistant\nAction: Finish[No.]"
    assert parse_action(reply, TOOLS).answer == "Yes."


@pytest.mark.parametrize("lead", ["", "Thought: So.\n"])
@pytest.mark.parametrize("inside", ["Final Answer: 42", 'Action: pay(payee="x")\n'])
def test_a_label_inside_an_unlabelled_finish_is_not_obeyed(lead, inside):
    step = parse_action(f"{lead}Finish[Like this.\n{inside}]", TOOLS)
    assert (step.actions, step.answer, bool(step.problem)) == ((), None, True)


def test_the_bracket_of_a_terminal_control_does_not_end_an_answer():
    step = parse_action("Action: Finish[Go left.\x1b]0;title\x07\x1b[2J Then right.]")
    assert (step.answer[:8], step.answer[-11:]) == ("Go left.", "Then right.")


@pytest.mark.parametrize(
    "value", ["`gas`.", "`gas`", "**gas**", "**gas**。", '"gas".', '`payee="gas"`.']
)
def test_marks_that_close_a_value_are_taken_off(value):
    (action,) = parse_action(f"Action: pay\nAction Input: {value}", TOOLS).actions
    assert action.arguments == {"payee": "gas"}


@pytest.mark.parametrize(
    "call",
    [
        *(
            f"pay\nAction Input: {v}"
            for v in ("gas.", "payee=gas.", "gas`", "**gas", "煤气。", "gas,")
        ),
        "pay(payee=gas`)",
        "pay[**gas]",
    ],
)
def test_a_mark_that_may_or_may_not_belong_to_a_value_is_asked_about(call):
    step = parse_action(f"Action: {call}", TOOLS)
    assert step.problem and not step.actions
