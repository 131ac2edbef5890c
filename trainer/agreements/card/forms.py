"""The blank cards in ``resources/cards``: their boxes, and the auctions that fill each."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from trainer.agreements.card.alerts import AlertRule
from trainer.bridge import CALLS, Call
from trainer.support.locations import RESOURCES

FORMS = ("acbl", "wbf", "ebu")


@dataclass(frozen=True)
class Variant:
    """Another seat or vulnerability, at which a call is listed again if it means something else."""

    note: str
    passes: int = 0
    vulnerable: bool = False


@dataclass(frozen=True)
class Question:
    """What do these calls mean, after each of these auctions?"""

    calls: str
    after: Sequence[str] = ("",)
    only: str = ""
    """``artificial`` or ``forcing``, to leave out the other calls."""
    natural: bool = False
    """Whether to ask only if our first two calls in the auction are natural."""
    hcp: bool = False
    """Whether to add the exact high-card points and length, where the words leave them open."""
    also: Sequence[str] = ()
    note: str = ""
    against: str = ""
    playing: Sequence[str] = ()
    """The opponents' system, and conventions that they add to it."""

    @property
    def each_call(self) -> list[Call]:
        found: list[Call] = []
        for word in self.calls.split():
            low, *high = map(Call.parse, word.split("-"))
            found += [c for c in CALLS if low.index <= c.index <= high[0].index] if high else [low]
        return found


@dataclass(frozen=True)
class BlankBox:
    title: str = ""
    heading: str = ""
    """Of the column that it starts."""
    about: bool = False
    topics: Sequence[str] = ()
    sections: Sequence[str] = ()
    """It takes their conventions, but for those that a topic names."""
    carding: Sequence[str] = ()
    own: bool = False
    """Whether it takes the pair's own calls that no other box has."""


@dataclass(frozen=True)
class BlankSide:
    boxes: Sequence[BlankBox]
    columns: Sequence[int] = (50, 50)
    across: Sequence[str] = ()
    """The headings of a table whose cells are the boxes, row by row."""


@dataclass(frozen=True)
class Form:
    title: str
    sides: Sequence[BlankSide]
    alerts: Sequence[AlertRule]
    landscape: bool = False


@dataclass(frozen=True)
class CardingField:
    title: str
    choices: Sequence[str]


@dataclass(frozen=True)
class Topics:
    questions: Mapping[str, Sequence[Question]]
    variants: Mapping[str, Variant]
    of_convention: Mapping[str, str]
    amended_by: Mapping[str, str]
    carding: Mapping[str, CardingField]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "cards" / f"{name}.toml").read_text("utf-8"))


@cache
def topics() -> Topics:
    data = _read("topics")
    return Topics(
        {name: [Question(**each) for each in asked] for name, asked in data["topics"].items()},
        {name: Variant(**each) for name, each in data["variants"].items()},
        {name: topic for topic, names in data["conventions"].items() for name in names},
        data["amended-by"],
        {name: CardingField(**each) for name, each in data["carding"].items()},
    )


@cache
def form_named(name: str) -> Form:
    """One of `FORMS`."""
    data = _read(name)
    data["sides"] = [
        BlankSide(**side | {"boxes": [BlankBox(**box) for box in side["boxes"]]})
        for side in data["sides"]
    ]
    data["alerts"] = [
        AlertRule(**{key.replace("-", "_"): value for key, value in rule.items()})
        for rule in data["alerts"]["rules"]
    ]
    return Form(**data)
