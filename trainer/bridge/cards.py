"""Hands, deals and boards."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from trainer.bridge.seats import Seat, Vulnerability
from trainer.bridge.strains import SUITS, SUITS_DOWN, SYMBOLS_AS_LETTERS, Strain
from trainer.support.errors import InputError, quoted

RANKS = "23456789TJQKA"
"""A holding is an int with bit n set for the card ``RANKS[n]``."""
WHOLE_SUIT = (1 << 13) - 1

_VOID_MARKS = re.compile(r"VOID|[\s\-–—]")
_DEAL_TAG = re.compile(r'\[\s*Deal\s*"([^"]*)"\s*\]', re.IGNORECASE)
_LABELLED_SUIT = re.compile(r"([SHDC]):?([^SHDC]*)")


@cache
def holding_text(holding: int) -> str:
    """``AKT2``: highest first, empty for a void."""
    return "".join(RANKS[rank] for rank in range(12, -1, -1) if holding >> rank & 1)


def card_words(card: int) -> str:
    """``♠10``, from a card's number: 13 * suit + rank."""
    return SUITS[card // 13].symbol + RANKS[card % 13].replace("T", "10")


@lru_cache(maxsize=1 << 14)
def parse_holding(text: str) -> int:
    """One suit's cards in any case and order, with ``10`` for the ten and ``-`` for a void."""
    holding = 0
    for card in _VOID_MARKS.sub("", text.upper()).replace("10", "T"):
        if card not in RANKS:
            raise InputError(f"{quoted(card)} is not a card: use A K Q J T and 9 to 2.")
        if holding >> RANKS.index(card) & 1:
            raise InputError(f"{quoted(text)} holds the {card} twice.")
        holding |= 1 << RANKS.index(card)
    return holding


def suit_texts(text: str) -> list[str]:
    """A hand's text cut into suits, spades first."""
    plain = text.strip().translate(SYMBOLS_AS_LETTERS).upper().replace("VOID", "-")
    if plain[:1] in ("S", "H", "D", "C"):
        labelled = _LABELLED_SUIT.findall(re.sub(r"[.,;/]", "", plain))
        if len(dict(labelled)) == len(labelled):
            return [dict(labelled).get(suit.letter, "") for suit in SUITS_DOWN]
    return re.split(r"[.,/]", plain) if re.search(r"[.,/]", plain) else plain.split()


@dataclass(frozen=True, slots=True)
class Hand:
    """Thirteen cards."""

    holdings: tuple[int, ...]
    """One holding for each suit, indexed by `Strain`: clubs first."""

    @classmethod
    def parse(cls, text: str) -> "Hand":
        """From ``AK2.Q432.K2.QJ32``, the same with spaces, or ``♠AK2 ♥Q432 ♦K2 ♣QJ32``."""
        suits = text.split(".")
        if len(suits) != 4 or not text.replace(".", "").isalnum() or text[0] in "Ss":
            suits = suit_texts(text)
        if len(suits) != 4:
            raise InputError(
                f"{quoted(text)} is not a hand: give four suits, spades first, "
                "like AK2.Q432.K2.QJ32."
            )
        try:
            hand = cls(tuple(map(parse_holding, reversed(suits))))
        except InputError as error:
            raise InputError(f"In the hand {quoted(text)}, {error}") from None
        if (count := sum(hand.lengths)) != 13:
            raise InputError(f"The hand {quoted(text)} has {count} cards, not 13.")
        return hand

    @classmethod
    def of_cards(cls, cards: Iterable[int]) -> "Hand":
        """From card numbers: 13 * suit + rank."""
        bits = sum(1 << card for card in cards)
        return cls(tuple(bits >> 13 * suit & WHOLE_SUIT for suit in SUITS))

    @property
    def lengths(self) -> tuple[int, ...]:
        """Indexed by `Strain`: clubs first."""
        return tuple(map(int.bit_count, self.holdings))

    @property
    def hcp(self) -> int:
        return sum(
            points for held in self.holdings for points in (1, 2, 3, 4) if held >> 8 + points & 1
        )

    def ranks(self, suit: Strain) -> str:
        """The cards held in one suit, highest first."""
        return holding_text(self.holdings[suit])

    def __str__(self) -> str:
        return ".".join(map(holding_text, reversed(self.holdings)))


@dataclass(frozen=True, slots=True)
class Deal:
    """Four hands that share no card."""

    hands: tuple[Hand, ...]
    """Indexed by `Seat`: North first."""

    @classmethod
    def of(cls, hands: Iterable[Hand]) -> "Deal":
        """From four hands, North first. Raises `InputError` if a card is held twice."""
        deal = cls(tuple(hands))
        if len(deal.hands) != 4:
            raise InputError(f"A deal has four hands, not {len(deal.hands)}.")
        check_distinct(deal.hands)
        return deal

    @classmethod
    def parse(cls, text: str) -> "Deal":
        """From PBN: the first seat (North if none), a colon, and four hands clockwise.

        The whole ``[Deal "..."]`` tag will do, and one hand may be ``-`` for the cards left.
        """
        if "[" in text and (tag := _DEAL_TAG.fullmatch(text.strip())):
            text = tag[1]
        seat, colon, hands = text.rpartition(":")
        first = Seat.parse(seat) if colon else Seat.NORTH
        words = hands.split()
        if len(words) != 4:
            raise InputError(
                f"{quoted(text)} is not a deal: give four hands with spaces between them, "
                "like N:AK2.Q432.K2.QJ32 and three more."
            )
        if words.count("-") == 1:
            words[words.index("-")] = str(fourth_hand([Hand.parse(w) for w in words if w != "-"]))
        return cls.of(Hand.parse(words[(seat - first) % 4]) for seat in Seat)

    @classmethod
    def shuffled(cls, rng: random.Random) -> "Deal":
        cards = rng.sample(range(52), 52)
        return cls(tuple(Hand.of_cards(cards[start : start + 13]) for start in (0, 13, 26, 39)))

    def turned(self, turns: int) -> "Deal":
        """With each hand so many seats further clockwise."""
        return Deal(tuple(self[seat.after(-turns)] for seat in Seat))

    def __getitem__(self, seat: Seat) -> Hand:
        return self.hands[seat]

    def __str__(self) -> str:
        return "N:" + " ".join(map(str, self.hands))


def fourth_hand(three: list[Hand]) -> Hand:
    """The cards that are left. Raises `InputError` if two of the hands share one."""
    check_distinct(three)
    return Hand(tuple(WHOLE_SUIT - sum(hand.holdings[suit] for hand in three) for suit in SUITS))


def check_distinct(hands: Iterable[Hand]) -> None:
    """Raise `InputError`, naming the card, if two of the hands share one."""
    seen = [0, 0, 0, 0]
    for hand in hands:
        for suit, holding in enumerate(hand.holdings):
            if shared := seen[suit] & holding:
                card = f"{SUITS[suit].symbol}{holding_text(shared)[0]}"
                raise InputError(f"The {card} is in two hands.")
            seen[suit] |= holding


@dataclass(frozen=True, slots=True)
class Board:
    deal: Deal
    dealer: Seat = Seat.NORTH
    vulnerability: Vulnerability = Vulnerability.NONE

    @classmethod
    def numbered(cls, number: int, deal: Deal) -> "Board":
        """With the dealer and vulnerability that duplicate boards of this number have."""
        return cls(deal, Seat.dealer_of_board(number), Vulnerability.of_board(number))

    def turned(self, turns: int) -> "Board":
        """The same board so many seats further clockwise, dealer and vulnerability too."""
        deal, dealer = self.deal.turned(turns), self.dealer.after(turns)
        return Board(deal, dealer, self.vulnerability.turned(turns))
