import pytest

from trainer.course.conventions import lesson_on
from trainer.course.figures import position_after
from trainer.course.markup import HandDraft, TableDraft, Words
from trainer.course.teaching import holds, meanings_in
from trainer.language import load_system
from trainer.language.sources import library_files


@pytest.mark.parametrize("name", library_files())
def test_each_convention_has_a_whole_page_that_agrees_with_the_system(written, name):
    system = load_system("two-over-one")
    if not system.switches[name].on:
        system = written(f'system "Ours" extends two-over-one\non {name}')
    draft = lesson_on(system.switches[name], system).write(system)
    hands = [each for each in draft if isinstance(each, HandDraft)]
    tables = [each for each in draft if isinstance(each, TableDraft)]
    assert sum(len(each.text.split()) for each in draft if isinstance(each, Words)) >= 60
    assert [each.line for each in hands if not (each.text and holds(system, each))] == []
    assert [each.is_mistake for each in hands] == [False, False, False, True]
    assert tables
    for table in tables:
        position = position_after(system, table.auction)
        for row in table.rows:
            assert {each.call for each in meanings_in(row, position)} == set(row.calls), row.line


def test_a_hand_that_would_not_have_had_the_auction_is_left_off_the_page(written):
    system = written('system "Ours" extends acol\non semi-forcing-notrump')
    draft = lesson_on(system.switches["semi-forcing-notrump"], system).write(system)
    hands = [str(each.hand) for each in draft if isinstance(each, HandDraft)]
    assert "AQ874.KJ72.6.Q93" in hands
    assert "AQ874.K72.Q6.J93" not in hands  # in Acol it opens 1NT
