"""The lesson page that a teacher writes for a set."""

from trainer.bridge import PASS, Call
from trainer.course.page import Page, read_page
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.plain import calls_text
from trainer.drills.sets import DrillSet, Kind
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched

_BOARDS_LOOKED_AT = 100
_MOST_TABLES = 4


def page_for(drill: DrillSet, progress: Progress = unwatched) -> Page:
    """Text that cannot be read gives an empty page with one fault, so the boards can still be bid.

    Raises `InputError` if the system cannot be loaded.
    """
    system = load_systems(drill.system)[0]
    try:
        return read_page(drill.page, system, drill.heading, progress)
    except InputError as error:
        return Page(drill.heading, (), (str(error),))


def outline(drill: DrillSet, progress: Progress = unwatched) -> str:
    """Text to start from: a table of the answers in each of the set's commonest auctions.

    It holds no hand, and so gives no board away. Raises `InputError` if there is nothing to list.
    """
    systems, answers = load_systems(drill.system, drill.opponents), dict[str, list[Call]]()
    for done, problem in enumerate(problems := drill.problems[:_BOARDS_LOOKED_AT]):
        progress(done, len(problems))
        exercise = Exercise(problem, *systems)
        asked = len(exercise.question.auction) - (problem.kind is Kind.READ)
        step = exercise.model.steps[asked]
        if step.options:
            calls = step.before.auction.calls
            is_their_pass = len(calls) % 2 == 1 and calls[0] is PASS and PASS not in calls[1:2]
            auction = calls_text(calls[is_their_pass:]) or "opening"
            answers.setdefault(auction, []).append(step.call)
    if not answers:
        raise InputError("The system defines none of this set's answers, so there is no table.")
    commonest = sorted(answers, key=lambda auction: -len(answers[auction]))[:_MOST_TABLES]
    return "\n\n".join(_table(auction, answers[auction]) for auction in commonest)


def _table(auction: str, calls: list[Call]) -> str:
    rows = sorted(set(calls), key=lambda call: call.index)
    return "\n".join([f"@table {auction}", *(call.text for call in rows)])
