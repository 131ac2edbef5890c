"""Keeping the table in step with the student's place in the course."""

from trainer.course.lessons import LEVELS
from trainer.gui.settings import Settings
from trainer.table import experience
from trainer.table.learnt import AT_LEVEL
from trainer.table.welcome import SUITED_LEVEL, experience_at


def suit_the_table(settings: Settings, level: int) -> None:
    """Set its detail and its hands for a level. What the student has chosen since is kept."""
    suited, top = settings.get(SUITED_LEVEL, -1), max(LEVELS)
    if suited == level or not 0 <= suited <= top:
        return
    if settings.get(experience.SETTING, "") == (experience_at(suited) if suited else ""):
        settings.set(experience.SETTING, experience_at(level).value)
    if settings.get(AT_LEVEL, False) == (0 < suited < top):
        settings.set(AT_LEVEL, level < top)
    settings.set(SUITED_LEVEL, level)
