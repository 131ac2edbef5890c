"""``desktop``."""

import click

from trainer import PRODUCT
from trainer.cli import shared
from trainer.support.file_types import OUR_OWN
from trainer.support.linux_desktop import add_to_desktop, remove_from_desktop
from trainer.support.words import listed


@click.command("desktop")
@click.option("--remove", is_flag=True, help="Take them away again. Your own data stays.")
@shared.json_option
@shared.unused_db_option
def desktop_command(remove: bool, as_json: bool) -> None:
    """On Linux, add the menu entry and the file types."""
    files = remove_from_desktop() if remove else add_to_desktop()
    if as_json:
        shared.print_json({"removed" if remove else "added": list(map(str, files))})
    elif remove:
        print(f"{PRODUCT} {'is no longer' if files else 'was not'} in your menu.")
    else:
        print(f"{PRODUCT} is in your menu, and opens {listed(list(OUR_OWN))} files.")
