import json
import re
from dataclasses import replace

import pytest

from tests.agreements.card_audit import audit
from trainer.agreements.card.alerts import mark_of
from trainer.agreements.card.conventions import convention_entries
from trainer.agreements.card.entries import answers, merged
from trainer.agreements.card.filling import card_of
from trainer.agreements.card.forms import FORMS, Question, form_named, topics
from trainer.agreements.card.own_calls import own_definitions
from trainer.agreements.card.pair import PairDetails, details_for, keep_details
from trainer.bidding import Position
from trainer.bridge import Auction
from trainer.language import load_system
from trainer.language.conventions import SECTIONS
from trainer.pages.system import write_card
from trainer.support.errors import InputError

SMALL = """
system "<script>Ann</script> & Bob"
start openings
context openings
  if opening-seat 0
    1N "Strong <b>notrump</b>"  hcp 15-17  when not vulnerable
    1N "Stronger"  hcp 16-18
    3x "Pre-empt"  hcp 5-9, x 7+
"""


def lines(system, *names):
    questions = (question for name in names for question in topics().questions[name])
    return [entry for each in questions for entry in merged(answers(system, each, ()))]


def test_a_sample_of_statements_agrees_with_explain_and_a_false_one_does_not(tmp_path):
    system = load_system("two-over-one")
    entries = lines(system, "1M", "2M", "1M-responses", "cue-bids")
    count, faults = audit(system, entries, tmp_path)
    assert (count > 25, faults) == (True, [])
    major = entries[0]
    assert major.words == "Five-card major: 12-21 points and 5+ cards (11-21 HCP)"
    for false in (
        {"shows": major.shows.replace("5+", "4+")},
        {"shows": major.shows.replace("11-21", "7-7")},
        {"name": "Weak two"},
        {"force": "F"},
        {"label": "1♣/1♦"},
    ):
        assert audit(system, [replace(major, **false)], tmp_path)[1], false


def test_a_length_that_a_few_hands_have_is_not_denied(tmp_path):
    system = load_system("standard-american")
    entries = answers(system, Question("1N", ["1S P"]), ())
    assert audit(system, entries, tmp_path) == (1, [])


def test_a_call_that_is_not_forcing_by_a_passed_hand_is_not_called_so(tmp_path):
    system = load_system("two-over-one")
    [usual], [passed] = (answers(system, Question("1N", [it]), ()) for it in ("1S P", "P P 1S P"))
    assert (usual.name, usual.force) == ("Forcing notrump", "F")
    assert passed.words == f"{passed.shows}; not forcing"
    assert audit(system, [passed], tmp_path) == (1, [])


@pytest.mark.parametrize("name", FORMS)
def test_each_form_has_a_place_for_every_convention_and_line_of_carding(name):
    boxes = [box for side in form_named(name).sides for box in side.boxes]
    used = {topic for box in boxes for topic in box.topics}
    assert set(topics().of_convention.values()) <= used <= set(topics().questions)
    assert sorted(each for box in boxes for each in box.sections) == sorted((*SECTIONS, "other"))
    assert sorted(each for box in boxes for each in box.carding) == sorted(topics().carding)
    assert sum(box.own for box in boxes) == 1


@pytest.mark.parametrize(
    ("auction", "acbl", "wbf", "ebu"),
    [
        ("1H", "", "", ""),
        ("1N", "announce", "", "announce"),
        ("2C", "", "alert", "alert"),
        ("2H", "", "", "announce"),
        ("1N P 2C", "", "alert", "announce"),
        ("1N P 2D", "announce", "alert", "announce"),
        ("1H P 1N", "announce", "alert", "alert"),
        ("1H P 2N", "alert", "alert", "alert"),
        ("1D P 2D", "alert", "alert", "alert"),
        ("1H 2H", "", "alert", "alert"),
        ("1D 1S X", "", "", ""),
        ("1D P 1H 1S X", "", "", "alert"),
        ("1N 2H", "alert", "alert", "alert"),
    ],
)
def test_alerts_follow_each_authority(auction, acbl, wbf, ebu):
    start = Position.start(load_system("two-over-one"))
    step = start.following(Auction.parse(auction).calls).steps[-1]
    assert [mark_of(step, form_named(name).alerts) for name in FORMS] == [acbl, wbf, ebu]


@pytest.mark.parametrize("form", FORMS)
def test_a_jump_that_promises_a_fit_is_alerted(written, form):
    start = Position.start(written('system "Ours" extends two-over-one\non fit-jumps'))
    step = start.following(Auction.parse("1H 1S 3C").calls).steps[-1]
    assert mark_of(step, form_named(form).alerts) == "alert"


def test_like_calls_share_a_line_and_a_vulnerable_meaning_has_its_own(written):
    found = [(e.label, e.note, e.shows) for e in lines(written(SMALL), "1N", "3x")]
    assert found == [
        ("1NT", "", "15-17 HCP"),
        ("1NT", "vul", "16-18 HCP"),
        ("3♣/3♦/3♥/3♠", "", "5-9 HCP and 7+ cards"),
    ]


def test_every_convention_has_a_line_that_yields_to_what_changes_it(written):
    system = written(
        'system "Ours" extends two-over-one\non puppet-stayman key-cards-1430\n'
        "change notrump.jacoby-H  H 6+"
    )
    entries = convention_entries(system, own_definitions(system), ())
    found = {switch.name: entry for switch, entry in entries}
    assert set(found) == set(filter(system.offer.is_played, system.switches))
    assert found["stayman"].shows.endswith("but see Puppet Stayman")
    assert found["key-cards"].shows == "as under “1430 answers to key cards”"
    assert found["step-down"].shows.startswith("Opener may repeat a five-card suit")
    assert "6+ hearts" in found["jacoby-transfers"].shows
    assert [name for name, entry in found.items() if entry.own] == [
        name for name in found if name in ("puppet-stayman", "key-cards-1430", "jacoby-transfers")
    ]


def test_a_convention_is_alerted_by_the_examples_that_the_system_bids(written):
    system = written('system "Ours" extends two-over-one\non sandwich-notrump')
    marks = {it.name: e.mark for it, e in convention_entries(system, (), form_named("acbl").alerts)}
    assert marks["sandwich-notrump"] == "alert"


def test_usual_points_come_with_the_whole_range(tmp_path):
    system = load_system("two-over-one")
    [lebensohl] = answers(system, Question("2N", ["1N 2H"]), ())
    assert re.fullmatch(r"usually 9-16 HCP.* \([0-5]-16 HCP\)", lebensohl.shows)
    assert audit(system, [lebensohl], tmp_path) == (1, [])


def test_every_call_that_the_pair_added_or_changed_is_starred(written):
    system = written("""
        system "Ours" extends natural
        change open.1N hcp 12-14
        extend context openings
          5C "Ours alone"  hcp 5-9, C 9+
             5D "Asking"  hcp 18+  artificial, forcing
             7N "Never"  hcp 37  after 7S
        """)
    own = {e.label: e for e in card_of(system, PairDetails()).entries if e.own}
    assert own["1NT"].shows.startswith("12-14 HCP")
    assert own["5♣"].words == "Ours alone: 5-9 HCP and 9+ clubs"
    assert (own["5♣–5♦"].mark, own["5♣–5♦"].force) == ("alert", "F")
    assert any(each.name == "Never" for each in own.values())


def test_users_text_stays_text(written, tmp_path):
    details = PairDetails("<i>Cy</i>", carding={"discards": "<u>odd</u>"})
    write_card(written(SMALL), tmp_path / "card.html", details)
    page = (tmp_path / "card.html").read_text("utf-8")
    assert not re.search("<script>|<i>Cy|<u>|<b>notrump", page)
    assert all(each in page for each in ("&lt;i&gt;Cy", "&lt;u&gt;odd", "&lt;b&gt;notrump"))


@pytest.mark.parametrize(
    ("form", "paper", "size"), [("acbl", "letter", (612, 792)), ("wbf", "a4", (842, 595))]
)
def test_a_short_card_is_one_page_of_the_paper_chosen(qapp, written, tmp_path, form, paper, size):
    write_card(written(SMALL), tmp_path / "card.pdf", PairDetails(form=form, paper=paper))
    boxes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", (tmp_path / "card.pdf").read_bytes())
    assert [tuple(map(int, each)) for each in boxes] == [size]


def test_details_are_kept_for_each_system_and_inherited(written):
    natural, ours = load_system("natural"), written('system "Ours" extends natural')
    first, second = PairDetails("Zoë", "ebu", "a4", {"discards": "Revolving"}), PairDetails("Cy")
    keep_details(natural, first)
    assert details_for(ours) == first
    keep_details(ours, second)
    assert (details_for(natural), details_for(ours)) == (first, second)


@pytest.mark.parametrize(
    "cards", ["{", [], {"natural": {"names": 3}}, {"natural": {"carding": {"discard": ""}}}]
)
def test_a_damaged_file_is_reported_and_not_written_over(user_folder, cards):
    content = {"format": "bidtrainer-cards", "version": 1, "cards": cards}
    text = cards if isinstance(cards, str) else json.dumps(content)
    user_folder.mkdir()
    (user_folder / "cards.json").write_text(text, "utf-8")
    with pytest.raises(InputError, match=r"cards\.json"):
        keep_details(load_system("natural"), PairDetails())
    assert (user_folder / "cards.json").read_text("utf-8") == text


def test_the_natural_systems_card_is_one_page(qapp, tmp_path):
    write_card(load_system("natural"), tmp_path / "card.pdf", PairDetails(paper="a4"))
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "card.pdf").read_bytes())) == 1


def test_a_side_with_nothing_on_it_is_left_out(written, tmp_path):
    system = written('system "Ours"\nstart a\ncontext a\n  1N "Ours" hcp 15-17')
    write_card(system, tmp_path / "card.html", PairDetails(form="wbf"))
    page = (tmp_path / "card.html").read_text("utf-8")
    assert ("15-17 HCP" in page, "Higher openings" in page) == (True, False)
