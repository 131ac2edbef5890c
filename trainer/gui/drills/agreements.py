"""The system's tree of agreements, as a source of boards."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem

from trainer.drills import building
from trainer.drills.topics import Topic
from trainer.gui.drills.sources import Source, Work
from trainer.gui.widgets.layout import button, column, row
from trainer.gui.widgets.tables import VALUE, TickTable
from trainer.gui.widgets.text import Text
from trainer.support.words import counted

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_PARTLY = Qt.CheckState.PartiallyChecked
_GROUPS = Qt.ItemDataRole.UserRole + 5
"""The headings above an agreement, from the top."""
_SEARCHED = Qt.ItemDataRole.UserRole + 6


class DefinitionsSource(Source):
    """Ticking a heading ticks the definitions under it, but not their replies."""

    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(
            placeholderText="Type a topic, e.g. Stayman, and press Enter", clearButtonEnabled=True
        )
        self.search.setAccessibleName("Search the agreements")
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._tick_what_is_found)
        self.tree = TickTable("Agreements", ("Agreement", "Call"))
        self.tree.setRootIsDecorated(True)
        self.tree.stretch(1, 0)
        self.tree.setMinimumHeight(300)
        self.tree.itemChanged.connect(self._follow_tick)
        self.count = Text(role="muted", wrap=False)
        self.nothing = Text("No agreement has all those words. Try fewer, or another name for it.")
        self.nothing.hide()
        self._items: list[QTreeWidgetItem] = []
        self._topics: dict[str, Topic] = {}
        self._is_tick_waiting = False
        untick = button("Untick all", partial(self.tick, ()), flat=True)
        foot = row(self.count, None, untick)
        self.body.addLayout(column(self.search, self.nothing, self.tree, foot))

    def set_topics(self, topics: Sequence[Topic], ticked: Collection[str] = ()) -> None:
        self._items, self._topics = [], {}
        self.tree.blockSignals(True)
        self.tree.clear()
        for topic in topics:
            self._items += self._add(topic, None, [])
        self.tick(ticked)
        self._filter(self.search.text())
        if self._is_tick_waiting and topics:
            self._tick_what_is_found()

    def _add(
        self, topic: Topic, parent: QTreeWidgetItem | None, groups: list[str]
    ) -> Iterator[QTreeWidgetItem]:
        identity = topic.definition.id if topic.definition else ""
        item = self.tree.add([topic.name, topic.calls], identity, parent)
        self._topics[identity] = topic
        groups = groups if topic.definition and groups else [*groups, topic.name]
        above = parent.data(0, _SEARCHED) if parent else ""
        item.setData(0, _GROUPS, groups)
        item.setData(0, _SEARCHED, f"{above} {topic.name} {topic.calls}".casefold())
        item.setCheckState(0, _CLEAR)
        yield item
        for child in topic.children:
            yield from self._add(child, item, groups)

    def tick(self, identities: Collection[str]) -> None:
        self.tree.blockSignals(True)
        for item in self._items:
            item.setCheckState(0, _TICKED if item.data(0, VALUE) in identities else _CLEAR)
        self.tree.blockSignals(False)
        for item in reversed(self._ticked()):  # ending with the first in view
            self.tree.scrollToItem(item)  # which opens the branches above it
        self._count()

    def _tick_what_is_found(self) -> None:
        """The agreements of that name, or else those under headings of that name."""
        self._is_tick_waiting = not self._items  # the system is still being read
        words = _words(self.search.text())
        found = [item for item in self._items if words and not item.isHidden()]
        named = [
            item.data(0, VALUE)
            for item in found
            if item.data(0, VALUE) and all(word in item.text(0).casefold() for word in words)
        ]
        exact = [each for each in named if _words(self._topics[each].name) == words]
        leading = [
            item.data(0, VALUE)
            for item in found
            if _matches(item, words) and not _is_under_a_match(item, words)
        ]
        self.tick({*(each.data(0, VALUE) for each in self._ticked()), *(exact or named or leading)})

    @property
    def topics(self) -> list[Topic]:
        """Those that are ticked."""
        return [self._topics[item.data(0, VALUE)] for item in self._ticked()]

    def _ticked(self) -> list[QTreeWidgetItem]:
        return [i for i in self._items if i.data(0, VALUE) and i.checkState(0) is _TICKED]

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        self.tree.blockSignals(True)
        self._pass_tick_down(item)
        self.tree.blockSignals(False)
        self._count()

    def _pass_tick_down(self, item: QTreeWidgetItem) -> None:
        if not item.data(0, VALUE):
            item.setExpanded(True)
            for child in _in_view(item):  # what an earlier search ticked stays ticked
                child.setCheckState(0, item.checkState(0))
                self._pass_tick_down(child)

    def _count(self) -> None:
        """And make each heading show what is ticked under it."""
        self.tree.blockSignals(True)
        for item in self._items[::-1]:
            if not item.data(0, VALUE):
                states = {child.checkState(0) for child in _in_view(item)} or {_CLEAR}
                item.setCheckState(0, states.pop() if len(states) == 1 else _PARTLY)
        self.tree.blockSignals(False)
        self.count.set_text(f"{counted(len(self._ticked()), 'agreement')} ticked")
        self.ticks_changed.emit()

    def _filter(self, text: str) -> None:
        words = _words(text)
        for item in self._items:  # parents come before their children
            parent = item.parent()
            item.setHidden(not _matches(item, words))
            while words and parent and not item.isHidden():
                parent.setHidden(False)
                parent.setExpanded(True)
                parent = parent.parent()
        self.nothing.setVisible(bool(self._items) and all(it.isHidden() for it in self._items))
        self._count()

    def identities(self) -> list[str]:
        return [item.data(0, VALUE) for item in self._ticked()]

    def work(self) -> Work:
        ticked = self.identities()
        return lambda recipe, progress: building.from_definitions(recipe, ticked, progress)

    def suggested_name(self) -> str:
        headings = [item.data(0, _GROUPS) for item in self._ticked()]
        nearest = {each[-1] for each in headings}
        groups = list(dict.fromkeys(next(it for it in each if it in nearest) for each in headings))
        if len(groups) > 1 and len(names := {topic.name for topic in self.topics}) == 1:
            return names.pop()
        return " and ".join(groups) if 0 < len(groups) <= 2 else "Mixed topics"


def _words(text: str) -> list[str]:
    """Without their plural endings, so that "negative doubles" finds a negative double."""
    return [word.removesuffix("s") if len(word) > 3 else word for word in text.casefold().split()]


def _matches(item: QTreeWidgetItem, words: Sequence[str]) -> bool:
    return all(word in item.data(0, _SEARCHED) for word in words)


def _is_under_a_match(item: QTreeWidgetItem, words: Sequence[str]) -> bool:
    """Whether it is a reply to an agreement that the search has found."""
    parent = item.parent()
    return bool(parent and parent.data(0, VALUE) and _matches(parent, words))


def _in_view(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    """Its children that the search has not hidden."""
    children = filter(None, map(item.child, range(item.childCount())))
    return [child for child in children if not child.isHidden()]
