"""Several windows that use one database."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.drills.lessons import PROBLEM, answer
from trainer.drills.editing import Editor, with_note
from trainer.drills.sets import DrillSet
from trainer.drills.store import ChangedElsewhereError, Store, StoreError, database, restore
from trainer.drills.store.waiting import files_waiting, put_by
from trainer.support.notices import listening


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "trainer.db") as opened:
        opened.create_set(DrillSet("A", "natural", (PROBLEM, replace(PROBLEM, id="other"))))
        yield opened


@pytest.fixture
def editors(store):
    return [Editor(store.load_set("A"), store.update_set) for _ in range(2)]


def note(editor, place, text):
    editor.put("typing", place, with_note(editor.drill.problems[place], 0, text))


def retitle(editor, title):
    editor.change("the details", replace(editor.drill, title=title))


def test_edits_to_different_parts_of_a_set_are_all_kept(store, editors):
    first, second = editors
    note(first, 0, "Mine")
    retitle(first, "Raises")
    note(second, 1, "Yours")
    second.change("the details", replace(second.drill, exam=True))
    drill = store.load_set("A")
    assert [each.remark(0).note for each in drill.problems] == ["Mine", "Yours"]
    assert (drill.title, drill.exam) == ("Raises", True)


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor: note(editor, 1, "Yours"),
        lambda editor: retitle(editor, "Yours"),
        lambda editor: editor.delete({1}),
        lambda editor: editor.move(0, 1),
    ],
)
def test_an_edit_that_would_undo_another_windows_is_refused(store, editors, edit):
    first, second = editors
    note(first, 1, "Mine")
    retitle(first, "Mine")
    with pytest.raises(ChangedElsewhereError):
        edit(second)
    assert store.load_set("A") == first.drill


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_restore_gives_up_on_a_busy_database_after_the_usual_wait(store, monkeypatch, lock):
    backup = store.path.with_name("backup.db")
    store.back_up(backup)
    store.delete_set("A")
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute(f"BEGIN {lock}")
        with pytest.raises(StoreError, match="being used by another program"):
            restore(backup, store.path)
    assert store.list_sets() == []
    assert sorted(each.name for each in backup.parent.iterdir()) == ["backup.db", "trainer.db"]


def test_answers_that_were_put_by_are_stored_once_at_the_next_opening(store):
    given = [answer(), answer(hinted=True)]
    put_by(given, store.path)
    put_by(given[1:], store.path)
    Store(store.path).close()
    assert sorted(store.answers("Ann"), key=lambda each: each.hinted) == given
    assert files_waiting(store.path) == []


def test_a_damaged_file_of_waiting_answers_is_reported_and_kept(store):
    put_by([answer()], store.path)
    (path,), told = files_waiting(store.path), []
    path.write_text(path.read_text("utf-8")[:80], "utf-8")
    with listening(told.append):
        Store(store.path).close()
    assert (str(path) in told[0], path.exists()) == (True, True)
