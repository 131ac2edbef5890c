"""How well each topic and lesson is known."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidgetItem

from trainer.course.attainment import Grasp, Subject
from trainer.drills.mastery import Overview
from trainer.gui.widgets.tables import INK, VALUE, Bar, Table

_INKS = {Grasp.FIRM: "right", Grasp.SHAKY: "wrong", Grasp.UNTRIED: "muted"}
_MOST_OPEN = 12
"""With more lessons than this, the topics start closed."""


class SubjectTree(Table):
    def __init__(self) -> None:
        super().__init__("Topics and lessons", ("Topic", "How it goes", "Right", "Next review"))
        self.setRootIsDecorated(True)
        self.stretch(0)
        self.setMinimumHeight(230)
        self.itemExpanded.connect(self._fill)

    def show_topics(self, topics: Sequence[Subject], overview: Overview) -> None:
        """The first that needs work is chosen."""
        self._overview = overview
        self.clear()
        lessons = sum(bool(part.lesson) for topic in topics for part in topic.parts)
        for topic in topics:
            item = self._add(topic, None)
            item.setExpanded(lessons <= _MOST_OPEN and any(it.lesson for it in topic.parts))
            is_shaky = topic.grasp is Grasp.SHAKY
            if not self.chosen or (is_shaky and self.chosen.grasp is not Grasp.SHAKY):
                self.setCurrentItem(item)

    @property
    def chosen(self) -> Subject | None:
        item = self.currentItem()
        subject: Subject | None = item.data(0, VALUE) if item else None
        return subject

    def _fill(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            for part in item.data(0, VALUE).parts:
                self._add(part, item)

    def _add(self, subject: Subject, parent: QTreeWidgetItem | None) -> QTreeWidgetItem:
        tally, grasp = subject.tally, subject.grasp
        colour = "wrong" if grasp is Grasp.SHAKY else "right"  # early mistakes may be long mended
        right = Bar(((tally.share, colour),), f"{tally.right:,} of {tally.asked:,}")
        review = self._overview.next_review(subject.soonest)
        cells: list[str | Bar] = [subject.name, grasp.value, right if tally.asked else "", review]
        item = self.add(cells, subject, parent)
        item.setData(1, INK, _INKS.get(grasp))
        if subject.parts:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return item
