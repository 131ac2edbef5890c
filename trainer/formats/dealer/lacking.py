"""What `dealer` and DealerV2 have that is not carried out here, and what to write instead."""

_SOLVES = (
    "solves each deal double dummy. Write points and fit instead, such as "
    "hcp(north) + hcp(south) >= 25."
)

FUNCTIONS = {
    **dict.fromkeys(("trick", "tricks"), f"It {_SOLVES}"),
    **dict.fromkeys(("dds", "trix", "par", "parcontract"), f"In DealerV2 it {_SOLVES}"),
    "opc": "It is DealerV2's Optimal Point Count. Write hcp(north) instead, or cccc(north) for a "
    "count that weighs shape and suit quality.",
    "usereval": "In DealerV2 it runs another program. Write the count out instead, with "
    "pointcount or altcount.",
}
SHAPE_IN_BRACES = (
    "DealerV2's shape{...} is not read. Write the shapes out in round brackets instead: "
    "shape{north, 5M(332)} is shape(north, any 5332 - xx5x - xxx5)."
)
PARAMETER = (
    "DealerV2's script variables, $0 to $9, come from its command line. Write the value in "
    "their place instead."
)
OPENER = (
    "DealerV2's 'opener' is only for opc(), so it has no effect. To set the dealer, write 'dealer'."
)
