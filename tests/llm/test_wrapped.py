"""What a wrapper or a subclass does to the text is what is sent, in both protocols."""

import json

import pytest

from first_agent import Agent, OpenAICompatibleClient, events, function_calling
from first_agent.protocol.messages import SYSTEM_PROMPT_REPLACED
from helpers import calls

FINISH = "Action: Finish[Done.]"
TOOLS = {"card": lambda: "It is 4111."}


class Wrapper:
    def __init__(self, generate):
        self.generate = generate


@pytest.fixture(params=["text", "native"])
def asked_by(request, server):
    is_native = request.param == "native"
    server.script(*([calls(("card", {})), "Done."] if is_native else ["Action: card()", FINISH]))
    return function_calling if is_native else lambda client: client


def test_what_a_wrapper_masks_is_neither_sent_nor_shown(server, asked_by):
    llm, heard = asked_by(OpenAICompatibleClient.from_env()), []
    masking = Wrapper(lambda prompt, system: llm.generate(prompt.replace("4111", "****"), system))
    Agent(masking, TOOLS, listeners=[heard.append]).run("Is it 4111?")
    shown = [each.text for each in heard if isinstance(each, events.Prompted)]
    assert [text.count("****") for text in shown] == [1, 2]
    assert "4111" not in json.dumps(server.requests)


def test_what_a_subclass_masks_is_not_sent(server, asked_by):
    class Masking(OpenAICompatibleClient):
        def generate(self, prompt, system_prompt):
            return super().generate(prompt.replace("4111", "****"), system_prompt)

    assert Agent(asked_by(Masking.from_env()), TOOLS).run("Is it 4111?").answer == "Done."
    assert "4111" not in json.dumps(server.requests)


def test_a_changed_reply_keeps_its_calls(server, asked_by):
    llm = asked_by(OpenAICompatibleClient.from_env())
    padding = Wrapper(lambda prompt, system: llm.generate(prompt, system) + " ")
    assert Agent(padding, TOOLS).run("Go.").learnt == ("It is 4111.",)


def test_a_wrappers_own_question_is_sent_as_written(server, asked_by):
    llm = asked_by(OpenAICompatibleClient.from_env())
    server.script("Yes.", FINISH if isinstance(llm, OpenAICompatibleClient) else "Done.")

    def generate(prompt, system):
        llm.generate("Is this polite?", "Judge.")
        return llm.generate(prompt, system)

    assert Agent(Wrapper(generate), TOOLS).run("Go.").answer == "Done."
    assert [each["content"] for each in server.requests[0]["messages"]] == [
        "Judge.",
        "Is this polite?",
    ]
    assert "tools" not in server.requests[0]


def test_function_calling_refuses_a_wholly_new_system_prompt(server):
    llm = function_calling(OpenAICompatibleClient.from_env())
    server.script("Hello.")
    with pytest.raises(ValueError) as refused:
        Agent(Wrapper(lambda prompt, system: llm.generate(prompt, "Be brief.")), TOOLS).run("Go.")
    assert str(refused.value) == SYSTEM_PROMPT_REPLACED.en
