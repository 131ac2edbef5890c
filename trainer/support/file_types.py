"""The kinds of file that a desktop may hand to the window."""

OUR_OWN = {
    ".drill": "Bridge bidding drill",
    ".results": "Bridge drill results",
    ".match": "Bridge bidding match",
    ".bid": "Bridge bidding system",
}
"""By suffix, with what a file manager should call them. A double click opens these."""

SHARED = (".pbn", ".lin", ".dlr", ".bml", ".dup", ".dlm", ".bri")
"""We read these too, but a double click belongs to whichever program has them already."""
