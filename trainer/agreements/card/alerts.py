"""Which calls are alerted or announced, by the rules that come with a form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile

import numpy as np

from trainer.bidding import Step
from trainer.bridge import PASS, SUITS
from trainer.hands.census import Census
from trainer.hands.classes import SHAPES
from trainer.hands.quantities import HCP, LENGTHS
from trainer.hands.sketch import Sketch
from trainer.language import Forcing

ALERT, ANNOUNCE = "alert", "announce"
_A_SUIT = 4


@dataclass(frozen=True)
class AlertRule:
    """It fits a call of which all that it states is true. docs/card.md describes the keys."""

    mark: str = ""
    auction: str = ".*"
    name: str = ""
    tag: str = ""
    artificial: bool | None = None
    their_artificial: bool | None = None
    forcing: bool | None = None
    passed: bool | None = None
    first_round: bool | None = None
    side_suit: bool | None = None
    fewer_than: int = 0
    least_hcp: int = 0

    def fits(self, step: Step) -> bool:
        earlier, suit = step.before.steps, step.call.suit
        since_opening = list(dropwhile(lambda each: each.call is PASS, earlier))
        facts = (
            (self.artificial, step.artificial),
            (self.their_artificial, bool(earlier) and earlier[-1].artificial),
            (self.forcing, step.forcing is not Forcing.NONE),
            (self.passed, step.before.view.players[0].passed),
            (self.first_round, len(since_opening) < 4),
        )
        return bool(
            re.fullmatch(self.auction, _written([*since_opening, step]))
            and all(wanted in (None, fact) for wanted, fact in facts)
            and re.search(self.name, step.options[0].name, re.IGNORECASE)
            and (not self.tag or self.tag in step.options[0].tags)
            and (not self.least_hcp or _promised(step).bounds(HCP)[0] >= self.least_hcp)
            and (self.side_suit is None or self.side_suit == _shows_a_side_suit(step))
            and (
                not self.fewer_than
                or (suit is not None and _promised(step).bounds(LENGTHS[suit])[0] < self.fewer_than)
            )
        )


def mark_of(step: Step, rules: Iterable[AlertRule]) -> str:
    """`ALERT`, `ANNOUNCE` or nothing, for a call that the system defines."""
    return next((rule.mark for rule in rules if rule.fits(step)), "")


def _written(steps: list[Step]) -> str:
    """``1H (2C) X``: their calls in brackets, and their passes left out."""
    side = steps[-1].seat.side
    return " ".join(
        each.call.text if each.seat.side == side else f"({each.call.text})"
        for each in steps
        if each.seat.side == side or each.call is not PASS
    )


def _promised(step: Step) -> Sketch:
    return step.before.after(step.call).promised(step.seat)


def _shows_a_side_suit(step: Step) -> bool:
    """Whether it names another suit, or has a second one beside that which is bid."""
    shapes = SHAPES[Census(_promised(step)).shapes > 0]
    others = shapes[:, [place for place, suit in enumerate(SUITS) if suit is not step.call.suit]]
    return bool(np.any(others.min(axis=0, initial=13) >= _A_SUIT)) or bool(
        np.all(others.max(axis=1) >= _A_SUIT)
        and np.all(np.sort(shapes)[:, -2] >= _A_SUIT)
        and np.all(shapes.max(axis=1) > _A_SUIT)
    )
