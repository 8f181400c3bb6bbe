"""The recordings of a real model open by name, say whose they are, and are never changed."""

import pytest

from first_agent.session.shipped import recordings


@pytest.mark.parametrize("name", recordings())
def test_each_is_shown_and_replayed_with_its_models_name(cli, name):
    for command in ("show", "replay"):
        code, said, _ = cli(command, name)
        assert code == 0 and "smollm3-3b" in said.lower()


def test_a_chat_goes_on_in_a_copy(cli, home):
    original = recordings()["example-good"].read_bytes()
    assert "Tokyo now" in cli("chat", "--demo", "--resume", "example-good", typed="And Tokyo?")[1]
    (copy,) = home.glob("sessions/*.jsonl")
    assert copy.read_bytes().startswith(original) and b"Tokyo now" in copy.read_bytes()
    assert recordings()["example-good"].read_bytes() == original


def test_with_no_save_nothing_is_copied(cli, home):
    assert cli("chat", "--demo", "--no-save", "--resume", "example-good")[0] == 0
    assert not home.exists()


def test_they_are_listed_and_cannot_be_deleted(cli):
    assert "example-native" in cli("sessions")[2]
    assert cli("sessions", "--delete", "example-native")[0] == 2
    assert "example-native" in recordings()
