"""A report keeps all that it says, and lists only sources that were given."""

import pytest

from first_agent import Report

OURS = "\n\n## References\n\n- [1] <https://tea.example/>\n"


def checked(draft):
    (report := Report()).cite("https://tea.example/")
    return report.checked(draft)


@pytest.mark.parametrize(
    "own_list",
    [
        "References:\n[1] A book",
        "## Sources\n\n[1] https://made-up.example/\n[2] A book",
        "## 五、参考文献\n\n1. 某书\n\n2. 另一本",
        "**参考资料**\n- 某书",
    ],
)
@pytest.mark.parametrize("rest", ["", "\n\nIn short, tea is dear.", "\n\n**In short**: dear."])
def test_the_writers_own_list_goes_and_what_follows_it_stays(own_list, rest):
    assert checked(f"Tea [1].\n\n{own_list}{rest}") == f"Tea [1].{rest}{OURS}"


@pytest.mark.parametrize(
    "draft",
    [
        "It keeps [10, 20] days [1].",
        "See prices[0] [1].",
        "Tea [1].\n\n## Sources\n\nIt is grown here.",
    ],
)
def test_what_only_looks_like_a_reference_is_left_alone(draft):
    assert checked(draft) == draft + OURS


@pytest.mark.parametrize("false", ["［7］", "[12]", "[2, 3]", "www.made-up.example/tea"])
def test_what_nothing_gave_is_marked(false):
    assert checked(f"Tea [1], {false} too.") == f"Tea [1], [no source] too.{OURS}"
