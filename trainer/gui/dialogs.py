"""The small questions that screens ask: which file, what name, are you sure."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from trainer import PRODUCT
from trainer.gui.messages import message_box
from trainer.gui.settings import Settings
from trainer.support.files import file_stem

_Button = QMessageBox.StandardButton


def _folder(settings: Settings) -> Path:
    return Path(settings.get("last folder", "") or Path.home())


def files_to_open(parent: QWidget, settings: Settings, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(
        parent, title, str(_folder(settings)), f"{kinds};;All files (*)"
    )
    if names:
        settings.set("last folder", str(Path(names[0]).parent))
    return list(map(Path, names))


def file_to_open(parent: QWidget, settings: Settings, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(_folder(settings)), f"{kinds};;All files (*)"
    )
    if name:
        settings.set("last folder", str(Path(name).parent))
    return Path(name) if name else None


def file_to_save(
    parent: QWidget, settings: Settings, title: str, stem: str, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` names each suffix. The path ends in one of them, whatever was typed."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    usual = next(iter(kinds))
    start = _folder(settings) / (file_stem(stem) + usual)
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    settings.set("last folder", str(path.parent))
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(chosen, usual))
    if path.exists() and not confirm(parent, f"{path.name} already exists.", "Replace"):
        return None
    return path


def folder_to_fill(parent: QWidget, settings: Settings, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder(settings)))
    if name:
        settings.set("last folder", name)
    return Path(name) if name else None


def ask_name(parent: QWidget, question: str, name: str = "") -> str | None:
    text, accepted = QInputDialog.getText(parent, PRODUCT, question, text=name)
    return text if accepted else None


def confirm(parent: QWidget, text: str, verb: str) -> bool:
    """Whether the user chose the button named by the verb. Return alone means no."""
    box = message_box(parent, text, QMessageBox.Icon.Question, _Button.Cancel)
    go_ahead = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(_Button.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead


def ask_to_save(parent: QWidget, name: str) -> bool | None:
    """Whether to save the edits or drop them; None if the user would rather go on editing."""
    buttons = _Button.Save | _Button.Discard | _Button.Cancel
    box = message_box(parent, f"Save your changes to {name}?", QMessageBox.Icon.Question, buttons)
    box.setDefaultButton(_Button.Save)
    answer = box.exec()
    box.deleteLater()
    return {_Button.Save.value: True, _Button.Discard.value: False}.get(answer)
