import os
import subprocess
import sys

import pytest

from trainer.gui.display import advice

linux_only = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="about X displays")


def start(code="from trainer.cli import main; main()", *arguments, **variables):
    places = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in places}
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        env=environment | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@linux_only
def test_with_no_display_it_says_what_to_do():
    result = start()
    assert result.returncode == 2
    assert "no display" in result.stderr
    assert "xvfb" in result.stderr


def test_when_qt_cannot_start_it_explains_instead_of_aborting():
    result = start(QT_QPA_PLATFORM="no-such-platform")
    assert result.returncode == 2
    assert "The window cannot open" in result.stderr
    assert "Traceback" not in result.stderr


@linux_only
def test_a_missing_library_is_named_as_its_package():
    words = advice("libEGL.so.1: cannot open shared object file: No such file or directory")
    assert "apt install libegl1" in words
    assert "pip install PySide6" in advice("No module named 'PySide6'")


def test_the_command_imports_qt_only_when_it_runs():
    result = start("import sys, trainer.cli.window; print('PySide6' in sys.modules)")
    assert result.stdout.strip() == "False"


def test_a_file_on_the_command_line_reaches_the_window(tmp_path):
    code = (
        "from trainer.gui.window import MainWindow as Window\n"
        "Window.open_file = lambda self, path: (print(path.name, self.services.db_path.name),"
        " self.close())\n"
        "from trainer.cli import main; main()"
    )
    result = start(code, "lesson.pbn", "--db", tmp_path / "club.db", QT_QPA_PLATFORM="offscreen")
    assert (result.returncode, result.stdout.strip()) == (0, "lesson.pbn club.db")
