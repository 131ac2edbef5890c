"""The one fact about a hand that tells against a call, with the player's own numbers."""

import math
from dataclasses import dataclass

from trainer.bidding import Option, Position
from trainer.bidding.disclosure import FIT
from trainer.bridge import PASS, SUITS, SUITS_DOWN, Call, Hand, Strain
from trainer.coach.portraits import Portrait, is_feature, portrait
from trainer.coach.shape_facts import (
    BALANCED,
    SURE,
    ShapeFact,
    holding_words,
    shape_words,
    true_facts,
)
from trainer.coach.strength import hand_sum, pair_sum, partners_range, span
from trainer.coach.summaries import spoken
from trainer.hands import wording
from trainer.hands.classes import SHAPES, profile
from trainer.hands.conditions import AllOf, AnyOf, Condition, Named, Not
from trainer.hands.misses import Miss, is_about_strength, miss
from trainer.hands.quantities import HCP, LENGTHS, Quantity, Within
from trainer.hands.tidying import is_either_or
from trainer.language import Forcing
from trainer.support.lazy import cached_property
from trainer.support.words import capitalised, counted, listed

_SELDOM = 0.25
"""A call denies a feature if under this share of the hands that make it have that feature."""
_FAR_FROM_SLAM = 4
"""A slam bid that is so many points short would be wrong with any trumps."""


@dataclass(frozen=True)
class Evidence:
    """About one hand, one meaning of the call that was made, and the meaning that was wanted."""

    position: Position
    hand: Hand
    option: Option
    wanted: Option | None

    @cached_property
    def _usual(self) -> Portrait:
        return portrait(self.position, [self.option])

    @property
    def _points(self) -> Quantity:
        """As the wanted call counts them."""
        return (self.wanted or self.option).points

    def untruth(self, gap: Miss) -> tuple[str, str]:
        """What partner will expect, including what is untrue; and a sentence on what is held."""
        by_shape = [rule for rule in gap.rules if rule.shapes is not None]
        by_strength = [rule for rule in gap.rules if _strength_in(rule, self.hand) is not None]
        points = max(gap.weak, gap.strong)
        call = self.option.call
        if by_strength and call.is_bid and call.level > 5 and gap.weak >= _FAR_FROM_SLAM:
            return self._wrong_strength(by_strength[0], gap)
        if by_shape and (points < 2 * gap.cards or gap.cards > 1 or not by_strength):
            return self._wrong_shape(by_shape)
        if by_strength and (points > 1 or not gap.others):
            return self._wrong_strength(by_strength[0], gap)
        rule = next((rule for rule in gap.rules if rule not in by_strength), gap.rules[0])
        expected = wording.describe(rule) if is_feature(rule) else self._usual.gist
        return expected, self._held(rule) or "Your hand does not have that."

    def too_weak(self, gap: Miss) -> tuple[str, str] | None:
        """As `untruth`, for a hand that should pass: whatever its shape, it lacks the values."""
        rules = [rule for rule in gap.rules if _strength_in(rule, self.hand) is not None]
        strength = self._usual.strength
        is_plain = (
            strength is not None and strength.measure.value(profile(self.hand)) < strength.low
        )
        return self._wrong_strength(rules[0], gap) if rules and is_plain else None

    def _longer_suit(self) -> tuple[str, str] | None:
        """For the natural bid of a suit that is long enough, but is not the longest."""
        bid, lengths = self.option.call.suit, self.hand.lengths
        longest = max(SUITS_DOWN, key=lambda suit: lengths[suit])
        if bid is None or self.option.artificial or lengths[longest] == lengths[bid]:
            return None
        if self._usual.reading.stated.share(SHAPES[:, longest] > SHAPES[:, bid]) > 1 - SURE:
            return None
        held = holding_words(self.hand, (longest, bid))
        return f"at least as many {bid.word} as {longest.word}", f"You have {held}."

    def _wrong_shape(self, rules: list[Condition]) -> tuple[str, str]:
        usual, at_issue = self._usual, {suit for rule in rules for suit in _suits_in(rule)}
        untrue = [
            fact
            for fact in dict.fromkeys((*usual.shape, *true_facts(usual.reading.stated)))
            if not fact.holds(self.hand) and usual.reading.stated.share(fact.shapes) >= SURE
            if not at_issue or not fact.suits or at_issue & set(fact.suits)
        ]
        if not untrue:
            if longer := self._longer_suit():
                return longer
            suits = _suits_deciding(rules[0], self.hand)
            return shape_words(rules[0]), f"You have {holding_words(self.hand, suits)}."
        untrue = [fact for fact in untrue if fact.suits or not at_issue] or untrue
        plainest = min(untrue, key=lambda fact: len(fact.suits))
        told = [fact for fact in untrue if fact in usual.shape][:2] or [plainest]
        told = [fact for fact in told if fact.suits] or told[:1]
        suits = list(dict.fromkeys(suit for fact in told for suit in _notable(fact, self.hand)))
        held = f"You have {holding_words(self.hand, suits)}"
        if self._wants_a_fit(told[0]):
            return f"a fit in {suits[0].word}", f"{held}, and partner has promised none."
        if self.option.joint_rules and told[0].is_length and suits == [self.option.call.suit]:
            opposite = self.position.promised(self.position.turn.partner).bounds(LENGTHS[suits[0]])
            if opposite[0] >= 2:
                total = self.hand.lengths[suits[0]] + int(opposite[0])
                held += f", and partner has promised {int(opposite[0])}: that is only {total}"
        return listed(map(str, told)), f"{held}."

    def _wants_a_fit(self, fact: ShapeFact) -> bool:
        """Whether a rule on the two hands' trumps is left for this hand to meet alone."""
        if not self.option.joint_rules or len(fact.suits) != 1:
            return False
        if self.position.promised(self.position.turn.partner).bounds(LENGTHS[fact.suits[0]])[0] > 1:
            return False
        return self._usual.reading.stated.lengths(fact.suits[0])[0] >= FIT

    def _wrong_strength(self, rule: Condition, gap: Miss) -> tuple[str, str]:
        usual, is_weak = self._usual, gap.weak >= gap.strong
        strength, measure = usual.strength, _strength_in(rule, self.hand)
        if strength is not None and not strength.allows(self.hand) and not strength.proviso:
            return usual.gist, self._count(strength.measure, is_weak=is_weak)
        if isinstance(rule, Within) and measure and (measure is HCP or measure.is_valuation):
            limit = f"{span(*_whole(rule))} {measure.label}"
            limit += " with your shape" * is_either_or(self.option.meaning)
            return limit, self._count(measure, is_weak=is_weak)
        points = counted(int(max(gap.weak, gap.strong)), "point")
        if isinstance(rule, Named) and is_about_strength(rule):
            return rule.label, f"You have about {points} too {'few' if is_weak else 'many'}."
        return (
            f"a {'stronger' if is_weak else 'weaker'} hand, by about {points}",
            self._count(self.option.points, is_weak=is_weak),
        )

    def _count(self, measure: Quantity, *, is_weak: bool) -> str:
        """The hand's sum, and the partnership's where the choice turns on that."""
        position, call = self.position, self.option.call
        own = f"You have {'only ' * is_weak}{hand_sum(self.hand, measure)}"
        shown, both = partners_range(position, measure), pair_sum(position, self.hand, measure)
        if shown is None:
            is_alone = is_weak and self.option.joint_rules and position.auction.last_bid
            return f"{own}, and partner has promised nothing." if is_alone else f"{own}."
        if is_weak:
            return f"{own}. {capitalised(both)}." if both and call.is_game else f"{own}."
        least, most = (measure.value(profile(self.hand)) + each for each in shown)
        game = position.system.game_values or math.inf
        is_slam = self.wanted is not None and self.wanted.call.level > 5 >= call.level
        if both and is_slam:
            return f"{own}. {capitalised(both)}, enough for slam."
        if _is_at_game(position, call) or most < game:
            return f"{own}."
        if both and least >= game:
            return f"{own}. {capitalised(both)}, enough for game."
        if self.wanted is not None and _only_competes(position, self.wanted):
            return f"{own}."
        return f"{own}. Partner may have {wording.number(shown[1])}, so game is still possible."

    def _held(self, rule: Condition) -> str:
        """What the hand has, where a rule on honours looks."""
        held = profile(self.hand)
        if rule.on_suit is not None and rule.shapes is None:
            suit = SUITS[rule.on_suit[0]]
            cards = self.hand.ranks(suit).replace("T", "10")
            return f"Your {suit.word} are {suit.symbol}{cards}." if cards else "You have none."
        match rule:
            case Named():
                return self._held(miss(rule.part, held).rules[0])
            case AnyOf():
                return self._held(min(rule.parts, key=lambda part: miss(part, held).size))
            case Not():
                return self._held(rule.part) if isinstance(rule.part, Within) else ""
            case Within() if rule.shapes is None and rule.quantity.label:
                value, label = rule.quantity.value(held), rule.quantity.label
                if " that " in label:
                    return f"You have {wording.number(value) if value else 'none'}."
                return f"You have {wording.amount(value, label)}."
        if rule.shapes is not None:
            return f"You have {holding_words(self.hand, _suits_deciding(rule, self.hand))}."
        return ""

    def denial(self) -> str:
        """Why a call that fits the hand still misleads: what it denies that the hand has."""
        if self.option.call is PASS and self.option.by_judgement:
            return self.too_strong()
        return self.too_strong() or self._hidden_shape()

    def too_strong(self) -> str:
        held, hands = profile(self.hand), self._usual.reading.after
        strength = portrait(self.position, [self.wanted]).strength if self.wanted else None
        measure = strength.measure if strength else self._points
        usual = hands.values_with(measure, held[4])
        if usual is None or measure.value(held) <= usual[1]:
            return ""
        most = wording.amount(usual[1], measure.label)
        shape = " with your shape" * (usual[1] < hands.values(measure, 0.05)[1])
        count = self._count(measure, is_weak=False)
        return f"{count} After {self._call}, partner will expect at most {most}{shape}."

    def missed_game(self) -> str:
        count = self._count(self._points, is_weak=False)
        if self.option.call is PASS:
            return f"{count} Do not pass."
        return f"{count} But {self._call} is not forcing, so partner may pass it."

    def _hidden_shape(self) -> str:
        if self.wanted is None:
            return ""
        hands = self._usual.reading.after
        wanted = portrait(self.position, [self.wanted]).as_held(self.hand)
        told = [fact for fact in wanted.shape if fact.holds(self.hand)]
        facts = [*told, *(it for it in true_facts(wanted.reading.after) if self._stands_out(it))]
        denied = [it for it in facts if it.holds(self.hand) and hands.share(it.shapes) < _SELDOM]
        if not denied:
            return self._wrong_suit()
        fact = max(denied, key=lambda each: each.is_length)
        have, expect = holding_words(self.hand, _notable(fact, self.hand)), f"not expect {fact}"
        if fact is BALANCED:
            return self._balanced()
        if len(fact.suits) == 1 and fact.is_length:
            most = hands.lengths(fact.suits[0], 1 - SURE)[1]
            is_ruled_out = most < self.hand.lengths[fact.suits[0]]
            expect = f"expect at most {most}" if is_ruled_out else "expect fewer"
        elif (
            len(fact.suits) == 1
            and hands.lengths(fact.suits[0], _SELDOM)[0] > (self.hand.lengths[fact.suits[0]])
        ):
            expect = "expect more"
        return f"You have {have}. After {self._call}, partner will {expect}."

    def _stands_out(self, fact: ShapeFact) -> bool:
        """Two or three cards in a suit are no feature, unless a call speaks of them."""
        return len(fact.suits) != 1 or self.hand.lengths[fact.suits[0]] not in (2, 3)

    def hidden_balance(self) -> str:
        """For a suit that fits the hand, where a limit bid in notrump comes first."""
        wanted = self.wanted
        if wanted is None or wanted.artificial or wanted.call.strain is not Strain.NOTRUMP:
            return ""
        is_shown = BALANCED in portrait(self.position, [wanted]).shape and BALANCED.holds(self.hand)
        return self._balanced() if is_shown and self.option.call.suit is not None else ""

    def _balanced(self) -> str:
        have = f"You have a balanced {hand_sum(self.hand, HCP)}"
        if self.wanted is not None and self.wanted.call is PASS:
            return f"{have}. After {self._call}, partner will expect more points or more shape."
        return (
            f"{have}, and one call shows both that shape and that strength. "
            f"After {self._call}, partner will think that you hold something else."
        )

    def _wrong_suit(self) -> str:
        """For a choice between two suits, in which neither call denies the other suit."""
        assert self.wanted is not None
        shown = (portrait(self.position, [it]).shape for it in (self.wanted, self.option))
        suits = [next((it.suits for it in facts if it.is_length), ()) for facts in shown]
        if len(suits[0]) != 1 or len(suits[1]) != 1 or suits[0] == suits[1]:
            return ""
        (right,), (bid,) = suits
        if self.hand.lengths[right] < self.hand.lengths[bid]:
            return ""
        expected = f"as many {bid.word} as {right.word}"
        if self.hand.lengths[right] == self.hand.lengths[bid]:
            expected = f"more {bid.word} than {right.word}"
        hands = self._usual.reading.after
        margin = self.hand.lengths[right] - self.hand.lengths[bid]
        if hands.share(SHAPES[:, right] - SHAPES[:, bid] >= margin) >= _SELDOM:
            return ""
        have = holding_words(self.hand, sorted((right, bid), reverse=True))
        return f"You have {have}. After {self._call}, partner will expect {expected}."

    def hidden_feature(self) -> str:
        """The honours, or for a pass the values, that the wanted call would have shown."""
        if self.option.call is PASS:
            count = hand_sum(self.hand, self._points)
            return f"With {count} this hand is worth a call. Partner will expect less of a pass."
        features = portrait(self.position, [self.wanted]).features if self.wanted else []
        told = [rule for rule in features if rule not in self._usual.features]
        if not told or isinstance(told[0], Not):
            return ""
        return f"You have {wording.describe(told[0])}, and {self._call} does not tell partner so."

    @property
    def _call(self) -> str:
        return spoken(self.option.call)


def _only_competes(position: Position, option: Option) -> bool:
    """Whether it bids over the opponents for a part-score, with no eye on game."""
    bidder = position.auction.last_bidder
    is_theirs = bidder is not None and bidder.side != position.turn.side
    is_a_try = option.call.is_game or "invite" in option.tags or option.forcing is not Forcing.NONE
    return is_theirs and not is_a_try


def _is_at_game(position: Position, call: Call) -> bool:
    """Whether the call bids game, or our side has bid it or is bound to."""
    auction = position.auction
    is_ours = auction.last_bidder is not None and auction.last_bidder.side == position.turn.side
    has_bid_it = is_ours and auction.last_bid is not None and auction.last_bid.is_game
    return call.is_game or has_bid_it or position.view.game_force


def _strength_in(rule: Condition, hand: Hand) -> Quantity | None:
    """The measure of strength by which the hand misses a rule, if that is how it misses."""
    gap = miss(rule, profile(hand))
    if gap.cards or gap.others:
        return None
    while isinstance(rule, Named | AnyOf | Not):
        if isinstance(rule, AnyOf):
            rule = min(rule.parts, key=lambda part: miss(part, profile(hand)).size)
        else:
            rule = rule.part
    return rule.quantity if isinstance(rule, Within) else HCP


def _whole(rule: Within) -> tuple[float, float]:
    grain = rule.quantity.grain
    low, high = max(rule.low, 0), rule.high
    return -(-low // grain) * grain, high if high == math.inf else high // grain * grain


def _suits_deciding(rule: Condition, hand: Hand) -> list[Strain]:
    """The suits that a rule on shape is about, and the longest if it compares one with that."""
    suits = _suits_in(rule)
    if len(suits) == 1 and rule.on_suit is None:
        longest = [suit for suit in SUITS_DOWN if hand.lengths[suit] == max(hand.lengths)]
        return list(dict.fromkeys(longest[:1] + suits))
    return suits if len(suits) < len(SUITS) else []


def _suits_in(rule: Condition) -> list[Strain]:
    if isinstance(rule, Named | Not):
        return _suits_in(rule.part)
    if isinstance(rule, Within):
        return [suit for suit in SUITS_DOWN if rule.quantity.table[suit].any()]
    parts = rule.parts if isinstance(rule, AllOf | AnyOf) else ()
    return [suit for suit in SUITS_DOWN if any(suit in _suits_in(part) for part in parts)]


def _notable(fact: ShapeFact, hand: Hand) -> list[Strain]:
    """Of the suits that a fact is about, those that settle it for this hand."""
    if len(fact.suits) < 2:
        return list(fact.suits)
    longest = max(hand.lengths[suit] for suit in fact.suits)
    is_settled_by_one = fact.is_length == fact.holds(hand)
    return [suit for suit in fact.suits if not is_settled_by_one or hand.lengths[suit] == longest]
