"""The short lesson that a convention brings with it, made from its own file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from trainer.agreements.illustrations import Illustration, illustrations
from trainer.agreements.library import Entry
from trainer.agreements.notes.rows import live_options
from trainer.bidding import Option, Position
from trainer.bridge import PASS, Auction, Call, Seat
from trainer.course.filling import FEWEST_HANDS
from trainer.course.lessons import LEVELS, SUFFIX, Lesson, OpenDrill
from trainer.course.markup import Draft, HandDraft, RowDraft, TableDraft, Words, parse_page
from trainer.course.teaching import fits_its_auction, held_examples
from trainer.language import Switch, System
from trainer.language.conventions import SECTIONS
from trainer.language.sources import is_shipped
from trainer.language.switches import with_needs
from trainer.support.errors import naming
from trainer.support.files import MEGABYTE, read_text
from trainer.support.locations import RESOURCES

ADDITIONS = RESOURCES / "courses" / "conventions"
_TOPICS = {
    "notrump": "Notrump",
    "majors": "Suit bidding",
    "minors": "Suit bidding",
    "twos": "Strong and weak openings",
    "competition": "Competition",
    "slam": "Slams",
}
_MOST_TABLES, _MOST_ROWS, _MOST_HANDS = 3, 8, 4


def conventions_played(system: System) -> list[Switch]:
    """In the order of a card, but each after those that it needs."""
    switches = system.switches
    sections = {section: place for place, section in enumerate(SECTIONS)}
    return sorted(
        (
            each
            for each in switches.values()
            if each.on and each.convention.about and not system.offer.why_not(each.name)
        ),
        key=lambda each: (
            sections.get(each.convention.section, len(sections)),
            len(with_needs(switches, each.name)),
            each.title.casefold(),
        ),
    )


def lesson_on(switch: Switch, system: System) -> Lesson:
    """A convention with no example is asked through its definitions."""
    drill = None
    if not switch.convention.example_lines:
        own = (each for each in system.definitions if each.origin.file == switch.source.file)
        drill = OpenDrill(tuple(each.id for each in own if not (each.optional or each.text_only)))
    return Lesson(
        f"convention-{switch.name}",
        switch.title,
        partial(_draft, switch),
        max(LEVELS),
        1000,
        _TOPICS.get(switch.convention.section, "Your conventions"),
        (switch.name.replace("-", " "),),
        conventions=(switch.name,),
        drill=drill,
        is_generated=True,
    )


def _draft(switch: Switch, system: System) -> Draft:
    """Written paragraphs follow its own words. Its examples supply what is not written."""
    written = [each for each in _additions(switch, system) if _is_possible(each, system)]
    tables = [each for each in written if isinstance(each, TableDraft)]
    hands = [each for each in written if isinstance(each, HandDraft)]
    worked = [each for each in hands if not each.is_mistake]
    held = held_examples(written, system)
    if not tables or len(held) < FEWEST_HANDS:
        shown = illustrations(Entry(system, switch, ""))
        shown = [each for each in shown if each.matters_to(each.example.hand)] or shown
        tables = tables or _tables(shown)
        seen = {each.hand for each in hands}
        fresh = [_worked(each) for each in shown if each.example.hand not in seen]
        fresh = [each for each in fresh if _is_possible(each, system)]
        worked += fresh[: max(0, FEWEST_HANDS - len(held)) if held else _MOST_HANDS]
    about = switch.convention.about.replace("{", "(").replace("}", ")")
    return [
        Words(about),
        *(each for each in written if isinstance(each, Words)),
        *tables,
        *worked,
        *(each for each in hands if each.is_mistake),
    ]


def _is_possible(part: Words | TableDraft | HandDraft, system: System) -> bool:
    """A hand that opens a strong notrump, for one, has no place on a weak notrump's page."""
    return not isinstance(part, HandDraft) or fits_its_auction(system, part)


def _additions(switch: Switch, system: System) -> Draft:
    """A user's are in a file beside the convention's own, with the same name."""
    source = switch.source.file
    folder = ADDITIONS if is_shipped(source) else source.parent
    path = folder / f"{switch.name}{SUFFIX}"
    if not path.is_file():
        return []
    text = read_text(path, MEGABYTE)
    with naming(path):
        return parse_page(text, system)


def _worked(shown: Illustration) -> HandDraft:
    example = shown.example
    vulnerability = example.vulnerability.turned(Seat.SOUTH - example.auction.turn)
    auction = Auction.up_to(Seat.SOUTH, example.auction.calls)
    worked = HandDraft(auction, example.hand, example.call, vulnerability)
    return replace(worked, tempting=shown.otherwise.call) if shown.otherwise else worked


def _tables(shown: list[Illustration]) -> list[TableDraft]:
    """How it starts, how partner answers, and then whatever else the examples come to."""
    tables: dict[tuple[Call, ...], TableDraft] = {}
    told: set[str] = set()
    for position, options in _turns(shown):
        ids = {option.definition.id for option in options}
        if len(tables) < _MOST_TABLES and ids - told and position.auction.calls not in tables:
            told |= ids
            calls = list(dict.fromkeys(option.call for option in options))[:_MOST_ROWS]
            rows = [
                RowDraft((call,), "", tuple(o.definition.id for o in options if o.call is call))
                for call in calls
            ]
            auction = Auction.up_to(Seat.SOUTH, position.auction.calls)
            tables[auction.calls] = TableDraft(auction, "", rows)
    return list(tables.values())


def _turns(shown: list[Illustration]) -> Iterator[tuple[Position, list[Option]]]:
    for each in shown:
        position, used = each.position, each.choice.option
        if used is None:
            continue
        before = {(option.call, option.name) for option in each.without.options}
        own = [
            option
            for option in live_options(position)
            if option is used
            or (
                option.playable
                and option.definition.context == used.definition.context
                and not (each.is_first_use and (option.call, option.name) in before)
            )
        ]
        yield position, own
        if each is shown[0] and used.artificial:
            answering = position.after(used.call).after(PASS)
            file = used.definition.origin.file
            answers = [o for o in live_options(answering) if o.definition.origin.file == file]
            yield answering, [option for option in answers if option.playable]
