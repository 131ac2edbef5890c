"""How many of a lesson's boards have each answer, and dealing just that."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, zip_longest

from trainer.bidding import Position
from trainer.bridge import DOUBLE, REDOUBLE, Call, Vulnerability
from trainer.dealing.boards import Mode
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.drills.building import BOARD_LIMIT, Recipe, along, from_definitions
from trainer.drills.choosing import clearest, with_spares
from trainer.drills.ordering import in_teaching_order
from trainer.drills.sets import Problem
from trainer.drills.topics import Topic
from trainer.support.errors import InputError
from trainer.support.notices import notify
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted, listed

_AUCTIONS_FOR_OTHERS = 4
_SAMPLE = 12
_WORDS = {DOUBLE: "Double", REDOUBLE: "Redouble"}


@dataclass(frozen=True)
class Part:
    """One answer of a lesson: some definitions of one name, or a call after given `calls`."""

    name: str
    definitions: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    """The auction, ending in the answer."""


OTHERS = Part("Other answers in the same auctions")
Mix = Mapping[Part, int]


def scaled(mix: Mix, count: int) -> dict[Part, int]:
    """So many boards in the same proportions, to the nearest board."""
    weights = list(mix.values()) if any(mix.values()) else [part != OTHERS for part in mix]
    whole = sum(weights) or 1
    marks = ((2 * count * each + whole) // (2 * whole) for each in accumulate(weights, initial=0))
    return {part: end - start for part, (start, end) in zip(mix, pairwise(marks), strict=True)}


def mix_of_agreements(topics: Iterable[Topic]) -> dict[Part, int]:
    """The proportions to start from: the same for each name.

    With only one name, a third of the boards have other answers, or the student need not think.
    """
    named: dict[str, list[Topic]] = defaultdict(list)
    for topic in topics:
        named[topic.name].append(topic)
    mix = {}
    for name, group in named.items():
        calls = {each.calls for each in group}
        words = f"{name} ({calls.pop()})" if len(calls) == 1 else name
        mix[Part(words, tuple(each.definitions[0] for each in group))] = 2
    return {**mix, OTHERS: int(len(mix) == 1)} if mix else {}


def mix_after(recipe: Recipe, calls: Sequence[Call], progress: Progress = unwatched) -> Mix:
    """Each answer to the auction, with more boards for the usual ones. Raises `InputError`."""
    usual = along(replace(recipe, mode=Mode.VARIED), calls, len(calls), progress)
    times = Counter(problem.calls[len(calls)] for problem in usual)
    vulnerability = recipe.vulnerability or Vulnerability.NONE
    start = Position.start(*recipe.sides, recipe.caller.after(-len(calls)), vulnerability)
    names: dict[Call, str] = {}
    for option in start.following(calls).options:
        if option.playable:
            names.setdefault(option.call, option.name)
    answers = sorted({*names, *times}, key=lambda call: (-times[call], call.is_bid, call.text))
    return {
        Part(f"{call.symbol}: {names.get(call, '')}".rstrip(": "), calls=(*calls, call)): times[
            call
        ]
        for call in answers
    }


def deal_mix(recipe: Recipe, mix: Mix, progress: Progress = unwatched) -> list[Problem]:
    """The boards asked for, shuffled. An answer that has no deal is named, and others fill in.

    Raises `InputError` if there is nothing to deal.
    """
    wanted = {part: count for part, count in mix.items() if count}
    if not wanted.keys() - {OTHERS}:
        raise InputError("Ask for at least one board with an answer of its own.")
    total, rng = replace(recipe, count=sum(wanted.values())).count, random.Random(recipe.seed)
    problems: list[Problem] = []
    contrasts: set[str] = set()
    failures: dict[Part, InputError] = {}

    def report(*_: int) -> None:
        progress(len(problems), total)

    def deal(part: Part, count: int) -> list[Problem]:
        own = replace(recipe, count=count, mode=Mode.NATURAL, seed=rng.getrandbits(32))
        if part == OTHERS:
            others = _others(own, problems, mix, report)
            contrasts.update(each.id for each in others)
            return others
        with suppress(NothingFoundError):  # a rare answer may have no boards to spare
            spared = replace(own, count=min(with_spares(count), BOARD_LIMIT))
            return clearest(_boards(spared, part, report), count)
        return _boards(own, part, report)

    while len(problems) < total:
        for part in sorted(wanted, key=lambda each: each == OTHERS):
            try:
                problems += deal(part, wanted[part]) if wanted[part] else []
            except (ImpossibleError, NothingFoundError) as error:
                failures[part] = error
        if not (left := {p: n for p, n in mix.items() if n and p not in (*failures, OTHERS)}):
            raise next(iter(failures.values()))
        wanted = scaled(left, total - len(problems))
    if failures:
        names = listed(part.name for part in failures)
        notify(f"No deal was found for: {names}. The other answers have more boards instead.")
    return in_teaching_order(problems, contrasts, recipe.systems, rng)


def _boards(recipe: Recipe, part: Part, progress: Progress) -> list[Problem]:
    if part.calls:
        return along(recipe, part.calls, len(part.calls) - 1, progress)
    return from_definitions(recipe, part.definitions, progress)


def _others(
    recipe: Recipe, taught: Sequence[Problem], mix: Mix, progress: Progress
) -> list[Problem]:
    """Boards with the lesson's commonest auctions, on which its calls would be wrong."""
    answers: dict[tuple[Call, ...], list[Call]] = defaultdict(list)
    for problem in taught:
        answers[problem.calls[: problem.key]].append(problem.calls[problem.key or 0])
    ticked = {identity for part in mix for identity in part.definitions}
    auctions = sorted(answers, key=lambda calls: -len(answers[calls]))
    rng, pools = random.Random(recipe.seed), list[list[Problem]]()
    for calls in auctions:
        if len(pools) < _AUCTIONS_FOR_OTHERS or sum(map(len, pools)) < recipe.count:
            size = max(_SAMPLE, recipe.count)
            sample = replace(recipe, count=size, mode=Mode.VARIED, seed=rng.getrandbits(32))
            pools.append(
                [
                    each
                    for each in along(sample, calls, len(calls), progress)
                    if each.calls[len(calls)] not in answers[calls]
                    and each.definition not in ticked
                ]
            )
        if len(pools) >= recipe.count <= sum(map(len, pools)):
            break
    if not (found := [each for turn in zip_longest(*pools) for each in turn if each]):
        raise NothingFoundError("These auctions have no other answer.")
    if len(found) < recipe.count:
        rest = replace(recipe, count=recipe.count - len(found), seed=rng.getrandbits(32))
        found += _others(rest, taught, mix, progress)
    return clearest(found, recipe.count)


def mix_in_words(problems: Sequence[Problem], most: int = 8) -> str:
    """Such as ``12 boards: 8 × Double, 3 × 1♠, 1 × Pass``, by their key calls."""
    times = Counter(each.calls[each.key] for each in problems if each.key is not None)
    parts = [
        f"{count} × {_WORDS.get(call, call.symbol)}" for call, count in times.most_common(most)
    ]
    rest = len(problems) - sum(count for _, count in times.most_common(most))
    parts += [counted(rest, "other")] * bool(rest and parts)
    return counted(len(problems), "board") + (f": {', '.join(parts)}" if parts else "")
