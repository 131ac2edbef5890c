import re
import shutil
import subprocess

import pytest

from trainer.agreements.notes.notes import notes_of
from trainer.formats.notes import Chapter, Notes, NotesTable, Row
from trainer.language import load_system
from trainer.pages.notes_pdf import write_pdf
from trainer.pages.system import write_notes
from trainer.support.errors import InputError

OURS = """
system "<script>Ann</script> & Bob"
start openings
otherwise general
switch pre-empts on "Three-level pre-empts"

context openings
  if opening-seat 0
    1N "Strong <b>notrump</b>"  hcp 15-17
       2C "Stayman"  hcp 8+  artificial, forcing  say "Asks for a major."
          2M "Major"  M 4+
       X "Penalty"  hcp 9+  after 2H
    if pre-empts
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
    assert found["General"]["7NT"].shows == "37 HCP"
    assert found["General"]["7NT"].example == "if the level of the last bid is 7"
    assert found["1NT – 2♣ – 2♥ – 4NT"]["5♣"].name == "No ace"


def names_in(notes):
    return {row.name for each in notes.chapters for table in each.tables for row in table.rows}


def test_every_agreement_of_a_shipped_system_is_in_its_notes():
    natural = load_system("natural")
    robots_own = ("last-resorts", "no-pass")
    agreed = {each.name for each in natural.definitions if each.context not in robots_own}
    assert agreed <= names_in(notes_of(natural))


def test_what_is_switched_off_or_never_reached_is_left_out(written):
    text = """
        system "Ours"
        start openings
        switch stayman off "Stayman"
        switch smolen on "Smolen"
        context openings
          1N "Strong"  hcp 15-17  then responses
        context responses
          if stayman
            2C "Asks"  then answers
          3N "Game"  hcp 10+
        context answers
          2D "No major"
          if smolen
            3H "Five spades"
        """
    notes = notes_of(written(text))
    assert names_in(notes) == {"Strong", "Game"}
    assert notes.conventions == ()


def test_a_rule_too_rare_for_an_example_says_when_it_applies(written):
    rare = """
context rare  after X
  if level(last-bid) 7
    XX "Sure"  we.hcp 37+, S 5+ or H 5+  artificial
       P "Content"
  else
    XX "Unsure"  hcp 37  when level(last-bid) 6
"""
    notes = notes_of(written(OURS.replace("otherwise general", "otherwise general, rare") + rare))
    sure, content, unsure = next(t for t in notes.chapters[-1].tables if t.title == "Rare").rows
    assert sure.shows == "37+ HCP between us, 5+ spades or 5+ hearts"
    assert (sure.example, sure.traits) == (
        "if the level of the last bid is 7; after their double",
        ("artificial",),
    )
    assert (content.name, content.depth) == ("Content", 1)
    assert unsure.example.startswith("unless the level of the last bid is 7")


def test_responses_that_also_follow_an_overcall_have_their_openings_page(written):
    text = """
        system "Ours"
        start openings
        otherwise anywhere
        context openings
          if opening-seat 0
            1N "Strong"  hcp 15-17  then responses
          1S "Overcall"  S 5+  after 1C-1H
        context anywhere
          if partner.call is 1N
            use responses
        context responses
          2C "Stayman"  hcp 8+
             2D "No major"
        """
    notes = notes_of(written(text))
    assert [(each.title, [table.title for table in each.tables]) for each in notes.chapters] == [
        ("Opening bids", ["Opening bids"]),
        ("After our 1NT", ["1NT", "1NT – 2♣"]),
        ("When they open", ["(1♣)", "(1♦)", "(1♥)"]),
    ]


def test_the_web_page_keeps_users_text_as_text(written, tmp_path):
    write_notes(written(OURS), tmp_path / "notes.HTML")
    page = (tmp_path / "notes.HTML").read_text("utf-8")
    assert "<script>" not in page
    assert "Strong &lt;b&gt;notrump&lt;/b&gt;" in page
    assert all(words in page for words in ("15-17 HCP", "Asks for a major.", "Three-level"))
    links, ids = re.findall(r'href="#(.*?)"', page), re.findall(r' id="(.*?)"', page)
    assert "after-1N-P-2C-P" in links
    assert set(links) <= set(ids)
    assert len(ids) == len(set(ids))


def test_our_changes_come_first(written, tmp_path):
    write_notes(
        written('system "Ours" extends natural\nchange open.1N hcp 12-14'), tmp_path / "a.htm"
    )
    front, changes, *_ = (tmp_path / "a.htm").read_text("utf-8").split('<h2 id="part')
    assert "Based on Natural" in front
    assert changes.count("★") == 1
    assert "12-14 HCP" in changes


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_long_table_runs_on_under_its_heading_and_the_contents_are_true(qapp, written, tmp_path):
    lines = [f'  1C "Row{n}x"  hcp {n % 30}, S {n // 30}  shares' for n in range(130)]
    text = ['system "Long"', "start a", "context a", *lines, '  1N "Last" hcp 37', '    2C "Asks"']
    write_notes(written("\n".join(text)), tmp_path / "a.pdf")
    command = ["pdftotext", "-layout", tmp_path / "a.pdf", "-"]
    contents, *pages = subprocess.check_output(command, encoding="utf-8").split("\f")[:-1]
    assert re.findall(r"Row(\d+)x", "".join(pages)) == list(map(str, range(130)))
    assert all("As dealer" in page for page in pages if "Row" in page)
    assert "Asks" in pages[int(re.search(r"After our 1NT +(\d+)", contents)[1]) - 2]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_page_that_starts_among_replies_repeats_the_call_that_they_answer(qapp, tmp_path):
    replies = [Row("2♣", None, f"Reply{n}", (), depth=1) for n in range(90)]
    rows = (Row("1♣", None, "Other", ()), Row("1NT", None, "Parent", ()), *replies)
    write_pdf(
        Notes("", "", "", (), (Chapter("", (NotesTable("", None, rows),)),)), tmp_path / "a.pdf"
    )
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")
    pages = [page for page in text.split("\f") if "Reply" in page]
    assert [("Other" in page, "Parent" in page) for page in pages[:2]] == [
        (True, True),
        (False, True),
    ]


def test_short_notes_are_a_front_page_and_one_more(qapp, written, tmp_path):
    write_notes(written(OURS), tmp_path / "out.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "out.pdf").read_bytes())) == 2


@pytest.mark.parametrize(("name", "cause"), [("a.doc", "format"), ("no/a.pdf", "no such folder")])
def test_a_file_that_cannot_be_written_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_notes(load_system("natural"), tmp_path / name)
