"""The kinds of file that the window opens, by suffix."""

DRILL, RESULTS, MATCH, SYSTEM = ".drill", ".results", ".match", ".bid"
BML = ".bml"
WITH_AUCTIONS = (".pbn", ".lin")
BOARDS = (*WITH_AUCTIONS, ".dup", ".dlm", ".bri")
"""Other programs' files of boards."""
DEALER_SCRIPTS = (".dlr", ".dl")

OUR_OWN = {
    DRILL: "Bridge bidding drill",
    RESULTS: "Bridge drill results",
    MATCH: "Bridge bidding match",
    SYSTEM: "Bridge bidding system",
}
"""With what a file manager should call them. A double click opens these."""

SHARED = (*BOARDS, DEALER_SCRIPTS[0], BML)
"""We read these too, but a double click belongs to whichever program has them already."""


def file_filter(name: str, *suffixes: str) -> str:
    """As a file dialog takes it: ``Boards (*.pbn *.lin)``."""
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"
