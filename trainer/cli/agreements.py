"""``check``, ``diff``, ``match`` and ``review``."""

from collections.abc import Callable
from typing import Any

import click

from trainer.analysis.agreements.check import check
from trainer.analysis.agreements.diff import diff
from trainer.analysis.agreements.differences import Case, Difference
from trainer.analysis.agreements.findings import Finding, how_often
from trainer.analysis.agreements.match import Swing, match
from trainer.analysis.agreements.review import Reviewed, review, seats_named, summary
from trainer.analysis.agreements.scope import DEFAULT_BUDGET, Scope
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.cli import shared
from trainer.formats.boards import read_boards
from trainer.language import DEFAULT_SYSTEM, load_system
from trainer.support.words import counted

Answer = dict[str, Any]
_Command = Callable[..., None]

_MOST_BUDGET = 100_000
_SWINGS_SHOWN = 8


def _walk_options(command: _Command) -> _Command:
    options = (
        click.option("--auction", default="", help="Look only at auctions that begin so."),
        shared.dealer_option,
        click.option("--vul", metavar="VUL", help="none, ns, ew or both. [default: all four]"),
        shared.opponents_option,
        click.option(
            "--budget",
            type=click.IntRange(1, _MOST_BUDGET),
            default=DEFAULT_BUDGET,
            show_default=True,
            help="How many of the commonest auctions to look at.",
        ),
        shared.json_option,
        shared.unused_db_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _scope(options: Answer) -> Scope:
    return Scope(
        Auction.parse(options["auction"], Seat.parse(options["dealer"] or "N")),
        Vulnerability.parse(options["vul"]) if options["vul"] else None,
        load_system(options["opponents"]) if options["opponents"] else None,
        options["budget"],
    )


def _situation(auction: Auction, vulnerability: Vulnerability, hand: Hand) -> Answer:
    return {
        "dealer": auction.dealer.letter,
        "vul": vulnerability.value,
        "auction": str(auction),
        "hand": str(hand),
    }


def _print_situation(auction: Auction, vulnerability: Vulnerability, hand: Hand) -> None:
    print(
        f"    {auction.turn.word} holds {hand} ({hand.hcp} HCP). "
        f"Dealer {auction.dealer}, vul {vulnerability}, auction: {str(auction) or 'none'}"
    )


def _print_findings(heading: str, findings: list[Finding]) -> None:
    if findings and heading:
        print(f"{heading}\n")
    for each in findings:
        often = f", {how_often(each.frequency)}" if each.frequency else ""
        print(f"{each.file}:{each.line}: {each.kind.value}{often}\n    {each.message}")
        _print_situation(each.auction, each.vulnerability, each.hand)
        print()


@click.command("check")
@click.argument("system")
@click.option(
    "--every-definition", is_flag=True, help="Seek a shipped system's definitions as a user's are."
)
@_walk_options
def check_command(system: str, every_definition: bool, **options: Any) -> None:
    """Find holes, shadowed definitions, passable forces, dead ends and ties."""
    loaded = load_system(system)
    with shared.progress_bar("auctions") as progress:
        report = check(loaded, _scope(options), progress, every_definition=every_definition)
    if options["as_json"]:
        findings = [
            {
                "kind": each.kind.value,
                "message": each.message,
                "file": str(each.file),
                "line": each.line,
                **_situation(each.auction, each.vulnerability, each.hand),
                "frequency": each.frequency,
                "own": each.own,
            }
            for each in report.findings
        ]
        extent = {"auctions": report.auctions, "floor": report.floor, "text": report.extent}
        shared.print_json({"findings": findings, "looked_at": extent})
    else:
        own = [each for each in report.findings if each.own]
        others = [each for each in report.findings if not each.own]
        _print_findings("In your own agreements" if others else "", own)
        _print_findings("" if loaded.is_shipped else "In the shipped system", others)
        print(f"{counted(len(report.findings), 'finding', 'No')}. {report.extent}")
    raise SystemExit(1 if report.findings else 0)


def _case(case: Case) -> Answer:
    return {
        "kind": case.kind,
        **_situation(case.auction, case.vulnerability, case.hand),
        "calls": [call.text for call in case.calls],
        "frequency": case.frequency,
        "meanings": list(case.meanings),
    }


def _print_difference(difference: Difference) -> None:
    print(f"{difference.file}:{difference.line}: {difference.title}")
    for meaning, system in zip(difference.cases[0].meanings, ("first: ", "second:"), strict=True):
        print(f"    {system} {meaning}")
    for case in filter(None, (*difference.cases, difference.consequence)):
        later = "As a result, " if case is difference.consequence else ""
        print(f"  {later}{how_often(case.frequency)}: {case.message}")
        _print_situation(case.auction, case.vulnerability, case.hand)
    print()


@click.command("diff")
@click.argument("first")
@click.argument("second")
@_walk_options
def diff_command(first: str, second: str, **options: Any) -> None:
    """Find where two systems call differently, or read a call differently."""
    systems = load_system(first), load_system(second)
    with shared.progress_bar("auctions") as progress:
        comparison = diff(*systems, _scope(options), progress)
    if options["as_json"]:
        cases = [
            {
                **_case(case),
                "finding": number,
                "title": each.title,
                "file": str(each.file),
                "line": each.line,
                "consequence": each.consequence and _case(each.consequence),
            }
            for number, each in enumerate(comparison.differences, 1)
            for case in each.cases
        ]
        cases.sort(key=lambda case: -case["frequency"])
        extent = {"auctions": comparison.auctions, "text": comparison.extent}
        shared.print_json({"differences": cases, "looked_at": extent})
    else:
        for difference in comparison.differences:
            _print_difference(difference)
        print(f"{counted(len(comparison.differences), 'difference', 'No')}. {comparison.extent}")
    raise SystemExit(1 if comparison.differences else 0)


def _print_swings(heading: str, swings: list[Swing]) -> None:
    if swings:
        print(f"\n{heading}")
    for swing in swings[:_SWINGS_SHOWN]:
        ours, theirs = (rule.name for rule in swing.rules)
        print(f"{swing.imps:+6} on {counted(swing.boards, 'board'):11} {ours}, against {theirs}")


@click.command("match")
@click.argument("first")
@click.argument("second")
@click.option("-n", "boards", type=int, default=200, show_default=True, help="How many boards.")
@click.option("--seed", type=int, help="The same seed deals the same boards.")
@click.option("--jobs", type=click.IntRange(1), help="Processes. [default: one for each core]")
@shared.json_option
@shared.unused_db_option
def match_command(
    first: str, second: str, boards: int, seed: int | None, jobs: int | None, as_json: bool
) -> None:
    """Play two systems against each other, scored double dummy."""
    ours, theirs = load_system(first), load_system(second)
    with shared.progress_bar("boards") as progress:
        result = match(ours, theirs, boards, seed=seed, jobs=jobs, progress=progress)
    swings = result.swings
    if as_json:
        by_definition = [
            {
                "ids": [rule.id for rule in swing.rules],
                "names": [rule.name for rule in swing.rules],
                "boards": swing.boards,
                "imps": swing.imps,
            }
            for swing in swings
        ]
        shared.print_json(
            {
                "boards": len(result.played),
                "imps_per_board": result.imps_per_board,
                "standard_error": result.standard_error,
                "by_definition": by_definition,
            }
        )
        return
    print(result.verdict(first, second))
    _print_swings(f"Where {first} gained", [swing for swing in swings if swing.imps > 0])
    _print_swings(f"Where {first} lost", [swing for swing in swings[::-1] if swing.imps < 0])


def _reviewed(each: Reviewed) -> Answer:
    record = each.record
    departures = [
        {
            "index": departure.index,
            "seat": departure.seat.letter,
            "call": departure.call.text,
            "system_call": departure.system_call.text,
            "reason": departure.reason,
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


def _print_reviewed(number: int, each: Reviewed) -> None:
    record = each.record
    print(
        f"Board {record.label or number}, dealer {record.auction.dealer}, "
        f"vul {record.vulnerability}: {record.auction}"
    )
    for departure in each.departures:
        print(
            f"  {departure.seat.word} bid {departure.call} (call {departure.index + 1}) with "
            f"{record.hands[departure.seat]}.\n    {departure.reason}"
        )
    print()


@click.command("review")
@click.argument("file")
@shared.system_option
@click.option("--opponents", metavar="SYSTEM", help="The other pair's system. [default: the same]")
@click.option("--pair", "--seats", default="all", show_default=True, help="NS, EW, all or a seat.")
@click.option("--player", default="", metavar="NAME", help="This player's pair, wherever it sat.")
@shared.json_option
@shared.unused_db_option
def review_command(
    file: str, system: str | None, opponents: str | None, pair: str, player: str, as_json: bool
) -> None:
    """List each departure from the system in a PBN or LIN file."""
    ours, seats = load_system(system or DEFAULT_SYSTEM), seats_named(pair)
    theirs = load_system(opponents) if opponents else None
    with shared.progress_bar("boards") as progress:
        reading = read_boards(file, progress)
        reviewed = review(
            reading.records, ours, seats=seats, player=player, opponents=theirs, progress=progress
        )
    faults = [*reading.skipped, *reading.warnings]
    if as_json:
        skipped = [{"line": fault.line, "reason": fault.reason} for fault in faults]
        shared.print_json({"boards": list(map(_reviewed, reviewed)), "skipped": skipped})
        return
    for number, each in enumerate(reviewed, 1):
        if each.departures:
            _print_reviewed(number, each)
    for fault in faults:
        print(f"Not reviewed, {fault}")
    print(summary(reviewed))
