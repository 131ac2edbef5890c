from trainer.gui import dialogs
from trainer.gui.system.card_dialog import CardDialog, open_card_dialog


def test_names_and_carding_reach_the_card_and_are_there_next_time(
    screen, settle, monkeypatch, tmp_path
):
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "card.html")
    open_card_dialog(screen, screen.services, screen.current.system)
    dialog = screen.findChild(CardDialog)
    dialog.names.setText("Ann and Bob")
    dialog.layouts.set_value("ebu")
    dialog.carding["discards"].setEditText("Our own discards")
    dialog.accept()
    settle()
    page = (tmp_path / "card.html").read_text("utf-8")
    assert all(each in page for each in ("Ann and Bob", "Our own discards", "Carding methods"))
    open_card_dialog(screen, screen.services, screen.current.system)
    again = screen.findChildren(CardDialog)[-1]
    assert (again.names.text(), again.layouts.value) == ("Ann and Bob", "ebu")
    assert again.carding["discards"].currentText() == "Our own discards"
    again.reject()
