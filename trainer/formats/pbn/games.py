"""Gathering PBN's tags into games, each tag with the text and comments that follow it."""

from collections import deque
from collections.abc import Iterable, Iterator

from trainer.formats.pbn.tokens import Piece, Tag

Game = list[Tag]

_OPENING_TAGS = frozenset(
    ("event", "site", "date", "board", "dealer", "vulnerable", "deal", "room")
)
_OF_A_BOARD = frozenset(("board", "dealer", "vulnerable", "deal"))
_LOOK_AHEAD = 40


def games(tokens: Iterable[Tag | Piece]) -> Iterator[Game]:
    """The games in order.

    The standard ends a game at an empty line, but real files have those inside games and lack
    them between games. So a paragraph starts a game only if it repeats a tag of the last one.
    """
    game: Game = []
    names: set[str] = set()
    for paragraph in _paragraphs(_tags(tokens)):
        own = {tag.name for tag in paragraph if not tag.is_broken or tag.name in _OPENING_TAGS}
        own -= {"", "note"}
        is_next_board = "auction" in names and "deal" not in names and len(own & _OF_A_BOARD) > 1
        if own & names or (game and own and not names) or is_next_board:
            yield game
            game, names = [], set()
        if game and not paragraph[0].name:
            game[-1].pieces += paragraph.pop(0).pieces
        game += paragraph
        names |= own
    if game:
        yield game


def _tags(tokens: Iterable[Tag | Piece]) -> Iterator[Tag]:
    """Each tag with its pieces. A paragraph that starts with text has a tag with no name."""
    tag = None
    for token in tokens:
        if isinstance(token, Piece) and tag and not token.after_gap:
            tag.pieces.append(token)
            continue
        if tag:
            yield tag
        tag = token if isinstance(token, Tag) else Tag("", "", token.line, True, pieces=[token])
    if tag:
        yield tag


def _paragraphs(tags: Iterator[Tag]) -> Iterator[Game]:
    paragraph: Game = []
    seen: dict[str, str] = {}
    ahead = deque[Tag]()
    while tag := ahead.popleft() if ahead else next(tags, None):
        is_repeat = tag.name in seen and tag.name in _OPENING_TAGS and not tag.after_gap
        while is_repeat and len(ahead) < _LOOK_AHEAD and (later := next(tags, None)):
            ahead.append(later)
        is_apart = tag.after_gap or (is_repeat and _starts_a_game(tag, ahead, seen))
        if paragraph and (is_apart or _follows_a_second_table(tag, seen)):
            yield paragraph
            paragraph, seen = [], {}
        paragraph.append(tag)
        seen.setdefault(tag.name, tag.value)
    if paragraph:
        yield paragraph


def _follows_a_second_table(tag: Tag, seen: dict[str, str]) -> bool:
    """Such a table may have none of the tags that the next board would repeat."""
    return tag.name in _OF_A_BOARD and "auction" in seen and "room" in seen and "deal" not in seen


def _starts_a_game(tag: Tag, ahead: Iterable[Tag], seen: dict[str, str]) -> bool:
    """Whether a tag that the game has already is the next game's, and not just repeated."""
    if "deal" not in seen and "auction" not in seen:  # a heading, or a board that lacks its cards
        opening = [name for name in seen if name in _OPENING_TAGS]
        return tag.name == opening[0] and tag.value != seen[tag.name] and len(opening) > 1
    run = {tag.name: tag.value}
    for later in ahead:
        if later.after_gap or later.name == tag.name or "auction" in run:
            break
        run.setdefault(later.name, later.value)
    if "auction" in run and "auction" in seen:
        return True
    if tag.name == "deal":
        names = list(seen)
        follows_board = "board" in names[: names.index("deal")] and "board" not in run
        return not follows_board and (tag.value != seen["deal"] or "board" in run)
    return "deal" in run or ("room" in run and run["room"] != seen.get("room", run["room"]))
