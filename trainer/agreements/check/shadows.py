"""Definitions that are never chosen, and why."""

from collections import Counter
from dataclasses import dataclass

from trainer.agreements.check.faults import IsOwn, placed
from trainer.agreements.survey.seats import (
    examples,
    hands_at,
    may_hold,
    past_of,
    shown_by,
)
from trainer.agreements.survey.written import written
from trainer.bidding import Option, Position, choose
from trainer.bridge import Hand
from trainer.coach.summaries import titled
from trainer.dealing.auctions import narrowed
from trainer.hands import wording
from trainer.hands.conditions import NEVER
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.language import Definition
from trainer.support.lazy import cached_property

_EXACT_TRIALS = 12
_READS_THE_AUCTION = frozenset(
    {"my", "partner", "we", "shown", "they", "lho", "rho", "when", "if", "else", "for", "next"}
)


@dataclass(frozen=True)
class Miss:
    """A position where a definition applies, but no hand takes it."""

    position: Position
    offer: Option

    @cached_property
    def _fitting(self) -> HandSet:
        return narrowed(hands_at(self.position), self.offer.meaning)

    @property
    def hands(self) -> HandSet:
        """Those that it was written for or, if there are none, any that the seat may hold."""
        return self._fitting or hands_at(self.position)

    @cached_property
    def hand(self) -> Hand:
        return examples(self.position, self.hands)[0]

    @cached_property
    def _is_claimed(self) -> bool:
        return self.offer.definitions not in (each.definitions for each in self.position.options)

    @cached_property
    def blocker(self) -> Option | None:
        """What takes its call, or its hands."""
        if self._is_claimed:
            return next((o for o in self.position.options if o.call is self.offer.call), None)
        return choose(self.position, self.hand).option if self._fitting else None

    @property
    def reason(self) -> str:
        start, blocker = placed(self.position), self.blocker
        if blocker and self._is_claimed:
            return (
                f"{start}, its call already belongs to {titled(blocker)}{_at(blocker)}. "
                "Remove one of them, or mark the later one 'shares' or 'adds'."
            )
        if blocker:
            return (
                f"{start}, every hand that fits it has a call that comes first: this one bids "
                f"{titled(blocker)}{_at(blocker)}. Move it up, or narrow the other."
            )
        if not EVERY_HAND.where(self.offer.meaning):
            return f"{start}, no hand can meet all of its rules."
        shows = wording.describe(self.offer.meaning)
        return f"{start}, it needs {shows}, which the same player's earlier calls rule out."


def _at(option: Option) -> str:
    return f" at {option.definition.file.name}:{option.definition.line}"


class Shadows:
    """Keeps track of which definitions some hand chooses, and of where the others missed."""

    def __init__(self, is_own: IsOwn) -> None:
        self._is_own = is_own
        self.chosen: set[Definition] = set()
        """With those that may be: only the user's own are put to an exact test."""
        self.misses: dict[Definition, Miss] = {}
        self._trials = Counter[Definition]()
        self._tried: set[object] = set()

    def is_settled(self, definition: Definition) -> bool:
        return definition in self.chosen or self._trials[definition] >= _EXACT_TRIALS

    def weigh(self, position: Position, offer: Option, *, exactly: bool) -> bool:
        """Note how an offer fares, and say whether it is chosen here."""
        definition = offer.definitions[-1]
        same = (offer.call, offer.definitions)
        option = next((o for o in position.options if (o.call, o.definitions) == same), None)
        own = self._is_own(definition)
        shown = NEVER if option is None else shown_by(option, position)
        taken = may_hold(position, shown, strictly=own)
        if taken and own:
            trial = past_of(position), shown
            if not exactly or trial in self._tried:
                return False
            self._trials[definition] += 1
            if not (taken := bool(narrowed(hands_at(position), shown))):
                self._tried.add(trial)
        if taken:
            self.chosen.update(offer.definitions)
        elif definition not in self.misses and (not own or hands_at(position)):
            self.misses[definition] = Miss(position, offer)
        return taken

    def never_chosen(self) -> dict[Definition, Miss]:
        """The user's own that missed everywhere, and shipped ones that cannot do otherwise."""
        return {
            definition: miss
            for definition, miss in self.misses.items()
            if definition not in self.chosen
            and not _is_a_deliberate_bar(definition)
            and (self._is_own(definition) or self._is_certain(definition, miss))
        }

    def _is_certain(self, definition: Definition, miss: Miss) -> bool:
        """Whether a neighbour blocks it in a way that does not depend on the auction.

        A general rule that is outranked in all the auctions seen may yet win in another.
        """
        texts, places = written(miss.position.system), miss.position.system.declared.places()

        def is_steady(each: Definition) -> bool:
            return not texts[each.id].words & _READS_THE_AUCTION

        def is_neighbour(option: Option) -> bool:
            other = option.definition
            if other.origin.file != definition.origin.file and definition.context in places:
                return False  # a convention is there to displace a place's own lines
            return (other.context, other.parent) == (definition.context, definition.parent)

        def survives_as_much(other: Definition) -> bool:
            ours, theirs = texts[definition.id], texts[other.id]
            afters = [each.after.text if each.after else "" for each in (definition, other)]
            inside = ours.blocks[: len(theirs.blocks)] == theirs.blocks
            return inside and afters[0] == afters[1]

        position, offer = miss.position, miss.offer
        if len(offer.definitions) > 1 or not is_steady(definition):
            return False
        above = [
            option
            for option in position.offers
            if option.rank < offer.rank and option.playable and is_neighbour(option)
            if is_steady(option.definition) and survives_as_much(option.definition)
            # In a context that is used at many heights, a cheaper call may be past.
            if definition.parent or option.call.index >= offer.call.index
        ]
        if not above or not hands_at(position):
            return False
        if any(option.call is offer.call for option in above):
            return not (definition.shares or definition.adds or definition.calls.variable)
        left = whole = EVERY_HAND.where(offer.meaning)
        for option in above:
            left -= whole.where(option.meaning)
        return not left and miss.blocker is not None


def _is_a_deliberate_bar(definition: Definition) -> bool:
    """``false`` as a meaning keeps a call from the definitions below."""
    rules = (rule.node for each in definition.clauses.rule_sets for rule in each)
    return any(rule.data == "name" and rule.children == ("false",) for rule in rules)
