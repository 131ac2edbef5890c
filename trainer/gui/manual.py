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
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from trainer.gui import theme
from trainer.gui.widgets.form_dialog import fit
from trainer.gui.widgets.layout import MARGIN, column, row
from trainer.support.files import read_text
from trainer.support.locations import DOCS

FIRST_PAGE = "guide.md"
PLAYERS_PAGES = (
    FIRST_PAGE,
    "course.md",
    "marks.md",
    "partners.md",
    "drills.md",
    "tables.md",
    "classes.md",
    "workbench.md",
    "card.md",
    "rulings.md",
    "glossary.md",
)
PICTURE_WIDTH = 640


def _title(page: Path) -> str:
    heading = re.search(r"^# (.+)", read_text(page), re.MULTILINE)
    return heading[1] if heading else page.stem


def _place(page: Path) -> tuple[int, bool, Path]:
    """The screens in the sidebar's order, then the systems, then the pages for reference."""
    is_players = page.parent == DOCS and page.name in PLAYERS_PAGES
    rank = PLAYERS_PAGES.index(page.name) if is_players else len(PLAYERS_PAGES)
    return rank, page.parent == DOCS, page


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self._pages = sorted(DOCS.rglob("*.md"), key=_place)
        self._colours = theme.current()
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setAccessibleName("Pages")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([_title(page) for page in self._pages])
        self.contents.currentRowChanged.connect(self._load)
        self.search = QLineEdit(placeholderText="Find")
        self.search.setAccessibleName("Find on this page")
        self.search.returnPressed.connect(self._find)
        self.page = QTextBrowser(openLinks=False)
        self.page.anchorClicked.connect(self._follow)
        layout = row(column(self.search, self.contents), self.page, margin=MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        fit(self, 58, 38)

    def show_page(self, name: str = FIRST_PAGE, section: str = "") -> None:
        """`section` is a heading as a link spells it: ``the-end-of-a-board``."""
        if DOCS / name in self._pages:
            self.contents.setCurrentRow(self._pages.index(DOCS / name))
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
        """Qt sets Markdown very tightly."""
        for block in self._blocks():
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(22)
                style.setBottomMargin(8)
                QTextCursor(block).setBlockFormat(style)
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderCollapse(True)
                table.setBorderBrush(theme.current().border)
                frame.setFormat(table)

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            here = self._pages[self.contents.currentRow()]
            there = here.parent / link.path() if link.path() else here
            self.show_page(os.path.relpath(there, DOCS), link.fragment())
