"""Seeded damage to what a class exchanges: it is read or refused, and never crashes."""

import json
import random
import re
from dataclasses import replace

import pytest

from tests.drills.lessons import PROBLEM, SYSTEM
from tests.drills.test_classes import results, scores
from trainer.course.set_pages import page_for
from trainer.drills.classes.folder import hand_in
from trainer.drills.classes.intake import collect
from trainer.drills.classes.spreadsheet import write_term
from trainer.drills.classes.term import term_of
from trainer.drills.duplicate import Plan, for_table
from trainer.drills.exchange import export_set, import_text
from trainer.drills.exercises import Exercise
from trainer.drills.sets import DrillSet, Remark
from trainer.drills.showing import Showing
from trainer.drills.store import Store
from trainer.formats.records import Cue, Match
from trainer.pages.handout import answer_blocks, problem_blocks
from trainer.pages.lesson_page import lesson_blocks
from trainer.support.errors import InputError

PAGE = """# Raising {name: 1N}
Partner has {hcp: 1N}, so {25 - min hcp: 1N} make game.

@if not acol
@table 1N P | Your choices
2N
3N [game] | Game | {shows} From {min}.
@else
- Nothing.
@end

@hand 1N P | K43.AQ2.K54.7652 | 3N | vul ns

@mistake 1N P | K43.AQ2.954.7652 | 3N
"""
WORDS = [
    *"{}|[]@:-#\n\0²",
    "",
    "P",
    "X",
    "XX",
    "7N",
    "1C",
    "length",
    "game",
    "max",
    "<b>",
    "9" * 99,
]
VALUES = [None, True, -1, 0, 1, 3, 10**30, 1.5, "", "N", "bid", "<b>", "\ud800", "\0", [], [0], {}]


def reworded(text, rng):
    words = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        words[rng.randrange(len(words))] = rng.choice(rng.choice([WORDS, words]))
    return "".join(words)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def revalued(text, rng):
    data = json.loads(text)
    holder, key = rng.choice(list(places(data)))
    holder[key] = rng.choice(VALUES)
    return json.dumps(data)


def test_a_lesson_page(written):
    drill, rng = DrillSet("Raises", written(SYSTEM).name, page=PAGE), random.Random(1)
    whole = page_for(drill)
    assert (len(whole.blocks), whole.faults) == (5, ())
    pages = [page_for(replace(drill, page=reworded(PAGE, rng))) for _ in range(200)]
    assert all(fault.startswith("Line ") for page in pages for fault in page.faults)
    assert 20 < sum(bool(page.faults) for page in pages) < 200
    assert not any("\0" in html for page in pages for html in lesson_blocks(page))


def test_a_drill_file_that_is_read_can_be_stored_shown_and_printed(systems, tmp_path):
    cues = (Cue("show", "N", 2, 0), Cue("bid", "3NT", 2, 5), Cue("hide", "N", None, 0))
    problem = replace(PROBLEM, cues=cues, match=Match("Cup", "Us", "Them", "open"))
    problem = problem.with_remark(2, Remark("Well? Game.")).with_remark(0, Remark(poor=True))
    export_set(DrillSet("Set", "natural", (problem,), page="Words"), path := tmp_path / "a.drill")
    rng, text, read = random.Random(1), path.read_text("utf-8"), 0
    with Store(tmp_path / "a.db") as store:
        for number in range(200):
            try:
                found = import_text(
                    revalued(text, rng), "a", systems[0].name, tmp_path, insist=True
                )
            except InputError:
                continue
            read += 1
            drill = store.create_set(replace(found.drill, name=str(number), opponents=""))
            assert store.load_set(drill.name) == drill
            showing = Showing(Exercise(drill.problems[0], *systems))
            while showing.forward():
                assert "\0" not in showing.words
            fitted = for_table(drill, Plan(first=2)).drill
            assert all([*problem_blocks(fitted), *answer_blocks(fitted)])
    assert read > 40


@pytest.mark.parametrize("damaged", [reworded, revalued])
def test_a_class_folder_takes_or_names_each_file_and_keeps_the_good(tmp_path, damaged):
    (folder := tmp_path / "shared").mkdir()
    rng = random.Random(1)
    for number in range(150):
        path = hand_in(results(f"Student {number}", "rw", week=number % 3), folder)
        path.write_text(damaged(path.read_text("utf-8"), rng), "utf-8")
    hand_in(results("Zoë Whole", "rrw"), folder)
    (folder / "empty.results").touch()
    with Store(tmp_path / "a.db") as store:
        intake = collect(store, group := store.save_class("Tuesday", folder))
        assert len(intake.students) + intake.repeats + len(intake.faults) == 152
        assert all(".results" in why for why in intake.faults.values())
        assert "empty.results is empty." in intake.faults.values()
        assert scores(store, group)["Zoë Whole"] == (2, 3)
        write_term(term_of(store, group), tmp_path / "term.csv")
        assert collect(store, group).students == []
