"""What a pair writes on its card by hand, kept for each system in the user's folder."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from trainer.agreements.card.forms import FORMS, topics
from trainer.agreements.survey.written import base_of
from trainer.language import System
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import MEGABYTE, make_folder, read_text, write_atomically
from trainer.support.keys import once_each
from trainer.support.locations import user_folder

PAPERS = ("a4", "letter")
MOST_LETTERS = 300
_FORMAT, _VERSION = "bidtrainer-cards", 1


@dataclass(frozen=True)
class PairDetails:
    """Raises `InputError` for a value that a card cannot take."""

    names: str = ""
    form: str = FORMS[0]
    paper: str = ""
    """Empty for that of the user's country."""
    carding: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for value, choices in ((self.form, FORMS), (self.paper or PAPERS[0], PAPERS)):
            if value not in choices:
                raise InputError(f"{quoted(value)} is not one of {', '.join(choices)}.")
        known = topics().carding
        for key in self.carding.keys() - known.keys():
            hint = suggestion(key, known) or f"The lines are {', '.join(known)}."
            raise InputError(f"The card has no line {quoted(key)}. {hint}")
        for text in (self.names, *self.carding.values()):
            if not isinstance(text, str) or len(text) > MOST_LETTERS:
                raise InputError(f"{quoted(text)} is not a text of at most {MOST_LETTERS} letters.")


def details_for(system: System, agreed: Mapping[str, str] | None = None) -> PairDetails:
    """Those kept for it, or else for the system that it extends. Raises `InputError`.

    Carding `agreed` with partner gives way only to that kept for this very system.
    """
    cards = _kept()
    own = cards.get(_key(system))
    details = own or cards.get(_key(base_of(system) or system)) or PairDetails()
    if not agreed or (own and own.carding):
        return details
    return replace(details, carding=agreed)


def keep_details(system: System, details: PairDetails) -> None:
    """Raises `InputError`."""
    cards = {key: asdict(each) for key, each in (_kept() | {_key(system): details}).items()}
    content = {"format": _FORMAT, "version": _VERSION, "cards": cards}
    make_folder(user_folder())
    write_atomically(_file(), json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def _file() -> Path:
    return user_folder() / "cards.json"


def _key(system: System) -> str:
    """A file in the user's folder goes by its place there, so that the folder can be moved."""
    if system.is_shipped:
        return system.name
    file, home = system.files[0].resolve(), user_folder().resolve()
    return (file.relative_to(home) if file.is_relative_to(home) else file).as_posix()


def _kept() -> dict[str, PairDetails]:
    if not _file().exists():
        return {}
    text = read_text(_file(), MEGABYTE)
    try:
        content: dict[str, Any] = json.loads(text, object_pairs_hook=once_each)
        if (content["format"], content["version"]) != (_FORMAT, _VERSION):
            raise InputError("It is not a file of cards, or is from a newer version.")
        return {key: PairDetails(**each) for key, each in content["cards"].items()}
    except (InputError, json.JSONDecodeError) as error:
        cause = str(error).rstrip(".")
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        cause = "It does not have the keys of a file of cards"
    raise InputError(f"Cannot read the names and carding in {_file()}. {cause}. Mend or remove it.")
