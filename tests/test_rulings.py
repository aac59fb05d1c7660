"""Why something does not count, and the likely cause of a wrong claim."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribopt import score_hand, score_play
from cribopt._report.near_misses import hand_rulings
from cribopt._rules.cards import DECK


@pytest.mark.parametrize(
    ("words", "ruling"),
    [
        ("2H 4H 8H QH --starter KS --crib", "in the crib, the starter must match too"),
        ("2H 4H 8H QS --starter KH", "the starter cannot make up for a held card"),
        ("QH KS AD 7C --starter 9H", "an ace is always low"),
        ("2H 4S 8D QC --starter JH", "is never nobs"),
        ("--play 8776", "the play has no double runs"),
        ("--play QKA", "an ace is always low"),
        ("--play K,Q,8,go,go,8", "is no pair: a new count began"),
        ("--play K,Q,5,6,K,Q,9,2", "nothing more for last card"),
    ],
)
def test_score_says_why_something_nearly_counts(run, words, ruling):
    assert ruling in " ".join(run("score", *words.split()).stdout.split())


@pytest.mark.parametrize(
    ("hand", "starter", "crib"),
    [("2H 4H 8H QH", "KS", False), ("2H 4H 8H QH", "KH", True), ("2 4 8 Q", "K", True)],
)
def test_what_counts_or_may_count_gets_no_ruling(hand, starter, crib):
    assert score_hand(hand, starter, crib=crib).near_misses == ()


@pytest.mark.parametrize("sequence", ["7 8 6", "7 7", "4 2 3 5", "K Q 5 4"])
def test_a_plain_play_gets_no_ruling(sequence):
    assert score_play(sequence).near_misses == ()


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "claim", "cause"),
    [
        ("2H 4H 8H QH", "KS", True, 4, "crib-flush"),
        ("QH KS AD 7C", "9H", False, 3, "high-ace"),
        ("JH QS KD AC", "7S", False, 4, "high-ace"),
        ("2H 4S 8D QC", "JH", False, 1, "starter-jack"),
        ("2H 4S 8D JC", "KH", False, 1, "other-jack"),
        ("2H 4S 8D JC", "KC", False, 0, "missed-nobs"),
        ("2H 4H 8H QH", "KS", False, 19, "missed-flush"),
        ("2H 4H 8H QH", "KH", False, 4, "fifth-of-suit"),
        ("9H TS JD QC", "2H", False, 6, "inner-runs"),
        ("2H 3S 4D 6C", "KS", False, 5, "missed-fifteen"),
        ("2S 4H 8D KC", "JC", False, 2, "starter-jack"),
        ("2H 4H 8H KH", "QS", False, 5, "starter-unsuited"),
        ("3S 3H 3D 8C", "KC", False, 3, "of-a-kind"),
    ],
)
def test_a_wrong_claim_is_matched_to_its_cause(hand, starter, crib, claim, cause):
    assert score_hand(hand, starter, crib=crib, claim=claim).claim_cause.kind == cause


@given(st.permutations(DECK), st.booleans(), st.integers(0, 29))
def test_a_cause_accounts_for_the_whole_error(pack, crib, claim):
    score = score_hand(pack[:4], pack[4], crib=crib, claim=claim)
    if cause := score.claim_cause:
        assert score.total + cause.points == (0 if claim == 19 else claim) != score.total
        assert set(cause.cards) <= set(pack[:5])
        assert hand_rulings(score)[0].startswith("Most likely")
