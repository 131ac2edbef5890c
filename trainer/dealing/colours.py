"""Moving a board to another vulnerability, so that one search serves all four."""

from dataclasses import replace

from trainer.bidding import Position, choose
from trainer.bridge import Board, Vulnerability
from trainer.language import System


def recoloured(
    board: Board, key: int, sides: tuple[System, System | None], vulnerability: Vulnerability
) -> Board:
    """At that vulnerability if the robots then bid the same as far as the key call; else as it is.

    `sides` are the systems of North-South and of East-West.
    """
    before, after = (
        Position.start(*sides, board.dealer, each) for each in (board.vulnerability, vulnerability)
    )
    for _ in range(key + 1):
        call, other = (choose(each, board.deal[each.turn]).call for each in (before, after))
        if call is not other:
            return board
        before, after = before.after(call), after.after(call)
    return replace(board, vulnerability=vulnerability)
