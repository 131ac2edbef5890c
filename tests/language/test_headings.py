import pytest

from trainer.language import load_system
from trainer.language.headings import (
    calls_in_words,
    context_heading,
    file_headings,
    source_in_words,
)

SYSTEM = """
system "Ours"
start xy-openings
include s04-one-club
include s04-2/rebids
context xy-openings
  1C "Strong club"  hcp 16+  then xy-club-answers
  1M "Major"  hcp 11-15, M 5+  then xy-over-1M
  1N "Weak notrump"  hcp 12-14  then xy-after-1N-stayman
  2N "Strong notrump"  hcp 20-21  then xy-after-1N-stayman
  cheapest D "Diamonds"  D 6+
  P "No bid"
"""


@pytest.fixture
def system(tmp_path):
    def contexts(*names):
        return "".join(f'context xy-{name}\n  P "Content"\n' for name in names)

    (tmp_path / "s04-2").mkdir()
    (tmp_path / "system.bid").write_text(SYSTEM + contexts("over-1M", "after-1N-stayman"))
    (tmp_path / "s04-one-club.bid").write_text(contexts("club-answers", "over-1H"))
    (tmp_path / "s04-2" / "rebids.bid").write_text(contexts("one", "two", "support-for"))
    return load_system(tmp_path)


@pytest.mark.parametrize(
    ("context", "heading"),
    [
        ("xy-openings", "Openings"),
        ("xy-club-answers", "After “Strong club”"),
        ("xy-after-1N-stayman", "After 1NT Stayman"),
        ("xy-over-1H", "Over 1♥"),
        ("xy-support-for", "Support"),
    ],
)
def test_a_heading_has_no_prefix_and_names_the_one_call_that_leads_there(system, context, heading):
    assert context_heading(system, context) == heading


def test_a_context_may_be_given_a_heading_which_a_replacement_keeps(written):
    text = """
        system "Ours"
        start first
        context first "Our openings"
          1M "Major"  M 5+  then second(M)
        context second(M) "Raising 1H or 1S"  agrees M
          2M "Raise"
        replace context second(M)
          3M "Raise"
        extend context first "How we \\"open\\""
          1N "Notrump"
    """
    system = written(text)
    assert context_heading(system, "first") == 'How we "open"'
    assert context_heading(system, "second") == "Raising 1♥ or 1♠"


def test_a_first_word_that_few_names_share_is_not_a_prefix(written):
    system = written('system "Ours"\nstart my-openings\ncontext my-openings\n  P "No bid"')
    assert context_heading(system, "my-openings") == "My openings"


def test_a_numbered_folder_takes_the_name_of_its_chapter(system):
    assert {file_headings(system, file) for file in system.files} == {
        ("General",),
        ("One club",),
        ("One club", "Rebids"),
    }


def test_calls_are_given_with_symbols(system):
    calls = [calls_in_words(each) for each in system.definitions if each.context == "xy-openings"]
    assert calls == ["1♣", "1M", "1NT", "2NT", "cheapest ♦", "Pass"]


@pytest.mark.parametrize(
    ("ref", "words"),
    [
        ("L926", "line 926"),
        ("B-9", "section B-9"),
        ("5.2.1, 6.2.1", "sections 5.2.1, 6.2.1"),
        ("Our notes, page 4", "Our notes, page 4"),
    ],
)
def test_a_source_is_a_line_or_a_section(ref, words):
    assert source_in_words(ref) == words


def test_a_name_outside_any_auction_shows_a_letter_for_a_formula(written):
    text = 'system "Ours"\nstart a\ncontext a\n 1M "{M}, short in {other(M)}, seat {seat + 1}"'
    assert [each.name for each in written(text).definitions] == ["M, short in x, seat n"]


@pytest.mark.parametrize(
    ("calls", "words", "identity"),
    [
        ("(game(S) + 1)", "varies", "a/ask"),
        ("3(other(S))", "3x", "a/ask"),
        ("4partner.first", "4x", "a/4partner-first-ask"),
        ("cheapest theirs", "cheapest in their suit", "a/cheapest-theirs-ask"),
        ("2C-3S", "2♣-3♠", "a/2C-3S-ask"),
    ],
)
def test_a_formula_for_the_call_is_not_shown_and_is_no_part_of_the_id(
    written, calls, words, identity
):
    (definition,) = written(f'system "Ours"\nstart a\ncontext a\n {calls} "Ask"').definitions
    assert (calls_in_words(definition), definition.id) == (words, identity)
