"""Users' text as HTML."""

import html
import re

_RED_SUIT = re.compile("[♥♦]")


def marked(text: str) -> str:
    """The text escaped, with its line breaks kept and the red suits in the class ``red``."""
    escaped = html.escape(text).replace("\n", "<br>")
    return _RED_SUIT.sub(r'<span class="red">\g<0></span>', escaped)
