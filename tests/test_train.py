"""Drills: what is dealt, what an answer costs, and the log that they leave."""

import os
import re
import sys
from itertools import islice
from pathlib import Path

import pytest

from cribopt import review_log, score_hand
from cribopt._coach.drill_game import Drill, DrillGame, options_in
from cribopt._coach.drills import CLEAR_TOSS, drills, ranked_tosses, runner_up
from cribopt._coach.grading import Method, logged_deal
from cribopt._controllers.training import TrainController
from cribopt._report.train import feedback_blocks
from cribopt._rules.cards import Card, pretty, spelled
from cribopt._rules.notation import parse_cards
from cribopt._rules.position import read_seats
from cribopt._rules.variant import SIX_CARD

LOGS = Path(__file__).parent / "logs"


def dealt(kind, seed, how_many, role=None):
    return list(islice(drills(kind, seed, read_seats(SIX_CARD, role), Method()), how_many))


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def ranking_of(drill):
    return ranked_tosses(DrillGame(drill).game.events[1].hands[drill.seat], drill.seat, Method())


def score_of(drill):
    cards = sum(drill.tosses, ()) if drill.crib else drill.keep
    return score_hand(cards, drill.starter, crib=drill.crib)


def worst_cards(drill):
    """The answers that peg a drill as badly as can be."""
    table = DrillGame(drill)
    while table.advance():
        yield (card := options_in(table.game.view)[-1].card)
        table.game.play(card)


def test_a_discard_drill_has_a_clear_answer_that_is_not_always_the_best_hand():
    traps = []
    for drill in dealt("discard", 1, 12):
        tosses = ranking_of(drill).seat(drill.role)
        assert runner_up(tosses).behind >= CLEAR_TOSS
        traps.append(max(tosses, key=lambda row: row.hand).behind >= CLEAR_TOSS)
    assert 0 < sum(traps) < len(traps)


def test_counting_drills_cover_the_pitfalls():
    scores = list(map(score_of, dealt("count", 1, 60)))
    assert {item.kind for score in scores for item in score.items} == {
        "fifteen",
        "pair",
        "run",
        "flush",
        "nobs",
    }
    assert any(score.total == 0 for score in scores)
    assert any(score.crib and len({card.suit for card in score.hand}) == 1 for score in scores)


def test_the_seed_alone_decides_the_drills(run):
    def questions(seed, answer):
        text = run(
            "train", "count", "--seed", seed, "--drills", 3, stdin=lines(*[answer] * 3)
        ).stdout
        return re.findall(r"Count the .*:", text)

    assert questions(5, 2) == questions(5, 8) != questions(6, 2)


def test_a_toss_gets_its_cost_and_the_better_choice(run):
    first, second = dealt("discard", 2, 2, "pone")
    best, worst = ranking_of(first).pone[0], ranking_of(second).pone[-1]
    answers = lines("banana", spelled(best.toss), spelled(worst.toss))
    text = run("train", "discard", "--pone", "--seed", 2, "--drills", 2, stdin=answers).stdout
    assert "'banana' is not a card" in text
    better = pretty(ranking_of(second).pone[0].toss)
    assert f"That costs {worst.behind:.2f} points. Toss {better}" in text
    assert "You got 1 of 2 right." in text
    assert max(len(line) for line in text.splitlines() if "banana" not in line) <= 80


def test_nineteen_means_nothing_and_missed_points_go_to_muggins(run):
    assert [score_of(drill).total for drill in dealt("count", 1, 3)] == [0, 8, 11]
    text = run("train", "count", "--seed", 1, stdin=lines(19, 5, 19)).stdout
    assert re.findall(r"takes the (\d+) you missed", text) == ["3", "11"]
    assert "You counted 1 of 3 hands correctly, and gave 14 points to muggins." in text


def test_an_overclaim_is_corrected(run):
    (score,) = map(score_of, dealt("count", 1, 1))
    text = run("train", "count", "--seed", 1, "--drills", 1, stdin="29\n").stdout
    assert f"It is only {score.total}." in text
    assert "You got 0 of 1 right." in text


def test_review_of_the_log_agrees_with_the_drills(run, tmp_path):
    log = tmp_path / "drills.csv"
    discard, count, peg = dealt(None, 3, 3)
    cards = list(worst_cards(peg))
    toss = spelled(ranking_of(discard).seat(discard.role)[-1].toss)
    answers = lines(toss, score_of(count).total, "go", "K K", *cards)
    result = run("train", "--seed", 3, "--drills", 3, "--log", log, stdin=answers)
    review = review_log(log)
    assert (result.exit_code, review.errors, len(review.deals)) == (0, (), 2)
    assert (review.summary.discards.decisions, review.summary.pegging.decisions) == (1, len(cards))
    losses = [f"{each.loss:.2f}" for deal in review.deals for each in deal.decisions]
    assert re.findall(r"That costs ([0-9.]+)", result.stdout) == [x for x in losses if x != "0.00"]


def test_a_pegging_drill_that_is_broken_off_is_logged_as_far_as_it_went(run, tmp_path):
    log = tmp_path / "drills.csv"
    (drill,) = dealt("peg", 4, 1, "pone")
    run("train", "peg", "--pone", "--seed", 4, "--log", log, stdin=lines(drill.keep[0], "quit"))
    (deal,) = review_log(log).deals
    assert [play.chosen for play in deal.plays] == [drill.keep[:1]]


def test_a_log_of_another_shape_is_refused_before_the_first_drill(refused, tmp_path):
    (log := tmp_path / "addresses.csv").write_text("name,street\n")
    assert "first line is not" in refused("train", "--log", log)


@pytest.mark.parametrize(("starter", "replies"), [("2C", "5 10 J Q K"), ("5S", "10 J Q K")])
def test_a_rank_with_no_card_left_is_not_named_as_a_reply(starter, replies):
    keeps = parse_cards("5C 5D 5H 9S"), parse_cards("AC 3D 7H KS")
    tosses = parse_cards("QC QD"), parse_cards("KC KD")
    controller = TrainController(
        [Drill("peg", SIX_CARD, 0, keeps, tosses, (), Card(starter))], Method()
    )
    controller.next_drill()
    *_, table = feedback_blocks(controller.answer("5C"))
    assert {row[0]: row[1] for row in table.rows}["5♣"] == replies


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix terminal")
def test_ctrl_c_at_a_terminal_keeps_the_log_and_gives_the_summary(tmp_path):
    import pexpect

    log = tmp_path / "drills.csv"
    words = ["-m", "cribopt", "train", "discard", "--seed", "7", "--log", str(log)]
    with pexpect.spawn(sys.executable, words, encoding="utf-8", timeout=60) as terminal:
        terminal.expect(r"you hold (\S+ \S+) .*crib: ")
        terminal.sendline(terminal.match[1])
        terminal.expect(r"Drill 2 .*crib: ")
        assert len(log.read_text().splitlines()) == 2
        terminal.sendintr()
        rest = terminal.read()
    assert terminal.exitstatus == 130
    assert "of 1 right" in rest
    assert "Traceback" not in rest


@pytest.mark.parametrize("name", ["train-1.0.csv", "play-1.0.csv"])
def test_a_log_written_by_release_1_0_opens_whole(name):
    rows = [row.split(",") for row in (LOGS / name).read_text().splitlines()[1:]]
    review = review_log(LOGS / name, jobs=1)
    assert review.errors == ()
    assert [list(logged_deal(deal).cells()) for deal in review.deals] == [
        [int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows
    ]
    assert all(deal.decisions for deal in review.deals)
