"""The play as it is tapped in, and a game's frames as they are watched."""

from random import Random

import pytest

from cribopt._rules.variant import TABLES
from tests.browsers import ask

SIX = "six-card"
KEYS = [*"A23456789TJQK", "go", "go", "go"]


def pegged(taps, keep="4C 5H 5S 6H", seat=0, table=SIX, **more):
    return ask("pegging", keep=keep, seat=seat, table=table, moves=taps.split(), **more)


def test_taps_sent_together_are_each_one_turn():
    shown = pegged("4 K 6 9 go go 5 8 5 8")
    assert shown["played"] == "4C K 6H 9 go@0 go@1 5H 8 5S 8"
    assert (shown["totals"], shown["refusals"]) == ("You: 0 · They: 2", [])


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_each_tap_is_one_word_or_one_refusal_however_many_are_sent_together(table):
    random = Random(1)
    for _ in range(5):
        taps = random.choices(KEYS, k=40)
        states, refusals = [ask("sequence", table=table.title)], []
        for tap in taps:
            before = states[-1]["played"]
            after = ask("sequence", table=table.title, played=before, moves=[tap])
            words = after["played"].split()
            assert " ".join(words if after["refusals"] else words[:-1]) == before
            refusals += after["refusals"]
            states.append(after)
        together = ask("sequence", table=table.title, moves=taps)
        assert together == states[-1] | {"refusals": refusals}


def test_each_move_of_the_play_can_be_taken_back():
    states = [ask("sequence", table=SIX)]
    for move in ["K", "Q", "9", "go", "go", "8", "7", "7", "6", "go"]:
        states.append(ask("sequence", table=SIX, played=states[-1]["played"], moves=[move]))
        assert ask("sequence", table=SIX, played=states[-1]["played"].split()[:-1]) == states[-2]
    assert states[5]["totals"] == "Pone: 1 · Dealer: 0"


@pytest.mark.parametrize(
    ("taps", "refusal"),
    [
        ("K", "K was not taken: it is your turn, and you hold 4♣ 5♥ 5♠ 6♥."),
        ("go", "Go was not taken: any card fits on 0."),
        ("4 5H!", "5♥ was not taken: it is not your turn."),
        ("6 K 5 K 5 K 4 K K", "K was not taken: the play is over."),
        ("6 K 5 A go", "Go was not taken: you can lay 4♣."),
        ("6 K 5 A 5 T", "10 was not taken: the count is 27, and cannot pass 31."),
        ("5 5 5 5 4 5", "5 was not taken: that makes five 5s, and a pack has only four."),
    ],
)
def test_a_tap_that_is_refused_is_named_and_changes_nothing(taps, refusal):
    shown = pegged(taps)
    (said,) = shown["refusals"]
    assert said.startswith(refusal)
    assert shown["played"] == pegged(taps.rpartition(" ")[0])["played"]


@pytest.mark.parametrize(
    ("table", "score", "taps", "ending"),
    [
        (SIX, "100-119", "5 K", "They win."),
        (SIX, "119-100", "4 6 5", "You win."),
        ("three-handed", "100-100-119", "5 4 6", "Right wins."),
        ("doubles", "119-100", "5 4 6", "You win."),
    ],
)
def test_the_end_of_the_game_names_the_winner_and_takes_no_more(table, score, taps, ending):
    shown = pegged(f"{taps} A", table=table, score=score)
    assert shown["ending"] == f"That ends the game. {ending}"
    assert shown["refusals"] == ["A was not taken: the game is over."]


def test_the_first_side_out_wins_where_the_score_is_given_afterwards():
    shown = pegged("", played="5 5 5", score="119-119")
    assert (shown["score"], shown["ending"]) == ([119, 121], "That ends the game. They win.")


def test_doubles_has_the_names_of_the_score_s_fields():
    assert pegged("K 5", seat=1, table="doubles")["totals"] == "Them: 0 · Us: 2"


def test_frames_that_were_not_watched_are_given_again():
    terms = {"table": SIX, "seed": 1, "against": "greedy", "seat": 0}
    dealt = ask("game", **terms, action="advance")
    toss = " ".join(dealt["question"]["legal"][:2])
    first = ask("game", **terms, choices=dealt["choices"], action="answer", answer=toss)
    second = ask("game", **terms, choices=first["choices"], action="advance")
    again = ask("game", **terms, choices=second["choices"], watched=first["watched"])
    assert again["frames"] == first["frames"] + second["frames"]
