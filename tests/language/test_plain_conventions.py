from trainer.language import load_system
from trainer.language.headings import file_headings


def test_a_convention_with_no_about_is_still_a_convention(written):
    system = written(
        'system "Ours" extends natural\ninclude bare',
        bare='convention bare "Bare"\n  card slam "x"',
    )
    assert system.offer.why_not("bare") == "this system offers no place to attach it"
    assert not system.notices


def test_no_shipped_chapter_is_named_for_how_the_files_are_kept():
    system = load_system("two-over-one")
    titles = {file_headings(system, file) for file in system.files}
    assert ("After a minor-suit opening",) in titles
    assert not any("Places" in each for each in titles)
