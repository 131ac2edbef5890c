import pytest

from trainer.course.page import CallTable, Prose, WorkedHand, read_page
from trainer.language import load_system
from trainer.support.errors import InputError

PAGE = """1N shows {hcp: 1N},
so {25 - min hcp: 1NT} make game.

@if acol
Weak.
@else
Strong.
@end

@table 1NT Pass
2N
3N | Game | From {min hcp}.

@hand 1N P | K84.J75.AK962.73 | 3N
"""


def test_one_page_follows_each_system():
    strong, weak = (read_page(PAGE, load_system(n)) for n in ("standard-american", "acol"))
    assert strong.blocks[:2] == (Prose("1NT shows 15-17, so 10 make game."), Prose("Strong."))
    assert weak.blocks[:2] == (Prose("1NT shows 12-14, so 13 make game."), Prose("Weak."))
    assert [row.shows[:9] for row in weak.blocks[2].rows] == ["11-12 HCP", "From 13."]
    assert isinstance(strong.blocks[3], WorkedHand)
    assert "3NT" in strong.blocks[3].reasoning


def test_a_hand_that_the_system_bids_otherwise_is_left_out_and_named():
    page = read_page(PAGE, load_system("acol"))
    assert isinstance(page.blocks[-1], CallTable)
    assert page.faults == ("Line 14: Acol calls 2NT here, not 3NT.",)


def test_a_page_reads_alike_however_it_was_saved():
    typed = "\ufeff" + PAGE.replace("\n", " \r\n").replace("@table ", "\t@Table\u00a0")
    assert read_page(typed, load_system("acol")) == read_page(PAGE, load_system("acol"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n@tabel 1N P", "Line 2.*Did you mean '@table'"),
        ("@table 1N P\n2N\nSome words", "Line 3.*empty line after a table"),
        ("@table 1N P", "directly under it"),
        ("@table 1N P\n1C", "Line 2"),
        ("@hand 1N P | AK | 2N", "Line 1"),
        ("@hand 1N P P P | AK | 2N", "auction is over"),
        ("@if acl\n@end", "Did you mean 'acol'"),
        ("@if acol\nWords", "no @end"),
        ("@else", "no @if"),
        ("x" * 50_000, "too long"),
        ("x\n\n" * 200, "at most 120 parts"),
    ],
    ids=lambda each: each[:20],
)
def test_a_page_that_cannot_be_read_says_where(text, message):
    with pytest.raises(InputError, match=message):
        read_page(text, load_system("acol"))


@pytest.mark.parametrize("braces", ["{rnge: 1N}", "{range}", "{max: 1S P 2C}", "{range: 1S 1C}"])
def test_a_figure_that_cannot_be_filled_in_is_a_fault(braces):
    page = read_page(braces, load_system("acol"))
    assert not page.blocks
    assert page.faults[0].startswith("Line 1: ")


@pytest.mark.parametrize(
    ("name", "lengths"), [("acol", "four four five"), ("two-over-one", "five four five")]
)
def test_a_length_is_the_fewest_cards_that_the_call_shows(name, lengths):
    text = "{length: 1S} {length: 1D P 1S} {length: 1S P 2H}"
    assert read_page(text, load_system(name)).blocks == (Prose(lengths),)
