import pytest

from trainer.agreements import catalogue
from trainer.agreements.library import Entry, entries
from trainer.language import System


@pytest.fixture
def only(tmp_path, monkeypatch):
    """The file of the only system that is listed."""
    path = tmp_path / "small.bid"
    path.write_text('system "Small"\nstart a\ncontext a\n  P "Pass"\n', "utf-8")
    monkeypatch.setattr(catalogue, "shipped_names", lambda: [str(path)])
    return path


def counts():
    return [each.definitions for each in catalogue.shipped_systems()]


def test_a_count_is_remembered_until_the_system_changes(only, monkeypatch):
    assert counts() == [1]
    with monkeypatch.context() as patch:
        patch.setattr(System, "definitions", property())
        assert counts() == [1]
    only.write_text(only.read_text("utf-8") + '  1C "Club"\n', "utf-8")
    assert counts() == [2]


@pytest.mark.parametrize("damage", ["", "[1]", '{"a": null}'])
def test_a_damaged_cache_is_made_again(only, user_folder, damage):
    counts()
    (user_folder / "cache/definition-counts.json").write_text(damage)
    assert counts() == [1]


def test_examples_are_remembered_until_the_system_changes(written, user_folder, monkeypatch):
    def stayman(lines=""):
        card = entries(written(f'system "Ours" extends two-over-one\n{lines}'))
        [examples] = catalogue.examples_held([it for it in card if it.switch.name == "stayman"])
        return [(str(each.hand), each.call.text) for each in examples]

    found = stayman()
    assert found[0][1] == "2C"
    with monkeypatch.context() as patch:
        patch.delattr(Entry, "examples")
        assert stayman() == found
    [kept] = (user_folder / "cache/examples").iterdir()
    for damage in ("", "[]", "[[99]]", '[["a"]]', "7"):
        kept.write_text(damage)
        assert stayman() == found
    assert found[0] not in stayman("change notrump.stayman  hcp 30+")
