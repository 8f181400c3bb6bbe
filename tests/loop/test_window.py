import pytest

from first_agent import Agent, Limits, ModelError, OpenAICompatibleClient, as_tool, function_calling
from first_agent.cli.arguments import parse
from first_agent.cli.build import build_agent
from first_agent.events import Notice
from first_agent.support.errors import ContextOverflow
from first_agent.support.settings import Settings
from first_agent.support.text import estimate_tokens
from helpers import DONE, Scripted, calls, delta, event, fails, raw, says

LOOK, FINISH = "Action: look()", "Action: Finish[Done.]"


PERSONA = "Reply with Action or Finish[…].\n\n"  # in place of the whole prompt, to leave room


class WithSummariser:
    def __init__(self, model, summariser):
        self._model, self._summariser = model, summariser

    def generate(self, prompt, system_prompt):
        is_step = system_prompt.startswith(PERSONA)
        return (self._model if is_step else self._summariser).generate(prompt, system_prompt)


def agent_with(model, summariser, limit=600, result="seen " * 30, steps=8):
    heard = []
    agent = Agent(
        WithSummariser(model, summariser),
        {"look": lambda: result},
        steps,
        system_prompt=PERSONA,
        examples=lambda tools: (),
        limits=Limits(context_tokens=limit),
        listeners=[lambda each: isinstance(each, Notice) and heard.append(each.text)],
    )
    return agent, heard


@pytest.mark.parametrize("summary", ["Things were seen.", ModelError("down"), ""])
def test_a_long_chat_stays_inside_and_keeps_what_the_user_said(summary):
    model, summariser = Scripted(*[LOOK, FINISH] * 61), Scripted(summary)
    agent, heard = agent_with(model, summariser)
    agent.run("My budget is 300.50 euros. Where to?")
    for number in range(60):
        assert agent.run(f"I saw thing {number}. What about place {number}?").answer == "Done."
        assert f"User request: I saw thing {number}." in model.prompts[-1]
    assert max(map(estimate_tokens, model.prompts + summariser.prompts)) <= 600 * 7 / 8
    assert "My budget is 300.50 euros." in model.prompts[-1]
    assert ("Summarised" if summary == "Things were seen." else "dropped") in heard[-1]


def test_one_long_run_keeps_its_request_first_and_whole_steps():
    agent, _ = agent_with(Scripted(LOOK), Scripted("So far."), steps=30)
    agent.run("Keep looking.")
    request, summary, *steps = agent.prompt_history
    assert (request, summary) == (
        "User request: Keep looking.",
        "Summary of earlier steps: So far.",
    )
    assert set(steps[::2]) == {LOOK}


def test_one_huge_result_is_shortened():
    model = Scripted(LOOK, FINISH)
    agent, _ = agent_with(model, Scripted("x"), result="字" * 3_000)
    assert agent.run("Look.").answer == "Done."
    assert 200 < estimate_tokens(model.prompts[1]) < 600


def test_a_message_that_cannot_fit_is_refused_and_the_chat_goes_on():
    model = Scripted(FINISH)
    agent, _ = agent_with(model, Scripted("Earlier."))
    assert "LLM_CONTEXT_TOKENS" in agent.run("word " * 2_000).error
    assert model.prompts == []
    assert agent.run("Short.").answer == "Done."


def test_reported_overflow_compacts_and_retries():
    model = Scripted(*[LOOK] * 5, ContextOverflow("too long"), FINISH)
    agent, _ = agent_with(model, Scripted("So far."), limit=30_000)
    assert agent.run("Look.").answer == "Done."
    assert len(model.prompts[-1]) < 0.7 * len(model.prompts[-2])


def test_endless_overflow_ends_as_an_error():
    agent, _ = agent_with(Scripted(LOOK, LOOK, ContextOverflow("too long")), Scripted("x"), 30_000)
    assert agent.run("Look.").status == "error"


@pytest.mark.parametrize(
    ("values", "limit"), [({}, 32_768), ({"LLM_CONTEXT_TOKENS": "9000"}, 9_000)]
)
def test_the_commands_limit(values, limit):
    assert build_agent(Settings(values), parse(["demo"])).limits.context_tokens == limit


def test_an_eighth_of_the_window_is_kept_for_the_reply():
    agent, _ = agent_with(Scripted(FINISH), Scripted("x"), limit=8_000)
    assert agent.run("x" * 3 * 6_900).answer == "Done."
    assert "Shorten it" in agent.run("x" * 3 * 7_100).error


def test_with_no_limit_given_nothing_is_summarised_until_the_server_objects(server):
    def small_window(handler):
        is_full = len(str(server.requests[-1])) > 6_000
        (
            fails(400, "maximum context length")
            if is_full
            else says(f"Action: Finish[{'So. ' * 99}]")
        )(handler)

    server.script(small_window)
    agent = Agent(OpenAICompatibleClient.from_env(), {})
    assert {agent.run(f"Message {n}").status for n in range(30)} == {"finished"}
    assert sum(len(str(each)) > 6_000 for each in server.requests) == 1
    patient = Agent(Scripted(FINISH), {})
    assert patient.run("word " * 100_000).answer == "Done."


def test_the_example_gives_way_when_there_is_no_history_to_shorten(server):
    server.script(fails(400, "maximum context length"), FINISH)
    assert Agent(OpenAICompatibleClient.from_env(), {"look": lambda: 1}).run("Hi").answer == "Done."
    assert [len(each["messages"]) for each in server.requests] == [8, 2]


def counted(reply, tokens):
    return raw(delta(content=reply) + event({"usage": {"prompt_tokens": tokens}}) + DONE)


@pytest.mark.parametrize(("count", "too_long"), [(2_000, 6_000), (100, 12_000)])
def test_the_larger_of_the_servers_count_and_our_estimate_is_believed(server, count, too_long):
    server.script(counted(FINISH, count))
    agent = Agent(OpenAICompatibleClient.from_env(), {}, limits=Limits(context_tokens=4_000))
    assert agent.run("x" * 2_100).answer == "Done."
    assert "Shorten it" in agent.run("x" * too_long).error


def test_a_sub_agents_tokens_say_nothing_of_our_own_prompt(server):
    server.script(counted(FINISH, 50_000))
    helper = as_tool(lambda: Agent(OpenAICompatibleClient.from_env(), {}), "ask", "Ask.")
    llm = Scripted('Action: ask(request="Hi")', FINISH)
    agent = Agent(llm, [helper], limits=Limits(context_tokens=4_000))
    assert agent.run("x" * 4_500).answer == "Done."


def test_a_size_that_the_server_gave_once_is_remembered():
    agent, _ = agent_with(Scripted(FINISH), Scripted("x"), limit=None)
    agent.state.window.learn(1_000)
    assert agent.run("Hi").answer == "Done."
    assert "Shorten it" in agent.run("x" * 6_000).error


def test_the_results_of_one_step_share_the_room():
    def shown(*actions):
        agent, _ = agent_with(Scripted("\n".join(actions), FINISH), None, 8_000)
        agent.tools = {"look": lambda page: "row\n" * 50_000}
        return sum(len(each.text) for each in agent.run("Look.").steps[0].observations)

    assert shown(*(f"Action: look(page={n})" for n in range(4))) < 1.1 * shown("Action: look(1)")


@pytest.mark.parametrize(("words", "is_kept"), [(10, True), (3_000, False)])
def test_old_reasoning_goes_before_a_result_does(server, words, is_kept):
    server.script(calls(("look", {}), reasoning_content="hmm " * words), "Done.")
    llm = function_calling(OpenAICompatibleClient.from_env())
    Agent(llm, {"look": lambda: "seen " * 200}, limits=Limits(context_tokens=4_096)).run("Look.")
    *_, asked, result = server.requests[-1]["messages"]
    assert (bool(asked["reasoning_content"]), result["content"].count("seen")) == (is_kept, 200)


def test_a_result_may_be_longer_in_a_larger_window():
    def shown(tokens):
        agent, _ = agent_with(Scripted(LOOK, FINISH), None, tokens, result="row\n" * 50_000)
        return len(agent.run("Look.").learnt[0])

    assert shown(2_000) < 3_000 < shown(8_000) < shown(None) == shown(32_768) <= 32_000


@pytest.mark.parametrize(
    "said",
    ["Write to a.b@example.com", "See https://example.com/a?b=1", "我对花生过敏，去哪里吃？"],
)
def test_the_users_words_survive_as_written(said):
    model = Scripted("Action: Finish[" + "Words. " * 40 + "]")
    agent, heard = agent_with(model, Scripted("Nothing."))
    for request in (said, *(f"What of place {letter}?" for letter in "abcdefghijklmnopqrst")):
        agent.run(request)
    assert heard
    assert f"{said}\n" in model.prompts[-1]
