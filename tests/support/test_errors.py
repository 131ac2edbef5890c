from trainer.support.errors import quoted, suggestion


def test_quoted_text_cannot_command_a_terminal():
    assert quoted("\x1b[2Jé") == r"'\x1b[2Jé'"


def test_the_nearest_of_very_many_names_is_found_whichever_end_is_mistyped():
    names = [*(f"{letter}-reply-{n}" for letter in "asz" for n in range(500)), "stayman-replies"]
    for mistyped in ("ztayman-replies", "stayman-repliez"):
        assert suggestion(mistyped, names) == "Did you mean 'stayman-replies'?"
