"""A desktop trainer for contract-bridge bidding."""

__version__ = "1.0.0"
