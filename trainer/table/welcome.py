"""What a first start asks, and what the answers mean."""

import tomllib
from enum import Enum, StrEnum

from trainer.support.locations import RESOURCES
from trainer.table.experience import Experience

SETTING = "welcome"
"""The key under which a `Question` is saved."""
STARTS_ON_TODAY = "start on today"
SUITED_LEVEL = "level of the table"
"""The level for which the table was last set up. It is 0 for a newcomer who has not said.

Someone who set the table up in an earlier release has none, and keeps what they chose.
"""


class Question(StrEnum):
    """The one that comes next."""

    SYSTEM = "system"
    KNOWLEDGE = "knowledge"
    NONE = "done"

    @classmethod
    def saved_as(cls, value: str) -> "Question":
        return cls(value) if value in tuple(cls) else cls.NONE


class Knowledge(Enum):
    """Each has its answer, what that means, and the level at which the course starts."""

    NEW = "I am new to bidding", "Start with counting points.", 1
    BASICS = (
        "I know the basics",
        "I can open, respond and find a game. Start with the everyday conventions.",
        2,
    )
    CLUB = "I play at a club", "I know the everyday conventions too. Let me bid.", 3
    UNSURE = "I am not sure", "Bid ten hands, in about three minutes, to find out.", 1

    def __init__(self, answer: str, about: str, level: int) -> None:
        self.answer, self.about, self.level = answer, about, level


def experience_at(level: int) -> Experience:
    return list(Experience)[level - 1]


def systems_offered() -> dict[str, tuple[str, str]]:
    """By name, each with its title and whom it suits."""
    offered = tomllib.loads((RESOURCES / "welcome.toml").read_text("utf-8"))
    return {name: (words["title"], words["about"]) for name, words in offered.items()}
