from trainer.support.words import capitalised, counted


def test_only_one_is_singular():
    assert [counted(n, "board") for n in (0, 1, 1200)] == ["0 boards", "1 board", "1,200 boards"]
    assert counted(0, "finding", "No") == "No findings"


def test_only_the_first_letter_is_changed():
    assert [capitalised(each) for each in ("", "at most 11 HCP")] == ["", "At most 11 HCP"]
