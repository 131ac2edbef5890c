"""Why a call is right, close or wrong, in a teacher's words."""

from functools import lru_cache

from trainer.bidding import Choice, Option, Position, Step
from trainer.bidding.options import passed_over
from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call, Hand
from trainer.coach.evidence import Evidence
from trainer.coach.findings import Finding, Kind
from trainer.coach.portraits import Portrait, portrait
from trainer.coach.shape_facts import holding_words
from trainer.coach.strength import fit_sum, hand_sum, pair_sum, partners_range
from trainer.coach.summaries import purpose, spoken, titled
from trainer.hands.classes import profile
from trainer.hands.conditions import ALWAYS
from trainer.hands.misses import miss
from trainer.hands.quantities import HCP, Quantity
from trainer.language import Forcing
from trainer.language.syntax.keywords import QUESTIONS
from trainer.support.words import capitalised

NO_BREACH = "breaks no agreement."
_LONG_SUIT = 5
_NARROW = 4
"""A range of so few points may be counted by its top."""
_NEAR = 2
"""A call that the hand misses by no more than this (two points, or a card) is worth a word."""


@lru_cache(4)  # the window works out the next one while the student thinks
def nod(position: Position, hand: Hand, option: Option) -> str:
    """What a call that fits the hand tells partner."""
    shows, why = str(as_held(position, hand, option)), _why(position, option)
    if option.meaning is ALWAYS and not why:
        why = _nearly(position, hand, option)
    if shows:
        return f"{titled(option)} shows {shows}. {why}".strip()
    return f"{titled(option)}. {why or _nothing_better(option)}"


def for_want_of_better(position: Position, hand: Hand, option: Option) -> str:
    """Why a call that promises nothing is right, without naming it."""
    return (
        _why(position, option) or _nearly(position, hand, option) or "No other call fits the hand."
    )


def _nearly(position: Position, hand: Hand, option: Option) -> str:
    """For a call that is right for want of a better: a call that the hand only just misses."""
    held = profile(hand)
    gaps = {rival: miss(rival.meaning, held) for rival, _ in passed_over(option, position.options)}
    near = min(gaps, key=lambda rival: gaps[rival].size, default=None)
    if near is None or not 0 < gaps[near].size <= _NEAR:
        return ""
    needs, has = Evidence(position, hand, near, None).untruth(gaps[near])
    return f"{capitalised(_a(near))} needs {needs}. {has}" if needs else ""


def answer(position: Position, hand: Hand, choice: Choice, said: str = "") -> str:
    """The system's call, and what it shows. A sum that has been `said` is not given again."""
    option, call = choice.option, choice.call
    if option is None or choice.fallback:
        return f"No agreement fits this hand, and the system's last resort is {call.symbol}."
    does = {PASS: "passes", DOUBLE: "doubles", REDOUBLE: "redoubles"}.get(call)
    name = "" if call is PASS else titled(option).removeprefix(call.symbol)
    head = f"The system {does or f'bids {call.symbol}'}{name}"
    if sums := _sums(position, hand, option):
        return f"{head}." if " and partner's " in said else f"{head}: {sums}."
    shows = "" if call is PASS else as_held(position, hand, option).gist
    if "ask" in option.tags and option.notes:
        return f"{head}. {_first_sentence(option.notes[0])}"
    return f"{head}, showing {shows}." if shows else f"{head}."


def _sums(position: Position, hand: Hand, option: Option) -> str:
    """For a call that places the contract, the points and the trumps in the two hands."""
    call = option.call
    if not option.joint_rules or option.artificial or not call.is_bid:
        return ""
    if not (call.is_game or "invite" in option.tags):
        return ""
    measure = HCP if call.suit is None else option.points
    is_on_points = "preempt" not in option.tags and not _falls_short(position, hand, call, measure)
    points = pair_sum(position, hand, measure) if is_on_points else ""
    trumps = "" if call.suit is None else fit_sum(position, hand, call.suit)
    return "; ".join(filter(None, (points and f"{points} {measure.label}", trumps)))


def _falls_short(position: Position, hand: Hand, call: Call, measure: Quantity) -> bool:
    """Whether a game is bid on so few sure points that their sum would argue against it."""
    shown, game = partners_range(position, measure), position.system.game_values
    if shown is None or not game or not call.is_game:
        return False
    least, most = (measure.value(profile(hand)) + each for each in shown)
    return least < game - 1 and not game <= most <= least + _NARROW


def as_held(position: Position, hand: Hand, option: Option) -> Portrait:
    """The usual hand; or, if this hand is an unusual one, the way in which it fits."""
    usual = portrait(position, [option])
    is_usual = all(fact.holds(hand) for fact in usual.shape) and (
        usual.strength is None or usual.strength.allows(hand) or bool(usual.strength.proviso)
    )
    return usual if is_usual and not usual.is_of_several_kinds else usual.as_held(hand)


def _why(position: Position, option: Option) -> str:
    if option.notes:
        return _first_sentence(option.notes[0])
    aim = purpose(position, option)
    return f"You are {aim}." if aim.startswith(("asking", "expecting")) else ""


def _first_sentence(note: str) -> str:
    return note.partition(". ")[0].rstrip(".") + "."


def _nothing_better(option: Option) -> str:
    return "You have nothing more to say." if option.call is PASS else "No other call fits better."


def objection(position: Position, hand: Hand, call: Call, finding: Finding, choice: Choice) -> str:
    """What is wrong with a call and what partner will make of it, without naming the right one."""
    wanted = finding.skipped or (None if choice.fallback else choice.option)
    option = finding.option
    if option and wanted and option.definition is wanted.definition and not choice.fallback:
        wanted = choice.option  # the same bid in another suit is beside the point
    if finding.kind is Kind.PASSED_FORCE:
        return _passed_force(position)
    if (question := _question(position)) and wanted and not wanted.by_judgement:
        if option is None or option.by_judgement:
            return _no_answer(position, call, question)
    elif wanted and (words := _forgotten_convention(position, hand, call, option, wanted)):
        return words
    if option is None:
        return _undefined(position, call)
    evidence = Evidence(position, hand, option, wanted)
    if finding.kind is Kind.UNDERBID:
        return evidence.too_strong() or evidence.missed_game()
    denial = "" if finding.kind is Kind.UNTRUE else evidence.denial()
    if finding.miss.weak and choice.call is PASS and (lack := evidence.too_weak(finding.miss)):
        return _untrue(position, hand, option, *lack)
    if finding.miss.size and not denial:
        return _untrue(position, hand, option, *evidence.untruth(finding.miss))
    if finding.kind is Kind.TRUTHFUL:
        return denial or f"{capitalised(_a(option))} {NO_BREACH}"
    return (
        denial
        or evidence.hidden_balance()
        or evidence.hidden_feature()
        or (
            f"{capitalised(spoken(call))} fits your hand, but the system has a more exact call "
            "for it, so partner will expect something else."
        )
    )


def _untrue(position: Position, hand: Hand, option: Option, expected: str, held: str) -> str:
    call = option.call
    if _is_meant_naturally(position, hand, option):
        return (
            f"{call.symbol} is not natural here: it is “{option.name}”"
            + (expected and f", and partner will expect {expected}")
            + f". {held}"
        )
    if not expected:
        return f"{titled(option)} does not fit your hand. {held}"
    return f"After {_a(option)}, partner will expect {expected}. {held}"


def _a(option: Option) -> str:
    return spoken(option.call) + titled(option).removeprefix(option.call.symbol) * (
        option.call is not PASS
    )


def _is_meant_naturally(position: Position, hand: Hand, option: Option) -> bool:
    """Whether an artificial bid names the hand's long suit, which it does not show."""
    suit = option.call.suit
    if suit is None or not option.artificial or _question(position):
        return False
    shown = portrait(position, [option]).reading.after.lengths(suit)[0]
    return hand.lengths[suit] >= min(_LONG_SUIT, max(hand.lengths)) and shown < 4


def _forgotten_convention(
    position: Position, hand: Hand, call: Call, option: Option | None, wanted: Option
) -> str:
    """For the natural bid of a suit that the partnership shows by a transfer."""
    suit = call.suit
    if suit is None or "transfer" not in wanted.tags:
        return ""
    if portrait(position, [wanted]).reading.after.lengths(suit)[0] < _LONG_SUIT:
        return ""
    if option is not None and not option.artificial and not option.by_judgement:
        return ""
    words = f"You have {holding_words(hand, [suit])}, but here a long suit is shown by a transfer."
    if option is None or not option.artificial:
        return f"{words} Partner will not expect it after {call.symbol}."
    expected = portrait(position, [option]).gist
    return f"{words} Partner will take {call.symbol} as “{option.name}”" + (
        f", and expect {expected}." if expected else "."
    )


def _question(position: Position) -> Step | None:
    """Partner's last call, if it asks for an answer."""
    step = position.steps[-2] if len(position.steps) > 1 else None
    return step if step and any(option.tags & QUESTIONS for option in step.options) else None


def _no_answer(position: Position, call: Call, question: Step) -> str:
    asking = question.options[0]
    if "transfer" in asking.tags or purpose(question.before, asking).startswith(
        "asking partner to b"
    ):
        return (
            f"Partner's {titled(asking)} tells you what to bid next, and {call.symbol} is not it. "
            "Partner will not know what you mean."
        )
    return (
        f"Partner's {titled(asking)} asks a question, and {call.symbol} is not one of the answers. "
        "Partner will not know what you hold."
    )


def _undefined(position: Position, call: Call) -> str:
    if described := next(iter(position.meanings(call)), None):
        if described.text_only:
            return f"{titled(described)} is described only in words, so no hand can be checked."
        return f"After your earlier calls, no hand can bid {titled(described)}."
    if call is PASS:
        return "A pass has no meaning here: it may leave your side in the wrong contract."
    what = capitalised(spoken(call))
    return f"{what} has no agreed meaning here, so partner can only guess what you hold."


def _passed_force(position: Position) -> str:
    step = position.steps[-2]
    name = titled(step.options[0]) if step.options else step.call.symbol
    if step.call is PASS:
        return (
            "Partner's pass is forcing: the hand belongs to your side, so you must bid or double."
        )
    if step.forcing is Forcing.GAME:
        return "Your side has shown enough for game and has not reached it, so you must bid again."
    if step.artificial and step.call.suit is not None:
        return (
            f"Partner's {name} is forcing, and does not show {step.call.suit.word}. "
            "If you pass, partner may have to play there."
        )
    return f"Partner's {name} is forcing: partner may have much more, and counts on another turn."


def concession(position: Position, hand: Hand, finding: Finding, choice: Choice) -> str:
    """What can be said for a close call."""
    option = finding.option
    if option is None:
        return "It has no agreed meaning here, but it is a natural call."
    if finding.kind is Kind.BORDERLINE:
        deciding = option if finding.miss.size or choice.option is None else choice.option
        strength = portrait(position, [deciding]).strength
        count = hand_sum(hand, strength.measure if strength else deciding.points)
        way = "more" if finding.shade > 0 else "less"
        if finding.miss.size and strength and not strength.allows(hand):
            shows = f"{capitalised(_a(option))} shows {strength}"
            return f"{shows}, and with {count} you are only a point out."
        return f"You have {count}, and with a point {way} {spoken(option.call)} would be right."
    if finding.miss.size:
        expected, held = Evidence(position, hand, option, None).untruth(finding.miss)
        usual = f"{capitalised(_a(option))} should show {expected}. " if expected else ""
        return usual + held
    return f"{capitalised(_a(option))} {NO_BREACH}"
