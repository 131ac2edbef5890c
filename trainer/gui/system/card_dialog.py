"""The form for what a convention card needs beside the system: names, leads and signals."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from trainer.agreements.card.forms import FORMS, form_named, topics
from trainer.agreements.card.pair import MOST_LETTERS, PairDetails, details_for, keep_details
from trainer.gui import dialogs
from trainer.gui.services import Services
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.text import Text
from trainer.language import System
from trainer.pages.system import write_card
from trainer.support.errors import InputError

_KINDS = {".pdf": "PDF", ".html": "Web page"}
_PAPERS = {"": "As usual in this country", "a4": "A4", "letter": "Letter"}
_FIELD_LETTERS = 24


def open_card_dialog(
    parent: QWidget,
    services: Services,
    system: System,
    names: str = "",
    carding: Mapping[str, str] | None = None,
) -> None:
    """`names` and `carding` are offered if none have been kept."""
    try:
        details = details_for(system, carding)
    except InputError as error:
        services.warn(str(error))
    else:
        CardDialog(parent, services, system, replace(details, names=details.names or names)).open()


class CardDialog(FormDialog):
    def __init__(
        self, parent: QWidget, services: Services, system: System, details: PairDetails
    ) -> None:
        super().__init__(parent, "Convention card", "Save the card…", lines=(40, 0))
        self._system, self._services = system, services
        self.names = QLineEdit(details.names, maxLength=MOST_LETTERS)
        self.layouts = Picker("Layout", {name: form_named(name).title for name in FORMS})
        self.paper = Picker("Paper", _PAPERS)
        self.layouts.set_value(details.form)
        self.paper.set_value(details.paper)
        self.names.setAccessibleName("Your names")
        self.form.addRow("Your &names", self.names)
        self.form.addRow("&Layout and alerts", self.layouts)
        self.form.addRow("&Paper", self.paper)
        advice = "The bidding is filled in from your system. Choose or type your leads and signals."
        self.form.addRow(Text(f"{advice} They are kept for next time.", "small"))
        self.carding: dict[str, QComboBox] = {}
        for key, line in topics().carding.items():
            box = self.carding[key] = Picker(line.title, dict(enumerate(("", *line.choices))))
            box.activated.disconnect()
            box.setLineEdit(QLineEdit(maxLength=MOST_LETTERS))
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(_FIELD_LETTERS)
            box.setFocusPolicy(self.names.focusPolicy())
            box.setEditText(details.carding.get(key, ""))
            self.form.addRow(line.title, box)

    def carry_out(self) -> None:
        system, services = self._system, self._services
        typed = {key: box.currentText().strip() for key, box in self.carding.items()}
        carding = {key: text for key, text in typed.items() if text}
        names = self.names.text().strip()
        details = PairDetails(names, self.layouts.value, self.paper.value, carding)
        keep_details(system, details)
        title, stem = self.windowTitle(), f"{system.title} - convention card"
        if path := dialogs.file_to_save(self, services.settings, title, stem, _KINDS):
            services.tasks.run(
                lambda progress: write_card(system, path, details, progress),
                lambda _: services.wrote(path),
                "Writing the convention card…",
            )
