"""The screen's two pages, and the choice of Laws that they share."""

from trainer.gui.rulings.director import DirectorDrill
from trainer.gui.rulings.enquiry import Enquiry
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.layout import MARGIN, Flow, column, row, scrolling
from trainer.gui.widgets.parts import heading_row, tabs, toolbar
from trainer.gui.widgets.pickers import Picker, SystemPicker
from trainer.gui.widgets.text import Text
from trainer.rulings import Laws


class RulingsScreen(Screen):
    help_page = "rulings.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        settings = services.settings
        self.laws = Picker("Text of the Laws", {laws: laws.title for laws in Laws})
        self.laws.set_value(Laws.OF_2007 if settings.get("laws", "") == "2007" else Laws.OF_2017)
        self.system = SystemPicker(settings, services.system_name)
        self.enquiry = Enquiry(services, lambda: self.laws.value)
        self.drill = DirectorDrill(services, lambda: self.laws.value)
        for page in (self.enquiry, self.drill):
            page.setContentsMargins(0, MARGIN, 0, 0)
        self.tabs = tabs(
            ("Rule on an auction", scrolling(self.enquiry)),
            ("You are the Director", scrolling(self.drill)),
        )
        heading = heading_row(Text("Rulings", "title"), row(toolbar(Flow(self.system, self.laws))))
        self.setLayout(column(heading, self.tabs, margin=MARGIN))
        self.tabs.currentChanged.connect(self.refresh)
        self.laws.picked.connect(self._choose_laws)
        self.system.picked.connect(lambda name: settings.set("system", name))
        services.system_changed.connect(self._start_again)
        self._is_stale = False

    def refresh(self) -> None:
        self.system.set_value(self.services.system_name)
        if self._is_stale:
            self.enquiry.rule_again()
        if self.tabs.currentIndex() and (self._is_stale or self.drill.question is None):
            self.drill.ask()
        elif self._is_stale:
            self.drill.question = None
        self._is_stale = False

    def _choose_laws(self, laws: Laws) -> None:
        self.services.settings.set("laws", laws.value)
        self._start_again()

    def _start_again(self) -> None:
        self._is_stale = True
        self.refresh_if_visible()
