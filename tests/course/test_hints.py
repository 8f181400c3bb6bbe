"""Each wrong attempt is the solution with one natural slip, and gets the hint for that slip."""

import re

import pytest

from course_helpers import CHECKER, checked, command, edited, hints
from helpers import ROOT, python

SLIPS = {
    "call_by_hand": [
        ("post", "Bearer {server.key}", "{server.key}"),
        ("each", "    return answers", "        return answers"),
        ("history", 'messages.append({"role": "assistant", "content": answers[-1]})', "pass"),
        ("tokens", "tokens +=", "tokens ="),
        ("refusal", "response.raise_for_status()", "if not response.ok: return [], 0"),
    ],
    "loop": [
        ("list", 'say("User request: ", "用户请求: ") + question', "question"),
        ("join", '"\\n".join(prompt_history)', "prompt_history"),
        ("join", '"\\n".join(prompt_history)', "str(prompt_history)"),
        ("join", '"\\n".join', '" ".join'),
        ("too_soon", "    return None", "        return None"),
        ("step", "prompt_history.append(step.text)", "pass"),
        ("observe", 'f"Observation: {result}"', "result"),
        ("colon", "Observation: {result", "Observation：{result"),
        ("tools", "action.arguments, tools)", "action.arguments)"),
        ("answer", "return step.answer", "return step"),
        ("actions", "in step.actions", "in step.actions[:1]"),
        ("problem", "if step.problem:", "if False:"),
        ("limit", "range(max_steps)", "range(max_steps + 1)"),
        ("crash", "step.text", "stpe.text"),
    ],
    "forgetful": [
        ("history", "self.prompt_history.append", "print"),
        ("text", 'f"Observation: {observation}"', "observation"),
        ("label", "Observation: {", "{"),
    ],
    "calculator": [
        ("tree", 'value_of(ast.parse(expression.strip(), mode="eval").body)', "eval(expression)"),
        ("offer", 'TOOLS["calculator"] = calculator', ""),
        ("offer", '"""Work out arithmetic with + - * / and brackets."""', ""),
        ("operators", "truediv", "floordiv"),
        ("minus", "ast.USub", "ast.UAdd"),
        ("refuse", " and isinstance(node.value, (int, float))", ""),
    ],
    "parser": [
        ("breakers", "city='Paris'", 'city=\\"Paris\\"'),
        ("label", "[:：]", ":"),
        ("values", r"\s*=\s*", "="),
        ("first", "re.findall(PAIR, call[2])", "re.findall(PAIR, reply)"),
        ("no_call", "if not call:", "if False:"),
        ("own", "BREAKERS = [", "BREAKERS = [\"我想查 get_weather(city='北京')\","),
    ],
    "own_model": [
        ("call", "instructions=system_prompt, turns=turns", "system_prompt, turns"),
        ("call", '"human"', '"user"'),
        ("pieces", ' if part["kind"] == "reply"', ""),
        ("outage", "raise ModelError(str(error)) from error", "return str(error)"),
        ("outage", "raise ModelError(str(error)) from error", "raise"),
    ],
    "tool_calls": [
        ("loop", "    return None", "        return None"),
        ("loop", 'message.get("tool_calls")', 'message["tool_calls"]'),
        ("messages", "messages.append(message)", "pass"),
        ("arguments", 'json.loads(function["arguments"])', 'function["arguments"]'),
        ("limit", "range(max_steps)", "range(8)"),
    ],
    "memory": [
        ("store", "self.facts[topic] = value", "facts = {topic: value}"),
        ("briefing", 'return "\\n".join(', "return list("),
        ("briefing", "{topic}: {value}", "{value}"),
        ("colon", "{topic}: {value}", "{topic}：{value}"),
        ("replace", "self.facts[topic] = value", "self.facts.setdefault(topic, value)"),
    ],
    "sold_out": [
        ("way_on", "{', '.join(others) or 'nothing'}", "others"),
        ("words", "sold out.", "none left."),
        ("in_stock", " if left]", "]"),
        ("none_left", "', '.join(others) or 'nothing'", "others[0]"),
    ],
    "change_strategy": [
        ("count", "== 3", "== 2"),
        (
            "note",
            "self.agent.prompt_history.append(NEW_STRATEGY)\n            self.rejections = 0",
            "pass",
        ),
        ("reset", "else 0", "else self.rejections"),
        ("again", "            self.rejections = 0\n", ""),
    ],
    "ask_first": [
        ("mark", "    @needs_approval\n", ""),
        ("ask", "{action}?", "Book?"),
        ("yes", 'answer.lower() in ("y", "yes")', 'answer.lower().startswith("y")'),
        ("reason", " or answer", ""),
    ],
    "trim_history": [
        ("request", " and at != request", ""),
        ("groups", 'not entry.startswith("Observation:")', "True"),
        ("size", "size > limit", "size >= limit"),
    ],
    "persona": [
        ("name", "You are Compass. You are", "Be"),
        ("history", "Observation: Bath", "Bath"),
        ("figure", "It is 7°C", "It is 20°C"),
    ],
    "typed_answer": [
        ("fields", "celsius: int", "degrees: int"),
        ("call", "run_typed(agent, question, Reading)", "agent.run(question).answer"),
        ("no_answer", "except NoAnswer", "except KeyError"),
    ],
    "agent_as_tool": [
        ("tool", '"forecaster"', '"helper"'),
        ("function", "as_tool(make_agent,", "as_tool(make_agent(),"),
        ("description", "about the weather", "questions"),
        ("tools", "weather_tools", "SIMULATED_TOOLS"),
        (
            "new",
            "make_agent() -> Agent:\n        return Agent(FakeLLM(), weather_tools)",
            "make_agent(one=Agent(FakeLLM(), weather_tools)):\n        return one",
        ),
    ],
    "plan_then_solve": [
        ("plan", "llm.generate(task, PLANNER)", "task"),
        ("steps", "[.)、]", "[.]"),
        ("steps", r"^\s*\d+[.)、]\s*(.+)", ".+"),
        ("too_soon", "    return answer", "        return answer"),
        ("one_agent", "agent.run(step)", "Agent(llm, tools).run(step)"),
        ("answer", ".run(step).answer", ".run(step)"),
    ],
    "reflect": [
        ("rounds", "range(max_rounds)", "range(20)"),
        ("prompts", "\\n\\n{criticism}", ""),
        ("approved", 'criticism.strip() == "APPROVED"', '"APPROVED" in criticism'),
        ("latest", "return draft", "return criticism"),
        ("same", "draft == before", "False"),
    ],
    "retrieval": [
        ("score", "[:2] if score", ""),
        ("punctuation", 're.findall(r"[a-z0-9]+", text.lower())', "text.lower().split()"),
        ("chinese", ", *pairs}", "}"),
        ("file", "[{file.name}] ", ""),
        ("question", "[*best, question]", "best"),
        ("answer", 'llm.generate("\\n".join([*best, question]), READER)', "best[0]"),
        ("no_match", " if score]", "]"),
    ],
    "mcp_server": [
        ("tool", "    @server.tool(annotations=READ_ONLY)\n", ""),
        ("price", "math.ceil", "math.floor"),
        ("suite", '["20"]', '["21"]'),
        ("edges", "2.1 kg", "3 kg"),
    ],
    "pipeline": [
        ("agents", ', name="writer"', ""),
        ("notes", ".run(request).answer", ".run(request)"),
        ("notes", ".run(request).answer", ".run(request).text"),
        ("report", ", is_answer=True", ""),
    ],
}


@pytest.mark.parametrize(
    ("name", "hint", "old", "new"), [(name, *slip) for name in SLIPS for slip in SLIPS[name]]
)
def test_a_slip_gets_its_own_hint(tmp_path, name, hint, old, new, language):
    found = checked(name, edited(tmp_path, name, old, new))
    assert (bool(found.problem), found.hint) == (True, hint), found.problem


def test_every_hint_is_the_first_for_some_slip():
    for name, own in hints.HINTS.items():
        assert {slip[0] for slip in SLIPS[name]} - hints.GENERAL.keys() == own.keys()


def test_from_any_fault_every_hint_is_reached_and_the_fitting_one_is_first(language, capsys):
    for name, own in hints.HINTS.items():
        for fitting, text in {**own, **hints.GENERAL}.items():
            command.print_hints(name, fitting, 1)
            first, more = capsys.readouterr().out.splitlines()
            assert first.endswith(getattr(text, language)) and more.endswith("--hint 2")
            command.print_hints(name, fitting, 99)
            shown = capsys.readouterr().out
            assert all(shown.count(getattr(each, language)) == 1 for each in own.values())


def test_a_right_answer_gets_ok_and_no_hint():
    assert python(CHECKER, "04", "--solutions", "--hint", 3).stdout == "ok    04_calculator\n"


@pytest.mark.parametrize("name", hints.HINTS)
def test_it_says_why_and_asks_a_question_that_the_solution_answers(name):
    task, solution = (
        re.sub(r"\s", "", (ROOT / folder / f"{command.stem(name)}.py").read_text("utf-8")).lower()
        for folder in ("exercises", "exercises/solutions")
    )
    questions = re.search(r"thinkaboutafterwards:(.*?\?).*做完想一想：(.*?？)", task).groups()
    assert task.count("hello-agents") == 2 and all(each in solution for each in questions)
