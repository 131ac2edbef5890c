"""A set as a printed handout: the problems, and then the answers with their reasons."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from trainer.bidding import Position, Step
from trainer.bridge import PASS, SUITS_DOWN, Auction, Hand, Seat
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.reading import AuctionReading
from trainer.drills.sets import DrillSet, Kind
from trainer.pages.markup import marked
from trainer.pages.pdf import Pages
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

BOARD_LIMIT = 2000

_COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
_STYLE = """
p { margin-top: 0; margin-bottom: 4px }
.title { font-size: 21pt; font-weight: bold; color: #14603f }
.part { font-size: 15pt; font-weight: bold; color: #14603f }
.band { background-color: #e9f1ec; padding: 3px 6px }
.muted { color: #444444; font-size: 9pt }
.seat { color: #444444; font-size: 8pt }
.cards { font-size: 12pt }
.small { font-size: 9.5pt }
.red { color: #c4161c }
.asked { background-color: #fdf0c4; font-weight: bold }
"""


def write_handout(drill: DrillSet, path: Path, progress: Progress = unwatched) -> int:
    """Returns the number of pages. Raises `InputError`."""
    pages = Pages(_STYLE)
    for blocks in handout_blocks(drill, progress):
        pages.turn()
        for done, block in enumerate(blocks):
            progress(done, len(blocks))
            pages.add(block)
    pages.write(path, drill.heading, progress)
    return len(pages)


def handout_blocks(drill: DrillSet, progress: Progress = unwatched) -> tuple[list[str], list[str]]:
    """The HTML of the problems and of the answers, in the pieces that are each kept on one page."""
    if not 0 < len(drill.problems) <= BOARD_LIMIT:
        raise InputError(
            f"A handout has from 1 to {BOARD_LIMIT:,} boards, and {quoted(drill.name)} has "
            f"{len(drill.problems):,}."
        )
    systems = load_systems(drill.system, drill.opponents)
    problems, answers = [], []
    for number, problem in enumerate(drill.problems, 1):
        progress(number - 1, len(drill.problems))
        exercise = Exercise(problem, *systems)
        problems.append(_problem(number, exercise))
        answers.append(_answer(number, exercise))
    heading = (
        f'<p class="title">{marked(drill.heading)}</p>'
        f'<p class="muted">{marked(systems[0].title)}</p><p>{marked(drill.introduction)}</p>'
    )
    rows = [_side_by_side(problems[first : first + 2]) for first in range(0, len(problems), 2)]
    answers[0] = '<p class="part">Answers</p>' + answers[0]
    return [heading, *rows], answers


def _table(rows: Sequence[str], attributes: str = 'width="100%"') -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table cellspacing="0" {attributes}>{body}</table>'


def _side_by_side(cells: Sequence[str]) -> str:
    left, right = [*cells, ""][:2]
    return _table([f'<td width="48%">{left}</td><td width="4%"></td><td width="48%">{right}</td>'])


def _band(number: int, exercise: Exercise, more: str = "") -> str:
    board = exercise.problem.board
    facts = f"{board.dealer.word} deals · {board.vulnerability.words}{more}"
    return _table(
        [f'<td class="band"><b>{number}</b> &nbsp;<span class="muted">{marked(facts)}</span></td>']
    )


def _hand(hand: Hand, title: str, kind: str) -> str:
    suits = "<br>".join(
        marked(f"{suit.symbol}\u00a0" + ("\u202f".join(hand.ranks(suit)).replace("T", "10") or "—"))
        for suit in SUITS_DOWN
    )
    return f'<span class="seat">{title}</span><br><span class="{kind}">{suits}</span>'


def _auction(auction: Auction, marks: Mapping[int, str]) -> str:
    """`marks` gives the text of each call to pick out, which may be the one still to come."""
    cells = ["<td></td>"] * _COLUMNS.index(auction.dealer)
    for index in range(len(auction) + (len(auction) in marks)):
        text = marked(marks.get(index) or auction.calls[index].symbol)
        cells.append(f'<td align="center" class="{"asked" if index in marks else ""}">{text}</td>')
    heads = "".join(f'<td width="25%" align="center" class="seat">{s.word}</td>' for s in _COLUMNS)
    rows = ["".join(cells[first : first + 4]) for first in range(0, len(cells), 4)]
    return _table([heads, *rows], 'width="100%" cellpadding="1" class="small"')


def _question(exercise: Exercise) -> Position:
    """Paper cannot reply, so a whole board is asked at its key call or the student's first bid."""
    problem = exercise.problem
    if problem.kind is not Kind.BID:
        return exercise.start
    own = [step for step in exercise.model.steps if step.seat is problem.seat]
    keyed = [step for step in own if step.index == problem.key]
    return (keyed or [step for step in own if step.call is not PASS] or own)[0].before


def _problem(number: int, exercise: Exercise) -> str:
    problem, auction = exercise.problem, _question(exercise).auction
    is_reading = problem.kind is Kind.READ
    hand = _hand(problem.hand, f"You are {problem.seat.word}", "cards")
    calls = _auction(auction, {} if is_reading else {len(auction): "?"})
    prompt = "What has partner shown?" if is_reading else "What do you call?"
    right = f'{calls}<p class="muted" align="center" style="margin-top: 4px">{prompt}</p>'
    cells = f'<td width="45%">{hand}</td><td width="55%">{right}</td>'
    return _band(number, exercise) + _table([cells], 'width="100%" cellpadding="3"')


def _answer(number: int, exercise: Exercise) -> str:
    problem, model = exercise.problem, exercise.model
    key = len(_question(exercise).auction) - (problem.kind is Kind.READ)
    contract = model.auction.contract
    band = _band(number, exercise, f" · {contract.words if contract else 'Passed out'}")
    north, east, south, west = (
        _hand(hand, f"{seat.word}, {hand.hcp} HCP", "small")
        for seat, hand in zip(Seat, problem.board.deal.hands, strict=True)
    )
    deal = (
        f'<td width="33%" valign="middle">{west}</td>'
        f'<td width="34%"><p style="margin-bottom: 22px">{north}</p><p>{south}</p></td>'
        f'<td width="33%" valign="middle">{east}</td>'
    )
    calls = _auction(model.auction, {key: model.auction.calls[key].symbol})
    reasons = "".join(_reasons(exercise, key))
    cells = f'<td width="51%">{_table([deal])}</td><td width="49%">{calls}{reasons}</td>'
    commentary = f'<p class="small">{marked(problem.commentary)}</p>' if problem.commentary else ""
    return band + _table([cells], 'width="100%" cellpadding="3"') + commentary


def _reasons(exercise: Exercise, key: int) -> Iterator[str]:
    """The answer first, and then the other calls that are worth a line."""
    problem, steps = exercise.problem, exercise.model.steps
    if problem.kind is Kind.READ:
        solution = marked(AuctionReading(exercise).solution)
        yield f'<p class="small" style="margin-top: 5px"><b>Partner has shown {solution}.</b></p>'
    else:
        yield f'<p class="small" style="margin-top: 5px">{_reason(exercise, steps[key])}</p>'
    if exercise.change:
        yield f'<p class="muted">{marked(str(exercise.change))}</p>'
    for step in steps:
        is_ours = step.seat.side == problem.seat.side and step.call is not PASS
        is_told = step.index == key and problem.kind is not Kind.READ
        is_wanted = is_ours and (problem.kind is Kind.BID or step.index <= key)
        if not is_told and (is_wanted or problem.remark(step.index).note):
            yield _gloss(exercise, step)


def _reason(exercise: Exercise, step: Step) -> str:
    expected, remark = exercise.expected(step.before), exercise.problem.remark(step.index)
    marking = exercise.grade(step.before, expected)
    others = (*remark.accepted, *(marking.grade.choice.also if marking.option else ()))
    also = ", ".join(call.symbol for call in dict.fromkeys(others) if call is not expected)
    parts = [
        f"<b>Answer: {marked(expected.symbol)}.</b>",
        marked(exercise.meaning(step.before, expected) or ("" if remark.note else marking.reason)),
        marked(f"Also right: {also}.") if also else "",
        f"<i>{marked(remark.note)}</i>" if remark.note else "",
    ]
    return " ".join(filter(None, parts))


def _gloss(exercise: Exercise, step: Step) -> str:
    meaning, note = (
        exercise.meaning(step.before, step.call),
        exercise.problem.remark(step.index).note,
    )
    if not meaning and not note:
        return ""
    call = f"<b>{step.seat.letter} {marked(step.call.symbol)}</b>"
    words = f"{marked(meaning)} <i>{marked(note)}</i>"
    return f'<p class="muted" style="margin-bottom: 1px">{call} {words}</p>'
