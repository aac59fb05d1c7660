import csv
import json
from pathlib import Path
from random import Random

import pytest
from cribbage_scorer.cribbage_scorer import play_score_ongoing
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import CribbageError, parse_cards, score_play
from cribopt._rules.cards import DECK
from cribopt._rules.play import Play
from cribopt._rules.sequence import read_sequence, written
from cribopt._rules.sequence_steps import steps_of
from cribopt._rules.variant import SIX_CARD, USUAL, variant_for

CASES = list(csv.DictReader((Path(__file__).parent / "cases/play.csv").open(encoding="utf-8")))


def seats(play):
    return "".join(str(played.seat) for played in play.plays)


def points(play):
    return " ".join(str(played.points) for played in play.plays)


def known(sequence, seat, keep, seen=""):
    return read_sequence(
        sequence, SIX_CARD, seat=seat, keep=parse_cards(keep), seen=parse_cards(seen)
    )


def table_play(rng, players):
    """Peg a random deal without the state machine: every turn in words, and who scored what."""
    pack = rng.sample(DECK[: rng.choice([20, 32, 52])], 4 * players)  # Low cards make more runs.
    hands = [pack[seat::players] for seat in range(players)]
    words, laid, seat = [], [], 0
    while any(hands):
        pile, gos = [], 0
        while gos < players and sum(card.value for card in pile) < 31:
            fits = [card for card in hands[seat] if sum(c.value for c in [*pile, card]) <= 31]
            if fits:
                pile.append(rng.choice(fits))
                hands[seat].remove(pile[-1])
                count, score, _ = play_score_ongoing([(card.rank, card.suit) for card in pile])
                laid.append([pile[-1], seat, count, score])
            words.append(pile[-1] if fits else "go")
            gos, seat = 0 if fits else gos + 1, (seat + 1) % players
        laid[-1][3] += laid[-1][2] < 31
    return words, laid


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_each_case_pegs_as_the_rules_say(case):
    if case["points_per_card"] == "error":
        with pytest.raises(CribbageError, match="At position"):
            score_play(case["sequence"])
    else:
        score = score_play(case["sequence"])
        assert points(score) == case["points_per_card"]
        assert score.totals == (int(case["pone"]), int(case["dealer"]))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whole_deals_agree_with_an_outside_scorer(players):
    rng = Random(players)
    for _ in range(250):
        words, laid = table_play(rng, players)
        score = score_play(words, players=players)
        assert [[p.card, p.seat, p.count, p.points] for p in score.plays] == laid


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_play_reads_back_from_its_own_spelling_at_every_turn(players):
    rng = Random(players)
    for _ in range(40):
        pack, play = rng.sample(DECK, 4 * players), Play.start(variant_for(players, USUAL))
        while play.turn is not None:
            fits = play.fitting(play.unplayed(play.turn, pack[play.turn :: players]))
            play = play.lay(rng.choice(fits)) if fits else play.go()
            assert read_sequence(written(play), variant=variant_for(players, USUAL)) == play


def test_the_quick_reader_of_plain_words_agrees_with_the_full_one():
    rng = Random(4)
    for _ in range(200):
        words = [
            word if word == "go" else word[: rng.choice([1, 2])] for word in table_play(rng, 2)[0]
        ]
        assert steps_of(" ".join(words)) == steps_of(" ".join(words) + ".")


def test_one_known_keep_with_suits_makes_every_go_needless():
    rng, inferred = Random(5), 0
    for _ in range(150):
        words, laid = table_play(rng, 2)
        cards = [card for card, *_ in laid]
        for seat in (0, 1):
            play = known(cards, seat, [card for card, who, *_ in laid if who == seat])
            assert play == read_sequence(words, SIX_CARD)
        inferred += "go" in play.spelled()
    assert inferred > 10


@pytest.mark.parametrize(
    ("sequence", "scored"),
    [
        ("7 7 7 7", "0 2 6 12"),
        ("2 3 2", "0 0 0"),
        ("2 3 4 3", "0 0 3 0"),
        ("A 7 3 5 2 6 4", "0 0 0 0 0 0 7"),
        ("Q K A", "0 0 0"),
        ("9 T J 2 Q", "0 0 3 2 0"),
        ("10 Q K K", "0 0 1 0"),
        ("K Q 5 go A go", "0 0 0 0"),  # The dealer's go again, and not yet pone's.
        ("K Q 5 go A go go", "0 0 0 1"),
        ("K Q 5 go A A go", "0 0 0 0 3"),
        ("KQ9GO2", "0 0 0 2"),
        ("A 2 A 2 A 2 A 2 go", "0 0 0 0 0 0 0 1"),
    ],
)
def test_the_play_scores_these(sequence, scored):
    assert points(score_play(sequence)) == scored


@pytest.mark.parametrize(
    ("sequence", "scored"),
    [
        ("K (10) 5 (15-2) 5(20 for 2)", "0 2 2"),
        ("K Q 9 (29-1)", "0 0 1"),
        ("K Q 9 (29-1) go go 8", "0 0 1 0"),
        ("K Q 9 (29-0) 8", "0 0 1 0"),
        ("K Q 9 go (29–1)", "0 0 1"),
        ("(4-6) 5", "0 0 5"),
    ],
)
def test_a_right_mark_is_accepted_and_may_show_the_go(sequence, scored):
    assert points(score_play(sequence)) == scored


@pytest.mark.parametrize(
    ("sequence", "said"),
    [
        ("go", "position 1, 'go'"),
        ("K Q A go", "position 4, 'go': any card fits on 21"),
        ("K Q 9 2 go", "position 5.*31 needs no go"),
        ("K Q 9 go go go", "position 6"),
        ("K Q 9 go go 2", "position 6.*the dealer could have laid it on 29"),
        ("K Q 5 go 4 7 9 3", "position 8.*could have laid it on 25"),
        ("5H 4C 5H", "position 3.*twice"),
        ("2 2 2 2 2", "position 5.*five 2s"),
        ("K 5 (16-2)", r"Correct the mark to \(15-2\)"),
        ("K Q 9 2 (31-3)", r"\(31-2\)"),
        ("K 4 (14-1)", r"\(14-0\)"),
        ("K Z", "'Z'"),
        ("go " * 200, "too long"),
    ],
)
def test_an_illegal_play_is_refused_with_its_position(sequence, said):
    with pytest.raises(CribbageError, match=said):
        score_play(sequence)


def test_at_a_larger_table_a_go_takes_one_turn():
    assert points(score_play("K Q 9 go go", players=3)) == "0 0 0"
    assert points(score_play("K Q 9 go go go", players=3)) == "0 0 1"
    assert seats(score_play("K Q 9 go go 2 5", players=3)) == "01220"
    assert seats(score_play("K Q 5 go A A go go 2", players=3)) == "012122"


def test_a_go_goes_to_the_next_seat_if_a_repeated_one_would_be_illegal():
    assert seats(score_play("A 2 8 4 5 3 go A 2 go 4 K 8 Q", players=3)) == "012012122010"


def test_the_history_has_the_gos_that_were_understood():
    history = read_sequence("10 Q K K", SIX_CARD).history
    assert history[2:] == ((0, "K", 20), (1, None, 30), (0, None, 30), (1, "K", 0))


def test_a_missing_go_is_inferred_from_the_keep():
    assert seats(known("K Q 9 2", 1, "Q 8 7 6")) == "0100"
    assert seats(known("KS QH 9D 2C", 0, "KS 9D 2C 4H")) == "0100"


def test_a_legal_literal_reading_wins():
    assert seats(known("K Q 9 2", 0, "K 9 2 4")) == "0101"


def test_a_missing_go_with_two_readings_is_refused():
    with pytest.raises(CribbageError, match="go is missing"):
        read_sequence(
            "3 K 7 7 A 2 5 J", variant=variant_for(3, USUAL), seat=0, keep=parse_cards("T 3 2 7")
        )


@pytest.mark.parametrize(
    ("sequence", "seat", "keep", "seen", "said"),
    [
        ("K 4", 1, "Q 8 7 6", "", "position 2.*you hold Q 8 7 6"),
        ("K Q 9 go", 1, "Q 8 7 2", "", "position 4.*you could lay 2 on 29"),
        ("K Q 9 8", 1, "Q 8 7 2", "", "position 4.*you could lay 2 on 29"),
        ("QH", 1, "QH 8 7 6", "", "position 1.*that card is yours"),
        ("9D", 1, "Q 8 7 6", "9D", "position 1.*twice"),
        ("9 8H", 1, "Q 8 7 6", "8H", "position 2.*twice"),
        ("5", 1, "5 5 7 6", "5 5", "position 1.*five 5s"),
    ],
)
def test_a_history_that_the_known_cards_rule_out_is_refused(sequence, seat, keep, seen, said):
    with pytest.raises(CribbageError, match=said):
        known(sequence, seat, keep, seen)


@settings(max_examples=300)
@given(
    st.text() | st.lists(st.sampled_from([*"A259KK()-", "go", "go", "5H", "(29-1)", "(15)"])),
    st.sampled_from([2, 3, 4]),
    st.sampled_from([None, parse_cards("K 9 5H A")]),
)
def test_no_sequence_raises_anything_but_one_line(sequence, players, keep):
    try:
        play = read_sequence(sequence, variant=variant_for(players, USUAL), seat=0, keep=keep)
    except CribbageError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert read_sequence(written(play), variant=variant_for(players, USUAL)) == play


def test_json_lists_each_card_and_the_totals(run):
    printed = json.loads(run("score", "--play", "4C 6D 5H", "--format", "json").stdout)
    assert printed["totals"] == [5, 0]
    assert printed["plays"][0] == {"card": "4C", "seat": 0, "count": 4, "points": 0, "items": []}
    assert [item["kind"] for item in printed["plays"][2]["items"]] == ["fifteen", "run"]


def test_the_table_shows_who_laid_each_card(run):
    lines = run("score", "--play", *["K", "Q", "9", "go", "2"]).stdout.splitlines()
    assert lines[0] == "Pone pegs 2 and the dealer pegs 0."
    assert [line.split()[:2] for line in lines[5:8]] == [
        ["Pone", "9"],
        ["Dealer", "go"],
        ["Pone", "2"],
    ]
