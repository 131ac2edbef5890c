import json

import pytest

from trainer.gui.settings import RECENT_FILES, Settings


def test_settings_outlive_the_window(tmp_path):
    Settings(tmp_path / "new" / "settings.json").set("student", "Zoë ♠")
    assert Settings(tmp_path / "new" / "settings.json").student == "Zoë ♠"


@pytest.mark.parametrize(
    "saved",
    [b"", b"\xff\x00\x01", b"[1]", b"[" * 100_000, b'{"type size": "big", "recent files": [3]}'],
    ids=["empty", "binary", "list", "nested", "wrong types"],
)
def test_a_damaged_file_means_the_defaults(tmp_path, saved):
    (tmp_path / "settings.json").write_bytes(saved)
    settings = Settings(tmp_path / "settings.json")
    assert settings.get("type size", 100) == 100
    assert settings.paths("recent files") == []


def test_a_setting_holds_even_if_it_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    settings = Settings(tmp_path / "file" / "settings.json")
    settings.set("theme", "dark")
    assert settings.get("theme", "light") == "dark"


def test_recent_files_are_newest_first_without_repeats(tmp_path):
    settings = Settings(tmp_path / "settings.json")
    for number in (*range(20), 17):
        settings.remember("recent files", tmp_path / str(number))
    names = [path.name for path in settings.paths("recent files")]
    assert names[:4] == ["17", "19", "18", "16"]
    assert len(names) == RECENT_FILES


@pytest.mark.parametrize("by_release", [True, False])
def test_the_chosen_system_follows_a_move_of_the_data_folder(tmp_path, by_release):
    old, new = tmp_path / "old", tmp_path / "new"
    (old / "systems").mkdir(parents=True)
    (ours := old / "systems" / "ours.bid").touch()
    if by_release:
        saved = {"system": str(ours), "own systems": [str(ours)]}
        (old / "settings.json").write_text(json.dumps(saved))
    else:
        Settings(old / "settings.json").set("system", str(ours))
        Settings(old / "settings.json").remember("own systems", ours)
    old.rename(new)
    settings, moved = Settings(new / "settings.json"), new / "systems" / "ours.bid"
    assert (settings.system, settings.paths("own systems")) == (str(moved), [moved])
