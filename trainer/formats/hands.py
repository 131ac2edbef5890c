"""The hands of a board, from their text in a file."""

import re
from collections.abc import Sequence

from trainer.bridge import RANKS, SUITS_DOWN, Hand
from trainer.bridge.cards import check_distinct, fourth_hand, parse_holding, suit_texts
from trainer.support.errors import InputError, quoted

_SMALL = re.compile("[xX]")
_BELOW_THE_JACK = RANKS.index("J")


def read_hands(texts: Sequence[str]) -> tuple[Hand | None, ...]:
    """An empty text is a hand that is not given, and an ``x`` is a small card that nobody holds.

    Raises `InputError` if they are no deal.
    """
    if _SMALL.search("".join(texts)):
        texts = _with_small_cards(texts)
    return checked_hands([Hand.parse(text) if text else None for text in texts])


def checked_hands(hands: Sequence[Hand | None]) -> tuple[Hand | None, ...]:
    """The hands, with the fourth worked out from three. Raises `InputError` if they are no deal."""
    given = [hand for hand in hands if hand is not None]
    if not given:
        raise InputError("The board has no cards.")
    if len(given) != 3:
        check_distinct(given)
        return tuple(hands)
    fourth = fourth_hand(given)
    return tuple(hand or fourth for hand in hands)


def _with_small_cards(texts: Sequence[str]) -> Sequence[str]:
    hands = [suit_texts(text) for text in texts if text]
    if any(len(hand) != 4 for hand in hands):
        return texts
    for place, suit in enumerate(SUITS_DOWN):
        named = [parse_holding(_SMALL.sub("", hand[place])) for hand in hands]
        free = [r for r in range(_BELOW_THE_JACK) if not any(held >> r & 1 for held in named)]
        # The x of K4x must be below the four, so the lowest named card is served first.
        for _, index in sorted((held & -held or 1 << 13, i) for i, held in enumerate(named)):
            holding = hands[index][place]
            count = holding.count("X")
            if count > len(free):
                raise InputError(
                    f"There are not enough small {suit.word} left for {quoted(holding.lower())}."
                )
            hands[index][place] = holding.replace("X", "") + "".join(RANKS[r] for r in free[:count])
            del free[:count]
    filled = (".".join(hand) for hand in hands)
    return [text and next(filled) for text in texts]
