"""Dealing for a lesson that is a plain drill: from course file 1, or on reading an auction."""

import random
from dataclasses import replace

from trainer.bridge import Auction
from trainer.course.lessons import OpenDrill
from trainer.dealing.modes import Mode
from trainer.drills.exercises import Systems
from trainer.drills.sets import Kind, Problem
from trainer.support.progress import Progress

_READ_AT_A_TIME = 3


def deal_drill(
    drill: OpenDrill, systems: Systems, count: int, rng: random.Random, progress: Progress
) -> list[Problem]:
    """Shared out among its auctions and its definitions; none if the system has none of them."""
    from trainer.drills.building import Recipe, from_auction, from_definitions  # slow to import

    # A system that extends the course's own may have switched some definitions off.
    known = [identity for identity in drill.definitions if systems[0].find(identity)]
    auctions = list(drill.auctions)
    if drill.kind is Kind.READ:  # these auctions are long, and slow to deal for
        auctions = rng.sample(auctions, min(len(auctions), _READ_AT_A_TIME))
    sources = len(auctions) + bool(known)
    if not sources:
        return []
    recipe = Recipe(systems, -(-count // sources), mode=drill.mode, kind=drill.kind)
    recipe = replace(recipe, asks=drill.asks, to_the_end=drill.to_the_end, seed=rng.getrandbits(32))
    problems = from_definitions(recipe, known, progress) if known else []
    for auction in auctions:
        problems += from_auction(recipe, Auction.parse(auction).calls, progress=progress)
    if drill.mode is not Mode.NEAR_MISSES:  # those come in pairs
        rng.shuffle(problems)
    return problems[:count]
