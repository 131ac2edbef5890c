"""Noticing text that was saved in one character set and read in another."""

import re

from trainer.support.errors import quoted

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
# What the letters of other alphabets come out as in Windows Latin-1, in places where no Western
# language has them.
_GARBLED = re.compile(
    rf"""(?=[^\0-\x7f])(?:
        \ufffd
      | (?<={_LETTER})[¡£¥¦¨©ª¬¯±³µ¶¹º¼¾¿ƒˆ\u02dc\u201a†‡‰¢¤§](?={_LETTER})  # Polish, DOS, Mac
      | (?<={_LETTER}{{2}})[¡¥¦¬¯±¶¼¾¿]
      | (?<=[a-z][aeiyó])³ | (?<=[jz])¹
      | (?<!\w)[£¥¦¬¯³¶¹¼¾](?=[a-zà-ÿ]{{2}})
      | (?<!\w)(?:¿(?=[eay]\b)|œ(?=[cmprw]|li|le))
      | (?<=[a-z])œ(?=[æcmnw]|li\b) | Ÿ(?=[a-z]) | (?<=[a-z])Ÿ
      | (?<=[jksnz])ê\b | (?<=i)ê(?!n) | (?<=[a-z])ñ\b | ñ(?=[cs]) | (?<=[aiy])æ\b
      | (?<=[a-z])ì(?=[a-z]) | ø(?=[íá]) | ù(?=[a-zž]) | (?<!\w)è(?=[aeiouí])   # Czech, Croatian
      | (?<=[a-z])õ(?!e)                                                # Hungarian
      | [À-ÖØ-öø-ÿ]{{4}}                                                # Cyrillic, Greek, Hebrew
      | [ÂÃÄÅ][¡-¿]                                                     # UTF-8, read twice
    )""",
    re.VERBOSE,
)
_TURKISH = re.compile("[ýþðÝÞ]")
_ICELANDIC = re.compile("[áíóúæ]")
_WORD_START = re.compile(r'[^\s"|{}\[\]]*$')
_WORD_END = re.compile(r'[^\s"|{}\[\]]*')
_LOOKED_AT = 5_000_000


def garbling(text: str) -> tuple[int, str] | None:
    """The first line that looks garbled, and what to tell the user about it.

    The bytes cannot say which alphabet was meant, so the text is left as it is.
    """
    if text.isascii():
        return None
    text = text[:_LOOKED_AT]
    found = _GARBLED.search(text) or (None if _ICELANDIC.search(text) else _TURKISH.search(text))
    if found is None or not _could_be_latin_1(text, found.start()):
        return None
    at = found.start()
    word = _WORD_START.findall(text[max(0, at - 20) : at])[0]
    word += _WORD_END.findall(text[at : at + 20])[0]
    return text.count("\n", 0, at) + 1, (
        f"{quoted(word)} looks garbled: the file may be in a character set other than UTF-8 and "
        "Western European. Open it in an editor, and save it as UTF-8."
    )


def _could_be_latin_1(text: str, at: int) -> bool:
    """Letters beyond Latin-1 nearby show that the alphabet was known."""
    nearby = text[max(0, at - 2000) : at + 2000]
    beyond = (each for each in set(nearby) if not each.encode("cp1252", "ignore"))
    return text[at] == "\ufffd" or not any(map(str.isalpha, beyond))
