"""The papers that can be printed for a set, and the folder that holds all that a class needs."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from trainer.bridge import Seat
from trainer.course.set_pages import page_for
from trainer.drills.exchange import LINKS, boards_file, without_answers
from trainer.drills.sets import DrillSet
from trainer.formats.machines import MACHINES
from trainer.judgement import solver as own_solver
from trainer.pages.diagrams import STYLE, check_size
from trainer.pages.hand_records import Solver, record_blocks, slip_blocks
from trainer.pages.handout import answer_blocks, problem_blocks
from trainer.pages.lesson_page import lesson_blocks
from trainer.pages.pdf import Pages, Sheet
from trainer.pages.printing import PageSize
from trainer.support.errors import InputError, quoted
from trainer.support.files import file_stem, make_folder, remove, write_atomically
from trainer.support.notices import notify
from trainer.support.progress import Progress, unwatched


class Paper(StrEnum):
    STUDENT = "student"
    ANSWERS = "answers"
    RECORDS = "records"
    SLIPS = "slips"
    LESSON = "lesson"
    HANDOUT = "handout"
    """Any lesson page, the student's sheet and then the answer sheet."""

    @property
    def words(self) -> str:
        names = {"student": "Student's sheet", "answers": "Answer sheet", "records": "Hand records"}
        return names.get(self, self.title())


def class_papers(drill: DrillSet) -> list[Paper]:
    usual = [Paper.STUDENT, Paper.ANSWERS, Paper.RECORDS, Paper.SLIPS]
    return usual + [Paper.LESSON] * bool(drill.page)


def laid_out(
    drill: DrillSet,
    paper: Paper,
    size: PageSize | None = None,
    solver: Solver = own_solver,
    progress: Progress = unwatched,
) -> Pages:
    """Raises `InputError`."""
    check_size(drill)
    pages = Pages(STYLE, Sheet(size or ""))
    for part in _parts(drill, paper, solver, progress):
        pages.turn()
        for done, block in enumerate(blocks := list(part)):
            progress(done, len(blocks))
            pages.add(block)
    return pages


def _parts(
    drill: DrillSet, paper: Paper, solver: Solver, progress: Progress
) -> Iterator[Iterable[str]]:
    """Each starts on a new page."""
    if paper is Paper.LESSON and not drill.page:
        raise InputError(f"{quoted(drill.name)} has no lesson page.")
    if paper in (Paper.LESSON, Paper.HANDOUT) and drill.page:
        page = page_for(drill, progress)
        for fault in page.faults:
            notify(f"Left out of the lesson page: {fault}")
        if page.blocks or paper is Paper.LESSON:
            yield lesson_blocks(page)
    if paper in (Paper.STUDENT, Paper.HANDOUT):
        yield problem_blocks(drill, progress)
    if paper in (Paper.ANSWERS, Paper.HANDOUT):
        yield answer_blocks(drill, progress)
    if paper is Paper.RECORDS:
        yield record_blocks(drill, solver, progress)
    if paper is Paper.SLIPS:
        yield from (slip_blocks(drill, seat) for seat in Seat)


def write_paper(
    drill: DrillSet,
    path: Path,
    paper: Paper = Paper.HANDOUT,
    size: PageSize | None = None,
    solver: Solver = own_solver,
    progress: Progress = unwatched,
) -> int:
    """Returns the number of pages. Raises `InputError`."""
    pages = laid_out(drill, paper, size, solver, progress)
    pages.write(path, drill.heading, progress)
    return len(pages)


def write_folder(
    drill: DrillSet,
    folder: Path,
    size: PageSize | None = None,
    solver: Solver = own_solver,
    progress: Progress = unwatched,
) -> list[Path]:
    """Every paper and file of boards. None is written until all are ready. Raises `InputError`."""
    stem, files = file_stem(drill.name), dict[str, str | bytes]()
    for paper in class_papers(drill):
        pages = laid_out(drill, paper, size, solver, progress)
        files[f"{stem} - {paper.words}.pdf"] = pages.as_pdf(drill.heading, progress)
    files[f"{stem} - Teaching table.lin"] = boards_file(without_answers(drill), ".lin")
    files[f"{stem} - BBO links{LINKS}"] = boards_file(drill, LINKS)
    files[f"{stem}.pbn"] = boards_file(drill, ".pbn")
    make_folder(folder)
    for suffix in MACHINES:
        try:
            files[stem + suffix] = boards_file(drill, suffix)
        except InputError as error:
            notify(f"{error} That file is left out.")
            remove(folder / (stem + suffix))  # an earlier one would not match the papers
    for name, content in files.items():
        write_atomically(folder / name, content)
    return [folder / name for name in files]
