"""``tricks``."""

from typing import Any

import click

from trainer.bridge import Deal, Seat, Strain
from trainer.cli import shared
from trainer.cli.batch import respond
from trainer.cli.shared import Answer, Request, flag_of, text_of
from trainer.dealing.batches import to_batch
from trainer.judgement.quick_tricks import estimate
from trainer.judgement.solver import trick_table

_SEATS = [seat.letter for seat in Seat]
_STRAINS = [strain.letter for strain in Strain]


def _tricks(request: Request) -> Answer:
    deal = Deal.parse(text_of(request, "deal"))
    if flag_of(request, "quick"):
        rows = estimate(to_batch([deal])).mean[0].tolist()
    else:
        rows = trick_table(deal).rows
    named = (dict(zip(_STRAINS, row, strict=True)) for row in rows)
    return {"tricks": dict(zip(_SEATS, named, strict=True))}


def _print_tricks(answer: Answer) -> None:
    print(" ", *(f"{strain.symbol:>4}" for strain in Strain))
    for seat, row in answer["tricks"].items():
        print(seat, *(f"{n:4}" if isinstance(n, int) else f"{n:4.1f}" for n in row.values()))


@click.command("tricks")
@click.option("--deal", help="Four hands in PBN form: N:AK2.Q432.K2.QJ32 ...")
@click.option("--quick", is_flag=True, help="Estimate them, over a thousand times as fast.")
@shared.batch_option
@shared.json_option
@shared.unused_db_option
def tricks_command(**options: Any) -> None:
    """Give the tricks that each declarer takes in each strain, double dummy."""
    respond(options, _tricks, _print_tricks)
