"""Files that other programs write: PBN, LIN, dealer scripts and BML."""
