"""A pair's leads and signals go with the match."""

from tests.partners.homes import Home
from trainer.agreements.card.pair import PairDetails, details_for, keep_details
from trainer.agreements.editing.own_file import make_our_own
from trainer.support.notices import listening

REVOLVING = {"discards": "Revolving"}


def carding_on_the_card(home):
    terms = home.look().sheet.terms
    return details_for(terms.systems()[0], terms.carding).carding


def test_both_partners_have_the_hosts_until_they_keep_another(tmp_path):
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    ann.enter()
    ours = make_our_own("natural", "Ann and Bob", tmp_path / "ours.bid")
    keep_details(ours, PairDetails(carding=REVOLVING))
    ann.start(system=ours.name)
    ann.deliver(bob)
    assert carding_on_the_card(ann) == carding_on_the_card(bob) == REVOLVING
    keep_details(bob.look().sheet.terms.systems()[0], PairDetails(carding={"discards": "Odd"}))
    assert carding_on_the_card(bob) == {"discards": "Odd"}


def test_a_damaged_file_of_cards_does_not_stop_a_match(tmp_path):
    ann, told = Home(tmp_path, "Ann"), []
    ann.data.mkdir()
    (ann.data / "cards.json").write_text("{")
    with listening(told.append):
        assert ann.start(system="natural").sheet.terms.carding == {}
    assert "without your leads and signals" in told[0]
