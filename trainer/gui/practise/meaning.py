"""The panel that gives the definition behind a call."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from trainer.bidding import Explanation, Meaning, Position, Step, explain
from trainer.coach.summaries import Summary, summarise, summary
from trainer.gui.practise.setup import experience_in
from trainer.gui.services import Services
from trainer.gui.widgets.actions import tick_box
from trainer.gui.widgets.glossed import GlossedText
from trainer.gui.widgets.layout import Flow, Panel, button
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.text import Text, rich
from trainer.language import Forcing
from trainer.language.headings import source_in_words
from trainer.support.words import capitalised
from trainer.table.experience import Extra
from trainer.table.sessions import Topic

LAST_RESORT = "No agreement fitted this hand."
NAMED_DENIALS = 4
LONGEST_NAME = 48
"""A longer one, such as a relay answer that zooms, is too much for a heading or a list."""


def _shows(meaning: Meaning, is_one_of_several: bool) -> str:
    words = "\nor ".join(meaning.alternatives)
    words = capitalised(words)
    if is_one_of_several:
        words = f"• {meaning.name}: {meaning.shows}" if words else f"• {meaning.name}"
    return "\n".join(filter(None, (words, *meaning.notes)))


def _plainly(found: Summary) -> list[str]:
    """The purpose, which the author's notes tell best, and then the usual hand."""
    aim = found.notes[:1] or (found.purpose and f"{capitalised(found.purpose)}.",)
    shows = f"Shows {found.shows}." if found.shows else ""
    others = [f"Or “{name}”: {shows}." for name, shows in found.others if shows]
    return [" ".join(filter(None, (*aim, shows))), *others]


def _denials(explanation: Explanation) -> str:
    """Only what every meaning denies, since the hand may hold any of them."""
    first, *others = (meaning.denies for meaning in explanation.meanings)
    common = [each for each in first if all(each in denies for denies in others)]
    own = {meaning.name for meaning in explanation.meanings}
    # The nearest in rank are the most telling.
    labels = (
        call.symbol if name in own or len(name) > LONGEST_NAME else name
        for call, name in common[::-1]
    )
    named = list(dict.fromkeys(labels))
    if len(named) > NAMED_DENIALS:
        named[NAMED_DENIALS - 1 :] = [f"and {len(named) - NAMED_DENIALS + 1} more"]
    return f"Denies: {'; '.join(named)}." if named else ""


def _source(meaning: Meaning) -> str:
    definition = meaning.definition
    marks = [source_in_words(ref)] if (ref := definition.ref) and ref != definition.id else []
    marks += ["our addition"] * definition.added + ["our guess"] * definition.guessed
    place = f"{definition.file.name}, line {definition.line}"
    return place + f"\nSource: {', '.join(marks)}." * bool(marks)


def _topic_at(position: Position) -> Topic:
    return Topic(
        position.system.name,
        auction=position.auction,
        vulnerability=position.vulnerability,
        opponents=position.system_of(position.turn.after(1)).name,
    )


class MeaningPanel(Panel):
    def __init__(self, services: Services) -> None:
        super().__init__("Meaning")
        self._services = services
        self.step: Step | None = None
        self.heading = Text(role="heading")
        self.shows = GlossedText()
        self.traits = GlossedText(role="small")
        self.exact = GlossedText(role="small")
        self.exactly = tick_box("Exact rule", services.settings, "exact rule")
        self.exactly.toggled.connect(lambda is_on: self.exact.setVisible(is_on and bool(self.step)))
        self.caveat = Text(role="small")
        self.practise_call = button("Practise this", self._practise_call, flat=True)
        self.practise_call.setToolTip("Deal hands on which this call comes up")
        self.practise_turn = button("This position", self._practise_turn, flat=True)
        self.practise_turn.setToolTip("Deal hands for whoever had to call at this point")
        self.open_source = button("Source", self._open_source, flat=True)
        self._links = toolbar(
            Flow(self.exactly, self.practise_call, self.practise_turn, self.open_source, gap=10)
        )
        for part in (self.heading, self.shows, self.traits, self.exact, self.caveat):
            self.body.addWidget(part)
        self.body.addSpacing(4)
        self.body.addWidget(self._links)
        self.body.addStretch(1)
        self.body.setSpacing(3)

    def show_nothing(self, message: str) -> None:
        self.step = None
        self.title.set_text("Meaning")
        self.shows.show_text(message)
        for part in (self.heading, self.traits, self.exact, self.caveat):
            part.show_text("")
        self._links.hide()

    def show_step(self, step: Step, title: str, note: str = "", last_resort: bool = False) -> None:
        """Every meaning of the call is given: which one the hand holds is its own secret."""
        explanation, sees = explain(step), experience_in(self._services.settings).sees
        meanings = () if last_resort else explanation.meanings
        found = None if last_resort else summarise(step)
        lines = _plainly(found) if found else [LAST_RESORT if last_resort else summary(step)]
        lines += [f"Note: {note}"] * bool(note)
        name = found.name if found else "Last resort" if last_resort else explanation.name
        if len(name) > LONGEST_NAME:
            lines, name = [name, *lines], step.call.symbol
        self.step = step
        self.title.set_text(title)
        self.heading.show_text(
            step.call.symbol + (f" · {name}" if name != step.call.symbol else "")
        )
        self.shows.show_text("\n".join(filter(None, lines)))
        is_free = step.forcing is Forcing.NONE and step.call.is_bid and not step.call.is_game
        self.traits.show_text(f"{found.force} {'Not forcing.' * is_free}".strip() if found else "")
        rules = [*dict.fromkeys(_shows(each, len(meanings) > 1) for each in meanings)]
        rules += [_denials(explanation)] if meanings else []
        self.exact.set_text("\n".join(filter(None, rules)) or "Any hand." * bool(meanings))
        self.exact.setVisible(self.exactly.isChecked() and sees(Extra.EXACT_RULE))
        self.exactly.setVisible(bool(meanings) and sees(Extra.EXACT_RULE))
        self.practise_turn.setVisible(sees(Extra.EXACT_RULE))
        is_guess = bool(meanings) and meanings[0].definition.guessed
        self.caveat.show_text("Our guess at what the author's notes mean." * is_guess)
        self.practise_call.setVisible(bool(meanings))
        self.open_source.setVisible(bool(meanings) and sees(Extra.SOURCE))
        self.open_source.setToolTip(rich(_source(meanings[0])) if meanings else "")
        self._links.show()

    def pop_up_links(self, where: QPoint) -> QMenu | None:
        """Offer the links under the pointer."""
        if (step := self.step) is None:
            return None
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        if step.options:
            menu.addAction("Practise this", lambda: self._practise_call(step))
            menu.addAction("See its source", lambda: self._open_source(step))
        menu.addAction("Practise this position", lambda: self._practise_turn(step))
        menu.popup(where)
        return menu

    def _practise_call(self, step: Step | None = None) -> None:
        if step := step or self.step:
            ids = tuple(dict.fromkeys(option.definition.id for option in step.options))
            self._services.practice_requested.emit(
                replace(_topic_at(step.before), definitions=ids, auction=None)
            )

    def _practise_turn(self, step: Step | None = None) -> None:
        if step := step or self.step:
            self._services.practice_requested.emit(_topic_at(step.before))

    def _open_source(self, step: Step | None = None) -> None:
        if (step := step or self.step) and step.options:
            definition = step.options[0].definition
            self._services.show_source(definition.file, definition.line)
