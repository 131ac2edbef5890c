"""``bid``, ``explain`` and ``auction``."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import click

from trainer.bidding import Option, Position, disclose, explain
from trainer.bidding.explanation import shown_as_phrase
from trainer.bidding.players import BookPlayer, Decision, Player, bid_out
from trainer.bridge import Auction, Deal, Hand, Seat, Vulnerability
from trainer.cli import shared
from trainer.cli.batch import respond
from trainer.cli.shared import Answer, Request, flag_of, text_of
from trainer.coach.summaries import summary
from trainer.hands.wording import number
from trainer.language import DEFAULT_SYSTEM, load_system
from trainer.support.errors import InputError

_load_once = cache(load_system)
auction_option = click.option("--auction", help="Every call from the dealer on.")
_brief_option = click.option("--brief", is_flag=True, help="Leave out the text and what was shown.")
_judgement_option = click.option(
    "--judgement", is_flag=True, help="Leave the book where another natural call is clearly better."
)


table_options = shared.options(
    shared.system_option,
    shared.opponents_option,
    shared.dealer_option,
    shared.vul_option,
    shared.batch_option,
    shared.json_option,
    shared.unused_db_option,
)


def start_of(request: Request) -> Position:
    """The empty auction with a request's systems, dealer and vulnerability."""
    system = text_of(request, "system", DEFAULT_SYSTEM)
    return Position.start(
        _load_once(system),
        _load_once(text_of(request, "opponents", system)),
        Seat.parse(text_of(request, "dealer", "N")),
        Vulnerability.parse(text_of(request, "vul", "none")),
    )


def position_of(request: Request) -> Position:
    return start_of(request).following(Auction.parse(text_of(request, "auction", "")).calls)


def _definition(option: Option | None, *, fallback: bool = False) -> Answer:
    if option is None:
        empty = {"file": None, "line": None, "ref": None, "added": True, "guessed": False}
        return {"id": "last-resort", "name": "Last resort", **empty, "fallback": True}
    definition = option.definition
    return {
        "id": definition.id,
        "name": option.name,
        "file": str(definition.file),
        "line": definition.line,
        "ref": definition.ref,
        "added": definition.added,
        "guessed": definition.guessed,
        "fallback": fallback,
    }


def _player(request: Request) -> Player:
    if not flag_of(request, "judgement"):
        return BookPlayer()
    from trainer.coach.judge import JudgingPlayer  # slow to import

    return JudgingPlayer()


def _grounds(position: Position, decision: Decision) -> Answer:
    """What a robot's call rests on. A judged call has the meaning that partner will give it."""
    if not decision.is_judgement:
        return {"definition": _definition(decision.book.option, fallback=decision.book.fallback)}
    meanings = position.meanings(decision.call)
    undefined = {**_definition(None), "id": "judgement", "name": "Judgement", "fallback": False}
    return {
        "definition": _definition(meanings[0]) if meanings else undefined,
        "judgement": True,
        "reason": decision.reason,
        "system_call": decision.book.call.text,
    }


def _calls(end: Position, decisions: Sequence[Decision], *, brief: bool) -> list[Answer]:
    """One entry for each call. With the robots' `decisions`, each has the meaning that it used."""
    last_resorts = {
        index for index, it in enumerate(decisions) if it.book.fallback and not it.is_judgement
    }
    positions = [*(step.before for step in end.steps[1:]), end]
    calls = []
    for index, step in enumerate(end.steps):
        if decisions:
            grounds = _grounds(step.before, decisions[index])
        else:
            grounds = {"definition": _definition(step.options[0]) if step.options else None}
        call = {
            "seat": step.seat.letter,
            "call": step.call.text,
            **grounds,
            "forcing": step.forcing.value,
            "artificial": step.artificial,
        }
        if not brief:
            shown = disclose(positions[index], step.seat, last_resorts)
            desperate = "Last resort: no agreement fitted the hand."
            call["text"] = desperate if index in last_resorts else summary(step)
            call["exact"] = desperate if index in last_resorts else explain(step).exact
            call["shown"] = {key: list(map(_plain, r.bounds)) for key, r in shown.ranges.items()}
            call["restarted"] = shown.restarted
        calls.append(call)
    return calls


def _plain(value: float) -> float:
    return int(value) if value == int(value) else value


def _bid(request: Request) -> Answer:
    position, hand = position_of(request), Hand.parse(text_of(request, "hand"))
    if position.auction.is_over:
        raise InputError("The auction is over, so there is no call to make.")
    decision = _player(request).decide(position, hand)
    book, option = decision.book, decision.book.option
    if decision.is_judgement:
        option = next(iter(position.meanings(decision.call)), None)
    return {
        "call": decision.call.text,
        "also": [call.text for call in (book.call, *book.also) if call is not decision.call],
        **_grounds(position, decision),
        "shows": shown_as_phrase(option, position) if option else "",
    }


def _explain(request: Request) -> Answer:
    return {"calls": _calls(position_of(request), (), brief=flag_of(request, "brief"))}


def _auction(request: Request) -> Answer:
    deal = Deal.parse(text_of(request, "deal"))
    end, decisions = bid_out(start_of(request), deal, _player(request))
    return {
        "auction": str(end.auction),
        "contract": end.auction.contract and end.auction.contract.words,
        "calls": _calls(end, decisions, brief=flag_of(request, "brief")),
    }


def _print_bid(answer: Answer) -> None:
    definition = answer["definition"]
    print(f"{answer['call']}  {definition['name']}" + (answer["shows"] and f": {answer['shows']}"))
    if definition["fallback"]:
        print("No agreement fits this hand: this is the last resort.")
    if "reason" in answer:
        print("Judgement.", answer["reason"])
    if answer["also"]:
        print("Also right:", ", ".join(answer["also"]))


def _print_calls(answer: Answer) -> None:
    for call in answer["calls"]:
        definition = call["definition"] or {"name": "No agreement", "id": ""}
        print(f"{call['seat']} {call['call']:3} {call.get('text', definition['name'])}")
        if "reason" in call:
            print(f"      Judgement. {call['reason']}")
        if "shown" in call:
            ranges = (f"{key} {number(a)}-{number(b)}" for key, (a, b) in call["shown"].items())
            again = "contradicts the earlier calls; " if call["restarted"] else ""
            print(f"      {again}{', '.join(ranges)}   {definition['id']}".rstrip())
    if "contract" in answer:
        print(answer["contract"] or "Passed out")


@click.command("bid")
@auction_option
@click.option("--hand", help="The hand to call next, spades first: AK2.Q432.K2.QJ32.")
@_judgement_option
@table_options
def bid_command(**options: Any) -> None:
    """Give the system's call for a hand."""
    respond(options, _bid, _print_bid)


@click.command("explain")
@auction_option
@_brief_option
@table_options
def explain_command(**options: Any) -> None:
    """Say what each call of an auction shows."""
    respond(options, _explain, _print_calls)


@click.command("auction")
@click.option("--deal", help="Four hands in PBN form: N:AK2.Q432.K2.QJ32 ...")
@_judgement_option
@_brief_option
@table_options
def auction_command(**options: Any) -> None:
    """Let four robots bid a deal."""
    respond(options, _auction, _print_calls)
