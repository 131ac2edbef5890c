"""A set's papers, a page at a time, to be printed or saved."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPageSize, QPainter, QPaintEvent, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from trainer.drills.sets import DrillSet
from trainer.gui import dialogs, theme
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Flow, Panel, button, column, scrolling
from trainer.gui.widgets.painting import draw_box
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text
from trainer.pages.papers import Paper, laid_out, write_paper
from trainer.pages.printing import PageSize, as_png, print_pages
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.support.words import counted

LANE = "preview"
_SHOWN_PAGES = 40


@dataclass(frozen=True)
class _Pictures:
    pages: list[bytes]
    """The first few, as PNG."""
    count: int


class _Sheet(QWidget):
    """A page, as wide as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_picture(self, png: bytes) -> None:
        self.picture = QPixmap()
        self.picture.loadFromData(png)
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return width * self.picture.height() // max(1, self.picture.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture.isNull():
            return
        ratio = self.devicePixelRatioF()
        size = QSize(self.width(), self.heightForWidth(self.width())) * ratio
        fitted = self.picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, fitted)
            edge = QRectF(0, 0, self.width(), self.heightForWidth(self.width()))
            draw_box(painter, edge, None, theme.current().edge, radius=0)


class Preview(Panel):
    def __init__(self, services: Services, papers: list[Paper]) -> None:
        super().__init__()
        self._services, self._papers = services, papers
        self._drill: DrillSet | None = None
        self._pictures, self._page = _Pictures([], 0), 0
        self.papers = QTabBar(drawBase=False, expanding=False, documentMode=True)
        self.papers.setAccessibleName("Papers")
        for paper in papers:
            self.papers.addTab(paper.words)
        self.papers.currentChanged.connect(self._lay_out)
        self.sizes = Picker("Size of paper", {size: size.title() for size in PageSize})
        saved = services.settings.get("page size", "")
        self.sizes.set_value(next((it for it in PageSize if it == saved), PageSize.usual()))
        self.sizes.picked.connect(self._take_size)
        self.sheet, self.place = _Sheet(), Text(wrap=False)
        self.previous_button = button("←", lambda: self._turn_to(self._page - 1))
        self.next_button = button("→", lambda: self._turn_to(self._page + 1))
        self.previous_button.setAccessibleName("Previous page")
        self.next_button.setAccessibleName("Next page")
        self._area = scrolling(column(self.sheet))
        self._area.setAccessibleName("Preview")
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.setMinimumHeight(300)
        tools = Flow(
            *(button("Print…", self.print_paper), button("Save as PDF…", self.save), self.sizes),
            *(self.previous_button, self.next_button, self.place),
        )
        self.body.addWidget(self.papers)
        self.body.addLayout(tools)
        self.body.addWidget(self._area, 1)

    @property
    def paper(self) -> Paper:
        return self._papers[self.papers.currentIndex()]

    def set_drill(self, drill: DrillSet | None) -> None:
        self._drill = drill
        self.setEnabled(drill is not None)
        self._lay_out()

    def _take_size(self, size: PageSize) -> None:
        self._services.settings.set("page size", size.value)
        self._lay_out()

    def _lay_out(self) -> None:
        self._services.tasks.cancel(LANE)
        self._show(_Pictures([], 0))
        if (drill := self._drill) is None:
            return
        paper, size, solver = self.paper, self.sizes.value, self._services.double_dummy

        def work(progress: Progress) -> _Pictures:
            pages, pictures = laid_out(drill, paper, size, solver, progress), list[bytes]()
            for page in range(shown := min(len(pages), _SHOWN_PAGES)):
                progress(page, shown)
                pictures.append(as_png(pages, page, drill.heading))
            return _Pictures(pictures, len(pages))

        self._services.tasks.run(work, self._show, "Laying out the pages…", lane=LANE)

    def _show(self, pictures: _Pictures) -> None:
        self._pictures = pictures
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page, pages, count = page, self._pictures.pages, self._pictures.count
        self.sheet.set_picture(pages[page] if pages else b"")
        more = f" (the first {len(pages)} are shown)" * (len(pages) < count)
        self.place.set_text(f"Page {page + 1} of {count}{more}" if pages else "")
        self.sheet.setAccessibleName(f"{self.paper.words}. {self.place.plain}")
        self.previous_button.setEnabled(page > 0)
        self.next_button.setEnabled(page < len(pages) - 1)
        self._area.verticalScrollBar().setValue(0)

    def save(self) -> None:
        drill, paper, size, services = self._drill, self.paper, self.sizes.value, self._services
        assert drill is not None
        stem, solver = f"{drill.name[:60]} - {paper.words}", services.double_dummy
        if path := dialogs.file_to_save(self, services.settings, "Save", stem, {".pdf": "PDF"}):
            services.tasks.run(
                lambda progress: write_paper(drill, path, paper, size, solver, progress),
                lambda pages: services.wrote(path, f"It has {counted(pages, 'page')}."),
                "Writing…",
            )

    def print_paper(self) -> None:
        drill, paper, size, services = self._drill, self.paper, self.sizes.value, self._services
        assert drill is not None
        printer, solver = QPrinter(QPrinter.PrinterMode.HighResolution), services.double_dummy
        known = QPageSize.PageSizeId
        printer.setPageSize(QPageSize(known.Letter if size is PageSize.LETTER else known.A4))
        printer.setDocName(f"{drill.name} - {paper.words}")
        dialog = QPrintDialog(printer, self)
        is_wanted = dialog.exec()
        dialog.deleteLater()
        if not is_wanted:
            return

        def work(progress: Progress) -> int:
            pages = laid_out(drill, paper, size, solver, progress)
            first, last = printer.fromPage() or 1, min(printer.toPage() or len(pages), len(pages))
            if first > last:
                raise InputError(f"There is no page {first}: the last is {len(pages)}.")
            copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
            printer.setFullPage(True)
            print_pages(pages, printer, [*range(first - 1, last)] * copies, drill.heading, progress)
            return last - first + 1

        services.tasks.run(
            work,
            lambda pages: services.say(f"Sent {counted(pages, 'page')} to print."),
            "Printing…",
        )
