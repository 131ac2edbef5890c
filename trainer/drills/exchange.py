"""Sets to and from files: PBN, LIN, links, dealing machines' files and our own drill file."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from trainer.bridge import Board
from trainer.drills.documents import DRILL, RESULTS
from trainer.drills.exercises import load_systems
from trainer.drills.packed_systems import packed, unpacked
from trainer.drills.plain import (
    Plain,
    problem_as_plain,
    problem_from_plain,
    take,
    unread_in_problem,
    unread_keys,
)
from trainer.drills.recorded import problem_of, record_of
from trainer.drills.sets import DrillSet, Kind, Problem, new_id
from trainer.formats.boards import parse_boards
from trainer.formats.lin import handviewer_link, write_lin
from trainer.formats.machines import MACHINES, machine_file
from trainer.formats.pbn import write_pbn
from trainer.formats.records import BOARD_LIMIT, Fault, Reading, first_number
from trainer.support.errors import InputError, quoted
from trainer.support.files import write_atomically
from trainer.support.garbling import garbling
from trainer.support.notices import notify
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

SUFFIXES = {DRILL.suffix: "Drill file", ".pbn": "PBN", ".lin": "LIN"}
LINKS = ".txt"
_EMPTY: tuple[object, ...] = (None, "", [], ["", "", "", ""])


@dataclass(frozen=True)
class Imported:
    drill: DrillSet
    """Named by its title or its file, and not yet stored."""
    skipped: list[Fault]
    warnings: list[Fault]

    @property
    def auctions(self) -> int:
        return sum(bool(problem.calls) for problem in self.drill.problems)


def received_systems(database: Path) -> Path:
    """Where the systems that drill files carry are kept."""
    return database.parent / "received-systems"


def import_text(
    text: str,
    source: str,
    system: str,
    home: Path,
    *,
    insist: bool = False,
    progress: Progress = unwatched,
) -> Imported:
    """A set from the text of any file of boards. Raises `InputError` if no board can be read.

    `system` is for a file that names none, or for any file if `insist`. A carried system is
    unpacked under `home`.
    """
    if RESULTS.holds(text):
        raise InputError(f"{source} holds a student's results, not boards: open it as a report.")
    if DRILL.holds(text):
        with DRILL.reading(text, source) as content:
            return _read_drill(content, text, system if insist else "", home, progress)
    reading = parse_boards(text, source, progress)
    systems = load_systems(system)
    problems = []
    for done, record in enumerate(reading.records):
        progress(done, len(reading.records))
        try:
            problems.append(problem_of(record, systems, partial(reading.warn, record.line)))
        except InputError as error:
            reading.skip(record.line, error)
    if not problems:
        raise InputError(f"{source} has no board that can be asked: {reading.skipped[0]}")
    drill = DrillSet(
        reading.title or Path(source).stem,
        _storable(systems[0].name),
        tuple(problems),
        introduction=reading.introduction,
    )
    return Imported(drill, reading.skipped, reading.warnings)


def _storable(system: str) -> str:
    if system.encode("utf-8", "replace").decode() != system:
        raise InputError(f"A set cannot remember {system}, whose name is not UTF-8: rename it.")
    return system


def _read_drill(content: Plain, text: str, system: str, home: Path, progress: Progress) -> Imported:
    boards = take(content, "boards", list, [])
    if len(boards) > BOARD_LIMIT:
        raise InputError(f"It has too many boards: the limit is {BOARD_LIMIT:,}.")
    reading, problems = Reading(), []
    first_line = text.count("\n", 0, text.find('"boards"')) + 2  # as written, one board a line
    for place, board in enumerate(boards):
        progress(place, len(boards))
        try:
            problems.append(problem_from_plain(board))
        except InputError as error:
            reading.skip(first_line + place, f"Board {place + 1}: {error}")
            continue
        for unread in unread_in_problem(board, problems[-1]):
            reading.warn(first_line + place, f"Board {place + 1}: {unread}")
    if not problems:
        first = f": {reading.skipped[0]}" if reading.skipped else "."
        raise InputError(f"It has no board that can be read{first}")
    drill = DrillSet(
        " ".join(take(content, "name", str, "").split()) or "Drill",
        system,
        tuple(problems),
        title=take(content, "title", str, ""),
        introduction=take(content, "introduction", str, ""),
        exam=take(content, "exam", bool, False),
        strict=take(content, "strict", bool, False),
        id=take(content, "id", str, "") or new_id(),
        page=take(content, "page", str, ""),
    )
    if not (system or content.get("system")):
        raise InputError("'system' is missing.")
    ours = load_systems(system)[0].name if system else unpacked(content["system"], home)
    theirs = unpacked(content.get("opponents") or "", home)
    known = _drill_as_plain(DrillSet("", ""))
    for unread in unread_keys(content, (*known, "format", "version")):
        reading.warn(1, unread)
    if garbled := garbling(text):
        reading.warn(*garbled)
    drill = replace(drill, system=_storable(ours), opponents=theirs)
    return Imported(drill, reading.skipped, reading.warnings)


def export_set(drill: DrillSet, path: Path) -> None:
    """Write the set in the format that the path's extension names. Raises `InputError`."""
    suffix = path.suffix.lower()
    if suffix not in (*SUFFIXES, *MACHINES, LINKS, ".json"):
        raise InputError(
            f"Cannot tell the format of {quoted(path.name)}: use .drill, .pbn, .lin or .pdf; "
            ".dup, .dlm or .bri for a dealing machine; or .txt for BBO links."
        )
    if not drill.problems:
        raise InputError(f"{quoted(drill.name)} has no boards yet.")
    if suffix in (DRILL.suffix, ".json"):
        DRILL.write(path, _drill_as_plain(drill))
        return
    write_atomically(path, boards_file(drill, suffix))
    if suffix in (".pbn", ".lin") and (lost := _left_out(drill, is_lin=suffix == ".lin")):
        notify(f"{SUFFIXES[suffix]} has no place for {'; '.join(lost)}. A drill file keeps it all.")
    if suffix in MACHINES and (misfits := _misfits(drill)):
        notify(
            f"{MACHINES[suffix]} holds only the cards, and the number gives "
            f"{counted(misfits, 'board')} another dealer or vulnerability. Export for the table "
            "(--for-table) to have them turned to fit."
        )


def boards_file(drill: DrillSet, suffix: str) -> str | bytes:
    """What a file of any format but our own would hold. Raises `InputError`."""
    records = map(record_of, drill.problems)
    if suffix == ".pbn":
        return write_pbn(records, drill.heading, drill.introduction)
    if suffix == ".lin":
        return write_lin(records, drill.heading)
    if suffix == LINKS:
        return "".join(f"Board {n}\n{link_to(each, n)}\n\n" for n, each in numbered(drill))
    deals = [problem.board.deal for problem in drill.problems]
    return machine_file(suffix, deals, numbered(drill)[0][0], drill.heading)


def numbered(drill: DrillSet) -> list[tuple[int, Problem]]:
    """The boards with the numbers that they have on paper and in a machine."""
    return list(enumerate(drill.problems, first_number([each.label for each in drill.problems])))


def link_to(problem: Problem, number: int) -> str:
    """The address at which BBO shows the board."""
    return handviewer_link(record_of(problem), number)


def without_answers(drill: DrillSet) -> DrillSet:
    """Just the cards, as a teaching table wants them: it would replay an auction."""
    bare = (Problem(each.board, each.seat, label=each.label) for each in drill.problems)
    return replace(drill, problems=tuple(bare), introduction="", page="")


def _misfits(drill: DrillSet) -> int:
    return sum(each.board != Board.numbered(n, each.board.deal) for n, each in numbered(drill))


def _left_out(drill: DrillSet, *, is_lin: bool) -> list[str]:
    remarks = [remark for problem in drill.problems for remark in problem.remarks.values()]
    held = {
        "the introduction": is_lin and drill.introduction,
        "the lesson page": drill.page,
        "the kind of question": any(problem.kind is not Kind.BID for problem in drill.problems),
        "accepted calls": any(remark.accepted for remark in remarks),
        "marks on bad calls": is_lin and any(remark.poor for remark in remarks),
        "a lesson's directives": any(problem.cues for problem in drill.problems),
    }
    return [what for what, is_held in held.items() if is_held]


def _drill_as_plain(drill: DrillSet) -> Plain:
    boards = map(problem_as_plain, drill.problems)
    return {
        "id": drill.id,
        "name": drill.name,
        "title": drill.title,
        "introduction": drill.introduction,
        "page": drill.page,
        "exam": drill.exam,
        "strict": drill.strict,
        "system": packed(drill.system),
        "opponents": packed(drill.opponents),
        "boards": [{k: v for k, v in board.items() if v not in _EMPTY} for board in boards],
    }
