from trainer.support.words import counted


def test_only_one_is_singular():
    assert [counted(n, "board") for n in (0, 1, 1200)] == ["0 boards", "1 board", "1,200 boards"]
    assert counted(0, "finding", "No") == "No findings"
