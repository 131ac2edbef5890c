"""Mastery across the system's tree."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidgetItem

from trainer.drills.mastery import Level, Overview, level_of
from trainer.drills.topics import Topic
from trainer.gui.widgets.tables import VALUE, Bar, Table

COLOURS = {Level.MASTERED: "right", Level.LEARNING: "also", Level.SHAKY: "wrong"}


class MasteryTree(Table):
    """Branches are filled when they are opened, since a system may have thousands of leaves."""

    def __init__(self) -> None:
        super().__init__("Mastery", ("Topic", "Mastery", "Right", "Next review"))
        self.setRootIsDecorated(True)
        self.stretch(0, 3)
        self.setMinimumHeight(170)
        self.itemExpanded.connect(self._fill)

    def show_topics(self, topics: Sequence[Topic], overview: Overview) -> None:
        """Those that the student has met come first."""
        self._overview = overview
        self.clear()
        for topic in sorted(topics, key=lambda topic: not overview.tally(topic).asked):
            self._add(topic, None)

    @property
    def chosen(self) -> Topic | None:
        item = self.currentItem()
        topic: Topic | None = item.data(0, VALUE) if item else None
        return topic

    def _fill(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            for child in item.data(0, VALUE).children:
                self._add(child, item)

    def _add(self, topic: Topic, parent: QTreeWidgetItem | None) -> None:
        overview, total = self._overview, len(topic.definitions)
        levels, tally = overview.levels([topic]), overview.tally(topic)
        standing = overview.standings.get(topic.definition.id) if topic.definition else None
        met = total - levels[Level.NEW]
        words = f"{levels[Level.MASTERED]} mastered, {met} of {total} met"
        if not topic.children or not met:
            words = level_of(standing).value
        bar = Bar(tuple((levels[level] / total, name) for level, name in COLOURS.items()), words)
        right = f"{tally.right:,} of {tally.asked:,}" if tally.asked else ""
        item = self.add(
            [topic.name, bar, right, overview.next_review(overview.soonest(topic))], topic, parent
        )
        if topic.children:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
