"""``python3 run.py installer``."""

from pathlib import Path

import click

from installer.build import build
from installer.tools import DIST
from installer.trial import try_under_wine
from trainer.support.errors import InputError


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("job", type=click.Choice(["build", "try"]), default="build")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=DIST,
    help="For the installer and its cache. [default: dist]",
)
@click.option("--quick", is_flag=True, help="Build it without compression.")
def main(job: str, folder: Path, quick: bool) -> None:
    """Build the Windows installer, or try the one that was built under Wine."""
    try:
        if job == "build":
            build(folder, click.echo, compress=not quick)
        else:
            try_under_wine(folder, click.echo)
    except (InputError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main(prog_name="python3 run.py installer")
