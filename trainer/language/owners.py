"""What a seat or a side has shown: ``partner.hcp``, ``rho.first``, ``we.points``."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from trainer.hands import arithmetic
from trainer.hands.census import usual
from trainer.hands.conditions import ALWAYS
from trainer.language.mistakes import Fault
from trainer.language.situation import Player
from trainer.language.terms import PARTNER, SITUATION, Kind, Scope, Term, as_number, built

OWNERS = {
    "my": (0,),
    "lho": (1,),
    "partner": (2,),
    "rho": (3,),
    "we": (0, 2),
    "shown": (0, 2),
    "they": (1, 3),
}
"""The places, counted from the caller, that each word before a dot speaks of."""

REGISTERS = ("opening", "trump", "first", "second", "third", "fourth")


def _register(name: str) -> Callable[[Player], Any]:
    return lambda player: player.register(name)


PROPERTIES: dict[str, tuple[Kind, Callable[[Player], Any]]] = {
    # 'partner.trump' is partner's length in trumps, so that register is read as 'agreed'.
    **{name.replace("trump", "agreed"): (Kind.SUIT, _register(name)) for name in REGISTERS},
    **{
        name: (kind, attrgetter(name.replace("-", "_")))
        for kind, names in {
            Kind.CALL: ("call", "first-bid", "last-bid"),
            Kind.SUIT: ("suit",),
            Kind.SUITS: ("suits",),
            Kind.NUMBER: ("jumped", "turns", "bids", "actions"),
            Kind.TRUTH: ("opened", "passed", "vulnerable", "forcing", "artificial"),
        }.items()
        for name in names
    },
}
_FOR_A_SIDE: dict[Kind, Callable[[Any, Any], Any]] = {
    Kind.NUMBER: lambda one, other: one + other,
    Kind.TRUTH: lambda one, other: one or other,
    Kind.SUITS: lambda one, other: tuple(dict.fromkeys(one + other)),
}


def _of_players(owner: str, kind: Kind, read: Callable[[Player], Any]) -> Term:
    first, *others = OWNERS[owner]
    if not others:
        return built(kind, lambda s: read(s[SITUATION].players[first]), (), reads=SITUATION)
    if kind not in _FOR_A_SIDE:
        raise Fault(
            f"This belongs to one player, not to '{owner}'.", "Use my, partner, lho or rho."
        )
    join = _FOR_A_SIDE[kind]

    def run(scope: Scope) -> Any:
        players = scope[SITUATION].players
        return join(read(players[first]), read(players[first + 2]))

    return built(kind, run, (), reads=SITUATION)


def owned_property(owner: str, name: str) -> Term:
    return _of_players(owner, *PROPERTIES[name])


def owned_tags(owner: str, tags: frozenset[str], *, ever: bool) -> Term:
    """Whether the owner's last call, or any call of theirs, has one of the tags."""
    read = attrgetter("all_tags" if ever else "tags")
    return _of_players(owner, Kind.TRUTH, lambda player: not tags.isdisjoint(read(player)))


def _about_a_hand(owner: str, term: Term) -> Term:
    if not term.on_hand:
        raise Fault(
            f"'{owner}.' is followed by something that is not about a hand.",
            f"Remove '{owner}.', or name a measure or a suit after it.",
        )
    return term


def usual_measure(owner: str, term: Term) -> Term:
    """What the owner holds on average, over the hands that fit the promises."""
    if term.kind is Kind.TRUTH:
        raise Fault(
            "'usual.' is followed by a condition, which has no average.",
            "Name a suit or a number such as hcp, or use 'may.' for what is possible.",
        )
    term = _about_a_hand(owner, as_number(term))
    inner, is_with_my_hand = term.run, owner == "we"
    places = OWNERS["partner" if is_with_my_hand else owner]

    def run(scope: Scope) -> Any:
        amount, players = inner(scope), scope[SITUATION].players
        shown = sum(usual(players[each].promised, amount) for each in places)
        return arithmetic.add(amount, shown) if is_with_my_hand else shown

    return built(Kind.NUMBER, run, [term], on_hand=is_with_my_hand, reads=SITUATION)


def owned_measure(owner: str, term: Term, *, upper: bool) -> Term:
    """The least (or most) that the owner has promised; for a condition, surely (or possibly)."""
    term = _about_a_hand(owner, term if term.kind is Kind.TRUTH else as_number(term))
    inner, places = term.run, OWNERS[owner]
    place = places[-1]

    def truth(scope: Scope) -> bool:
        condition, players = inner(scope), scope[SITUATION].players
        for each in places:
            promised = players[each].promised
            if promised.allows(condition) if upper else promised.implies(condition):
                return True
        return False

    def one(scope: Scope) -> Any:
        return scope[SITUATION].players[place].promised.bounds(inner(scope))[upper]

    def both(scope: Scope) -> Any:
        amount, players = inner(scope), scope[SITUATION].players
        return sum(players[each].promised.bounds(amount)[upper] for each in places)

    def our_hands(scope: Scope) -> Any:
        amount = inner(scope)
        return arithmetic.add(amount, scope[SITUATION].players[2].promised.bounds(amount)[upper])

    def in_either_hand(scope: Scope) -> Any:
        condition, promised = inner(scope), scope[SITUATION].players[2].promised
        there = promised.allows(condition) if upper else promised.implies(condition)
        return ALWAYS if there else condition

    if term.kind is Kind.TRUTH:
        run = in_either_hand if owner == "we" else truth
    else:
        run = our_hands if owner == "we" else one if len(places) == 1 else both
    reads = f"{SITUATION} {PARTNER}" if 2 in places and not upper else SITUATION
    return built(term.kind, run, [term], on_hand=owner == "we", reads=reads)
