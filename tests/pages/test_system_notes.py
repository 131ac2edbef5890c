import re

import pytest

from trainer.analysis.agreements.card import card_of
from trainer.analysis.agreements.notes import notes_of
from trainer.language import load_system
from trainer.pages.system import write_notes
from trainer.support.errors import InputError

OURS = """
system "<script>Ann</script> & Bob"
start openings
otherwise general
switch gerber off "Gerber"

context openings
  if opening-seat 0
    1N "Strong <b>notrump</b>"  hcp 15-17
       2C "Stayman"  hcp 8+  artificial, forcing  say "Asks for a major."
          2M "Major"  M 4+
       X "Penalty"  hcp 9+  after 2H
    3x "Pre-empt"  hcp 5-9, x 7+

context general  after any
  4N "Blackwood"  hcp 18+  when partner.bids 1+  forcing
     5C "No ace"  aces 0
  7N "Unheard of"  hcp 37  when level(last-bid) 7
  P "Pass"
"""


def tables(notes):
    return {
        table.title: {row.label: row for row in table.rows}
        for chapter in notes.chapters
        for table in chapter.tables
    }


def test_notes_go_by_auction_and_then_by_topic(written):
    found = tables(notes_of(written(OURS)))
    assert found["1NT – 2♣"]["2♠"].shows == "4+ spades"
    assert found["1NT"]["2♣"].traits == ("artificial", "forcing")
    assert found["1NT – (2♥)"]["X"].name == "Penalty"
    assert found["General"]["4NT"].example == "after 1NT – 2♣ – 2♥"
    assert found["General"]["7NT"].shows == "hcp 37"
    assert found["1NT – 2♣ – 2♥ – 4NT"]["5♣"].name == "No ace"


def test_every_definition_of_a_shipped_system_is_in_its_notes():
    natural = load_system("natural")
    chapters = notes_of(natural).chapters
    names = {row.name for chapter in chapters for table in chapter.tables for row in table.rows}
    assert {each.name for each in natural.definitions} <= names


def test_the_web_page_keeps_users_text_as_text(written, tmp_path):
    write_notes(written(OURS), tmp_path / "notes.HTML")
    page = (tmp_path / "notes.HTML").read_text("utf-8")
    assert "<script>" not in page
    assert "Strong &lt;b&gt;notrump&lt;/b&gt;" in page
    assert all(words in page for words in ("15-17 HCP", "Asks for a major.", "Gerber"))
    assert set(re.findall(r'href="#(.*?)"', page)) == set(re.findall(r' id="(.*?)"', page))


def test_what_we_changed_is_marked(written):
    ours = written('system "Ours" extends natural\nchange open.1N hcp 12-14')
    (openings,) = card_of(ours).chapters[0].tables
    assert [(row.label, row.shows[:9]) for row in openings.rows if row.own] == [
        ("1NT", "12-14 HCP")
    ]


def test_calls_that_differ_only_in_suit_share_a_row_of_the_card(written):
    (openings,) = card_of(written(OURS)).chapters[0].tables
    assert (openings.rows[-1].label, openings.rows[-1].shows) == ("3♣♦♥♠", "5-9 HCP, 7+ cards")


def test_the_card_is_one_page_and_the_notes_are_more(qapp, written, tmp_path):
    def pages(system, **options):
        write_notes(system, tmp_path / "out.pdf", **options)
        return len(re.findall(rb"/Type /Page\b", (tmp_path / "out.pdf").read_bytes()))

    assert pages(load_system("natural"), card=True) == 1
    assert pages(written(OURS)) == 2


@pytest.mark.parametrize(("name", "cause"), [("a.doc", "format"), ("no/a.pdf", "no such folder")])
def test_a_file_that_cannot_be_written_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_notes(load_system("natural"), tmp_path / name)
