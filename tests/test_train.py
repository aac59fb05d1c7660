"""Drills: what is dealt, what an answer costs, and the log that they leave."""

import os
import re
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from cribopt import review_log, score_hand
from cribopt._coach import endgame_drills
from cribopt._coach.drill_game import Drill, DrillGame, puzzle_in
from cribopt._coach.drills import TOSS_LEADS, drills
from cribopt._coach.grading import Method, logged_deal
from cribopt._coach.puzzles import TossPuzzle, runner_up
from cribopt._controllers.training import TrainController
from cribopt._engine import evaluate
from cribopt._engine.situation import Situation
from cribopt._logs.deal_log import COLUMNS
from cribopt._report.feedback import feedback_blocks, scoring_replies
from cribopt._rules.cards import Card, pretty, spelled
from cribopt._rules.notation import parse_cards
from cribopt._rules.position import read_seats
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD
from cribopt._support.choices import LEVELS

LOGS = Path(__file__).parent / "logs"


def dealt(kind, seed, how_many, role=None, level="medium"):
    return list(islice(drills(kind, seed, read_seats(SIX_CARD, role), Method(), level), how_many))


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def ranking_of(drill):
    held = DrillGame(drill).game.events[1].hands[drill.seat]
    return TossPuzzle(held, (drill.seat,), Method().model).ranking


def score_of(drill):
    cards = sum(drill.tosses, ()) if drill.crib else drill.keep
    return score_hand(cards, drill.starter, crib=drill.crib)


def worst_cards(drill):
    """The answers that peg a drill as badly as can be."""
    table = DrillGame(drill)
    while table.advance():
        yield (card := puzzle_in(table.game.view, Method()).options[-1].card)
        table.game.play(card)


def test_a_discard_drill_has_a_clear_answer_that_is_not_always_the_best_hand():
    traps = []
    for drill in dealt("discard", 1, 12):
        tosses = ranking_of(drill).seat(drill.role)
        assert runner_up(tosses).behind >= 0.5
        traps.append(max(tosses, key=lambda row: row.hand).behind >= 0.5)
    assert 0 < sum(traps) < len(traps)


def test_harder_tosses_are_closer():
    leads = []
    for level in LEVELS:
        drilled = dealt("discard", 1, 6, level=level)
        leads.append([runner_up(ranking_of(each).seat(each.role)).behind for each in drilled])
        least, most = TOSS_LEADS[level]
        assert all(least <= lead <= most for lead in leads[-1])
    assert sum(leads[0]) > sum(leads[1]) > sum(leads[2])


def test_harder_hands_have_more_to_count():
    easy, medium, hard = (
        [len(score_of(drill).items) for drill in dealt("count", 1, 20, level=level)]
        for level in LEVELS
    )
    assert max(easy) < min(hard)
    assert sum(easy) < sum(medium) < sum(hard)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["discard", "count", "peg", "endgame"])
def test_every_drill_has_levels_and_a_hint_that_is_no_answer(run, kind, level):
    text = run("train", kind, "--level", level, "--seed", 2, stdin="hint\nquit\n").stdout
    assert text.count("Hint: ") == 1
    assert "Summary" not in text


def test_in_an_endgame_drill_the_choice_with_the_most_points_is_an_error():
    puzzles = dealt("endgame", 2, 8)
    assert len(set(map(type, puzzles))) == 2
    for puzzle in puzzles:
        decision = puzzle.judge(puzzle.for_points)
        motif = puzzle.motif
        assert (decision.loss, decision.cause) == (0, motif.name if motif else "board-position")
        assert motif is None or motif.by_score
        assert decision.goal_loss >= 0.04


def test_your_own_mistakes_come_back_costliest_first_in_other_suits(run, tmp_path):
    (log := tmp_path / "mine.csv").write_text(
        "cards,role,toss\n"
        "2C 3C 4C 9C KD QH,pone,KD QH\n"
        "AH 4D 7C 7S TD KH,dealer,AH KH\n"
        "5H 5S JD 4C 6H KS,pone,5H 5S\n"
    )
    text = run("train", "mistakes", "--from", log, "--seed", 1, stdin="5 5\nA K\n").stdout
    held = [parse_cards(cards) for cards in re.findall(r"you hold (.*)\. Toss", text)]
    ranks = ["".join(card[0] for card in sorted(cards)) for cards in held]
    assert ranks == ["4556JK", "A477TK"]
    assert all(list(cards) != sorted(cards) for cards in held)
    assert "4C" not in held[0]
    costs = [f"{each.loss:.2f}" for each in review_log(log).summary.mistakes]
    assert re.findall(r"That costs ([0-9.]+)", text) == costs


def test_a_mistake_in_the_play_comes_back_with_the_same_cost(run, tmp_path):
    (log := tmp_path / "mine.csv").write_text("cards,role,played\n5H 9S 2D 3C,dealer,KS 3C\n")
    (error,) = review_log(log).summary.mistakes
    text = run("train", "mistakes", "--from", log, stdin="3\n").stdout
    assert f"That costs {error.loss:.2f} points. Lay 9" in text
    assert "Lay 9♠" not in text


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("mistakes", "Add --from"),
        ("count --from a.csv", "train mistakes --from"),
        ("mistakes --from -", "Name a file"),
        ("mistakes --from a.csv --log b.csv", "Leave out --log"),
    ],
)
def test_mistakes_need_a_log(refused, words, remedy):
    assert remedy in refused("train", *words.split())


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


def test_nineteen_means_nothing_and_missed_points_are_added_up(run):
    assert [score_of(drill).total for drill in dealt("count", 1, 3)] == [0, 8, 11]
    text = run("train", "count", "--seed", 1, stdin=lines(19, 5, 19)).stdout
    assert re.findall(r"so you missed (\d+)", text) == ["3", "11"]
    assert "You counted 1 of 3 hands correctly, and were out by 14 points in all." in text
    assert "muggins" not in text.lower()


def test_an_overclaim_costs_the_excess(run):
    (score,) = map(score_of, dealt("count", 1, 1))
    text = run("train", "count", "--seed", 1, "--drills", 1, stdin="29\n").stdout
    assert f"only {score.total}, so you claimed {29 - score.total} too many." in text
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


def test_a_partner_s_reply_is_no_threat():
    at = Situation(read_sequence("K 5 4 3 A go A A", DOUBLES), parse_cards("K A 2 9"), 0)
    assert (at.play.lay(Card("2C")).turn, scoring_replies(at, Card("2C"))) == (2, [])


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
    assert [list(logged_deal(deal).cells(COLUMNS)) for deal in review.deals] == [
        [int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows
    ]
    assert all(deal.decisions for deal in review.deals)


def test_drills_that_cannot_be_dealt_are_refused(refused, tmp_path):
    assert "Leave out --no-pegging" in refused("train", "endgame", "--no-pegging")
    (log := tmp_path / "hands.txt").write_text("5 5 J 4 6 K\n")
    assert "no toss or play to grade" in refused("train", "mistakes", "--from", log)


@pytest.mark.parametrize(
    ("variant", "level"), [(SIX_CARD, "easy"), (FIVE_CARD, "hard"), (DOUBLES, "hard")]
)
def test_dealing_an_endgame_searches_few_positions(monkeypatch, variant, level):
    searched, search = [], evaluate.lines_after
    monkeypatch.setattr(
        evaluate, "lines_after", lambda *given: searched.append(1) or search(*given)
    )
    monkeypatch.setattr(endgame_drills, "_CARD_SHARE", 1)
    assert endgame_drills.endgame_drill(Random(23), 0, Method(variant=variant), level).options
    assert len(searched) <= 5
