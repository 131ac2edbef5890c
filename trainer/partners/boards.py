"""Boards for a match, on which each partner gets each part to play."""

import random
from collections.abc import Sequence

from trainer.bridge import Board, Deal
from trainer.dealing.boards import Mode, boards_for_definitions
from trainer.language import System
from trainer.language.headings import context_heading
from trainer.partners.sheets import Sheet
from trainer.partners.terms import GUEST, HOST, Terms
from trainer.support.progress import Progress, unwatched

DRILL_BOARDS = 8


def any_boards(count: int, seed: int | None = None) -> list[Board]:
    """Shuffled, and turned so that the pair has at least half the points."""
    rng, boards = random.Random(seed), []
    for number in range(1, count + 1):
        deal = Deal.shuffled(rng)
        is_theirs = deal[HOST].hcp + deal[GUEST].hcp < 20
        boards.append(Board.numbered(number, deal.turned(-is_theirs)))
    return boards


def boards_on(
    systems: tuple[System, System],
    definitions: Sequence[str],
    count: int,
    seed: int | None = None,
    progress: Progress = unwatched,
) -> list[Board]:
    """On each, one of these definitions comes up: for the host on half, and else for the guest."""
    wanted = [systems[0].definition(each) for each in definitions]
    mode = Mode.SPREAD if len({each.name for each in wanted}) > 1 else Mode.NATURAL
    dealt = boards_for_definitions(
        *systems, wanted, count, HOST, mode=mode, seed=seed, progress=progress
    )
    boards = [each.board for each in dealt.boards]
    boards[::2] = [each.turned(2) for each in boards[::2]]
    random.Random(seed).shuffle(boards)
    return boards


def drill_for_both(
    sheet: Sheet,
    ours: System,
    definitions: Sequence[str],
    *,
    by_mail: bool,
    progress: Progress = unwatched,
) -> Terms:
    """A short match for the same pair and opponents. Its title does not name the call."""
    theirs = sheet.terms.systems()[1] if sheet.terms.opponents else ours
    return Terms.new(
        sheet.player,
        boards_on((ours, theirs), definitions, DRILL_BOARDS, progress=progress),
        ours.name,
        theirs.name * (theirs is not ours),
        title=f"Drill: {context_heading(ours, ours.definition(definitions[0]).context)}",
        guest=sheet.partner,
        by_mail=by_mail,
        carding=sheet.terms.carding,
    )
