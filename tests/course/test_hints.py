"""Each wrong attempt is the solution with one natural slip, and gets the hint for that slip."""

import ast
import re

import pytest

from course_helpers import CHECKER, SOLUTIONS, checked, command, edited, hints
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
        ("join", '"\\n".join(p', '" ".join(p'),
        ("tool_list", 'return "\\n".join(lines)', 'return ""'),
        ("tool_list", "{tool.__doc__}", ""),
        ("tool_list", ", system_prompt)", ", AGENT_SYSTEM_PROMPT)"),
        ("colon", "step.problem:", "step.problem："),
        ("too_soon", "    return None", "        return None"),
        ("step", "prompt_history.append(step.text)", "pass"),
        ("observe", 'f"Observation: {result}"', "result"),
        ("colon", "Observation: {result", "Observation：{result"),
        ("tools", "action.arguments, tools)", "action.arguments)"),
        ("answer", "return step.answer", "return step"),
        ("actions", "in step.actions", "in step.actions[:1]"),
        ("problem", "{step.problem}", ""),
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
        ("minus", " and isinstance(node.op, ast.USub)", ""),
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
    "http_tool": [
        ("ask", 'params={"city": city}', 'data={"city": city}'),
        ("params", 'url, params={"city": city}', 'f"{url}?city={city}"'),
        ("short", "{now['sky']}", "{response.text}"),
        ("short", ", {now['sky']}", ""),
        ("status", "!= 200", "== 404"),
        (
            "status",
            'raise ToolError(f"HTTP {response.status_code}")',
            "response.raise_for_status()",
        ),
        ("timeout", "RequestException", "HTTPError"),
        ("crash", '["current"]', '["now"]'),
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
        ("replace", "self.facts[topic] = value", "self.facts.setdefault(topic, value)"),
    ],
    "sold_out": [
        ("way_on", " + on_sale", ""),
        ("words", 'say("sold out. Still on sale: ", "已售罄。还有票的景点：")', '"Try "'),
        ("in_stock", " if left]", "]"),
        ("none_left", '", ".join(others) or say("nothing", "无")', "others[0]"),
    ],
    "table_query": [
        ("rows", 'return "\\n".join(lines)', "return rows"),
        ("rows", '[",".join(column[0] for column in cursor.description)]', "[]"),
        ("most", "rows[:20]", "rows"),
        ("most", "> 20", "> 21"),
        ("describe", " orders(city, amount)", ""),
        ("read_only", "= ON", "= OFF"),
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
        (
            "name",
            'say("You are Compass. Always give the figures.", "你是小南。回答时总要写出数字。")',
            '"Be exact."',
        ),
        ("name", "PERSONA = ", 'PERSONA = say("You are NAME.", "你是某某。") + '),
        ("name", "PERSONA = ", 'PERSONA = say("You are a guide.", "你是一位导游。") + '),
        ("history", "Observation: ", ""),
        ("history", "Action: get_weather", "Looking up"),
        ("figure", 'say("Action: Finish[It is 7°C', '"Action: Finish[20°C]" or say("'),
        ("figure", 'say("Action: Finish[It is 7°C', '"Action: Finish[7°F]" or say("'),
        ("figure", 'say("Action: Finish[You', '"Action: Finish[It is 30°C.]" or say("'),
    ],
    "typed_answer": [
        ("read", 'fields["city"], fields["celsius"]', 'fields["celsius"], fields["city"]'),
        ("refuse", "not isinstance(fields, dict)", "False"),
        ("refuse", ' or type(fields.get("celsius")) is not int', ""),
        ("again", " + str(error)", ""),
        ("again", "range(3)", "range(2)"),
        ("give_up", "range(3)", "range(5)"),
        ("give_up", "answer is None", "False"),
        ("form", " + FORM", ""),
    ],
    "agent_as_tool": [
        ("description", "about the weather. / 回答天气问题。", "questions."),
        ("tools", "weather_tools", "SIMULATED_TOOLS"),
        ("tools", "return result.answer", "return result"),
        (
            "new",
            "Agent(FakeLLM(), weather_tools)",
            'vars(forecaster).setdefault("one", Agent(FakeLLM(), weather_tools))',
        ),
        ("failure", "result.answer is None", "False"),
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
        (
            "prompts",
            'before, draft = draft, llm.generate(f"{task}',
            'before, draft = draft, llm.generate(f"',
        ),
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
        ("edges", "2.1 ", "3 "),
    ],
    "pipeline": [
        ("stages", "        text = result.answer\n    return text", "    return result.answer"),
        ("stages", "    return text", "        return text"),
        ("failure", "{agent.name}: ", ""),
        ("failure", "result.answer is None", "False"),
        ("agents", ', name="writer"', ""),
        ("agents", "writer_model, []", "writer_model, weather_tools"),
        ("agents", "[researcher, writer]", "[researcher, writer, writer]"),
        ("report", ", is_answer=True", ""),
    ],
}


@pytest.mark.parametrize(
    ("name", "hint", "old", "new"), [(name, *slip) for name in SLIPS for slip in SLIPS[name]]
)
def test_a_slip_gets_its_own_hint(tmp_path, name, hint, old, new, language):
    found = checked(name, edited(tmp_path, name, old, new))
    assert (bool(found.problem), found.hint) == (True, hint), found.problem


@pytest.mark.parametrize("name", hints.HINTS)
def test_an_exception_in_any_function_is_shown_first_with_its_line(tmp_path, name):
    source = SOLUTIONS[name].read_text("utf-8")
    lines = source.splitlines(True)
    start, end = (source.count("\n", 0, source.index(mark)) + 1 for mark in ("# >>>", "# <<<"))
    functions = (x for x in ast.walk(ast.parse(source)) if isinstance(x, ast.FunctionDef))
    lasts = [each.body[-1] for each in functions if start < each.body[-1].lineno < end]
    lasts = [each for each in lasts if not isinstance(each, (ast.Raise, ast.FunctionDef))]
    for line, indent in [(x.lineno, x.col_offset) for x in lasts] or [
        (start, lines[start - 1].index("#"))
    ]:
        planted = [*lines[: line - 1], " " * indent + "[].planted\n", *lines[line - 1 :]]
        (path := tmp_path / f"{line}.py").write_text("".join(planted), "utf-8")
        found = checked(name, path)
        first = f"Line {line} raised AttributeError: 'list' object has no attribute 'planted'"
        assert (found.hint, (found.problem or "").partition("\n")[0]) == ("crash", first)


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
