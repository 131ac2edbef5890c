"""``bidtrainer drills``: sets, their files, results and the database."""

import click

from trainer.cli.drills import backups, classes, sets, tables, teaching

drills_command = click.Group(
    "drills",
    [
        *(sets.list_sets, sets.import_set, sets.page, tables.export, tables.pack, sets.delete),
        *(classes.results, classes.report, classes.compare, classes.hand_in),
        *(teaching.list_classes, teaching.change_class, teaching.student),
        *(teaching.homework, teaching.collect, teaching.term),
        *(backups.back_up, backups.restore_back_up),
    ],
    help="Drill sets, classes, homework and back-ups.",
)
