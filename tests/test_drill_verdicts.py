"""What a toss or a count is told that it was worth."""

import pytest

from cribopt import rank_discards
from cribopt._analysis.discard.seat_values import Model
from cribopt._coach.decisions import CAUSES
from cribopt._coach.puzzles import Graded, TossPuzzle
from cribopt._report.feedback import feedback_blocks
from cribopt._rules.cards import named
from cribopt._rules.notation import parse_cards
from cribopt._rules.variant import SIX_CARD
from tests.browsers import ask


def best_tosses(cards):
    rows = rank_discards(cards, role="pone").pone
    return [row.toss for row in rows if row.total == pytest.approx(rows[0].total, abs=1e-9)]


@pytest.mark.parametrize("cards", ["AH 2H 3H KC KD KS", "5H 5S 5D 9H KC KD"])
def test_each_toss_that_ties_for_best_is_explained_as_itself(cards):
    puzzle, tosses = TossPuzzle(parse_cards(cards), (0,), Model(SIX_CARD)), best_tosses(cards)
    assert len(tosses) > 1
    for toss in tosses:
        why = ask("why", cards=cards, table="six-card", seat=0, role="pone", toss=toss)
        assert f"your toss of {named(toss)} ties for best" in why["reasons"][0]["text"]
        assert f"tossing {named(toss)} gains" in why["reasons"][1]["text"]
        assert f"why {named(toss)} and not" in why["details"][0]["text"]
        (verdict,) = feedback_blocks(Graded(puzzle, puzzle.judge(toss)))
        assert verdict.startswith("Right.") and f"tossing {named(toss)} gains" in verdict
        assert " 0.00 points behind" not in verdict


@pytest.mark.parametrize("kind", ["discard", "endgame"])
def test_a_wrong_answer_says_what_it_lost_and_its_kind(kind):
    terms = {"kind": kind, "table": "six-card", "seed": 2, "level": "easy"}
    asked = ask("drill", **terms)["question"]
    best = ask("drill", **terms, answers=[" ".join(asked["legal"][: asked["size"]])])["answered"]
    others = [card for card in asked["legal"] if card[0] not in {each[0] for each in best["best"]}]
    right, wrong = (
        ask("drill", **terms, answers=[" ".join(cards[: asked["size"]])])["answered"]
        for cards in (best["best"], others)
    )
    points, chance = wrong["loss"]["points"], wrong["loss"]["chance"]
    cost = f"{points:.2f} points" if kind == "discard" else f"{chance:.1%}"
    assert f"That costs {cost}." in wrong["blocks"][0]["text"] and not points * chance
    assert wrong["loss"]["kind"] in CAUSES.values() and right["loss"] is None
