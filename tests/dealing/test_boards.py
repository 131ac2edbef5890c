from collections import Counter

import numpy as np
import pytest

from tests.dealing.statistics import HEARTS, SPADES, N, S, differences, hcp, length
from tests.helpers import position
from trainer.bidding import Position, bid_board, choose
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.coach.why_not import contrast_note, why_not
from trainer.dealing import definitions
from trainer.dealing.auctions import auction_odds
from trainer.dealing.batches import to_batch
from trainer.dealing.boards import Mode, boards_for_auction, boards_for_definitions
from trainer.dealing.definitions import find_definitions
from trainer.dealing.layouts import complete_deals
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.formats.dealer import parse_script
from trainer.language import SILENT, load_system
from trainer.support.errors import InputError
from trainer.support.progress import Cancelled


def start_of(dealt, system, opponents=None):
    return Position.start(system, opponents, dealt.board.dealer, dealt.board.vulnerability)


def asked(dealt, system, opponents=None):
    """A board's question and its answer, after checking that the robots get there."""
    start = start_of(dealt, system, opponents)
    end, choices = bid_board(start, dealt.board.deal)
    assert end.auction.calls[: dealt.index] == dealt.auction.calls
    return start.following(dealt.auction.calls), choices[dealt.index]


def opens_notrump(batch, seat):
    lengths = np.sort(np.bitwise_count(batch[seat]), axis=0)
    return (
        (hcp(batch, seat) >= 15) & (hcp(batch, seat) <= 17) & (lengths[0] >= 2) & (lengths[1] >= 3)
    )


def bids_stayman(batch, seat):
    major = (length(batch, seat, SPADES) == 4) | (length(batch, seat, HEARTS) == 4)
    return (hcp(batch, seat) >= 8) & major


def opens(batch, seat):
    major = np.maximum(length(batch, seat, SPADES), length(batch, seat, HEARTS)) >= 5
    return (hcp(batch, seat) >= 22) | opens_notrump(batch, seat) | major & (hcp(batch, seat) >= 12)


@pytest.mark.parametrize(
    "auction", ["", "P P P", "1N P 2C P 2H", "1H 1S 2C P", "1D X 1S P", "1S 2D 4C P", "2C P 2D P"]
)
def test_every_board_for_an_auction_is_bid_that_way(auction):
    natural = load_system("natural")
    dealt = boards_for_auction(position(natural, auction, "ns"), 12, seed=1)
    assert len({each.board.deal for each in dealt.boards}) == 12
    for each in dealt.boards:
        assert str(asked(each, natural)[0].auction) == auction
        assert each.board.vulnerability is Vulnerability.NS


def test_boards_for_an_auction_are_uniform_and_their_odds_exact(small, shuffled):
    dealt = boards_for_auction(position(small, "1N P 2C P", opponents=SILENT), 6000, seed=1)
    meets = opens_notrump(shuffled, N) & bids_stayman(shuffled, S)
    assert differences(to_batch(it.board.deal for it in dealt.boards), shuffled[:, :, meets]) == []
    assert dealt.odds.exact
    assert dealt.odds.probability == pytest.approx(meets.mean(), rel=0.05)


def test_odds_with_four_seats_constrained_are_an_estimate(small, shuffled):
    odds = auction_odds(position(small, "P P P 1N"))
    meets = ~(opens(shuffled, 0) | opens(shuffled, 1) | opens(shuffled, 2))
    assert not odds.exact
    assert odds.probability == pytest.approx((meets & opens_notrump(shuffled, 3)).mean(), rel=0.07)


def test_an_auction_that_never_happens_has_odds_of_never(small):
    assert str(auction_odds(position(small, "1N P 6N"))) == "never"


def test_a_call_made_as_a_last_resort_counts(small):
    dealt = boards_for_auction(position(small, "1N P 3N", opponents=SILENT), 200, seed=1)
    assert min(each.board.deal[Seat.SOUTH].hcp for each in dealt.boards) == 9


@pytest.mark.parametrize(
    ("auction", "reason"),
    [
        ("1D", "North never chooses 1♦ as dealer, because Small does not define it"),
        ("1N P 6N", "South never chooses 6NT after 1N P, because no hand fits it without"),
        ("1H P 4H", "it is optional"),
        ("1N P P", "partner's call is forcing"),
        ("P P 1H P 7H", "makes North's earlier calls"),
    ],
)
def test_an_auction_that_no_robots_have_is_refused_with_the_call(small, auction, reason):
    with pytest.raises(ImpossibleError, match=reason):
        boards_for_auction(position(small, auction, opponents=SILENT), 1, seed=1)


def test_the_question_is_the_seats_last_call_or_its_first(small):
    def index(auction, seat):
        return boards_for_auction(position(small, auction), 1, seat=seat, seed=1).boards[0].index

    assert [index("1N P 2C P", seat) for seat in (None, Seat.NORTH, Seat.SOUTH)] == [4, 4, 2]
    assert index("1N", Seat.SOUTH) == 2


def test_spread_deals_every_answer_equally_often_however_rare(small):
    dealt = boards_for_auction(position(small, "1H P", opponents=SILENT), 24, Mode.SPREAD, seed=1)
    calls = [asked(each, small, SILENT)[1].call.text for each in dealt.boards]
    assert Counter(calls) == {"2H": 6, "3H": 6, "7H": 6, "P": 6}
    assert calls != calls[:4] * 6


def test_spread_leaves_out_answers_that_no_hand_gives(small):
    dealt = boards_for_auction(position(small, "1N P", opponents=SILENT), 7, Mode.SPREAD, seed=1)
    choices = [asked(each, small, SILENT)[1] for each in dealt.boards]
    assert sorted(Counter(choice.call for choice in choices).values()) == [3, 4]
    assert not any(choice.fallback for choice in choices)


def test_varied_answers_come_as_the_square_roots_of_their_frequencies(small, shuffled):
    dealt = boards_for_auction(position(small), 1_200, Mode.VARIED, seed=1)
    calls = Counter(
        choose(position(small), it.board.deal[Seat.NORTH]).call.text for it in dealt.boards
    )
    odds = opens_notrump(shuffled, N).mean() / (~opens(shuffled, N)).mean()
    assert calls["1N"] / calls["P"] == pytest.approx(odds**0.5, rel=0.1)
    assert len({each.board.deal for each in dealt.boards}) == 1_200


@pytest.mark.parametrize("seed", range(4))
def test_a_few_varied_boards_have_every_usual_answer_and_no_freak(small, seed):
    at = position(small, "1H P", opponents=SILENT)
    dealt = boards_for_auction(at, 10, Mode.VARIED, seed=seed)
    assert {asked(each, small, SILENT)[1].call.text for each in dealt.boards} == {"P", "2H", "3H"}


@pytest.mark.parametrize("mode", [Mode.SPREAD, Mode.VARIED])
def test_a_position_with_only_last_resorts_has_no_answers_to_share(small, mode):
    with pytest.raises(NothingFoundError, match="defines no answer"):
        boards_for_auction(position(small, "1N P 3N P", opponents=SILENT), 2, mode, seed=1)


def test_near_misses_are_pairs_one_card_apart_with_different_answers():
    natural, where = load_system("natural"), parse_script("hcp(east) <= 8").order
    at = position(natural, "1H P")
    boards = boards_for_auction(at, 12, Mode.NEAR_MISSES, where=where, seed=1).boards
    assert len(boards) == 12
    for pair in zip(boards[::2], boards[1::2], strict=True):
        hands = [each.board.deal[Seat.SOUTH] for each in pair]
        calls = [asked(each, natural)[1].call for each in pair]
        assert (
            sum((a & ~b).bit_count() for a, b in zip(*(h.holdings for h in hands), strict=True))
            == 1
        )
        for each, hand, other_call in zip(pair, hands, calls[::-1], strict=True):
            assert grade(at, hand, other_call, strict=True).mark is Mark.WRONG
            reason = why_not(at, hand, other_call)
            assert f"would be {other_call.symbol}. {reason}" in contrast_note(each)
            assert each.board.deal[Seat.EAST].hcp <= 8


def test_a_position_with_one_answer_has_no_near_misses(small):
    with pytest.raises(NothingFoundError, match="no near misses"):
        boards_for_auction(position(small, "2C P", opponents=SILENT), 2, Mode.NEAR_MISSES, seed=1)


def test_a_finished_auction_has_no_answers_to_spread(small):
    with pytest.raises(InputError, match="auction is over"):
        boards_for_auction(position(small, "P P P P"), 2, Mode.SPREAD)


def for_definition(system, name, count, opponents=SILENT, **options):
    wanted = [each for one in name.split("|") for each in find_definitions(system, one)]
    return boards_for_definitions(system, opponents, wanted, count, **{"seed": 1, **options})


@pytest.fixture(params=["by every route", "by routes found"])
def method(request, monkeypatch):
    if request.param == "by routes found":
        monkeypatch.setattr(definitions, "_STEPS_ON_TRUST", 0)
        monkeypatch.setattr(definitions, "_STEPS_FOR_A_BOARD", 1e-9)


def test_a_definitions_routes_come_in_their_true_proportions(small, shuffled, method):
    """As dealer North may open at once; with South the dealer, South must pass first."""
    dealt = for_definition(small, "Stayman", 3000)
    stayman = opens_notrump(shuffled, N) & bids_stayman(shuffled, S)
    passed = stayman & ~opens(shuffled, S)
    # Each route takes its own half of the deals, since a chi-square test needs independent ones.
    odd = np.arange(shuffled.shape[2]) % 2 == 1
    expected = shuffled[:, :, np.where(odd, stayman, passed)]
    assert differences(to_batch(each.board.deal for each in dealt.boards), expected) == []
    share = np.mean([each.board.dealer in (Seat.NORTH, Seat.WEST) for each in dealt.boards])
    assert share == pytest.approx(stayman.sum() / (stayman.sum() + passed.sum()), abs=0.03)
    assert dealt.odds.probability == pytest.approx((stayman.mean() + passed.mean()) / 2, rel=0.08)
    assert dealt.note == "Every route to the agreement is included."
    assert {each.board.vulnerability for each in dealt.boards} == set(Vulnerability)


@pytest.mark.parametrize("seat", list(Seat))
def test_the_question_is_where_the_seat_uses_the_definition(seat):
    natural = load_system("natural")
    for each in for_definition(natural, "nt.accept", 4, natural, seat=seat).boards:
        at, choice = asked(each, natural)
        assert (at.turn, choice.option.definition.id) == (seat, "nt.accept")


def test_a_definition_far_too_rare_for_shuffling_is_dealt(small, monkeypatch):
    monkeypatch.setattr(definitions, "_STEPS_ON_TRUST", 50)
    dealt = for_definition(
        small, "Everything", 5, dealer=Seat.SOUTH, vulnerability=Vulnerability.EW
    )
    assert {asked(each, small, SILENT)[1].call.text for each in dealt.boards} == {"7N"}
    assert dealt.odds.probability < 1e-8


def test_a_definition_combines_with_an_auction_and_a_condition(small, method):
    opening, where = Auction.parse("1N P 2C P 2S"), parse_script("hcp(south) > 13").order
    for name, seat, index in (("Stayman", Seat.SOUTH, 2), ("Spades", Seat.NORTH, 4)):
        for each in for_definition(small, name, 5, opening=opening, where=where, seat=seat).boards:
            end, _ = bid_board(start_of(each, small, SILENT), each.board.deal)
            assert (end.auction.first(5), each.index) == (opening, index)
            assert each.board.deal[Seat.SOUTH].hcp > 13


def test_spread_deals_several_definitions_equally_often(small):
    dealt = for_definition(small, "Raise|Limit raise|Stayman", 9, mode=Mode.SPREAD)
    names = Counter(asked(each, small, SILENT)[1].option.name for each in dealt.boards)
    assert names == {"Raise": 3, "Limit raise": 3, "Stayman": 3}


def test_spread_for_one_definition_deals_its_rivals_too(small):
    dealt = for_definition(small, "Hearts", 6, mode=Mode.SPREAD)
    calls = Counter(asked(each, small, SILENT)[1].call.text for each in dealt.boards)
    assert calls == {"2D": 2, "2H": 2, "2S": 2}


def test_near_misses_for_a_definition_have_it_in_one_of_each_pair(small):
    boards = for_definition(small, "Limit raise", 8, mode=Mode.NEAR_MISSES).boards
    used = [asked(each, small, SILENT)[1].option.name == "Limit raise" for each in boards]
    assert [a + b for a, b in zip(used[::2], used[1::2], strict=True)] == [1] * 4


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Lost", "no auction brings up 'Lost' for South"),
        ("Never", "no auction"),
        ("Gamble", "optional"),
    ],
)
def test_a_definition_that_never_comes_up_is_refused(small, monkeypatch, name, reason):
    monkeypatch.setattr(definitions, "_STEPS_ON_TRUST", 50)
    with pytest.raises(ImpossibleError, match=reason):
        for_definition(small, name, 1, vulnerability=Vulnerability.NONE)


def test_definitions_are_found_by_id_or_by_name_however_typed():
    natural = load_system("natural")
    for text in ("open.1S", "Opening 1♠", " opening 1s "):
        assert [each.id for each in find_definitions(natural, text)] == ["open.1S"]
    with pytest.raises(InputError, match="Did you mean 'Stayman'"):
        find_definitions(natural, "Staymen")


@pytest.mark.parametrize("mode", list(Mode))
def test_every_mode_repeats_with_a_seed_and_can_be_cancelled(small, mode):
    def cancel(done, total):
        raise Cancelled

    at = position(small, "1H P")
    assert boards_for_auction(at, 4, mode, seed=3) == boards_for_auction(at, 4, mode, seed=3)
    assert for_definition(small, "Raise", 4, mode=mode) == for_definition(
        small, "Raise", 4, mode=mode
    )
    with pytest.raises(Cancelled):
        boards_for_auction(at, 4, mode, progress=cancel)
    with pytest.raises(Cancelled):
        for_definition(small, "Raise", 4, mode=mode, progress=cancel)


SOUTH = Hand.parse("KQ32.432.A32.432")


def test_unseen_hands_are_dealt_to_fit_the_auction(small):
    at = position(small, "1N P 2C P 2S")
    for deal in complete_deals(at, {Seat.SOUTH: SOUTH}, 20, seed=1):
        assert deal[Seat.SOUTH] == SOUTH
        assert bid_board(position(small), deal)[0].auction.first(5) == at.auction


def test_a_given_hand_may_have_misbid_and_an_undefined_call_tells_nothing(small):
    (deal,) = complete_deals(position(small, "1H 5C 7H"), {Seat.SOUTH: SOUTH}, seed=1)
    assert choose(position(small), deal[Seat.NORTH]).call.text == "1H"


def test_given_hands_that_leave_no_room_for_the_auction_are_refused(small):
    with pytest.raises(ImpossibleError, match="North cannot hold such a hand"):
        complete_deals(position(small, "2C"), {Seat.SOUTH: Hand.parse("AKQ2.AKQ.AKQ.432")})


def test_modes_are_read_however_typed():
    assert [Mode.parse(text) for text in ("Spread", "near miss")] == [Mode.SPREAD, Mode.NEAR_MISSES]
    with pytest.raises(InputError, match="not a mode"):
        Mode.parse("even")
