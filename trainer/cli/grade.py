"""``grade``."""

from typing import Any

import click

from trainer.bridge import Call, Hand
from trainer.cli.batch import respond
from trainer.cli.bidding import auction_option, position_of, table_options
from trainer.cli.shared import Answer, Request, flag_of, text_of
from trainer.coach.costs import Scoring, cost_words
from trainer.coach.hints import counting
from trainer.coach.marker import cost_of, grade
from trainer.coach.marks import HEADINGS, Mark
from trainer.judgement.simulation import Cost
from trainer.support.errors import InputError

scoring_option = click.option(
    "--scoring", metavar="FORM", help="Put a cost in words for imps or matchpoints. [default: imps]"
)
brief_option = click.option(
    "--brief", is_flag=True, help="Work out a cost only where the mark needs it."
)


def cost_answer(cost: Cost | None, scoring: Scoring, mark: Mark, reason: str) -> Answer | None:
    if cost is None:
        return None
    return {
        "imps": round(cost.imps, 2),
        "error": round(cost.error, 2),
        "matchpoints": round(100 * cost.matchpoints, 1),
        "matchpoints_error": round(100 * cost.matchpoints_error, 1),
        "layouts": cost.layouts,
        "words": cost_words(cost, scoring, mark, reason),
    }


def _grade(request: Request) -> Answer:
    position, hand = position_of(request), Hand.parse(text_of(request, "hand"))
    call, scoring = (
        Call.parse(text_of(request, "call")),
        Scoring.parse(text_of(request, "scoring", "imps")),
    )
    if position.auction.is_over:
        raise InputError("The auction is over, so there is no call to mark.")
    graded = grade(position, hand, call, strict=flag_of(request, "strict"))
    cost = graded.cost if flag_of(request, "brief") else cost_of(position, hand, graded)
    return {
        "grade": graded.mark.value,
        "system_call": graded.choice.call.text,
        "reason": graded.reason,
        "cost": cost_answer(cost, scoring, graded.mark, graded.reason),
        "beats_the_book": graded.beats_the_book,
        "counting": counting(position, hand),
    }


def _print_grade(answer: Answer) -> None:
    print(f"{HEADINGS[Mark(answer['grade'])]}. {answer['reason']}")
    if answer["cost"]:
        print(answer["cost"]["words"])


@click.command("grade")
@auction_option
@click.option("--hand", help="The hand that calls next, spades first: AK2.Q432.K2.QJ32.")
@click.option("--call", help="The call to mark.")
@click.option("--strict", is_flag=True, help="Mark a close call wrong.")
@scoring_option
@brief_option
@table_options
def grade_command(**options: Any) -> None:
    """Mark a call right, also right, close or wrong, with the reason and the cost."""
    respond(options, _grade, _print_grade)
