"""However the files travel, no call is lost and none is made up."""

import random
import shutil

import pytest

from tests.partners.homes import Home, bid, book_call, rewrite
from trainer.bridge import Auction, Call
from trainer.partners import terms
from trainer.partners.boards import any_boards
from trainer.partners.finding import known_matches
from trainer.partners.kept import mail_folder
from trainer.partners.sheets import read_sheet
from trainer.support.errors import InputError

RENAMED = ("{0} (conflicted copy {1}).match", "{0}.sync-conflict-{1}.match", "{0}.match.{1}~")


def mangled(rng, data, older):
    cut = rng.randrange(len(data))
    return rng.choice(
        [data[:cut], data[:cut].ljust(len(data), b"\0"), data[:cut] + older[cut:], b""]
    )


@pytest.mark.parametrize("seed", range(4))
def test_both_sides_reach_the_auctions_that_were_bid(tmp_path, monkeypatch, seed):
    """The robots call at random, as if no two runs were of the same version."""
    rng = random.Random(seed)

    class Whim:
        def __init__(self, position, _):
            self.call = rng.choice([*position.auction.legal_calls[:2], *[Call.parse("P")] * 4])

    monkeypatch.setattr(terms, "choose", Whim)
    homes = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    truth = list(homes[0].start(any_boards(2, seed), "natural", "").sheet.auctions)
    homes[0].deliver(homes[1])
    shown = {home: home.look().sheet.auctions for home in homes}
    ever_written = [(home.file.name, home.file.read_bytes()) for home in homes]

    def look(home):
        theirs = {it: it.read_bytes() for it in home.folder.iterdir() if it.name != own[home]}
        sheet = home.look().sheet
        assert {it: it.read_bytes() for it in theirs} == theirs
        for now, before, whole in zip(sheet.auctions, shown[home], truth, strict=True):
            assert len(before) <= len(now)
            assert now.calls == whole.calls[: len(now)]
        shown[home] = sheet.auctions
        return sheet

    own = {home: home.file.name for home in homes}
    while not all(each.is_over for each in truth):
        home, event = rng.choice(homes), rng.random()
        name, data = rng.choice(ever_written[-3:] if rng.random() < 0.6 else ever_written)
        if event < 0.35 and (sheet := look(home)).turns:
            number = rng.choice(sheet.turns)
            assert sheet.auction(number) == truth[number - 1]  # no turn is offered twice
            call = rng.choice([*sheet.auction(number).legal_calls[:1], Call.parse("P")])
            shown[home] = home.match.call(number, call).sheet.auctions
            truth[number - 1] = shown[home][number - 1]
            assert truth[number - 1].calls[len(sheet.auction(number))] is call
            ever_written.append((own[home], (home.folder / own[home]).read_bytes()))
        elif event < 0.65:
            (home.folder / name).write_bytes(data)
        elif event < 0.8:
            (home.folder / name).write_bytes(mangled(rng, data, rng.choice(ever_written)[1]))
        elif event < 0.87:
            other = rng.choice(RENAMED).format(name.removesuffix(".match"), rng.randrange(2))
            (home.folder / other).write_bytes(data)
        elif event < 0.93:
            (home.folder / name).unlink(missing_ok=True)
        else:
            home.deliver(homes[home is homes[0]])
    for home, other in (homes, homes[::-1]):
        home.deliver(other)
    assert [list(look(home).auctions) for home in homes] == [truth, truth]


def test_a_match_by_single_files_in_any_order(tmp_path):
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    match = ann.start(any_boards(4, 1), "natural").match
    letters = [tmp_path / "0.match"]
    match.send(letters[0])
    reader, writer = bob, ann
    for _ in range(30):
        reader.enter()
        side = type(match)(reader.folder, reader.name, match.id)
        for letter in (letters[-1], *letters[:3]):
            sheet = side.receive(read_sheet(letter)).sheet
        for number in sheet.turns:
            side.call(number, book_call(sheet, number))
        side.send(tmp_path / f"{len(letters)}.match")
        letters.append(tmp_path / f"{len(letters)}.match")
        if len(sheet.finished) == 4:
            break
        reader, writer = writer, reader
    assert len(ann.look().sheet.finished) == 4
    assert ann.auctions == bob.auctions


def test_a_new_computer_takes_up_the_match_from_partners_file(pair, tmp_path):
    ann, bob = pair
    bid("1N 2C 2S", bob, ann)
    laptop = Home(tmp_path / "laptop", "ann")
    bob.deliver(laptop)
    assert laptop.auctions == ["1N P 2C P 2S P"]


def test_of_two_calls_at_one_turn_the_answered_one_stands_for_everybody(pair, tmp_path):
    ann, bob = pair
    laptop = Home(tmp_path / "laptop", "Bob")
    ann.deliver(laptop)
    laptop.call("1S")
    bid("1N 2C", bob, ann)
    for home in pair:
        shutil.copy(laptop.file, home.folder / "bob (conflicted copy).match")
    for home in pair:
        home.deliver(laptop)
        shutil.copy(home.file, laptop.folder / f"{home.name} (2).match")
    for home in (ann, bob, laptop):
        assert "two different calls" in home.look().notices[0]
        assert home.auctions == ["1N P 2C P"]


@pytest.mark.parametrize(("made", "written"), [("1N", "1N P 7N P P P"), ("1N 2C", "1N P 7N P P P")])
def test_partners_file_neither_makes_nor_changes_my_call(pair, made, written):
    ann, bob = pair
    bid(made, bob, ann)
    before = ann.auctions
    rewrite(ann.folder / bob.file.name, lambda it: it.update(auctions=[written]))
    assert ann.auctions == before
    assert ann.look().notices[0].startswith("Board 1: ")


def test_the_hosts_file_settles_a_seat_that_two_took_at_once(pair, tmp_path):
    ann, bob = pair
    abe = Home(tmp_path, "Abe")
    shutil.copy(bob.folder / ann.file.name, abe.folder)  # from before Ann had seen Bob
    abe.call("7N")
    abe.deliver(ann)
    assert ann.auctions == [""]
    assert ann.look().notices == ("Abe has no seat in this match, so that file is not read.",)
    ann.deliver(abe)
    with pytest.raises(InputError, match="taken, by Ann and Bob"):
        abe.look()


def test_a_call_made_while_the_folder_is_away_goes_when_it_is_back(pair, tmp_path):
    ann, bob = pair
    match = bob.match
    bob.folder.rename(tmp_path / "away")
    assert "Your calls are kept" in match.call(1, Call.parse("1N")).notices[-1]
    (tmp_path / "away").rename(bob.folder)
    bob.deliver(ann)
    assert ann.auctions == ["1N P"]


def test_a_match_follows_its_folder_when_that_is_moved(pair, tmp_path):
    _, bob = pair
    match = bob.match
    assert match.found_in(tmp_path) == match
    bob.folder = bob.folder.rename(tmp_path / "moved")
    match.call(1, Call.parse("1N"))
    assert match.found_in(tmp_path) == match
    assert match.found_in(bob.folder) == bob.match
    assert [str(each.sheet.auction(1)) for each in known_matches()] == ["1N P"]


def test_a_match_by_mail_moves_with_the_data_folder(tmp_path):
    ann = Home(tmp_path, "Ann")
    ann.enter()
    ann.folder = mail_folder()
    ann.start()
    ann.data = ann.data.rename(tmp_path / "moved")
    ann.enter()
    assert [each.has_news_to_mail for each in known_matches()] == [True]


def test_a_damaged_own_copy_is_made_again_from_the_folder(pair):
    _, bob = pair
    bob.call("1N")
    [kept] = (bob.data / "matches").glob("*.match")
    kept.write_text("{")
    assert "read from its folder" in bob.look().notices[0]
    assert (bob.auctions, bob.look().notices) == (["1N P"], ())


def test_a_call_on_an_auction_that_has_moved_on_is_refused(pair):
    ann, bob = pair
    bid("1N 2C", bob, ann)
    with pytest.raises(InputError, match="has changed"):
        bob.match.call(1, Call.parse("3N"), Auction())
    assert bob.auctions == ["1N P 2C P"]


def test_the_latest_comment_of_each_partner_stands(pair):
    ann, bob = pair
    bid("1N 3N P", bob, ann)
    ann.match.comment(1, 2, "Oops")
    stale = ann.file.read_bytes()
    ann.match.comment(1, 2, "I forgot\nStayman ♠\ufeff")
    bob.match.comment(1, 2, "Never mind")
    ann.deliver(bob)
    bob.look()
    (bob.folder / ann.file.name).write_bytes(stale)
    assert list(bob.look().sheet.comments_on(1, 2).values()) == [
        "Never mind",
        "I forgot Stayman ♠\ufeff",
    ]
