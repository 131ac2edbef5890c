"""A call's whole rule in words: what it is called, what it shows and what it denies."""

from dataclasses import dataclass

from trainer.bidding.options import Option, passed_over
from trainer.bidding.position import Position, Step
from trainer.bridge import Call
from trainer.hands import wording
from trainer.hands.conditions import ALWAYS, NEVER, AllOf, AnyOf, Condition, Named, any_of
from trainer.hands.sketch import Sketch
from trainer.language import Definition, Forcing

FORCING_WORDS = {
    Forcing.NONE: "Not forcing",
    Forcing.ROUND: "Forcing",
    Forcing.GAME: "Forcing to game",
}


@dataclass(frozen=True)
class Meaning:
    definition: Definition
    name: str
    alternatives: tuple[str, ...]
    """What it shows, as one phrase for each way of fitting it; none if it shows nothing."""
    notes: tuple[str, ...]
    denies: tuple[tuple[Call, str], ...]
    """The better calls that such a hand might have had, each with its name."""

    @property
    def shows(self) -> str:
        return "; or ".join(self.alternatives)


@dataclass(frozen=True)
class Explanation:
    call: Call
    meanings: tuple[Meaning, ...]
    """Best first; none if the system does not define the call."""
    forcing: Forcing
    artificial: bool

    @property
    def name(self) -> str:
        return " or ".join(dict.fromkeys(each.name for each in self.meanings)) or "No agreement"

    @property
    def exact(self) -> str:
        """Every rule of every meaning, as one sentence."""
        if not self.meanings:
            return f"The system does not define {self.call.symbol} here."
        parts = dict.fromkeys(
            ": ".join(filter(None, (each.name, each.shows or " ".join(each.notes).rstrip("."))))
            for each in self.meanings
        )
        traits = ["artificial"] * self.artificial
        if self.forcing is not Forcing.NONE:
            traits.append(FORCING_WORDS[self.forcing].lower())
        return "; or ".join(parts) + (f" ({', '.join(traits)})." if traits else ".")


def still_open(meaning: Condition, promised: Sketch) -> Condition:
    """A meaning without the alternatives that the caller's earlier calls rule out."""
    if isinstance(meaning, AnyOf) and any(isinstance(p, AllOf | Named) for p in meaning.parts):
        live = any_of(filter(promised.allows, meaning.parts))
        return meaning if live is NEVER else live
    return meaning


def shown_in_words(option: Option, position: Position) -> tuple[str, ...]:
    meaning = still_open(option.meaning, position.promised(position.turn))
    return () if meaning is ALWAYS else tuple(wording.alternatives(meaning))


def shown_as_phrase(option: Option, position: Position) -> str:
    return "; or ".join(shown_in_words(option, position))


def _meaning(option: Option, position: Position) -> Meaning:
    promised = position.promised(position.turn)
    grid = promised.grid
    cells = grid.narrowed(promised.bits, option.meaning)
    denies = {
        (other.call, other.name): None
        for other, denied in passed_over(option, position.options)
        if grid.is_possible(grid.narrowed(cells, denied))
    }
    return Meaning(
        option.definition,
        option.name,
        shown_in_words(option, position),
        tuple(option.notes),
        tuple(denies),
    )


def explain(step: Step) -> Explanation:
    """It builds no exact set, and tells nothing of the hand that made the call."""
    meanings = tuple(_meaning(option, step.before) for option in step.options)
    return Explanation(step.call, meanings, step.forcing, step.artificial)


def explain_call(position: Position, call: Call) -> Explanation:
    """What a legal call would mean if it were made now."""
    return explain(position.after(call).steps[-1])
