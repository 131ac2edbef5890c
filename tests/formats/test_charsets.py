import pytest

from tests.formats.samples import MD, TAGS
from trainer.formats.boards import read_boards

POLISH = "Masz dość siły, więc zgłoś końcówkę."
FOREIGN = [
    (POLISH, "ISO-8859-2"),
    (POLISH, "windows-1250"),
    ("Licytuj końcówkę", "ISO-8859-2"),
    ("Partner ma słabą rękę", "windows-1250"),
    ("Máte dost bodů, přijměte výzvu.", "windows-1250"),
    ("Elég erős, tehát előre", "ISO-8859-2"),
    ("Beşli majör", "ISO-8859-9"),
    ("Игра", "windows-1251"),
    ("Игра", "KOI8-R"),
    ("Πάσο", "ISO-8859-7"),
    ("Enchère élevée", "cp850"),
]


def saved(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    reading = read_boards(tmp_path / "file")
    return reading.records[0].commentary, [fault.line for fault in reading.warnings]


@pytest.mark.parametrize(("words", "charset"), FOREIGN)
def test_a_declared_charset_is_obeyed(tmp_path, words, charset):
    text = f"% PBN 2.1\n%Content-type: text/x-pbn; charset={charset}\n{TAGS}{{{words}}}"
    assert saved(tmp_path, text, charset) == (words, [])
    assert saved(tmp_path, text, "utf-8") == (words, [])  # saved again by an editor


@pytest.mark.parametrize(("words", "charset"), FOREIGN)
def test_garbled_text_is_reported_with_its_line(tmp_path, words, charset):
    assert saved(tmp_path, f"{TAGS}{{{words}}}", charset)[1] == [5]
    assert saved(tmp_path, f"{MD}\nnt|{words}|", charset)[1] == [2]


@pytest.mark.parametrize("charset", ["ISO-8859-1", "UTF-8", "UTF-16", "hex", "no-such"])
@pytest.mark.parametrize(
    "words",
    [
        "L’enchère à cœur, où ça? Même œuvre — 2½ levées, n° 1, £5.",
        "¿Qué señal? ¡Mañana! 1º, 2ª. Você não põe três. Così è più.",
        "Zoë, Müller, Größe, Søren, Åse, blåbær, på, hyvää yötä, Þórður. See note¹.",
    ],
)
def test_western_text_reads_as_it_is(tmp_path, words, charset):
    text = f"%Content-type: text/x-pbn; charset={charset}\n{TAGS}{{{words}}}"
    assert saved(tmp_path, text, "cp1252") == (words, [])
