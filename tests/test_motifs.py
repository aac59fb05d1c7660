"""Motifs: that each is found where a player would name it, and is then said and drilled."""

import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from cribopt import play_match, rank_discards, rank_plays, review_log
from cribopt._analysis.motifs.cards import card_motif
from cribopt._analysis.motifs.ledger import Ledger
from cribopt._analysis.motifs.names import CARD_MOTIFS, LATE_MOTIFS, MOTIFS, TOSS_MOTIFS
from cribopt._analysis.motifs.tosses import toss_motif
from cribopt._analysis.pegging.rank_plays import question_of
from cribopt._analysis.pegging.turn import Turn, card_with
from cribopt._coach.decisions import CAUSES, value_of
from cribopt._coach.drills import drill_at
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, rival_card
from cribopt._engine.situation import Situation
from cribopt._report.card_reasons import card_reason
from cribopt._report.discard_reasons import reason_at_any_score
from cribopt._report.feedback import why_best
from cribopt._report.hints import hint_line, nudge
from cribopt._rules.cards import DECK, Card, spelled
from cribopt._rules.notation import parse_cards
from cribopt._rules.play import Play
from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD, variant_for

ROOT = Path(__file__).parents[1]
TABLES = [SIX_CARD, FIVE_CARD, variant_for(3, "six-card"), DOUBLES]

# The role, the cards, the better toss, the worse, any score, and some words of the reason.
TOSSES = {
    "weak-hand": ("pone", "2 4 5 Q Q Q", "2 4", "2 Q", None, "holds 12 before the cut, against 6"),
    "broken-run": ("pone", "2 6 7 8 9 K", "2 K", "9 K", None, "together: 6 7 8 9."),
    "broken-flush": ("pone", "3D 6S 8C 8D TD JD", "6S 8C", "3D JD", None, "3♦ 8♦ 10♦ J♦."),
    "few-cuts": ("pone", "A 5 5 6 9 Q", "A 9", "6 Q", None, "above all from 4 or 7"),
    "generous-toss": ("pone", "2 3 9 T J Q", "9 Q", "2 3", None, "2 3 makes more fifteens"),
    "starved-crib": ("dealer", "2 3 6 9 9 K", "2 3", "2 K", None, "2 3 makes more fifteens"),
    "poor-peggers": ("dealer", "2 4 4 4 6 K", "2 K", "6 K", None, "6 pegs better than 2"),
    "points-now": ("pone", "A 6 6 7 J K", "J K", "A K", "112-116", "cuts put you out"),
}
# The same, with the keep and the play so far.
CARDS = {
    "missed-points": ("dealer", "5 7 9 K", "T", "5", "K", None, "5 scores 2 more at once"),
    "unsafe-pair": ("dealer", "2 6 7 9", "7", "9", "7", None, "they lay another 7"),
    "greedy-play": ("dealer", "2 4 4 7", "8", "4", "7", None, "7 scores 2 more at once, but"),
    "unsafe-lead": ("pone", "2 4 K K", "2 K K 7 go go", "4", "K", None, "(with 5)"),
    "open-count": ("pone", "5 8 8 8", "", "8", "5", None, "After 5, they make 15"),
    "offered-run": ("dealer", "7 7 8 Q", "K", "7", "Q", None, "(mainly with J)"),
    "offered-fifteen": ("dealer", "2 3 J Q", "6", "J", "3", None, "(with 6)"),
    "offered-31": ("pone", "A 2 3 8", "8 9 3 6", "2", "A", None, "(with 4)"),
    "offered-pair": ("pone", "3 6 9 J", "3 8 6 7 go 2 go go", "J", "9", None, "After 9, they pair"),
    "missed-triple": ("pone", "2 3 4 4", "", "4", "2", None, "you lay the third"),
    "missed-trap": ("dealer", "6 7 9 T", "Q 9 K go go", "7", "6", None, "traps their 5"),
    "no-answer": ("dealer", "3 7 K K", "2", "K", "7", None, "you score on their reply"),
    "missed-31": ("pone", "A 4 K K", "K T", "K", "4", None, "(mainly with A)"),
    "lost-go": ("pone", "A 4 4 J", "4 4 4 6", "J", "A", None, "After J, you get the go"),
    "last-card": ("dealer", "4 5 Q 3", "7 3 T", "Q", "4", None, "After Q, you get last card"),
    "no-follow-up": ("dealer", "4 4 5 6", "7 6 9", "4", "5", None, "your 4 comes next"),
    "lone-card": ("dealer", "2 3 3 K", "J K T go A", "2", "3", None, "score together in 100%"),
    "spent-card": ("pone", "2 3 4 5", "3 K 2 T", "4", "5", None, "your 5 scores later"),
    "risky-card": ("pone", "5 5 6 J", "J J", "5", "6", None, "they score on your 5 later"),
    "slow-pegging": ("dealer", "A A 9 K", "T", "K", "A", "118-113", "you peg out"),
    "loose-defence": ("pone", "A 2 2 Q", "", "2", "Q", "113-116", "you hold them under"),
}


def two_cards(role, keep, played, better, worse, score=None):
    ranking = rank_plays(keep, role=role, played=played, score=score)
    rows = (value_of(Card(card), ranking.plays) for card in (better, worse))
    return Turn(*question_of(ranking)), *rows


def test_every_motif_has_a_known_position_and_is_in_the_manual():
    assert (TOSSES.keys(), CARDS.keys()) == (TOSS_MOTIFS.keys(), CARD_MOTIFS.keys())
    manual = (ROOT / "docs/review.md").read_text("utf-8")
    assert [cause for cause in CAUSES if f"`{cause}`" not in manual] == []


def test_the_released_causes_remain():
    released = """weak-hand generous-toss starved-crib poor-peggers poor-lead missed-points
        greedy-play open-count poor-reply board-position"""
    assert set(released.split()) <= CAUSES.keys()


@pytest.mark.parametrize("name", TOSSES)
def test_a_toss_has_the_motif_that_a_player_would_name(name):
    role, cards, better, worse, score, words = TOSSES[name]
    ranking = rank_discards(cards, role=role, score=score)
    rows = [ranking.find(role, parse_cards(toss)) for toss in (better, worse)]
    assert toss_motif(*rows).name == name
    reason = reason_at_any_score(*rows)
    assert reason.startswith(MOTIFS[name].tip.removesuffix("."))
    assert words in reason


@pytest.mark.parametrize("name", CARDS)
def test_a_card_has_the_motif_that_a_player_would_name(name):
    *position, words = CARDS[name]
    choice = two_cards(*position)
    assert card_motif(*choice).name == name
    reason = card_reason(*choice)
    assert reason.startswith(MOTIFS[name].tip)
    assert words in reason


def test_a_best_card_is_set_beside_one_that_is_clearly_worse():
    plays = rank_plays("5 Q K 9", role="dealer", played="3 9 8").plays
    assert {row.card.rank for row in plays[:2]} == {12, 13}
    assert rival_card(plays, plays[0]).card.rank == 5


def test_the_worse_card_has_no_motif_against_the_better():
    turn, better, worse = two_cards(*CARDS["offered-run"][:-1])
    assert card_motif(turn, worse, better) is None


def test_a_gap_that_no_motif_carries_still_names_its_largest_part():
    choice = two_cards("dealer", "5 J Q K", "3 J 7", "Q", "5")
    assert card_motif(*choice) is None
    assert card_reason(*choice).startswith("Several things add up. For one, after ")


def test_the_chance_that_a_reason_gives_is_that_of_the_reply():
    """The ace leaves the count at 27, and only a 4 makes that 31."""
    turn, better, worse = two_cards(*CARDS["offered-31"][:-1])
    replies = turn.replies(turn.situation.ranks.index(worse.card.rank - 1), with_answers=False)
    four = next(reply for reply in replies if reply.card == "4")
    assert card_motif(turn, better, worse).figures[1] == pytest.approx(four.chance)


def turns_of_a_deal(variant, seed):
    random = Random(seed)
    starter, *cards = random.sample(DECK, 1 + variant.players * variant.kept)
    keeps = [tuple(cards[seat :: variant.players]) for seat in range(variant.players)]
    play = Play.start(variant)
    while play.turn is not None:
        at = Situation(play, keeps[play.turn], play.turn, starter)
        if len(at.ranks) > 1:
            yield Turn(at)
        play = play.lay(random.choice(at.legal)) if at.legal else play.go()


@pytest.mark.parametrize("variant", TABLES, ids=["two", "five-card", "three", "four"])
def test_the_scores_of_a_ledger_add_up_to_the_gap_between_its_cards(variant):
    deals = 3 if variant.players == 2 else 1
    turns = [turn for seed in range(deals) for turn in turns_of_a_deal(variant, seed)]
    gaps, sums = [], []
    for turn in turns:
        at, points = turn.situation, turn.net_points
        first, last = int(np.argmax(points)), int(np.argmin(points))
        if first != last:
            gaps.append(points[first] - points[last])
            sums.append(Ledger(turn, *(card_with(at, at.ranks[i]) for i in (first, last))).gap)
    assert len(gaps) >= 4
    assert sums == pytest.approx(gaps, abs=1e-5)


QUICK = ("broken-run", "starved-crib", "points-now", "offered-run", "lost-go")


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else [pytest.mark.slow]) for n in MOTIFS]
)
def test_a_drill_of_a_motif_turns_on_it(name):
    puzzle = drill_at(0, name, 1, (0, 1), Method(), "medium")
    assert isinstance(puzzle, CardPuzzle) == (name in CARD_MOTIFS)
    assert bool(puzzle.stakes) == (name in LATE_MOTIFS)
    assert puzzle.judge(puzzle.rival).cause == name
    tip = MOTIFS[name].tip.removesuffix(".")
    assert all(tip in said for said in (nudge(puzzle), hint_line(puzzle), next(why_best(puzzle))))


@pytest.mark.slow
@pytest.mark.parametrize("variant", TABLES[1:], ids=["five-card", "three", "four"])
@pytest.mark.parametrize("name", ["broken-run", "offered-run"])
def test_motifs_are_drilled_at_every_table(variant, name):
    seats = tuple(range(variant.players))
    puzzle = drill_at(0, name, 1, seats, Method(variant=variant), "medium")
    assert puzzle.judge(puzzle.rival).cause == name


def test_train_takes_a_motif_and_logs_its_error(run, tmp_path):
    log = tmp_path / "drills.csv"
    wrong = spelled(drill_at(0, "offered-run", 3, (1, 0), Method(), "medium").rival)
    words = "--motif", "offered-run", "--seed", 3, "--drills", 1, "--log", log
    text = run("train", *words, stdin=f"{wrong}\n").stdout
    assert "Do not offer a run. After" in text
    assert max(len(line) for line in text.splitlines()) <= 80
    assert "offered-run" in [error.cause for error in review_log(log).summary.mistakes]


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("count --motif offered-run", "Use: cribopt train --motif offered-run"),
        ("--motif generous-toss --dealer", "Use --pone."),
        ("--motif poor-peggers --no-pegging", "Leave out --no-pegging."),
        ("--motif fork", "'offered-run'"),
    ],
)
def test_a_motif_that_cannot_be_drilled_is_refused_in_a_line(run, words, remedy):
    result = run("train", *words.split(), stdin="quit\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert remedy in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("line", "tip"),
    [
        ("peg 2 T Q K --pone --explain", "A lead below 5 cannot be made 15."),
        ("peg 5 7 9 K --dealer --played T --explain", "Take the points."),
        ("discard 2 6 7 8 9 K --pone --toss 9K --explain", "Keep a run together: 6 7 8 9."),
    ],
)
def test_explain_gives_the_motif(run, line, tip):
    assert tip in run(*line.split()).stdout


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    log = tmp_path_factory.mktemp("season") / "casual.csv"
    play_match("casual", "expert", games=2, seed=5, log=log, jobs=1)
    return log


def test_a_habit_costs_so_much_a_game_however_long_the_log(season, run):
    summary = json.loads(run("review", season, "--format", "json").stdout)["summary"]
    assert summary["games"] == 2
    assert summary["habits"]
    for habit in summary["habits"]:
        assert habit["chance_a_game"] == pytest.approx(habit["goal_loss"] / 2)
    first, text = summary["habits"][0], run("review", season).stdout
    cost = f"{100 * first['chance_a_game']:.1f}%"
    assert re.search(rf"Chance a game\n{first['description']} +{first['times']} +{cost}\n", text)
    assert "To drill that: cribopt train --motif" in text


@pytest.mark.parametrize(("deals", "games"), [(3, 1), (18, 2), (27, 3)])
def test_deals_in_no_game_count_nine_to_a_game(tmp_path, deals, games):
    log = tmp_path / "tosses.csv"
    log.write_text("cards,role,toss\n" + "2 6 7 8 9 K,pone,9 K\n" * deals)
    (habit,) = review_log(log).summary.habits
    assert (habit.cause, habit.times) == ("broken-run", deals)
    assert habit.points_a_game == pytest.approx(habit.loss / games)


def test_your_own_mistakes_can_be_of_one_motif(run, tmp_path):
    log = tmp_path / "tosses.csv"
    log.write_text("cards,role,toss\n2 6 7 8 9 K,pone,9 K\n2 3 6 9 9 K,dealer,2 K\n")
    text = run("train", "mistakes", "--from", log, "--motif", "broken-run", stdin="quit\n").stdout
    assert text.startswith("1 drill,")
    assert "As pone" in text
