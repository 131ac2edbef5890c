"""Small turns of English that several parts of the program need."""


def counted(count: int, thing: str, none: str = "0") -> str:
    """``1 board`` or ``1,200 boards``. `none` stands for zero, as in ``No boards``."""
    return f"{f'{count:,}' if count else none} {thing}{'s' * (count != 1)}"
