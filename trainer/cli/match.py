"""``match``."""

import click

from trainer.agreements.match import Swing, match
from trainer.cli import shared
from trainer.language import load_system
from trainer.support.words import counted

_SWINGS_SHOWN = 8


def _print_swings(heading: str, swings: list[Swing]) -> None:
    if swings:
        print(f"\n{heading}")
    for swing in swings[:_SWINGS_SHOWN]:
        ours, theirs = (rule.name for rule in swing.rules)
        print(f"{swing.imps:+6.0f} on {counted(swing.boards, 'board'):11} {ours}, against {theirs}")


@click.command("match")
@click.argument("first")
@click.argument("second")
@click.option("-n", "boards", type=int, default=200, show_default=True, help="How many boards.")
@click.option("--seed", type=int, help="The same seed deals the same boards.")
@click.option("--jobs", type=click.IntRange(1), help="Processes. [default: one for each core]")
@click.option("--quick", is_flag=True, help="Score by the quick trick estimate.")
@shared.json_option
@shared.unused_db_option
def match_command(
    first: str,
    second: str,
    boards: int,
    seed: int | None,
    jobs: int | None,
    quick: bool,
    as_json: bool,
) -> None:
    """Play two systems against each other, scored double dummy."""
    ours, theirs = load_system(first), load_system(second)
    with shared.progress_bar("boards") as progress:
        result = match(ours, theirs, boards, seed=seed, jobs=jobs, quick=quick, progress=progress)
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
