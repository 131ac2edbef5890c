from datetime import UTC, datetime, timedelta

import pytest

from trainer.drills.answers import Tally
from trainer.drills.mastery import Overview
from trainer.drills.schedule import Memory
from trainer.drills.store import Standing
from trainer.drills.topics import topics_of

NOW = datetime(2026, 3, 31, 20, tzinfo=UTC)
LEARNING, REVIEW = 1, 2


def standing(name, right, asked, state=REVIEW, stability=3.0, due=3):
    memory = Memory(state, None, stability, 5.0, NOW + timedelta(due), NOW)
    return name, Standing(name, name, Tally(right, asked), memory)


def ago(*days):
    return {NOW.date() - timedelta(each): Tally(1, 2) for each in days}


@pytest.mark.parametrize(("first", "days"), [(0, 1), (30, 1), (31, 7), (216, 7), (3000, 98)])
def test_the_chart_covers_every_answer_in_a_few_periods(first, days):
    overview = Overview(NOW, ago(*range(first + 1)))
    assert sum((period.tally for period in overview.periods), Tally()) == overview.total
    assert {period.days for period in overview.periods} == {days}
    assert len(overview.periods) <= 31


def test_recent_accuracy_and_the_streak():
    assert Overview(NOW, ago(0, 29, 30)).recent == Tally(2, 4)
    streaks = [Overview(NOW, ago(*days)).streak for days in ((0, 1, 3), (1, 2), (2, 3))]
    assert streaks == [2, 2, 0]


def test_mistakes_are_reviewed_first():
    standings = [
        standing("slip", 0, 1, LEARNING, due=0),
        standing("weak", 2, 12, due=-5),
        standing("fine", 4, 4),
    ]
    overview = Overview(NOW, {}, dict(standings))
    assert [each.name for each in overview.due] == ["slip", "weak"]


def test_a_system_is_a_tree_of_topics(system):
    [openings] = topics_of(system)
    names = [child.name for child in openings.children]
    assert names == ["Strong notrump", "Five spades", "No bid"]


def test_a_system_of_several_files_is_grouped_by_file_with_its_own_first(written):
    system = written(
        'system "Ours" extends natural\ninclude 02-our-gadgets',
        **{"02-our-gadgets": 'context gadgets\n  4C "One" hcp 9\n  4D "Two" hcp 10'},
    )
    first, *others = topics = topics_of(system)
    assert (first.name, [child.calls for child in first.children]) == ("Our gadgets", ["4♣", "4♦"])
    assert "Competition" in [topic.name for topic in others]
    listed = [identity for topic in topics for identity in topic.definitions]
    assert sorted(listed) == sorted(d.id for d in system.definitions if d.context != "last-resorts")
