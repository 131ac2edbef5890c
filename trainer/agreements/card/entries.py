"""The lines of a card that say what calls mean, in the words of ``explain``."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from trainer.agreements.card.alerts import AlertRule, mark_of
from trainer.agreements.card.forms import Question, Variant, topics
from trainer.agreements.notes.rows import is_changed, live_options
from trainer.bidding import Position, Step, disclose
from trainer.bridge import PASS, SUITS, Auction, Call, Seat, Strain, Vulnerability
from trainer.coach.readings import Reading
from trainer.coach.summaries import summarise
from trainer.hands.diagram import TooComplexError
from trainer.hands.quantities import HCP, LENGTHS
from trainer.language import DEFAULT_SYSTEM, Forcing, System, load_system

_FORCES = {Forcing.NONE: "", Forcing.ROUND: "F", Forcing.GAME: "GF"}
_NO_TOP = 28
"""A limit as high as this is set by the pack, not by an agreement."""
_USUAL = Variant("")
_USUAL_HCP = re.compile(r"usually \S+ HCP")


@dataclass(frozen=True)
class CardEntry:
    """One line of a card."""

    label: str
    """The calls, or a convention's title."""
    name: str = ""
    shows: str = ""
    force: str = ""
    mark: str = ""
    own: bool = False
    note: str = ""
    """When it applies, such as ``vul``."""
    steps: tuple[Step, ...] = ()
    """The calls of which it is true."""
    convention: str = ""

    @property
    def words(self) -> str:
        return "; ".join(
            filter(None, (": ".join(filter(None, (self.name, self.shows))), self.force))
        )


def entry_for(step: Step, alerts: Sequence[AlertRule], *, hcp: bool = False) -> CardEntry | None:
    """None for a call that the system does not define, or that no hand can make."""
    told = summarise(step) if Reading(step.before, step.options).is_possible else None
    if told is None:
        return None
    shows = told.shows or " ".join(told.notes[: step.options[0].text_only]).rstrip(".")
    shows = _hedged(shows, step) if not told.others else shows
    shows += "".join(f"; or {name}: {other}" for name, other in told.others if other)
    if (hcp or _USUAL_HCP.search(shows)) and (limits := ", ".join(_limits(step, shows))):
        shows = f"{shows} ({limits})".lstrip()
    is_idle = told.name.lower() in (f"opening {step.call.symbol.lower()}", shows.lower())
    is_waived = step.forcing is Forcing.NONE and told.name.lower().startswith("forcing")
    return CardEntry(
        label_of([step]),
        "" if is_waived or (is_idle and shows) else told.name,
        shows,
        "not forcing" if is_waived else _force(step),
        mark_of(step, alerts),
        any(is_changed(each.definition, step.before.system) for each in step.options),
        steps=(step,),
    )


def _force(step: Step) -> str:
    """Nobody needs telling that a takeout double is forcing."""
    is_takeout = not step.call.is_bid and "takeout" in step.options[0].tags
    return "" if is_takeout else _FORCES[step.forcing]


def _hedged(shows: str, step: Step) -> str:
    """A summary may overlook a few hands, and a card must not deny a length that they have."""
    for suit in SUITS:
        if found := re.search(rf"(?<!usually )at most (\d) {suit.word}", shows):
            with suppress(TooComplexError):
                shown = disclose(step.before.after(step.call), step.seat)
                if shown.range_of(LENGTHS[suit]).bounds[1] > int(found[1]) and "; or" not in shows:
                    shows = shows.replace(found[0], f"usually {found[0]}")
    return shows


def _limits(step: Step, shows: str) -> Iterator[str]:
    """The exact high-card points and the least length, where the usual hand leaves them open."""
    suit = step.call.suit
    with suppress(TooComplexError):
        shown = disclose(step.before.after(step.call), step.seat)
        if "HCP" not in shows or "(fewer with" in shows or _USUAL_HCP.search(shows):
            low, high = shown.range_of(HCP).bounds
            if high < _NO_TOP:
                yield f"{low:g} HCP" if low == high else f"{low:g}-{high:g} HCP"
            elif low:
                yield f"{low:g}+ HCP"
        if suit is not None and re.search(rf"usually \S+ {suit.word}", shows):
            yield f"always {shown.range_of(LENGTHS[suit]).bounds[0]:g}+ {suit.word}"


def answers(system: System, question: Question, alerts: Sequence[AlertRule]) -> list[CardEntry]:
    """A line for each call, and one more for each seat or vulnerability at which it differs."""
    told, asked = set[tuple[str, str]](), question.each_call
    found = []
    for variant in (_USUAL, *(topics().variants[name] for name in question.also)):
        for step in _steps(system, question, variant):
            entry = entry_for(step, alerts, hcp=question.hcp)
            if entry and (entry.label, entry.words) not in told:
                told.add((entry.label, entry.words))
                found.append(replace(entry, note=variant.note or question.note))
    return sorted(found, key=lambda entry: asked.index(entry.steps[0].call))


@lru_cache(8)
def _opponents(name: str, conventions: tuple[str, ...]) -> System:
    system = load_system(name or DEFAULT_SYSTEM)
    return system.with_choices(f"on {' '.join(conventions)}") if conventions else system


def our_turn(
    system: System,
    calls: Sequence[Call],
    vulnerability: Vulnerability,
    theirs: System | None = None,
) -> Position:
    """North deals. By default the opponents' bids are natural, whatever ours are."""
    sides = system, theirs or load_system(DEFAULT_SYSTEM)
    north_south, east_west = sides[:: -1 if len(calls) % 2 else 1]
    return Position.start(north_south, east_west, Seat.NORTH, vulnerability).following(calls)


def _steps(system: System, question: Question, variant: Variant) -> Iterator[Step]:
    vulnerability = Vulnerability.BOTH if variant.vulnerable else Vulnerability.NONE
    theirs = _opponents(question.against, tuple(question.playing))
    for text in question.after:
        calls = (*[PASS] * variant.passes, *Auction.parse(text).calls)
        position = our_turn(system, calls, vulnerability, theirs)
        ours = (each for each in position.steps if each.seat.side == position.turn.side)
        made = [each for each in ours if each.call is not PASS]
        is_coded = question.natural and any(each.artificial for each in made[:2])
        if is_coded or not all(each.options for each in made):
            continue
        asked = question.each_call
        live = live_options(position, (each for each in position.options if each.call in asked))
        for call in dict.fromkeys(each.call for each in live):
            step = position.after(call).steps[-1]
            kinds = {"artificial": step.artificial, "forcing": step.forcing is not Forcing.NONE}
            if kinds.get(question.only, True):
                yield step


def merged(entries: Iterable[CardEntry]) -> list[CardEntry]:
    """Calls that mean the same share a line, and so do those that differ only in their suit."""
    kept = list(entries)
    for wording in (lambda entry: entry), _in_any_suit:
        alike: dict[object, list[CardEntry]] = {}
        for entry in kept:
            alike.setdefault(replace(wording(entry), label="", steps=()), []).append(entry)
        kept = []
        for first, *others in alike.values():
            steps = tuple(step for each in (first, *others) for step in each.steps)
            shared = replace(wording(first), label=label_of(steps), steps=steps)
            kept.append(shared if others else first)
    return kept


def without_repeats(entries: Iterable[CardEntry]) -> list[CardEntry]:
    """Lines that differ only in when they apply become one: ``strong or weak``."""
    kept: dict[object, CardEntry] = {}
    for entry in entries:
        first = kept.setdefault(key := (entry.label, entry.words, entry.mark), entry)
        if first.note != entry.note:
            note = first.note and entry.note and f"{first.note} or {entry.note}"
            kept[key] = replace(first, note=note, steps=first.steps + entry.steps)
    return list(kept.values())


def _in_any_suit(entry: CardEntry) -> CardEntry:
    shows = entry.shows
    bid = {step.call.suit for step in entry.steps}
    opened = {_opening(step) for step in entry.steps}
    if len(bid) == 1:
        shows = _renamed(shows, bid.pop(), "cards", "the suit")
    if len(opened) == 1:
        shows = _renamed(shows, opened.pop(), "in opener's suit", "opener's suit")
    return replace(entry, shows=shows)


def _opening(step: Step) -> Strain | None:
    return next((each.call.suit for each in step.before.steps if each.call.is_bid), None)


def _renamed(text: str, suit: Strain | None, after_a_length: str, elsewhere: str) -> str:
    if suit is None:
        return text
    text = re.sub(rf"(?:(?<=[\d+])|(?<=more)) {suit.word}\b", f" {after_a_length}", text)
    return re.sub(rf"\b(in|outside|and) {suit.word}\b", rf"\1 {elsewhere}", text)


def with_suit_symbols(text: str) -> str:
    """``5+ hearts`` as ``5+ ♥``."""
    for suit in SUITS:
        text = re.sub(rf"(?<=[\d+]) {suit.word}\b", f"\N{NO-BREAK SPACE}{suit.symbol}", text)
    return text


def label_of(steps: Sequence[Step]) -> str:
    """``1♥/1♠–2NT``, or ``1♥–2♥, 1♠–2♠``. Their calls are in brackets."""
    calls: dict[str, list[str]] = {}
    for step in steps:
        calls.setdefault(_lead_up(step), []).append(step.call.symbol)
    auctions: dict[str, list[str]] = {}
    for auction, symbols in calls.items():
        auctions.setdefault("/".join(symbols), []).append(auction)
    return ", ".join(
        f"{start}–{symbols}" if start else symbols
        for symbols, starts in auctions.items()
        for start in (starts if "–" in "".join(starts) else ["/".join(starts)])
    )


def _lead_up(step: Step) -> str:
    """From the opening bid on. Their passes are left out, but for one before a reopening call."""
    words: list[str] = []
    for each in step.before.steps:
        is_ours = each.seat.side == step.seat.side
        if each.call is not PASS:
            words.append(each.call.symbol if is_ours else f"({each.call.symbol})")
        elif words and (is_ours or words[-1] == "P"):
            words.append("P" if is_ours else "(P)")
    return "–".join(words)
