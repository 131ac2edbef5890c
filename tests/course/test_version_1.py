import pytest

from trainer.course.course import course_for
from trainer.course.version_1 import read_course
from trainer.support.errors import InputError

COURSE = """version = 1
[[lesson]]
title = "What {now}?"
introduction = "Read 1N {closely}."
auctions = ["P P"]
question = "read"
to-the-end = true
boards = 6
opponents = "silent"
"""


def test_a_first_version_course_beside_a_system_opens_and_deals(written):
    system = written('system "Ours" extends natural')
    system.files[0].with_suffix(".toml").write_text(COURSE)
    course = course_for(system)
    [lesson] = course.search("what now")
    assert course.page(lesson).blocks[0].text == "Read 1NT (closely)."
    problems = course.deal(lesson, seed=2).problems
    assert len(problems) == 6
    for problem in problems:
        assert problem.auction.seat_of(problem.key) is problem.seat.partner
        assert not any(call.is_bid for call in problem.calls[problem.key + 4 :: 4])


def test_a_misspelt_key_is_named(tmp_path):
    (tmp_path / "c.toml").write_text('version = 1\n[[lesson]]\ntitle = "T"\nauction = ["1N P"]')
    with pytest.raises(InputError, match=r"c\.toml.*Did you mean 'auctions'"):
        read_course(tmp_path / "c.toml")
