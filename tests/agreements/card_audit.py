"""Sets each statement on a card against the answer of the ``explain`` command.

For whole systems: python -m tests.agreements.card_audit SYSTEM...
"""

import re
import sys
import tempfile
from pathlib import Path

from trainer.agreements.card.entries import our_turn
from trainer.agreements.card.filling import card_of
from trainer.agreements.card.forms import FORMS
from trainer.agreements.card.pair import PairDetails
from trainer.bridge import PASS, SUITS
from trainer.cli.bidding import _explain
from trainer.language import load_system

FORCES = {"F": "round", "GF": "game", "not forcing": "none"}
LETTERS = {suit.word: suit.letter for suit in SUITS} | {"HCP": "hcp"}
FIGURE = re.compile(rf"(at most |exactly )?(\d+)(\+|-\d+)? ({'|'.join(LETTERS)})")


def explained(step, folder):
    """The command is given only text, as a user would give it."""
    position = step.before
    sides = [_name(position.system_of(seat), folder) for seat in list(type(step.seat))[:2]]
    auction = " ".join(call.text for call in (*position.auction.calls, step.call))
    request = {"system": sides[0], "opponents": sides[1], "auction": auction}
    table = {"vul": position.vulnerability.value, "dealer": position.auction.dealer.letter}
    return _explain(request | table)["calls"][-1]


def _name(system, folder):
    if not (choices := [line.text for line in system.declared.overrides]):
        return system.name
    path = folder / f"{'-'.join(choices).replace(' ', '-')}.bid"
    path.write_text("\n".join([f'system "Theirs" extends {system.name}', *choices]), "utf-8")
    return str(path)


def readings(text, step):
    """A shared line's words, with the suits of one of its calls put back."""
    opening = next((call for call in step.before.auction.calls if call.is_bid), None)
    if opening and opening.suit is not None:
        text = re.sub("(in )?opener's suit", lambda m: f"{m[1] or ''}{opening.suit.word}", text)
        text = re.sub(rf"(?<=[\d+]) in {opening.suit.word}", f" {opening.suit.word}", text)
    if (suit := step.call.suit) is None:
        return [text]
    filled = re.sub(r"(?<=[\d+]|e) cards(?! in)", f" {suit.word}", text)
    return [text, *(each.replace("the suit", suit.word) for each in (text, filled)), filled]


def faults_of_call(entry, step, answer):
    if not answer["definition"]:
        yield "explain does not define it"
        return
    shows = entry.shows.partition(": ")[2].partition(". ")[0] if entry.convention else entry.shows
    limits = r"(.*?) ?(\((?:[\d+-]+ HCP)?(?:, )?(?:always \d\+ \w+)?\))?"
    shows, points = re.fullmatch(limits, shows, re.DOTALL).groups()
    told = f"{answer['text']} {answer['exact']}"
    if entry.name not in told:
        yield f"its name is not {entry.name!r}"
    main, *others = re.split(r"; or (?=[A-Z1-7][^:;]*: )", shows)
    said = next((each for each in readings(main, step) if _plain(each) in _plain(told)), None)
    if said is None:
        yield f"explain does not say {main!r}"
    yield from (f"explain has no {each!r}" for each in others if each.split(": ")[0] not in told)
    is_whole = not others and not re.search("Includes|Also|either|fewer with|more with", told)
    for phrase in re.split(r", | and ", said if said and is_whole else ""):
        if (figure := FIGURE.fullmatch(phrase)) and figure[4] != "HCP":
            yield from _outside(figure, answer, exactly=False)
    for figure in FIGURE.finditer(readings(points or "", step)[-1]):
        yield from _outside(figure, answer, exactly=True)
    is_takeout = not step.call.is_bid and not entry.force
    if FORCES.get(entry.force, "none") != answer["forcing"] and not is_takeout:
        yield f"its force is {answer['forcing']}"
    if not entry.convention and not _is_labelled(entry.label, step):
        yield f"its label is {entry.label}"


def _plain(text):
    return text.replace("usually at most", "at most")


def _is_labelled(label, step):
    wanted = [call.symbol for call in (*step.before.auction.calls, step.call) if call is not PASS]
    for auction in label.split(", "):
        turns = [re.sub("[()]", "", each).split("/") for each in auction.split("–")]
        turns = [each for each in turns if each not in (["P"], [PASS.symbol])]
        if len(turns) == len(wanted) and all(map(list.__contains__, turns, wanted)):
            return True
    return False


def _outside(figure, answer, *, exactly):
    """A figure must hold for every hand of the exact set."""
    word, first, rest, measure = figure.groups()
    low = 0 if word == "at most " else int(first)
    high = 40 if rest == "+" else int(rest[1:]) if rest else int(first)
    least, most = answer["shown"][LETTERS[measure]]
    if least < low or most > high or (exactly and (least != low or high not in (most, 40))):
        yield f"{figure[0]!r}, but explain shows {least}-{most}"


def faults_of_convention(entry, system, folder):
    """Each range in its sentence is one that explain gives, at or beside one of its examples."""
    convention = system.switches[entry.convention].convention
    if not convention.card or not entry.shows.startswith(convention.card.rstrip(".")):
        return
    places = [
        (our_turn(system, e.auction.calls, e.vulnerability), e.call) for e in convention.examples
    ]
    answers = [explained(at.after(call).steps[-1], folder) for at, call in places]
    if answers and not any(each["definition"] for each in answers):
        yield "explain defines none of its examples"
    for figure in re.findall(r"(?<![\w-])(?!5-[45])\d+(?:-\d+(?![♣♦♥♠N\d])|\+)", convention.card):
        beside = (
            explained(at.after(call).steps[-1], folder)
            for at, _ in places
            for call in dict.fromkeys(each.call for each in at.options)
        )
        if not any(figure in f"{each['text']} {each['exact']}" for each in beside):
            yield f"explain gives no {figure}"


def audit(system, entries, folder):
    """How many statements were checked, and what is wrong with them."""
    count, faults = 0, []
    for entry in entries:
        for step in entry.steps:
            found = faults_of_call(entry, step, explained(step, folder))
            faults += [f"{step.before.auction} {step.call}: {each}" for each in found]
        if entry.convention and not entry.steps:
            faults += [f"{entry.label}: {e}" for e in faults_of_convention(entry, system, folder)]
        count += len(entry.steps) or bool(entry.convention)
    return count, faults


def main(names):
    failed = False
    for name in names:
        system = load_system(name)
        cards = [card_of(system, PairDetails(form=form)) for form in FORMS]
        lines = {(e.label, e.note, e.words): e for card in cards for e in card.entries}
        with tempfile.TemporaryDirectory() as folder:
            count, faults = audit(system, lines.values(), Path(folder))
        print(f"{name}: {count} statements, {len(faults)} faults", *faults, sep="\n  ", flush=True)
        failed |= bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
