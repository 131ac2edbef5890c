"""``deal --machine``: boards to order, as a dealing machine's file."""

from collections.abc import Iterable
from pathlib import Path

from trainer.bridge import Seat
from trainer.dealing.batches import Batch, to_deals
from trainer.formats.machines import MACHINES, check_room, machine_file
from trainer.support.errors import InputError, quoted
from trainer.support.files import write_atomically


def write_for_machine(
    path: Path, count: int, batches: Iterable[Batch], dealer: Seat | None, title: str
) -> str:
    """Deals that were made for a `dealer` are turned to fit their numbers. Gives a remark."""
    suffix = path.suffix.lower()
    if suffix not in MACHINES:
        raise InputError(f"{quoted(path.name)} is not for a machine: use .dup, .dlm or .bri.")
    check_room(suffix, count)
    deals = [deal for batch in batches for deal in to_deals(batch)]
    if not deals:
        raise InputError("A machine's file needs at least one board.")
    remark = f"Wrote {path}. Dealer and vulnerability are those of each board's number."
    if dealer is not None:
        deals = [deal.turned(Seat.dealer_of_board(n) - dealer) for n, deal in enumerate(deals, 1)]
        remark += (
            " The hands are turned with the dealer. To have the calls checked at each "
            "vulnerability, import the boards as PBN and use 'drills export --for-table'."
        )
    write_atomically(path, machine_file(suffix, deals, title=title))
    return remark
