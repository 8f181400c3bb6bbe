import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from first_agent.support.figures import figures, numbers_in_words

PIECES = [
    "1",
    "500",
    ",",
    ".",
    "'",
    "\u202f",
    " ",
    "-",
    "[",
    "万",
    "千",
    "十",
    "零下",
    "°C",
    "twenty",
]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("8-15°C, 10度-12度", [8, 15, 10, 12]),
        ("-13~-5℃, 零下3度", [-13, -5, -3]),
        ("3万 and 3千克", [30_000, 3]),
        ("A17 and K-100", []),
    ],
)
def test_ranges_signs_and_scales(text, values):
    assert [each.value for each in figures(text)] == values


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_can_be_read(text):
    for each in (text, f"千十零{text}", f"[1,500\u202f500{text}"):
        assert all(
            isinstance(n, (int, float))
            for n in {x.value for x in figures(each)} | numbers_in_words(each)
        )
