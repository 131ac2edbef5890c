"""Where the shipped files and the user's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

SYSTEMS = _SHIPPED / "systems"
RESOURCES = _SHIPPED / "resources"
DOCS = _SHIPPED / "docs"


def user_folder() -> Path:
    """The folder for the database, settings and log. BIDTRAINER_HOME moves it."""
    if home := os.environ.get("BIDTRAINER_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("bidtrainer", appauthor=False)


def cache_folder() -> Path:
    """The folder for what can be worked out again. BIDTRAINER_HOME moves it too."""
    if home := os.environ.get("BIDTRAINER_HOME"):
        return Path(home) / "cache"
    import platformdirs

    return platformdirs.user_cache_path("bidtrainer", appauthor=False)
