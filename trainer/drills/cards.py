"""Changing a board's cards: moving one from hand to hand, or typing a whole hand."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from trainer.bridge import RANKS, SUITS_DOWN, Deal, Hand, Seat, Strain
from trainer.bridge.cards import parse_holding, suit_texts
from trainer.coach.why_not import without_contrast_note
from trainer.drills.editing import rebid, settled
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.sets import Problem
from trainer.formats.hands import read_hands
from trainer.support.errors import InputError
from trainer.support.words import listed

Card = int
"""13 * suit + rank, as for `Hand.of_cards`."""
_TEN = RANKS.index("T")


@dataclass(frozen=True)
class Layout:
    """Who holds each card. While cards are being moved, a hand may have too many or too few."""

    holders: tuple[Seat, ...]

    @classmethod
    def of(cls, deal: Deal) -> "Layout":
        holders = {card: seat for seat in Seat for card in _cards(deal[seat])}
        return cls(tuple(holders[card] for card in range(52)))

    def cards(self, seat: Seat) -> list[Card]:
        """Spades first, and highest first."""
        return [card for card in range(51, -1, -1) if self.holders[card] is seat]

    def hand(self, seat: Seat) -> Hand:
        return Hand.of_cards(self.cards(seat))

    @property
    def fault(self) -> str:
        """Why it is not yet a deal; empty if it is."""
        sizes = {seat: self.holders.count(seat) for seat in Seat}
        uneven = [f"{seat.word} has {size}" for seat, size in sizes.items() if size != 13]
        return f"Each hand needs 13 cards: {listed(uneven)}." if uneven else ""

    @property
    def deal(self) -> Deal:
        """Raises `InputError` unless every hand has thirteen cards."""
        if self.fault:
            raise InputError(self.fault)
        return Deal(tuple(map(self.hand, Seat)))

    def moved(self, card: Card, seat: Seat) -> "Layout":
        return Layout((*self.holders[:card], seat, *self.holders[card + 1 :]))

    def typed(self, seat: Seat, text: str, spared: Collection[Seat] = ()) -> "Layout":
        """With such a hand as ``xx KQxx Axxx xxx`` in the seat. Raises `InputError`.

        The cards that it gives up go to the hands that it takes from, like for like where that
        can be. An ``x`` is taken from a `spared` hand only as a last resort.
        """
        if not text.strip():
            raise InputError("Type a hand, spades first, like xx KQxx Axxx xxx.")
        read_hands([text])
        holdings = zip(SUITS_DOWN, suit_texts(text), strict=True)
        wanted = [card for each in holdings for card in self._holding(*each, seat, spared)]
        return self._given(seat, wanted)

    def _holding(self, suit: Strain, text: str, seat: Seat, spared: Collection[Seat]) -> list[Card]:
        held = parse_holding(text.replace("X", ""))
        named = [13 * suit + rank for rank in range(13) if held >> rank & 1]
        ceiling = min([13 * suit + _TEN, *named])

        def reluctance(card: Card) -> tuple[bool, ...]:
            is_anothers = self.holders[card] is not seat
            return card >= ceiling, is_anothers and self.holders[card] in spared, is_anothers

        small = (card for card in range(13 * suit, 13 * suit + _TEN + 1) if card not in named)
        return named + sorted(small, key=reluctance)[: text.count("X")]

    def _given(self, seat: Seat, wanted: Collection[Card]) -> "Layout":
        holders = list(self.holders)
        spare = {card for card in self.cards(seat) if card not in wanted}
        taken = {card: holders[card] for card in wanted if holders[card] is not seat}
        for card in wanted:
            holders[card] = seat
        pairs = sorted(
            (a // 13 != b // 13, abs(a % 13 - b % 13), a, b) for a in taken for b in spare
        )
        for *_, lost, gained in pairs:
            if lost in taken and gained in spare and holders.count(taken[lost]) < 13:
                holders[gained] = taken.pop(lost)
                spare.remove(gained)
        for card in spare:
            holders[card] = min(Seat, key=holders.count)
        return Layout(tuple(holders))


def _cards(hand: Hand) -> list[Card]:
    return [card for card in range(52) if hand.holdings[card // 13] >> card % 13 & 1]


def with_deal(problem: Problem, deal: Deal, systems: Systems) -> Problem:
    """With other cards, bid afresh from the first call that the system would no longer make.

    Calls that are the teacher's word stay, as long as the auction before them does.
    """
    if deal == problem.board.deal:
        return problem
    board, commentary = replace(problem.board, deal=deal), without_contrast_note(problem.commentary)
    problem = replace(settled(problem, systems), board=board, commentary=commentary)
    exercise = Exercise(problem, *systems)
    for step in exercise.model.steps:
        index, choice = step.index, exercise.choice(step.before)
        if index in problem.fixed or problem.remark(index).poor:
            continue
        if step.call is not choice.call and step.call not in choice.accepted:
            return rebid(problem, index, choice.call, systems)
        if index == problem.key:
            option = choice.option if step.call is choice.call else None
            problem = replace(problem, definition=option.definition.id if option else "")
    return problem


def what_changed(old: Problem, new: Problem) -> str:
    """What other cards have done to the auction, as a sentence."""
    for index, (was, call) in enumerate(zip(old.calls, new.calls, strict=False)):
        if was is not call:
            seat = old.board.dealer.after(index).word
            return f"The auction changes: {seat} calls {call.symbol}, not {was.symbol}."
    return "The auction stays the same."
