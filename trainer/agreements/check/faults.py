"""The faults that one position can have: holes, passable forces, dead ends and ties.

Each is a `Suspicion`: a condition on the hand, which is a finding once some hand meets it.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from trainer.agreements.survey.findings import Kind
from trainer.agreements.survey.seats import shown_by, where
from trainer.bidding import Option, Position, choose
from trainer.bidding.options import tie_breaks
from trainer.bidding.selection import fits_nothing
from trainer.bridge import PASS, Hand
from trainer.coach.summaries import titled
from trainer.hands import misses
from trainer.hands.classes import profile
from trainer.hands.conditions import ALWAYS, NEVER, Condition, all_of, negation
from trainer.hands.picking import EveryHand, wins
from trainer.language import Definition, Forcing
from trainer.language.outline import Line
from trainer.language.syntax.keywords import QUESTIONS
from trainer.support.words import capitalised

IsOwn = Callable[[Definition], bool]


@dataclass(frozen=True)
class Suspicion:
    kind: Kind
    key: Hashable
    """Suspicions with the same key are cases of one fault."""
    hands: Condition
    own: bool
    tell: Callable[[Hand], tuple[str, Line]]
    """Gives the message and the line to open, for a hand that meets the condition."""


def placed(position: Position) -> str:
    """``After 1NT – 2♣``, to begin a sentence."""
    words = where(position.auction)
    return capitalised(words)


def suspicions(position: Position, is_own: IsOwn) -> Iterator[Suspicion]:
    partners = position.steps[-2].options if len(position.steps) > 1 else ()
    asked = partners[0] if partners else None
    if not position.options:
        yield from _nothing_agreed(position, asked, is_own)
        return
    if any(option.playable for option in position.options):
        yield _hole(position, asked, is_own)
    if asked and position.auction.calls[-1] is PASS:
        yield from _unanswered(position, asked, is_own)
    yield from _ties(position, is_own)


def _hole(position: Position, asked: Option | None, is_own: IsOwn) -> Suspicion:
    playable = [each for each in position.options if each.playable and each.meaning is not NEVER]
    own = [option for option in playable if is_own(option.definition)]
    theirs = position.auction.calls[-1] if position.steps else PASS
    after = asked.definitions[-1] if asked and position.auction.last_bid else None

    def tell(hand: Hand) -> tuple[str, Line]:
        held = profile(hand)
        message = f"{placed(position)}, no call fits this hand."
        if position.forced and asked:
            message += f" {titled(asked)} is forcing, so partner has to invent a bid, or may pass."
        if any(option.text_only for option in position.options):
            message += " Some calls here are described in words only."
        candidates = [option for option in own or playable if option.call is not PASS] or playable
        if not candidates:
            return message, (asked or position.options[0]).definition.source
        nearest = min(candidates, key=lambda option: misses.miss(option.meaning, held).size)
        rule, has = misses.failure(nearest.meaning, held) or ("", "")
        message += f" The nearest is {titled(nearest)}, which shows {rule}"
        blamed = after if after and not own and is_own(after) else nearest.definition
        return message + (f"; the hand has {has}." if has else "."), blamed.source

    mine = bool(own) or bool(after and is_own(after))
    key = after, theirs.is_bid or theirs, own[0].definition if own else None
    return Suspicion(Kind.HOLE, key, fits_nothing(position.options), mine, tell)


def _nothing_agreed(position: Position, asked: Option | None, is_own: IsOwn) -> Iterator[Suspicion]:
    """The system has no call here at all, which is no fault if passing is the obvious thing."""
    system, view = position.system, position.view
    if view.players[1].actions or view.players[3].actions:
        if not system.otherwise and not view.players[0].turns:
            message = (
                f"Nothing is agreed once the opponents have bid, as {where(position.auction)}: "
                "every hand passes."
            )
            start = next(line for line in system.statements[::-1] if line.word == "start")
            own = not system.is_shipped
            yield Suspicion(Kind.NO_CONTINUATION, None, ALWAYS, own, lambda _: (message, start))
        if not position.forced:
            return
    if asked is None or (not position.forced and _may_end_there(asked)):
        return
    force = " It is forcing, but partner has no call and may pass." if position.forced else ""
    yield _dead_end(asked, f"Nothing is agreed {where(position.auction)}.{force}", is_own)


def _may_end_there(asked: Option) -> bool:
    wants_more = asked.artificial or asked.tags & {"invite", *QUESTIONS}
    opening = asked.call.level == 1 and asked.definition.parent is None
    return not (wants_more or opening) or "signoff" in asked.tags


def _unanswered(position: Position, asked: Option, is_own: IsOwn) -> Iterator[Suspicion]:
    """A conventional call that is left to rules which know nothing of it."""
    step = position.steps[-2]
    if any(option.continuation for option in step.options) or asked.text_only:
        return
    insists = asked.forcing is not Forcing.NONE and (
        asked.artificial or not position.system.otherwise
    )
    if asked.tags & QUESTIONS or (insists and is_own(asked.definition)):
        message = (
            f"{titled(asked)} {where(step.before.auction)} needs an answer, but has no replies: "
            "partner falls back on the general rules."
        )
        yield _dead_end(asked, message, is_own)


def _dead_end(asked: Option, message: str, is_own: IsOwn) -> Suspicion:
    definition = asked.definitions[-1]
    return Suspicion(
        Kind.NO_CONTINUATION,
        definition,
        ALWAYS,
        is_own(definition),
        lambda _: (message, definition.source),
    )


def passed_force(position: Position, offer: Option, is_own: IsOwn) -> Suspicion:
    """A pass is written as an answer to partner's forcing call."""
    asked = position.steps[-2]
    called = titled(asked.options[0]) if asked.options else asked.call.symbol
    order = [option.definition for option in position.offers]
    better = [
        negation(option.meaning)
        for option in position.options
        if option.playable and option.definition in order[: order.index(offer.definition)]
    ]

    def tell(hand: Hand) -> tuple[str, Line]:
        instead = choose(position, hand).call.symbol
        return (
            f"{called} is forcing, but {where(position.auction)} the notes let partner pass "
            f"with this hand. A robot honours the force and bids {instead}.",
            offer.definition.source,
        )

    own = is_own(offer.definition) or any(is_own(each.definition) for each in asked.options)
    return Suspicion(
        Kind.PASSABLE_FORCE, offer.definition, all_of((offer.meaning, *better)), own, tell
    )


def _ties(position: Position, is_own: IsOwn) -> Iterator[Suspicion]:
    """Two calls of one definition with nothing to choose between them. ``equal`` is meant."""
    playable = (option for option in position.options if option.playable)
    for _, group in groupby(playable, lambda option: (option.rank, option.definitions[-1])):
        peers = list(group)
        if len(peers) < 2:
            continue
        keys = tie_breaks(peers, position.system.prefer)
        for (one, ours), (other, theirs) in combinations(zip(peers, keys, strict=True), 2):
            # A rule for choosing among suits may leave the cheaper one to win on purpose.
            if not ours or one.call.strain is other.call.strain:
                pairs = (ours, theirs), (theirs, ours)
                level = (negation(wins(EveryHand(), a, b, on_a_tie=False)) for a, b in pairs)
                hands = all_of((shown_by(one, position), other.meaning, *level))
                yield _tie(position, one, other, hands, is_own)


def _tie(
    position: Position, one: Option, other: Option, hands: Condition, is_own: IsOwn
) -> Suspicion:
    definition = one.definitions[-1]
    message = (
        f"{placed(position)}, this hand fits both {titled(one)} and {other.call.symbol}, and "
        "nothing says which to bid. Add 'choose' or 'prefer', or narrow the calls."
    )
    return Suspicion(
        Kind.TIE, definition, hands, is_own(definition), lambda _: (message, definition.source)
    )
