import gc
import itertools
import os
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run each sweep whole, not a sample")


@pytest.fixture(scope="session")
def thorough(pytestconfig):
    """Whether a test that sweeps many cases takes all of them, or its seeded sample."""
    return pytestconfig.getoption("thorough")


@pytest.fixture(scope="module", autouse=True)
def shipped_systems_are_compiled_once():
    """The program keeps only the latest few. Nor are they searched for garbage again and again."""
    from trainer.language import loader

    loader._KEPT_SYSTEMS = sys.maxsize
    for path, (system, _) in list(loader._loaded.items()):
        if not system.is_shipped:
            del loader._loaded[path]
    gc.set_threshold(400_000, 50, 100)
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Keep every test away from the real database and settings."""
    folder = tmp_path / "user"
    monkeypatch.setenv("BIDTRAINER_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared(pytestconfig):
    """The reference material that may lie beside the checkout."""
    folder = pytestconfig.rootpath.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture
def written(tmp_path):
    """Loads a system from text, saved with any other files in a folder of its own."""
    from trainer.language import load_system

    numbers = itertools.count()

    def load(text, **others):
        folder = tmp_path / f"system-{next(numbers)}"
        folder.mkdir()
        for name, content in {"system": text, **others}.items():
            (folder / f"{name}.bid").write_text(textwrap.dedent(content), "utf-8")
        return load_system(folder)

    return load
