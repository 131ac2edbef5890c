"""``bidtrainer drills``: sets, their files, results and the database."""

import click

from trainer.cli.drills import backups, classes, sets, tables

drills_command = click.Group(
    "drills",
    [
        *(sets.list_sets, sets.import_set, tables.export, tables.pack, sets.delete),
        *(classes.results, classes.report, classes.compare),
        *(backups.back_up, backups.restore_back_up),
    ],
    help="Drill sets, class reports and back-ups.",
)
