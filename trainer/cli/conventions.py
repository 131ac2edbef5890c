"""``conventions``."""

from itertools import groupby

import click

from trainer.agreements.catalogue import examples_held
from trainer.agreements.library import Entry, entries, system_options
from trainer.cli import shared
from trainer.language import DEFAULT_SYSTEM, load_system
from trainer.language.conventions import Example, Option


@click.command("conventions")
@shared.options(shared.system_option, shared.json_option, shared.unused_db_option)
def conventions_command(system: str | None, as_json: bool) -> None:
    """List the conventions, and which of them a system plays."""
    loaded = load_system(system or DEFAULT_SYSTEM)
    card = entries(loaded)
    if as_json:
        with shared.progress_bar("conventions") as progress:
            examples = examples_held(card, progress)
        shared.print_json(list(map(_answer, card, examples)))
        return
    for key, option in system_options(loaded).items():
        print(_setting(option, key))
    offered = [each for each in card if each.available]
    for section, group in groupby(offered, lambda each: each.switch.convention.section):
        print(f"\n{(section or 'other').capitalize()}")
        for each in group:
            print(f"  {'on' if each.on else 'off':5}{each.switch.name:31} {each.switch.title}")
            for option in each.options:
                print(f"{'':9}{_setting(option, f'{each.switch.name} {option.name}')}")
    if others := [each.switch.name for each in card if not each.available]:
        print(f"\nNot on offer in {loaded.title}: {', '.join(others)}.")


def _setting(option: Option, name: str) -> str:
    return f"set {name} {option.value}   # {option.title}: {', '.join(option.choices)}"


def _answer(entry: Entry, examples: list[Example]) -> shared.Answer:
    switch = entry.switch
    return {
        "name": switch.name,
        "title": switch.title,
        "about": switch.convention.about or switch.title,
        "on": entry.on,
        "available": entry.available,
        "why_not": entry.why_not or None,
        "section": switch.convention.section or None,
        "card": switch.convention.card or None,
        "needs": switch.needs,
        "clashes": switch.clashes,
        "options": [
            {"name": each.name, "title": each.title, "choices": each.choices, "value": each.value}
            for each in entry.options
        ],
        "examples": list(map(example_answer, examples)),
    }


def example_answer(example: Example) -> shared.Answer:
    return {
        "dealer": example.auction.dealer.letter,
        "vul": example.vulnerability.value,
        "auction": str(example.auction),
        "hand": str(example.hand),
        "call": example.call.text,
    }
