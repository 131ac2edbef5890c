import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from tests.drills.lessons import PROBLEM, SYSTEM
from trainer.bridge import Board, Deal, parse_calls
from trainer.course.set_pages import page_for
from trainer.drills.editing import asking, with_note
from trainer.drills.exercises import Exercise
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.drills.showing import Showing
from trainer.drills.store import Store
from trainer.pages.handout import answer_blocks, problem_blocks
from trainer.pages.lesson_page import lesson_blocks
from trainer.pages.papers import Paper, laid_out, write_paper
from trainer.pages.pdf import Pages
from trainer.pages.printing import PageSize
from trainer.support.errors import InputError


@pytest.fixture
def drill(written):
    noted = replace(with_note(PROBLEM, 2, "Count <i>first</i>"), commentary="A & B")
    problems = (noted, asking(PROBLEM, Kind.READ, 0))
    return DrillSet("<h1>Raises", written(SYSTEM).name, problems, introduction="<img src=x>")


def test_problems_give_nothing_away_and_answers_give_the_reasons(drill):
    problems, answers = map("".join, (problem_blocks(drill), answer_blocks(drill)))
    assert re.findall("What [a-z ]+", problems) == ["What do you call", "What has partner shown"]
    assert not re.search("3NT|Game raise|Count|North, 16", problems)
    assert "Answer: 3NT.</b> Game raise: 10+ HCP." in answers
    assert "Partner has shown 15–17 HCP" in answers


def test_a_board_for_contrast_says_why_the_lesson_s_call_is_wrong(written):
    deal = Deal.parse("N:AQ2.KJ3.A832.Q43 J98.T98.JTK.JT98 K43.AQ2.954.7652 T765.7654.Q76.AK")
    nine = Problem(Board(deal), calls=parse_calls("1N P 2N"), key=2, definition="invite")
    drill = DrillSet("Raises", written(SYSTEM).name, (PROBLEM, PROBLEM, nine))
    *raises, contrast = answer_blocks(drill)
    assert re.search(r"Why not 3NT\?</b> .*10\+ HCP.* 9", contrast)
    assert "Why not" not in "".join(raises)
    assert "Why not" not in "".join(answer_blocks(replace(drill, problems=(PROBLEM, nine))))


@pytest.mark.parametrize("name", ["Pass", "Pass over notrump"])
def test_a_pass_is_named_once(written, name):
    system = written(SYSTEM.replace("No bid", name))
    problem = asking(PROBLEM, Kind.CALL, 1)
    [answer] = answer_blocks(DrillSet("Passes", system.name, (problem,)))
    showing = Showing(Exercise(problem, system))
    showing.forward()
    showing.forward()
    assert re.search(r"Answer: Pass\.</b> (?!Pass)\w", answer)
    assert not re.search("Pass|over notrump", showing.words)


def test_a_lesson_page_is_printed_before_the_problems(qapp, drill):
    drill = replace(
        drill, page="# <i>Raises\n@table 1N P\n3N\n\n@hand 1N P | K43.AQ2.K54.7652 | 3N"
    )
    html = "".join(lesson_blocks(page_for(drill)))
    assert all(text in html for text in ("&lt;i&gt;Raises", "<b>Game raise.</b>", "<b>3NT</b> "))
    assert len(laid_out(drill, Paper.HANDOUT)) == 3
    with pytest.raises(InputError, match="has no lesson page"):
        laid_out(replace(drill, page=""), Paper.LESSON)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("size", PageSize)
def test_a_long_suit_stays_on_its_line_in_the_hand_records(qapp, drill, tmp_path, size):
    deal = Deal.parse("N:AKQJT98765.2.2.2 2.AKQJT9876.43.3 3.543.AKQJT98.54 4..765.AKQJT9876")
    drill = replace(drill, problems=(Problem(Board(deal)),))
    write_paper(drill, tmp_path / "r.pdf", Paper.RECORDS, size)
    text = subprocess.check_output(["pdftotext", tmp_path / "r.pdf", "-"], encoding="utf-8")
    assert {"AKQJ1098765", "AKQJ109876", "AKQJ1098"} <= set(text.split())


def test_the_teachers_text_stays_text(drill):
    html = "".join(map("".join, (problem_blocks(drill), answer_blocks(drill))))
    for text in ("&lt;h1&gt;Raises", "&lt;img src=x&gt;", "Count &lt;i&gt;first", "A &amp; B"):
        assert text in html


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_the_answers_start_a_new_page_and_long_commentary_runs_on(qapp, drill, tmp_path):
    long = replace(PROBLEM, commentary=" ".join(f"w{n}" for n in range(3000)))
    count = write_paper(replace(drill, problems=(PROBLEM, long)), tmp_path / "h.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "h.pdf", "-"], encoding="utf-8")
    pages = text.split("\f")[:-1]
    assert len(pages) == count >= 4
    assert ["Answers" in page for page in pages[:2]] == [False, True]
    assert set(re.findall(r"w\d+", text)) == {f"w{n}" for n in range(3000)}


def test_a_page_cannot_read_the_users_files(qapp, tmp_path):
    picture = QImage(37, 37, QImage.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "private.png"))
    pages = Pages()
    pages.add(f'<img src="{tmp_path / "private.png"}">')
    pages.write(tmp_path / "a.pdf", "Title")
    assert b"/Width 37" not in (tmp_path / "a.pdf").read_bytes()


def test_an_empty_set_or_a_missing_folder_is_refused(qapp, drill, tmp_path):
    with pytest.raises(InputError, match="has 0"):
        write_paper(replace(drill, problems=()), tmp_path / "h.pdf")
    with pytest.raises(InputError, match="Cannot write"):
        write_paper(drill, tmp_path / "absent" / "h.pdf")


def test_a_handout_needs_no_display(drill, tmp_path):
    with Store() as store:
        store.create_set(drill)
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in screens}
    command = [sys.executable, "-m", "trainer", "drills", "export", drill.name, tmp_path / "h.pdf"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert (tmp_path / "h.pdf").read_bytes().startswith(b"%PDF")
