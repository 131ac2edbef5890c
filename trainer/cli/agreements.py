"""``check``, ``diff``, ``match`` and ``review``."""

from collections.abc import Callable
from typing import Any

import click

from trainer.analysis.agreements.check import DEFAULT_BUDGET, check
from trainer.analysis.agreements.findings import Finding, how_often
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.cli import shared
from trainer.language import load_system

Answer = dict[str, Any]
_Command = Callable[..., None]

_MOST_BUDGET = 100_000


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


def _scope(options: Answer) -> Answer:
    return {
        "auction": Auction.parse(options["auction"], Seat.parse(options["dealer"] or "N")),
        "vulnerability": Vulnerability.parse(options["vul"]) if options["vul"] else None,
        "opponents": load_system(options["opponents"]) if options["opponents"] else None,
        "budget": options["budget"],
    }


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


def _counted(count: int, thing: str) -> str:
    return f"{count or 'No'} {thing}{'s' * (count != 1)}"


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
        report = check(
            loaded, every_definition=every_definition, progress=progress, **_scope(options)
        )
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
        extent = {"auctions": report.auctions, "coverage": report.coverage, "text": report.extent}
        shared.print_json({"findings": findings, "looked_at": extent})
    else:
        own = [each for each in report.findings if each.own]
        others = [each for each in report.findings if not each.own]
        _print_findings("In your own agreements" if others else "", own)
        _print_findings("" if loaded.is_shipped else "In the shipped system", others)
        print(f"{_counted(len(report.findings), 'finding')}. {report.extent}")
    raise SystemExit(1 if report.findings else 0)
