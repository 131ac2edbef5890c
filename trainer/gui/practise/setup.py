"""The student's choice of table: as it is saved, and the dialog that sets it."""

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.bridge import Seat
from trainer.coach.costs import Scoring
from trainer.gui.settings import Settings
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.pickers import Picker, SeatPicker, SystemPicker
from trainer.table.experience import SETTING, Experience
from trainer.table.setup import PARTNERS, Setup

MOTION = "motion"
"""The setting for whether bidding cards slide onto the table."""
SCORINGS = {Scoring.IMPS.value: "IMPs (teams)", Scoring.MATCHPOINTS.value: "Matchpoints (pairs)"}


def scoring_in(settings: Settings) -> Scoring:
    """How the student wants a call's cost to be told."""
    saved = settings.get("scoring", "")
    return Scoring(saved) if saved in SCORINGS else Scoring.IMPS


def experience_in(settings: Settings) -> Experience:
    return Experience.saved_as(settings.get(SETTING, ""))


def setup_in(settings: Settings) -> Setup:
    partner = settings.get("partner", Setup.partner)
    return Setup(
        Seat(settings.get("seat", Setup.seat.value) % 4),
        partner if partner in PARTNERS else Setup.partner,
        settings.get("better cards", Setup.better_cards),
        settings.get("judgement", Setup.judgement),
    )


class SetupDialog(FormDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, "The table", "Deal")
        self._settings = settings
        setup = setup_in(settings)
        self.seat = SeatPicker(setup.seat)
        self.partner = Picker("Partner", PARTNERS)
        self.partner.set_value(setup.partner)
        self.opponents = SystemPicker(settings, settings.opponents, opponents=True)
        self.scoring = Picker("Scoring", SCORINGS)
        self.scoring.set_value(scoring_in(settings).value)
        self.better_cards = QCheckBox("Give our side the &better cards")
        self.better_cards.setChecked(setup.better_cards)
        self.judgement = QCheckBox("Let the robots use &judgement on random boards")
        self.judgement.setToolTip(
            "A robot may leave the book when another natural call clearly does better. "
            "It keeps every agreement, and you are still marked by the book."
        )
        self.judgement.setChecked(setup.judgement)
        self.form.addRow("Your &seat", self.seat)
        self.form.addRow("&Partner", self.partner)
        self.form.addRow("&Opponents", self.opponents)
        self.form.addRow("&Costs in", self.scoring)
        self.form.addRow(self.better_cards)
        self.form.addRow(self.judgement)

    def carry_out(self) -> None:
        self._settings.set("seat", self.seat.value.value)
        self._settings.set("partner", self.partner.value)
        self._settings.set("better cards", self.better_cards.isChecked())
        self._settings.set("judgement", self.judgement.isChecked())
        self._settings.set("scoring", self.scoring.value)
        self._settings.set("opponents", self.opponents.value)
