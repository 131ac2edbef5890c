"""A desktop trainer for contract-bridge bidding."""

PRODUCT = "Bidding Trainer"
__version__ = "1.0.0"
