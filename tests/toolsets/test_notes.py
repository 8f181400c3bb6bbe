import pytest

from first_agent.support.context import running
from first_agent.toolsets.notes import notes_tools


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes" / "trips").mkdir(parents=True)
    notes = {
        "trips/beijing.md": "\ufeff# 北京\r\n\r\n第一天去故宫看展。\r\n\r\n故事里的宫殿很大。\r\n",
        "food.txt": "Noodles once.\n\nDumplings, dumplings and noodles.",
        "picture.png": "dumplings",
    }
    for name, text in notes.items():
        (tmp_path / "notes" / name).write_bytes(text.encode())
    return tmp_path / "notes"


def searcher(folder):
    return notes_tools(folder)["search_notes"]


def test_two_character_chinese_words_with_file_and_line(folder):
    assert searcher(folder)("故宫") == "[trips/beijing.md:1] # 北京 第一天去故宫看展。"
    assert searcher(folder)("我什么时候去故宫？").startswith("[trips/beijing.md:1]")
    assert searcher(folder)("殿").startswith("[trips/beijing.md:5]")


def test_the_best_passage_comes_first(folder):
    found = searcher(folder)("dumpling noodles").splitlines()
    assert [line.split()[0] for line in found] == ["[food.txt:3]", "[food.txt:1]"]


@pytest.mark.parametrize("query", ['"', "NEAR(x", "words: *", "", "OR NOT"])
def test_a_query_is_never_search_syntax(folder, query):
    assert searcher(folder)(query).startswith("No note matches")


def test_edits_additions_and_deletions_are_picked_up(folder):
    search = searcher(folder)
    assert "Noodles" in search("noodles")
    (folder / "food.txt").write_text("Rice.")
    (folder / "new.md").write_text("filler " * 500 + "rice")
    (folder / "trips" / "beijing.md").unlink()
    assert search("noodles 故宫").startswith("No note")
    assert [line.split()[0] for line in search("rice").splitlines()] == [
        "[food.txt:1]",
        "[new.md:1]",
    ]


def test_an_unreadable_file_is_named_once_and_skipped(folder):
    (folder / "old.txt").write_bytes("故宫".encode("gbk"))
    search, heard = searcher(folder), []
    with running(listener=heard.append):
        assert search("故宫") == search("故宫") != ""
    (notice,) = heard
    assert "old.txt is not UTF-8" in notice.text


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("狗的生日", "那条狗是三月生的。"),
        ("Pixel 9", "My Ｐｉｘｅｌ9 is blue."),
        ("すし", "きょうはすしにします。"),
        ("부산", "부산에서 바다를 봤다."),
    ],
)
def test_short_words_other_scripts_and_model_numbers(tmp_path, query, note):
    (tmp_path / "a.md").write_text(f"{note}\n\n今天的会议取消了。", "utf-8")
    assert notes_tools(tmp_path)["search_notes"](query) == f"[a.md:1] {note}"
