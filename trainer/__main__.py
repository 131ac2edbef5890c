"""``python -m trainer`` is the same program as ``bidtrainer``."""

from trainer.cli import main

if __name__ == "__main__":
    main()
