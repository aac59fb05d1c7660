"""Near the end, advice on a toss leads with what matters and leaves out what cannot."""

import json

import numpy as np
import pytest

from cribopt import rank_discards
from cribopt._analysis.discard.ranking import at_score, source_of
from cribopt._analysis.discard.rollouts import won
from cribopt._report.discard import score_lines
from cribopt._web.api import answer

CARDS = "2 4 4 5 Q K"
WAYS = {"pegging": "by pegging out", "show": "by counting out", "later": "in a later deal"}


def header(text, start):
    line = next(line for line in text.splitlines() if line.startswith(start))
    return line.replace("|", " ").split()[2:]


@pytest.mark.parametrize(
    ("score", "columns"),
    [
        ("118*-118", "Win Cost Peg"),
        ("113-120*", "Win Cost Peg Lead"),
        ("114-117*", "Win Cost Hand Peg Lead"),
        ("112*-112", "Win Cost Hand Crib Peg Total"),
        ("82-112*", "Win Skunked Match Hand Crib Peg Total Lead"),
        ("100*-85", "Win Cost Match Hand Crib Peg Total"),
        ("60*-60", "Hand Crib Peg Total Win Cost Match"),
    ],
)
def test_every_front_end_shows_the_columns_that_the_position_needs(run, score, columns):
    asked, columns = ("discard", CARDS, "--score", score), columns.split()
    text = run(*asked).stdout
    assert header(text, "Toss ") == columns
    assert ("Left out: the" in text) == ("Total" not in columns)
    assert ("Match is" in " ".join(text.split())) == ("Match" in columns)
    assert header(run(*asked, "--format", "markdown").stdout, "| Toss") == columns
    request = {"cards": CARDS, "table": "six-card", "score": score}
    (role,) = json.loads(answer("toss", json.dumps(request)).text)["roles"]
    no_room_for = {"Cost", "Match", "Lead", *(["Win"] if "Skunked" in columns else [])}
    assert role["columns"] == [name for name in columns if name not in no_room_for]


def test_files_keep_every_field(run):
    def fields(score, kind):
        return run("discard", CARDS, "--score", score, "--format", kind).stdout

    late, early = "118*-118", "60*-60"
    assert fields(late, "csv").splitlines()[0] == fields(early, "csv").splitlines()[0]
    rows = [json.loads(fields(score, "json"))["dealer"][0] for score in (late, early)]
    assert rows[0].keys() == rows[1].keys() and rows[0]["crib"] > 3


@pytest.mark.parametrize(
    ("score", "matters"), [("118*-118", False), ("114-117*", False), ("112*-112", True)]
)
def test_play_outs_agree_on_whether_the_crib_matters(score, matters):
    ranking = rank_discards(CARDS, score=score)
    best = ranking.seat(ranking.roles[0])[0]
    (values, split), game = source_of(best), at_score(best).odds.game
    (played,) = at_score(best).played(split, game)
    no_crib = played.ends._replace(crib=np.zeros_like(played.ends.crib))
    moved = won(values.model, played, game) - won(values.model, played, game, no_crib)
    assert (abs(moved.mean()) > 0.01) == matters


@pytest.mark.parametrize("cards", ["5 5 J Q 4 6", CARDS])
@pytest.mark.parametrize("pegging", [True, False])
def test_a_dealer_at_118_all_is_told_to_peg_out_and_not_of_cuts(cards, pegging):
    first = score_lines(rank_discards(cards, score="118*-118", pegging=pegging).dealer)[0]
    assert first.endswith("They count before you. Nearly all your wins come by pegging out.")


@pytest.mark.parametrize(
    ("score", "options"),
    [
        *((score, {}) for score in ("118-118*", "115*-112", "114-117*", "105*-100", "117*-116")),
        ("59*-58", {"variant": "five-card"}),
        ("118*-117-117", {"players": 3}),
        ("117-116*", {"players": 4}),
    ],
)
def test_the_first_thing_said_is_the_way_that_most_wins_come(score, options):
    cards = CARDS[:-2] if options else CARDS
    ranking = rank_discards(cards, score=score, explain=True, **options)
    rows = ranking.seat(ranking.roles[0])
    said, best = score_lines(rows)[0].replace("put you out", WAYS["show"]), rows[0]
    said = said.replace("puts you out", WAYS["show"])
    first = min((said.index(words), way) for way, words in WAYS.items() if words in said)[1]
    assert best.wins_by[first] >= max(best.wins_by.values()) - 0.15 * best.win


@pytest.mark.parametrize(("cards", "score"), [(CARDS, "112*-112"), ("4 5 5 6 9 K", "105*-112")])
def test_cuts_are_not_listed_for_a_dealer_who_mostly_wins_without_them(cards, score):
    assert "cuts" not in score_lines(rank_discards(cards, score=score).dealer)[0]


@pytest.mark.parametrize(("score", "pegging_first"), [("118*-118", True), ("114-117*", False)])
def test_an_explanation_gives_the_larger_way_first(run, score, pegging_first):
    text = run("discard", CARDS, "--score", score, "--explain").stdout
    ways, pegs, cuts = map(text.index, ("by how it comes", "You peg at least", "cut by cut"))
    assert ways < min(pegs, cuts) and (pegs < cuts) == pegging_first
