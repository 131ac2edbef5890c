"""The window's menu bar."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from trainer.gui import theme
from trainer.gui.practise.setup import MOTION
from trainer.gui.settings import Settings
from trainer.gui.sidebar import KEYS, SCREENS
from trainer.gui.widgets.actions import action, add_choices, switch
from trainer.gui.widgets.text import literal
from trainer.support.locations import user_folder
from trainer.table.experience import SETTING, Experience

Keys = QKeySequence.StandardKey
_PATHS = {
    "Start here: &learning to bid": "start-student.md",
    "Start here: &teaching a class": "start-teacher.md",
    "Start here: with a &partner": "start-pair.md",
}


class Window(Protocol):
    """What the menus ask of the window."""

    def choose_file(self) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def paste(self) -> None: ...
    def close(self) -> bool: ...
    def go_to(self, name: str) -> object: ...
    def toggle_full_screen(self) -> None: ...
    def show_help(self, page: str = "", section: str = "") -> None: ...
    def show_about(self) -> None: ...


def add_menus(bar: QMenuBar, window: Window, settings: Settings) -> QMenu:
    """Fill the menu bar, and return the menu that belongs to the screen in front."""
    _fill_file_menu(bar.addMenu("&File"), window, settings)
    own = bar.addMenu("&Practise")
    _fill_view_menu(bar.addMenu("&View"), window, settings)
    _fill_help_menu(bar.addMenu("&Help"), window)
    return own


def _fill_file_menu(menu: QMenu, window: Window, settings: Settings) -> None:
    menu.addAction(action(menu, "&Open…", window.choose_file, Keys.Open))
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(partial(_fill_recent_menu, recent, window, settings))
    menu.addAction(action(menu, "&Paste a board or link", window.paste, Keys.Paste))
    menu.addSeparator()
    leave = action(menu, "&Quit", window.close, "Ctrl+Q")
    leave.setMenuRole(QAction.MenuRole.QuitRole)
    menu.addAction(leave)


def _fill_recent_menu(menu: QMenu, window: Window, settings: Settings) -> None:
    menu.clear()
    for path in settings.paths("recent files"):
        text = literal(f"{path.name}  ({path.parent})")
        menu.addAction(action(menu, text, partial(window.open_file, path)))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction(action(menu, "Clear the list", partial(settings.set, "recent files", [])))


def _fill_view_menu(menu: QMenu, window: Window, settings: Settings) -> None:
    for name in SCREENS:
        menu.addAction(action(menu, name.title(), partial(window.go_to, name), KEYS[name]))
    menu.addSeparator()
    larger, smaller = (partial(_step_type_size, settings, step) for step in (1, -1))
    menu.addAction(action(menu, "&Larger type", larger, Keys.ZoomIn, "Ctrl+="))
    menu.addAction(action(menu, "&Smaller type", smaller, Keys.ZoomOut))
    menu.addAction(action(menu, "&Normal type", partial(settings.set, "type size", 100), "Ctrl+0"))
    sizes = {f"{size}%": size for size in theme.TYPE_SIZES}
    add_choices(menu.addMenu("Type si&ze"), sizes, settings, "type size", 100)
    menu.addSeparator()
    themes = {"Follow the &desktop": "desktop", "L&ight": "light", "D&ark": "dark"}
    add_choices(menu.addMenu("&Theme"), themes, settings, "theme", "desktop")
    menu.addAction(switch(menu, "&Four-colour suits", settings, "four colours", False))
    menu.addAction(switch(menu, "&Moving cards", settings, MOTION, True))
    amounts = {f"For &{each}s": each.value for each in Experience}
    add_choices(menu.addMenu("&Detail at the table"), amounts, settings, SETTING, Experience.EXPERT)
    menu.addAction(action(menu, "F&ull screen", window.toggle_full_screen, Keys.FullScreen, "F11"))


def _step_type_size(settings: Settings, step: int) -> None:
    now = settings.get("type size", 100)
    onward = [size for size in theme.TYPE_SIZES[::step] if (size - now) * step > 0]
    if onward:
        settings.set("type size", onward[0])


def _fill_help_menu(menu: QMenu, window: Window) -> None:
    for text, page in _PATHS.items():
        menu.addAction(action(menu, text, partial(window.show_help, page)))
    menu.addSeparator()
    menu.addAction(action(menu, "Help on this &screen", window.show_help, Keys.HelpContents, "F1"))
    menu.addAction(action(menu, "&User guide", partial(window.show_help, "guide.md")))
    menu.addAction(action(menu, "&Keys", partial(window.show_help, "guide.md", "keys")))
    folder = QUrl.fromLocalFile(user_folder())
    menu.addAction(action(menu, "Open the &data folder", partial(QDesktopServices.openUrl, folder)))
    menu.addSeparator()
    about = action(menu, "&About", window.show_about)
    about.setMenuRole(QAction.MenuRole.AboutRole)
    menu.addAction(about)
