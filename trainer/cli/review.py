"""``review``."""

import click

from trainer.agreements.ranking import Group, Ranked, grouped, loss_words, ranked
from trainer.agreements.review import Reviewed, review, seats_named, summary
from trainer.cli import shared
from trainer.cli.grade import brief_option, cost_answer, scoring_option
from trainer.cli.shared import Answer
from trainer.coach.costs import Scoring, cost_words
from trainer.coach.marks import HEADINGS
from trainer.formats.boards import read_boards
from trainer.language import DEFAULT_SYSTEM, load_system

_DEAREST = 10


def _reviewed(each: Reviewed, scoring: Scoring) -> Answer:
    record = each.record
    departures = [
        {
            "index": departure.index,
            "seat": departure.seat.letter,
            "call": departure.call.text,
            "system_call": departure.system_call.text,
            "grade": departure.mark.value,
            "reason": departure.reason,
            "cost": cost_answer(departure.cost, scoring, departure.mark, departure.reason),
        }
        for departure in each.departures
    ]
    return {
        "board": record.label,
        "deal": "N:" + " ".join(str(hand or "-") for hand in record.hands),
        "dealer": record.auction.dealer.letter,
        "vul": record.vulnerability.value,
        "auction": str(record.auction),
        "departures": departures,
    }


def _rounded(loss: float | None) -> float | None:
    return None if loss is None else round(loss, 2)


def _ranked(each: Ranked) -> Answer:
    return {
        "board": each.record.label,
        "board_index": each.place,
        "index": each.departure.index,
        "loss": _rounded(each.loss),
    }


def _group(group: Group) -> Answer:
    source = group.members[0].departure.source
    return {
        "id": source and source.id,
        "name": group.name,
        "loss": _rounded(group.loss),
        "departures": list(map(_ranked, group.members)),
    }


def _print_group(group: Group, scoring: Scoring) -> None:
    print(f"{group.name}: {group.words(scoring)}")
    for each in group.members:
        record, departure = each.record, each.departure
        print(
            f"  Board {each.board}, dealer {record.auction.dealer}, "
            f"vul {record.vulnerability}: {record.auction}\n"
            f"  {departure.seat.word} bid {departure.call} (call {departure.index + 1}) with "
            f"{record.hands[departure.seat]}.\n    {HEADINGS[departure.mark]}. {departure.reason}"
        )
        if departure.cost:
            print("   ", cost_words(departure.cost, scoring, departure.mark, departure.reason))
    print()


def _print_dearest(ranking: list[Ranked], scoring: Scoring) -> None:
    dearest = [each for each in ranking if (each.loss or 0) > 0][:_DEAREST]
    if len(ranking) > 1 and dearest:
        print("The dearest calls")
        for number, each in enumerate(dearest, 1):
            found = each.departure
            print(
                f"{number:3}. {loss_words(each.loss, scoring)}: board {each.board}, "
                f"{found.seat.word}'s {found.call} for {found.system_call} ({found.agreement})"
            )
        print()


@click.command("review")
@click.argument("file")
@shared.system_option
@click.option("--opponents", metavar="SYSTEM", help="The other pair's system. [default: the same]")
@click.option("--pair", "--seats", default="all", show_default=True, help="NS, EW, all or a seat.")
@click.option("--player", default="", metavar="NAME", help="This player's pair, wherever it sat.")
@scoring_option
@brief_option
@shared.json_option
@shared.unused_db_option
def review_command(
    file: str,
    system: str | None,
    opponents: str | None,
    pair: str,
    player: str,
    scoring: str | None,
    brief: bool,
    as_json: bool,
) -> None:
    """Rank the departures from the system in a PBN or LIN file, by agreement and cost."""
    ours, seats = load_system(system or DEFAULT_SYSTEM), seats_named(pair)
    form = Scoring.parse(scoring or "imps")
    theirs = load_system(opponents) if opponents else None
    with shared.progress_bar("boards") as progress:
        reading = read_boards(file, progress)
        reviewed = review(
            reading.records,
            ours,
            seats=seats,
            player=player,
            opponents=theirs,
            priced=not brief,
            progress=progress,
        )
    faults = [*reading.skipped, *reading.warnings]
    ranking = ranked(reviewed, form)
    if as_json:
        skipped = [{"line": fault.line, "reason": fault.reason} for fault in faults]
        shared.print_json(
            {
                "boards": [_reviewed(each, form) for each in reviewed],
                "skipped": skipped,
                "ranking": list(map(_ranked, ranking)),
                "agreements": list(map(_group, grouped(ranking))),
            }
        )
        return
    _print_dearest(ranking, form)
    for group in grouped(ranking):
        _print_group(group, form)
    for fault in reading.skipped:
        print(f"Not reviewed, {fault}")
    for fault in reading.warnings:
        print(f"Note on {fault}")
    print(summary(reviewed))
