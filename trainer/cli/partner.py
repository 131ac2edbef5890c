"""``bidtrainer partner``: a match that two partners bid apart."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.bridge import Call
from trainer.cli import shared
from trainer.cli.conditions import Job, conditions
from trainer.language import DEFAULT_SYSTEM
from trainer.partners.finding import known_matches, match_in
from trainer.partners.folders import listing
from trainer.partners.match import Match, Standing
from trainer.partners.sheets import Sheet, read_sheet
from trainer.partners.terms import BOARD_LIMIT, Terms, player_name
from trainer.support.errors import InputError
from trainer.support.notices import notify
from trainer.support.words import counted

if TYPE_CHECKING:  # these are slow to import
    from trainer.agreements.ranking import Group
    from trainer.partners.review import Review

_PATH = click.Path(path_type=Path)
_player = shared.options(
    click.argument("folder", type=_PATH),
    click.option("--name", required=True, help="Who you are."),
    shared.json_option,
    shared.unused_db_option,
)
_which = click.option("--match", default="", metavar="ID", help="Which, if the folder has several.")
_board = click.option("--board", type=int, required=True, help="Its number.")


@click.group("partner")
def partner_command() -> None:
    """Bid with a partner, through a shared folder or by mail."""


@partner_command.command()
@_player
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, BOARD_LIMIT),
    metavar="N",
    help="How many boards. [default: the script's 'produce', or 12]",
)
@click.option("--title", default="", help="What the match is called.")
@conditions
def start(folder: Path, name: str, as_json: bool, title: str, **options: Any) -> None:
    """Make a match in FOLDER. You sit South.

    The boards meet the same conditions as those of 'deal'.
    """
    name = player_name(name)
    if folder.is_dir() and listing(folder):
        raise InputError(f"{folder} already holds a match: choose another folder.")
    job = Job.of(options, default_count=12)
    job.check_systems()
    if not 1 <= job.count <= BOARD_LIMIT:
        raise InputError(f"A match has from 1 to {BOARD_LIMIT} boards: add -n.")
    with shared.progress_bar("boards") as progress:
        boards = job.numbered_boards(progress)
    systems = options["system"] or DEFAULT_SYSTEM, options["opponents"] or ""
    standing = Match.start(folder, Terms.new(name, boards, *systems, title=title or job.title))
    for remark in filter(None, job.remarks):
        click.echo(remark, err=True)
    _report(standing, as_json)


@partner_command.command()
@_player
@_which
def status(folder: Path, name: str, as_json: bool, match: str) -> None:
    """The boards at your turn, and the results. The second name to ask takes the free seat."""
    _report(match_in(folder, name, match).refresh(), as_json)


@partner_command.command()
@_player
@_which
@_board
@click.option("--call", "text", required=True, metavar="CALL", help="Your call.")
def call(folder: Path, name: str, as_json: bool, match: str, board: int, text: str) -> None:
    """Make a call. It cannot be taken back."""
    _report(match_in(folder, name, match).call(board, Call.parse(text)), as_json)


@partner_command.command()
@_player
@click.argument("file", type=_PATH)
@_which
def send(folder: Path, name: str, as_json: bool, file: Path, match: str) -> None:
    """Write FILE, with the match and all your calls, to be mailed to partner."""
    _report(match_in(folder, name, match).send(file), as_json)


@partner_command.command()
@_player
@click.argument("file", type=_PATH)
def receive(folder: Path, name: str, as_json: bool, file: Path) -> None:
    """Take in a FILE that partner mailed. FOLDER is where you keep the match."""
    sheet = read_sheet(file)
    _report(Match(folder.resolve(), player_name(name), sheet.terms.id).receive(sheet), as_json)


@partner_command.command()
@_player
@_which
@_board
@click.option("--at", type=click.IntRange(1), required=True, help="Which call; the dealer's is 1.")
@click.option("--text", required=True, help="Your comment; empty to withdraw it.")
def comment(
    folder: Path, name: str, as_json: bool, match: str, board: int, at: int, text: str
) -> None:
    """Comment on a call of a finished board."""
    _report(match_in(folder, name, match).comment(board, at - 1, text), as_json)


@partner_command.command()
@_player
@_which
def review(folder: Path, name: str, as_json: bool, match: str) -> None:
    """Go over the finished boards: scores, misunderstandings and comments."""
    from trainer.partners.review import by_agreement, review_board

    standing = match_in(folder, name, match).refresh()
    _warn(standing)
    sheet = standing.sheet
    reviews = [review_board(sheet, number) for number in sheet.finished]
    boards = [_reviewed(sheet, each) for each in reviews]
    if as_json:
        shared.print_json(boards)
    else:
        parts = [*map(_review_words, boards), _cost_words(by_agreement(sheet, reviews))]
        click.echo("\n\n".join(filter(None, parts)) or "No board is finished yet.")


@partner_command.command("list")
@shared.json_option
@shared.unused_db_option
def list_matches(as_json: bool) -> None:
    """The matches on this computer, and how many boards wait for you in each."""
    rows = [
        _heading(each.sheet) | {"folder": str(each.match.folder), "turns": len(each.sheet.turns)}
        for each in known_matches()
    ]
    if as_json:
        shared.print_json(rows)
        return
    line = "{match:.8}  {name} with {0}: {turns} at your turn, in {folder}"
    lines = (line.format(each["partner"] or "nobody yet", **each) for each in rows)
    click.echo("\n".join(lines) or "There are no matches on this computer.")


def _warn(standing: Standing) -> None:
    for notice in standing.notices:
        notify(notice)


def _heading(sheet: Sheet) -> shared.Answer:
    return {
        "match": sheet.terms.id,
        "title": sheet.terms.title,
        "name": sheet.player,
        "seat": sheet.seat.letter,
        "partner": sheet.partner or None,
    }


def _table(sheet: Sheet, number: int) -> shared.Answer:
    board = sheet.terms.boards[number - 1]
    return {
        "board": number,
        "dealer": board.dealer.letter,
        "vul": board.vulnerability.value,
        "auction": str(sheet.auction(number)),
    }


def _finished(sheet: Sheet, number: int) -> shared.Answer:
    from trainer.partners.scores import score_of

    score = score_of(sheet.terms, number, sheet.auction(number))
    cards = str(sheet.terms.boards[number - 1].deal)
    return _table(sheet, number) | {"deal": cards, "imps": score.imps} | asdict(score)


def _report(standing: Standing, as_json: bool) -> None:
    _warn(standing)
    sheet = standing.sheet
    ours, theirs = (each.name for each in sheet.terms.systems())
    turns = [
        _table(sheet, number)
        | {"hand": str(sheet.terms.boards[number - 1].deal[sheet.seat])}
        | {"system": ours, "opponents": theirs}
        for number in sheet.turns
    ]
    finished = [_finished(sheet, number) for number in sheet.finished]
    if as_json:
        answer = {"turns": turns, "waiting": len(sheet.waiting), "finished": finished}
        shared.print_json(answer | _heading(sheet))
        return
    partner = sheet.partner or "a partner who has yet to sit down"
    click.echo(f"{sheet.player} is {sheet.seat.word}, with {partner}.")
    for each in turns:
        click.echo("Board {board} (dealer {dealer}, vul {vul})  {hand}  {auction} ?".format(**each))
    for each in finished:
        click.echo(_result_words(each))
    click.echo(f"Waiting for partner: {counted(len(sheet.waiting), 'board', 'no')}.")


def _result_words(board: shared.Answer) -> str:
    return "Board {board}: {ours[contract]}, {imps:+.1f} IMPs against the book.".format(**board)


def _reviewed(sheet: Sheet, reviewed: Review) -> shared.Answer:
    number = reviewed.number
    departures = [
        {
            "at": each.step.index + 1,
            "name": sheet.names[each.step.seat],
            "call": each.step.call.text,
            "system_call": each.grade.choice.call.text,
            "grade": each.grade.mark.value,
            "hand": str(each.hand),
            "entitled": each.entitled,
            "reason": each.grade.reason,
            "cost": each.cost and round(each.cost.imps, 1),
        }
        for each in reviewed.departures
    ]
    comments = [
        {"at": index + 1, "name": sheet.names[seat], "text": text}
        for index in range(len(sheet.auction(number)))
        for seat, text in sheet.comments_on(number, index).items()
    ]
    return _finished(sheet, number) | {"departures": departures, "comments": comments}


def _cost_words(groups: list[Group]) -> str:
    from trainer.coach.costs import Scoring

    lines = [f"  {each.name}: {each.words(Scoring.IMPS)}" for each in groups]
    return "\n".join(["What it costs in the long run, by agreement:", *lines]) * bool(lines)


def _review_words(board: shared.Answer) -> str:
    departure = (
        "  Call {at}: {name} chose {call} ({grade}) with {hand}.\n"
        "    Partner was entitled to think: {entitled}\n    {reason}"
    )
    return "\n".join(
        [
            _result_words(board),
            "  {deal}\n  {auction}".format(**board),
            "  The book: {book[contract]}. The best: {best[contract]}.".format(**board),
            *(departure.format(**each) for each in board["departures"]),
            *("  {name}, on call {at}: {text}".format(**each) for each in board["comments"]),
        ]
    )
