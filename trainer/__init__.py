"""A desktop trainer for contract-bridge bidding."""

PRODUCT = "Bidding Trainer"
__version__ = "2.0.0"
