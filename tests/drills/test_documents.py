"""Our own files: they read back the same, and a slip made in editing one is reported."""

from dataclasses import replace
from datetime import UTC, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.drills.lessons import PROBLEM
from tests.formats.samples import records
from trainer.bridge import PASS, Seat
from trainer.coach.marks import Mark
from trainer.course.version_1 import read_course
from trainer.drills.answers import Answer
from trainer.drills.exchange import export_set, import_text
from trainer.drills.recorded import problem_of
from trainer.drills.results import Results, read_results, write_results
from trainer.drills.sets import DrillSet, Kind, Remark
from trainer.formats.records import Cue
from trainer.support.errors import InputError
from trainer.support.files import read_text
from trainer.support.notices import listening

TEXT = st.text(st.sampled_from('aZ9 \n\t"\\{}[],:♠ż\u2028\U0001f0a1'), max_size=12)
ANSWER = Answer(
    student="Ann",
    system="natural",
    definition="game",
    definition_name="Game",
    given="P",
    expected="3N",
    mark=Mark.WRONG,
)


@st.composite
def problems(draw):
    problem = problem_of(draw(records()), ())
    if problem.calls:
        problem = problem.with_remark(0, Remark(draw(TEXT), True, (PASS,), draw(st.booleans())))
    cues = st.builds(Cue, st.just("show"), TEXT, st.none() | st.just(0), st.integers(0, 9))
    return replace(
        problem,
        seat=draw(st.sampled_from(Seat)),
        commentary=draw(TEXT),
        cues=tuple(draw(st.lists(cues, max_size=2))),
    )


@settings(max_examples=30)
@given(st.lists(problems(), min_size=1, max_size=3), TEXT, st.booleans())
def test_a_drill_file_reads_back_the_same(tmp_path_factory, boards, text, exam):
    path = tmp_path_factory.mktemp("drill") / "set.drill"
    drill = DrillSet("Set", "natural", tuple(boards), "silent", text, text, exam, not exam)
    export_set(drill, path)
    found = import_text(read_text(path), "set.drill", "unused", path.parent)
    assert (found.drill, found.skipped, found.warnings) == (drill, [], [])


ANSWERS = st.builds(
    replace,
    st.just(ANSWER),
    definition_name=TEXT,
    mark=st.sampled_from(Mark),
    kind=st.sampled_from(Kind),
    hinted=st.booleans(),
    exam=st.booleans(),
    at=st.builds(
        lambda seconds, zone: (ANSWER.at + timedelta(seconds=seconds)).astimezone(zone),
        st.floats(-1e8, 1e8),
        st.sampled_from([UTC, timezone(timedelta(hours=5.5))]),
    ),
)


@settings(max_examples=30)
@given(st.lists(ANSWERS, min_size=1, max_size=3))
def test_a_results_file_reads_back_the_same(tmp_path_factory, answers):
    path, notices = tmp_path_factory.mktemp("results") / "ann.results", []
    results = Results("Ann", "", "Raising 1NT", tuple(answers))
    write_results(results, path)
    with listening(notices.append):
        assert (read_results(path), notices) == (results, [])


@pytest.fixture
def edited(tmp_path):
    export_set(
        DrillSet("Set", "natural", (PROBLEM.with_remark(2, Remark("Game")),)), tmp_path / "a.drill"
    )
    text = read_text(tmp_path / "a.drill")
    return lambda old, new: import_text(text.replace(old, new), "a.drill", "natural", tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('"dealer"', '"Dealer"', "Board 1: 'Dealer' is not read. Did you mean 'dealer'?"),
        ('"note"', '"notes"', "Board 1: 'notes' is not read. Did you mean 'note'?"),
        ('"exam"', '"exams"', "'exams' is not read. Did you mean 'exam'?"),
        ('"remarks": [', '"remarks": [{"call": 2}, ', "Board 1: Two remarks are on one call"),
        ('"seat"', '"cues": [{"name": "bid", "cal": 2}], "seat"', "Board 1: 'cal' is not read."),
        ('"seat"', '"match": {"rooms": "open"}, "seat"', "Board 1: 'rooms' is not read."),
        ("Game", "do¶æ", "'do¶æ' looks garbled"),
    ],
)
def test_what_a_drill_file_has_that_is_not_read_is_reported(edited, old, new, warning):
    [only] = edited(old, new).warnings
    assert only.reason.startswith(warning)


def test_a_cue_is_known_in_any_letter_case(edited):
    [problem] = edited('"seat"', '"cues": [{"name": " SHOW", "value": "N"}], "seat"').drill.problems
    assert problem.cues == (Cue("show", "N", None, 0),)


def test_a_key_may_not_have_two_values(edited):
    with pytest.raises(InputError, match="'seat' is given twice"):
        edited('"deal"', '"seat": "N", "deal"')


def test_slips_in_a_results_file(tmp_path):
    path, notices = tmp_path / "ann.results", []
    write_results(Results("Ann", "", "", (ANSWER,)), path)
    text = read_text(path)
    path.write_text(text.replace('"hinted"', '"hint"'), "utf-8")
    with listening(notices.append):
        read_results(path)
    assert notices == [f"{path}: 'hint' is not read. Did you mean 'hinted'?"]
    path.write_text(text.replace('"hinted": false', '"hinted": "false"'), "utf-8")
    with pytest.raises(InputError, match="'hinted' must be true or false"):
        read_results(path)


def test_a_misspelt_table_does_not_leave_a_course_empty(tmp_path):
    (tmp_path / "course.toml").write_text('version = 1\n[[lessons]]\ntitle = "One"', "utf-8")
    with pytest.raises(InputError, match=r"no 'lessons'\. Did you mean 'lesson'"):
        read_course(tmp_path / "course.toml")
