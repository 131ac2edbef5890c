"""The calls of a LIN board, with their explanations and alerts."""

import re
from dataclasses import dataclass, field

from trainer.bridge import PASS, Auction
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.formats.markup import one_line, plain
from trainer.formats.records import board_number
from trainer.formats.spellings import call_named, not_a_call

CALL = r"[1-7] ?(?:NT|[CDHSN])|PASSE?|AP|RDBL|DBL|XX|[PDRX]"

_WORD = re.compile(rf"{CALL}|\?+|[^\s,]")


@dataclass
class Bidding:
    stages: list[Auction]
    """The auction before each call and after the last, since a movie may take calls back."""
    notes: dict[int, str] = field(default_factory=dict)
    alerts: set[int] = field(default_factory=set)
    poor: set[int] = field(default_factory=set)
    is_question: bool = False
    """Whether a question mark stands for the next call."""

    @property
    def auction(self) -> Auction:
        return self.stages[-1]

    def act(self, name: str, value: str) -> None:
        """Raises `InputError` for an unknown or illegal call."""
        if name == "mb":
            self._bid(value)
        elif name == "an" and value:
            index, note = len(self.auction) - 1, one_line(plain(value))
            earlier = self.notes.get(index, "")
            self.notes[index] = note if earlier in note else f"{earlier}; {note}"
        elif name == "ub":
            for _ in range(min(board_number(value) or 0, len(self.stages) - 1)):
                index = len(self.stages.pop()) - 1
                self.notes.pop(index, None)
                self.alerts.discard(index)
                self.poor.discard(index)

    def _bid(self, value: str) -> None:
        if len(value) < 30 and "-" not in value and "!" not in value and call_named(value):
            self._make(value, value)
            return
        words = _WORD.findall(value.translate(SYMBOLS_AS_LETTERS).upper())
        dash_is_a_pass = "-" in words and not any(word[0] == "P" for word in words)
        for place, word in enumerate(words):
            last = len(self.auction) - 1
            if word in ("!", "*"):
                self.alerts.update([last] if last >= 0 else [])
            elif word[0] == "?":
                # After the last call it is a question, as in a handviewer link's "1Np?".
                is_verdict = len(word) == 2 or (len(words) == 2 and words[0] != "-")
                is_verdict = is_verdict or place < len(words) - 1 or self.auction.is_over
                self.poor.update([last] if is_verdict and place and last >= 0 else [])
                self.is_question = last not in self.poor
            elif word == "AP":
                while not self.auction.is_over:
                    self._make("P", value)
            elif word != "-" or (dash_is_a_pass and last >= 0):  # else a seat before the dealer
                self._make("P" if word == "-" else word, value)

    def _make(self, word: str, whole: str) -> None:
        call, auction = call_named(word), self.stages[-1]
        if call is None:
            raise not_a_call(whole)
        if not (call is PASS and auction.is_over):
            self.stages.append(auction.after(call))
        self.is_question = False
