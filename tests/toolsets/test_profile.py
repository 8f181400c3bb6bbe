import pytest

from first_agent import ToolError
from first_agent.support.errors import UsageError
from first_agent.toolsets.profile import Profile
from helpers import SAMPLES, says


def test_a_later_run_is_told_what_was_remembered(server, cli):
    server.script("Action: remember('dislikes queues')", "Action: Finish[Noted.]")
    cli("run", "Note it.", "--tools", "profile")
    cli("run", "Plan.", "--tools", "travel,profile")
    cli("run", "Plan.")
    told = ["dislikes queues" in each["messages"][0]["content"] for each in server.requests]
    assert told == [False, True, True, False]


def test_version_1_opens_and_is_what_we_write(home):
    profile = Profile(home / "profile.md")
    for fact in ("Budget is 300 yuan a day", "带着两个孩子", "带着两个孩子"):
        profile.remember(fact)
    assert (home / "profile.md").read_bytes() == (SAMPLES / "profile-v1.md").read_bytes()
    assert profile.for_prompt().endswith("\n- Budget is 300 yuan a day\n- 带着两个孩子")


def test_the_users_own_edits_survive(home):
    home.mkdir()
    (home / "profile.md").write_bytes(b"\xef\xbb\xbf## Food\r\n* no fish\r\nno fish soup\r\n1. tea")
    Profile(home / "profile.md").forget("No fish")
    Profile(home / "profile.md").remember("has\nchildren")
    assert (home / "profile.md").read_text() == "## Food\nno fish soup\n1. tea\n- has children\n"


@pytest.mark.parametrize("words", ["likes", "coffee", ""])
def test_forgetting_never_guesses(home, words):
    profile = Profile(home / "profile.md")
    profile.remember("likes tea")
    profile.remember("likes hills")
    with pytest.raises(ToolError, match="likes tea; likes hills"):
        profile.forget(words)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("孩子".encode("gbk"), "UTF-8"), (b"<!-- first-agent profile, version 2 -->", "newer")],
)
def test_a_file_that_we_cannot_read_is_left_alone(home, content, cause):
    home.mkdir()
    (home / "profile.md").write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        Profile(home / "profile.md").remember("x")
    assert (home / "profile.md").read_bytes() == content


def test_a_forgotten_preference_leaves_the_same_chat(server, cli, home):
    home.mkdir()
    (home / "profile.md").write_text("- no fish\n- early riser\n")
    server.script('Action: forget(preference="fish")', "Action: Finish[Done.]")
    cli("chat", "--tools", "profile", typed="Forget that.\n")
    prompts = [each["messages"][0]["content"] for each in server.requests]
    assert [("no fish" in each, "early" in each) for each in prompts] == [
        (True, True),
        (False, True),
    ]


def test_a_profile_spoilt_during_a_run_is_named_and_the_run_goes_on(server, cli, home):
    home.mkdir()
    profile = home / "profile.md"
    profile.write_text("- no fish\n")

    def spoil(handler):
        profile.write_text("- no fish\n", encoding="utf-16")
        says("Thought: hmm")(handler)

    server.script(spoil, "Action: Finish[Done.]")
    code, _, err = cli("run", "Plan.", "--tools", "profile", "--json")
    assert (code, "profile.md" in err) == (0, True)
    system = server.requests[1]["messages"][0]["content"]
    assert system.startswith("You are a helpful assistant.")
    assert "no fish" in system
