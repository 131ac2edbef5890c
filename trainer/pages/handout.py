"""A set's problems, and its answers with their reasons, as blocks of HTML."""

from collections import Counter
from collections.abc import Iterator

from trainer.bidding import Step
from trainer.bridge import PASS, Seat
from trainer.coach.findings import examine
from trainer.coach.reasons import objection
from trainer.drills.exchange import link_to, numbered
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.reading import AuctionReading
from trainer.drills.sets import DrillSet, Kind
from trainer.pages.diagrams import auction_table, band, in_pairs, table, title, titled_hand
from trainer.pages.markup import marked
from trainer.support.progress import Progress, unwatched

_BLANK = "_" * 8


def problem_blocks(drill: DrillSet, progress: Progress = unwatched) -> list[str]:
    """What a student is given, in the pieces that are each kept on one page."""
    system = marked(load_systems(drill.system)[0].title)
    line = f'<td class="muted">{system}</td><td class="muted" align="right">Name {_BLANK * 4}</td>'
    words = marked(drill.introduction)
    introduction = f'<p style="margin-top: 8px">{words}</p>' if words else ""
    problems = [_problem(*each) for each in _exercises(drill, progress)]
    return [title(drill.heading) + table([line]) + introduction, *in_pairs(problems)]


def answer_blocks(drill: DrillSet, progress: Progress = unwatched) -> list[str]:
    taught = _taught(drill)
    first, *others = (_answer(*each, taught) for each in _exercises(drill, progress))
    return [title(f"Answers: {drill.heading}") + first, *others]


def _taught(drill: DrillSet) -> str:
    """The id of the agreement that answers most of the boards, if one does."""
    times = Counter(problem.definition for problem in drill.problems).most_common(1)
    return "".join(each for each, count in times if 2 * count > len(drill.problems))


def _exercises(drill: DrillSet, progress: Progress) -> Iterator[tuple[int, Exercise]]:
    systems = load_systems(drill.system, drill.opponents)
    for done, (number, problem) in enumerate(numbered(drill)):
        progress(done, len(drill.problems))
        yield number, Exercise(problem, *systems)


def _problem(number: int, exercise: Exercise) -> str:
    problem, auction = exercise.problem, exercise.question.auction
    is_reading = problem.kind is Kind.READ
    hand = titled_hand(problem.hand, f"You are {problem.seat.word}", "cards")
    calls = auction_table(auction, {} if is_reading else {len(auction): "?"})
    prompt = "What has partner shown?" if is_reading else "What do you call?"
    prompt = ("" if is_reading else marked(exercise.narration.question(len(auction)))) or prompt
    prompt += f"<br><br>{_BLANK * 3}" if is_reading else f" {_BLANK}"
    right = f'{calls}<p class="muted" align="center" style="margin-top: 8px">{prompt}</p>'
    cells = f'<td width="45%">{hand}</td><td width="55%">{right}</td>'
    return band(number, problem.board) + table([cells], 'width="100%" cellpadding="3"')


def _answer(number: int, exercise: Exercise, taught: str) -> str:
    problem, model = exercise.problem, exercise.model
    key = len(exercise.question.auction) - (problem.kind is Kind.READ)
    contract = model.auction.contract
    result = marked(contract.words if contract else "Passed out")
    link = f'<a href="{link_to(problem, number)}">See it on BBO</a>'
    heading = band(number, problem.board, f" · {result} · {link}")
    north, east, south, west = (
        titled_hand(hand, f"{seat.word}, {hand.hcp} HCP", "small")
        for seat, hand in zip(Seat, problem.board.deal.hands, strict=True)
    )
    deal = (
        f'<td width="33%" valign="middle">{west}</td>'
        f'<td width="34%"><p style="margin-bottom: 22px">{north}</p><p>{south}</p></td>'
        f'<td width="33%" valign="middle">{east}</td>'
    )
    calls = auction_table(model.auction, {key: model.auction.calls[key].symbol})
    reasons = "".join(_reasons(exercise, key, taught))
    cells = f'<td width="51%">{table([deal])}</td><td width="49%">{calls}{reasons}</td>'
    commentary = f'<p class="small">{marked(problem.commentary)}</p>' if problem.commentary else ""
    return heading + table([cells], 'width="100%" cellpadding="3"') + commentary


def _reasons(exercise: Exercise, key: int, taught: str) -> Iterator[str]:
    """The answer first, and then the other calls that are worth a line."""
    problem, steps = exercise.problem, exercise.model.steps
    if problem.kind is Kind.READ:
        solution = marked(AuctionReading(exercise).solution)
        yield f'<p class="small" style="margin-top: 5px"><b>Partner has shown {solution}.</b></p>'
    else:
        yield f'<p class="small" style="margin-top: 5px">{_reason(exercise, steps[key])}</p>'
        yield _temptation(exercise, steps[key], taught)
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
    own = marking.grade.choice.call
    reason = marking.reason if own is expected else f"This lesson prefers it to {own.symbol}."
    note = exercise.narration.answer(step.index)
    parts = [
        f"<b>Answer: {marked(expected.symbol)}.</b>",
        marked(exercise.meaning(step.before, expected) or ("" if note else reason)),
        marked(f"Also right: {also}.") if also else "",
        f"<i>{marked(note)}</i>" if note else "",
    ]
    return " ".join(filter(None, parts))


def _temptation(exercise: Exercise, step: Step, taught: str) -> str:
    """Why the lesson's own call is wrong, on a board that is there for the contrast."""
    before, choice = step.before, exercise.choice(step.before)
    calls = {it.call for it in before.options if it.playable and it.definition.id == taught}
    right = {choice.call, *choice.accepted, *exercise.problem.remark(step.index).accepted}
    if len(calls) != 1 or calls & right or exercise.expected(before) is not choice.call:
        return ""
    [call], hand = calls, exercise.problem.board.deal[before.turn]
    why = objection(before, hand, call, examine(before, hand, call, choice), choice)
    return f'<p class="small"><b>Why not {marked(call.symbol)}?</b> {marked(why)}</p>'


def _gloss(exercise: Exercise, step: Step) -> str:
    meaning, note = exercise.meaning(step.before, step.call), exercise.narration.answer(step.index)
    if not meaning and not note:
        return ""
    call = f"<b>{step.seat.letter} {marked(step.call.symbol)}</b>"
    words = f"{marked(meaning)} <i>{marked(note)}</i>"
    return f'<p class="muted" style="margin-bottom: 1px">{call} {words}</p>'
