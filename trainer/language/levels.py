"""The levels of a course: shipped systems with fewer conventions, such as ``acol-level-1``."""

from functools import cache
from pathlib import Path

from trainer.support import locations

_JOINT = "-level-"


@cache
def level_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(locations.SYSTEMS.glob(f"levels/*{_JOINT}*.bid"))}


def level_name(system: str, level: int) -> str:
    """The system itself, if it has no such level."""
    name = f"{system}{_JOINT}{level}"
    return name if name in level_files() else system


def whole_system(name: str) -> str:
    """The system of which this is a level; any other name as it is."""
    return name.partition(_JOINT)[0] if name in level_files() else name
