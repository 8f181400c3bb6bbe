import responses
from benchmarks import chat


@responses.activate
def test_the_long_chat_calls_no_service(monkeypatch):
    monkeypatch.setattr(chat, "TURNS", 3)
    seconds, *_ = chat._chat()
    assert len(seconds) == 3
    assert len(responses.calls) == 0
