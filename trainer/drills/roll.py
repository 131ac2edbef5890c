"""Classes, their students and their homework, as frozen values."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from trainer.drills.sets import Kind


@dataclass(frozen=True, slots=True)
class Class:
    number: int
    name: str
    folder: Path | None
    """The shared folder, to which homework goes and from which results come."""


@dataclass(frozen=True, slots=True)
class Member:
    """A student of a class, who need have no profile on this computer."""

    number: int
    name: str
    maybe: int | None
    """The number of a student who may be the same person, until the teacher has said."""


@dataclass(frozen=True, slots=True)
class Homework:
    """A set that a class was given. It outlives the set."""

    number: int
    set_id: str
    title: str
    system: str
    """As in `DrillSet.system`; empty if only the students' results are known."""
    opponents: str
    boards: int
    """0 if that is not known."""
    set_on: date
    due: date | None
    student: int | None
    """The number of the one student that it was made for; None if it is for all."""


@dataclass(frozen=True, slots=True)
class Asked:
    """One question of a piece of homework."""

    number: int
    homework: int
    hand: str
    dealer: str
    vulnerability: str
    auction: str
    kind: Kind
    expected: str
    definition: str
    definition_name: str
    problem_id: str
    topic: str | None
    """The heading over its definition; None until that has been looked up."""
