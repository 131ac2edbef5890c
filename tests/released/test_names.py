"""What version 1 offered to users' systems: none of it may go, and nothing new may clash."""

import gzip
import json
from pathlib import Path

import pytest

from trainer.language import load_system, vocabulary
from trainer.language.reserved import RESERVED_PREFIX
from trainer.language.syntax import ATTRIBUTE_WORDS

PINNED = Path(__file__).with_name("version-1") / "names.json.gz"
RELEASED = json.loads(gzip.decompress(PINNED.read_bytes()))


def words():
    tables = vocabulary.NAMES, vocabulary.SUIT_MEASURES, vocabulary.FUNCTIONS, ATTRIBUTE_WORDS
    return {word for table in tables for word in table}


def names_in(system):
    """Each name with what a user's file relies on: its kind, and the kinds of its parameters."""
    declared = system._declared

    def kinds(parameters):
        return ", ".join(parameter.kind.name.lower() for parameter in parameters)

    return {
        *(f"context {n}({kinds(declared.context(n)[0])})" for n in declared.context_lines),
        *(f"formula {n}({kinds(declared.formula(n).parameters)})" for n in declared.formula_lines),
        *(f"switch {name}" for name in declared.switches),
        *(f"tag {name}" for name in declared.tags),
        *(f"id {definition.id}" for definition in system.definitions),
    }


def test_the_language_keeps_its_words_and_adds_only_reserved_ones():
    released = set(RELEASED["words"])
    assert released - words() == set()
    assert [word for word in words() - released if not word.startswith(RESERVED_PREFIX)] == []


@pytest.mark.parametrize("name", RELEASED["systems"])
def test_a_shipped_system_keeps_its_names_and_adds_only_reserved_ones(name):
    released, present = set(RELEASED["systems"][name]), names_in(load_system(name))
    assert released - present == set()
    assert [new for new in present - released if f" {RESERVED_PREFIX}" not in new] == []
