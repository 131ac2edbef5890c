"""Law 27: the ruling on an insufficient bid, worked out from the offending pair's own system."""

from trainer.analysis.law27.intentions import Intention, likely_intentions, stated_intention
from trainer.analysis.law27.procedure import Outcome, out_of_rotation, outcome, preliminaries
from trainer.analysis.law27.rulings import Laws, Replacement, Ruling, Status, rule

__all__ = [
    "Intention",
    "Laws",
    "Outcome",
    "Replacement",
    "Ruling",
    "Status",
    "likely_intentions",
    "out_of_rotation",
    "outcome",
    "preliminaries",
    "rule",
    "stated_intention",
]
