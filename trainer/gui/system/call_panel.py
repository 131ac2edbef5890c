"""The panel that shows one call in full, with hands that would make it."""

from PySide6.QtCore import Signal

from trainer.agreements.notes.browse import Survey
from trainer.bidding import Option, Position, explain_call
from trainer.bidding.explanation import FORCING_WORDS, shown_as_phrase
from trainer.bridge import Hand
from trainer.drills.reports import hand_words
from trainer.gui.system.current import CurrentSystem
from trainer.gui.widgets.layout import Flow, Panel, button, column
from trainer.gui.widgets.text import Text, set_tone
from trainer.language.sources import is_shipped
from trainer.support.words import capitalised

_SAMPLE_HANDS = 3
_MOST_DENIALS = 6
_STRANDED = "Since your changes, every hand in this range has already made another call."


class CallPanel(Panel):
    onward_wanted = Signal()

    def __init__(self, current: CurrentSystem) -> None:
        super().__init__()
        self._current = current
        self._position: Position | None = None
        self._survey: Survey | None = None
        self._page = 0
        self.option: Option | None = None
        self.heading, self.shows, self.remarks = Text(role="heading"), Text(), Text(role="small")
        self.hands = Text()
        self.more_button = button("Other hands", self._next_hands, flat=True)
        self.source_button = button("See the rule", self._open_line, flat=True)
        self.change_button = button("Change…", self._change)
        self.practise_button = button("Practise this", self._practise)
        self.rules_button = button("Give it rules…", self._give_rules)
        self.onward_button = button("Replies", self.onward_wanted.emit, primary=True)
        buttons = Flow(
            self.onward_button, self.practise_button, self.rules_button, self.change_button
        )
        links = Flow(self.more_button, self.source_button, gap=18)
        parts = (self.heading, self.shows, self.remarks, buttons, self.hands, links, None)
        self.body.addLayout(column(*parts, gap=8))

    def show_position(self, position: Position) -> None:
        self._position, self._survey, self.option = position, None, None
        self._current.services.tasks.cancel("sample hands")
        self.heading.set_text("No call is chosen")
        for text in (self.shows, self.remarks, self.hands):
            text.show_text("")
        self.rules_button.hide()
        self.setEnabled(False)

    def set_survey(self, survey: Survey) -> None:
        self._survey = survey
        self._deal()

    def show_option(self, option: Option, *, is_stranded: bool) -> None:
        assert self._position is not None
        self.option, self._page = option, 0
        self.setEnabled(True)
        self.heading.set_text("  ".join(dict.fromkeys((option.call.symbol, option.name))))
        shows = shown_as_phrase(option, self._position)
        sentence = f"{capitalised(shows)}." if shows else ""
        self.shows.show_text("\n".join(filter(None, (" ".join(option.notes), sentence))))
        self.remarks.show_text(_STRANDED if is_stranded else _remarks(option, self._position))
        set_tone(self.remarks, "wrong" * is_stranded)
        self.practise_button.setEnabled(option.playable and not is_stranded)
        needs_rules = option.text_only and not is_shipped(option.definition.file)
        self.practise_button.setVisible(not needs_rules)
        self.rules_button.setVisible(needs_rules)
        self.more_button.setVisible(not option.text_only)
        self.hands.show_text("")
        self._deal()

    def _next_hands(self) -> None:
        self._page += 1
        self._deal()

    def _deal(self) -> None:
        survey, option, page = self._survey, self.option, self._page
        self._current.services.tasks.cancel("sample hands")
        if survey and option and not option.text_only:
            self._current.services.tasks.run(
                lambda _: survey.sample_hands(option, _SAMPLE_HANDS, page),
                self._show_hands,
                failed=lambda error: self.hands.show_text(str(error)),
                lane="sample hands",
            )

    def _show_hands(self, hands: list[Hand]) -> None:
        lines = "\n".join(hand_words(str(hand)) for hand in hands)
        self.hands.show_text(lines or "Every hand that fits this has a better call.")

    def _open_line(self) -> None:
        if self.option:
            self._current.services.show_source(
                self.option.definition.file, self.option.definition.line
            )

    def _change(self) -> None:
        if self.option:
            self._current.change_wanted.emit(self.option.definitions[-1].id)

    def _give_rules(self) -> None:
        if self.option:
            self._current.rules_wanted.emit(self.option.definition.id)

    def _practise(self) -> None:
        if self.option:
            self._current.services.practise_definition(
                self.option.definitions[-1].id, self._current.name
            )


def _remarks(option: Option, position: Position) -> str:
    explanation, definition = explain_call(position, option.call), option.definition
    meaning = next((each for each in explanation.meanings if each.name == option.name), None)
    denied = list(dict.fromkeys(call.symbol for call, _ in meaning.denies)) if meaning else []
    more = " and others" * (len(denied) > _MOST_DENIALS)
    remarks = (
        "Artificial." * option.artificial,
        f"{FORCING_WORDS[explanation.forcing]}.",
        f"Denies a hand for {', '.join(denied[:_MOST_DENIALS])}{more}." * bool(denied),
        "In words only: no robot chooses it." * option.text_only,
        "Our guess at what the source means." * definition.guessed,
    )
    return " ".join(filter(None, remarks))
