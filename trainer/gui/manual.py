"""The pages under docs/, read within the program."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from trainer.gui import theme
from trainer.gui.widgets.form_dialog import fit
from trainer.gui.widgets.layout import MARGIN, column, row
from trainer.gui.widgets.text import Text
from trainer.support.files import read_text
from trainer.support.locations import DOCS

PARTS = {
    "Start here": ("start-student.md", "start-teacher.md", "start-pair.md"),
    "Day to day": (
        "guide.md",
        "course.md",
        "marks.md",
        "glossary.md",
        "partners.md",
        "drills.md",
        "tables.md",
        "classes.md",
        "workbench.md",
        "card.md",
        "rulings.md",
        "install.md",
    ),
    "The systems": ("systems/*.md", "conventions.md"),
    "For reference": ("**/*.md",),
}
"""A page is listed under the first pattern that it fits."""
PICTURE_WIDTH = 640


def _title(page: Path) -> str:
    heading = re.search(r"^# (.+)", read_text(page), re.MULTILINE)
    return heading[1] if heading else page.stem


def _heading(text: str) -> QListWidgetItem:
    item = QListWidgetItem(text)
    item.setFlags(Qt.ItemFlag.NoItemFlags)
    font = item.font()
    font.setBold(True)
    item.setFont(font)
    return item


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self._pages: dict[int, Path] = {}
        """By their rows in the contents."""
        self._colours = theme.current()
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setAccessibleName("Pages")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setStyleSheet("QListWidget::item:disabled { color: palette(link); }")
        self._list_pages()
        self.contents.currentRowChanged.connect(self._load)
        self.search = QLineEdit(placeholderText="Find in the manual")
        self.search.setAccessibleName("Find in the manual")
        self.search.returnPressed.connect(self._find)
        self.not_found = Text(role="small")
        self.not_found.hide()
        self.search.textChanged.connect(self.not_found.hide)
        self.page = QTextBrowser(openLinks=False)
        self.page.anchorClicked.connect(self._follow)
        layout = row(column(self.search, self.not_found, self.contents), self.page, margin=MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        fit(self, 58, 38)

    def _list_pages(self) -> None:
        for part, patterns in PARTS.items():
            self.contents.addItem(_heading(part))
            for page in (each for pattern in patterns for each in sorted(DOCS.glob(pattern))):
                if page not in self._pages.values():
                    self._pages[self.contents.count()] = page
                    self.contents.addItem(_title(page))

    def show_page(self, name: str, section: str = "") -> None:
        """`section` is a heading as a link spells it: ``the-end-of-a-board``."""
        for number, page in self._pages.items():
            if page == DOCS / name:
                self.contents.setCurrentRow(number)
        self.show()
        self.raise_()
        self.page.verticalScrollBar().setValue(0)
        for block in self._blocks():
            words = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and words == section:
                top = self.page.document().documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))

    def changeEvent(self, event: QEvent) -> None:
        """Links and tables keep the colours in which they were read."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self, self._load_again)

    def _load_again(self) -> None:
        if (number := self.contents.currentRow()) >= 0 and self._colours is not theme.current():
            place = self.page.verticalScrollBar().value()
            self._load(number)
            self.page.verticalScrollBar().setValue(place)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.page.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _load(self, number: int) -> None:
        text, document = read_text(self._pages[number]), self.page.document()
        self._colours = theme.current()
        document.setMarkdown(text)
        document.setDocumentMargin(20)
        for link in re.findall(r"!\[[^\]]*\]\(([^)]+)\)", text):
            picture = QImage(str(self._pages[number].parent / link))
            width = round(PICTURE_WIDTH * self.devicePixelRatio())
            if picture.width() > width:
                picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(self.devicePixelRatio())
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(link), picture)
        self._add_space()
        self.page.moveCursor(QTextCursor.MoveOperation.Start)

    def _add_space(self) -> None:
        """Qt sets Markdown very tightly, and lets a long command widen the whole page."""
        for block in self._blocks():
            style = block.blockFormat()
            if style.headingLevel():
                style.setTopMargin(22)
                style.setBottomMargin(8)
            style.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(style)
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderCollapse(True)
                table.setBorderBrush(theme.current().border)
                frame.setFormat(table)

    def _find(self) -> None:
        """Further down this page, or else in the next page that has the words."""
        words, here = self.search.text().strip(), self.contents.currentRow()
        if not words or self.page.find(words):
            return
        for number in sorted(self._pages, key=lambda each: each <= here):
            document = QTextDocument()
            document.setMarkdown(read_text(self._pages[number]))
            if not document.find(words).isNull():
                self.contents.setCurrentRow(number)
                self.page.moveCursor(QTextCursor.MoveOperation.Start)
                self.page.find(words)
                return
        self.not_found.show_text("No page has those words.")

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            here = self._pages[self.contents.currentRow()]
            there = here.parent / link.path() if link.path() else here
            self.show_page(os.path.relpath(there, DOCS), link.fragment())
