"""What the student has asked to practise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.bridge import Auction, Vulnerability
from trainer.drills.answers import Answer
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.support.progress import Progress, unwatched
from trainer.table.guided import IsTaught

if TYPE_CHECKING:  # it is slow to import
    from trainer.course.page import Page

_FAULTS_LISTED = 3


@dataclass(frozen=True)
class Session:
    """Boards to bid one after another, with a summary at the end."""

    title: str
    problems: Sequence[Problem]
    system: str
    """A shipped name or a full path."""
    opponents: str = ""
    introduction: str = ""
    set_id: str = ""
    exam: bool = False
    """Whether meanings, hints and grades stay hidden until the end."""
    finished: Callable[[list[Answer]], object] | None = None
    """Called with the first attempts when the student reaches the summary."""
    strict: bool = False
    page: "Page | None" = None
    """A lesson's page, to keep at hand beside the table."""
    is_page_open: bool = True
    """Whether the page starts open. Beside it, a board's review has no room for the auction."""
    is_recorded: bool = True
    """Whether the answers go into the student's history."""
    is_taught: IsTaught | None = None
    """Which answers the student may be asked for; by default, any."""

    @classmethod
    def of_set(
        cls, drill: DrillSet, exam: bool = False, progress: Progress = unwatched
    ) -> "Session":
        """The set's bidding questions. Reading an auction is asked on the Drills screen.

        It is slow if the set has a lesson page.
        """
        page = None
        if drill.page and not (exam or drill.exam):
            from trainer.course.set_pages import page_for

            page = page_for(drill, progress)
        problems = [problem for problem in drill.problems if problem.kind is not Kind.READ]
        return cls(
            drill.heading,
            problems,
            drill.system,
            drill.opponents,
            drill.introduction,
            drill.id,
            exam or drill.exam,
            strict=drill.strict,
            page=page if page and page.blocks else None,
        )

    @classmethod
    def of_pasted(cls, text: str, system: str, database: Path, progress: Progress) -> "Session":
        """The boards in the text, which are bid without being saved as a set.

        A pasted auction is only what happened at some table, so the system decides. A lesson
        or a quiz is kept as it was written.
        """
        from trainer.drills.exchange import import_text, received_systems

        received = received_systems(database)
        found = import_text(text, "The pasted text", system, received, progress=progress)
        session = cls.of_set(found.drill)
        faults = [f"Skipped at line {fault.line}: {fault.reason}" for fault in found.skipped]
        faults += [f"Note on {fault}" for fault in found.warnings]
        if (more := len(faults) - _FAULTS_LISTED) > 0:
            faults[_FAULTS_LISTED:] = [
                f"And {more} more. Paste the text in Drills for a longer list."
            ]
        return replace(
            session,
            title="Pasted boards",
            problems=[
                each if each.cues or each.kind is Kind.CALL else Problem(each.board, each.seat)
                for each in session.problems
            ],
            introduction="\n".join(filter(None, (session.introduction, *faults))),
            set_id="",
        )


@dataclass(frozen=True)
class Topic:
    """A definition or an auction, for which boards are dealt until the student stops."""

    system: str
    definitions: tuple[str, ...] = ()
    """Their ids."""
    auction: Auction | None = None
    """The calls before the student's."""
    vulnerability: Vulnerability | None = None
    mode: str = "spread"
    opponents: str = ""
    """Empty for the student's usual opponents."""
