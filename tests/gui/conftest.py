import pytest

from trainer.gui import theme
from trainer.gui.services import Services


@pytest.fixture
def services(qapp, tmp_path):
    """What a screen is handed, with a new database and the natural system."""
    theme.apply("light")
    made = Services(tmp_path / "trainer.db")
    made.settings.set("system", "natural")
    yield made
    made.close()


@pytest.fixture
def settle(qtbot, services):
    """A function that waits for all background work and its results."""
    return lambda: qtbot.waitUntil(lambda: services.tasks.is_idle, timeout=60_000)


@pytest.fixture
def first_screen():
    return "practise"


@pytest.fixture
def window(qtbot, services, settle, first_screen):
    """The whole window, active, and by default on its first hand."""
    from trainer.gui.window import MainWindow

    made = MainWindow(services, first_screen)
    qtbot.addWidget(made)
    made.resize(1280, 720)
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow)
    settle()
    return made
