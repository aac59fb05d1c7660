"""Three-handed and doubles: seats, tosses, cards and odds."""

import io
import json
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribopt import (
    CribbageError,
    Game,
    play_match,
    rank_discards,
    rank_plays,
    review_log,
    score_play,
    win_odds,
)
from cribopt._arena.simple import Tips
from cribopt._arena.solved import Expert
from cribopt._rules.cards import DECK
from cribopt._rules.notation import parse_cards
from cribopt._rules.play import Play
from cribopt._rules.position import from_side, role_of
from cribopt._rules.sequence import read_sequence, written
from cribopt._rules.variant import DOUBLES, THREE_HANDED
from cribopt._tables import keeps, show, wins
from cribopt._tables.opponents import RandomTosser, ThreeGivers, crib_filler, skilled
from cribopt._tables.ranks import counts, index_of, joined, kinds, left_after

HAND = "5H 5S JD 4C 6H"
# The hand and the crib of its best toss, by release 1.0.
RELEASED = (15.95744680851, 4.3425952401)
LARGER = pytest.mark.parametrize("variant", [THREE_HANDED, DOUBLES], ids="34")


def random_play(variant, random):
    """Every state of one play at random, with the hands that are left."""
    pack = random.sample(DECK[: random.choice([24, 36, 52])], variant.kept * variant.players)
    held, play = (
        [pack[seat :: variant.players] for seat in range(variant.players)],
        Play.start(variant),
    )
    while play.turn is not None:
        yield play, held
        if legal := play.fitting(held[play.turn]):
            held[play.turn].remove(card := random.choice(legal))
        play = play.lay(card) if legal else play.go()
    yield play, held


@LARGER
def test_no_way_of_leaving_out_repeated_gos_puts_a_card_in_the_wrong_seat(variant):
    random, refused = Random(1), 0
    for _ in range(400):
        *_, (play, _) = random_play(variant, random)
        words, last, leaves_out = [], -1, random.choice([0, 0.5, 1])
        for seat, card, faced in play.history:
            skipped = (seat - last - 1) % variant.players * (faced > 0)
            words += ["go" for _ in range(skipped) if random.random() >= leaves_out] + [
                card or "go"
            ]
            last = seat
        try:
            assert score_play(words, players=variant.players).plays == play.plays
        except CribbageError as error:
            assert "go@" in str(error)
            refused += 1
        assert read_sequence(written(play), variant) == play
    assert refused < 40


def test_a_go_that_could_be_two_seats_is_refused_until_it_names_one():
    with pytest.raises(CribbageError, match="'K Q 5 go@0 A A 2' or 'K Q 5 go@0 A A go@1 2'"):
        score_play("K Q 5 go A A go 2", players=3)
    for sequence, seat in (("K Q 5 go A A 2", 1), ("K Q 5 go A A go@1 2", 2)):
        assert score_play(sequence, players=3).plays[-1].seat == seat
    with pytest.raises(CribbageError, match="a table of 3 has no such seat"):
        score_play("K Q 5 go@3", players=3)


@pytest.mark.parametrize(
    ("sequence", "players", "seat"), [("K Q 5 go@0 A go@0 2", 3, 1), ("K Q 4 go@3 A go@3 2", 4, 0)]
)
def test_a_repeated_go_that_names_its_seat_passes_those_before_it(sequence, players, seat):
    assert score_play(sequence, players=players).plays[-1].seat == seat


def test_my_own_cards_settle_which_seat_said_go():
    ranking = rank_plays("Q A 9 8", players=3, seat=1, played="K Q 5 go A A go 2 K")
    assert [played.seat for played in ranking.played] == [0, 1, 2, 1, 2, 2, 0]


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (("discard", HAND, "--players", 3, "--variant", "five-card"), "is for two"),
        (("discard", HAND, "--players", 3, "--seat", 3), "from 0 to 2"),
        (
            ("discard", HAND, "--players", 4, "--seat", 1, "--pone"),
            "their own side's crib",
        ),
        (("odds", "98-104", "--players", 3), "not a score for three"),
        (("odds", "98-104-87", "--players", 4), "not a score"),
        (("odds", "98-104*-87", "--players", 3, "--seat", 0), "makes you the second player"),
        (("peg", "3 6 9 Q", "--players", 3), "--seat"),
        (
            ("peg", "3 6 9 Q", "--players", 4, "--seat", 2, "--played", "4"),
            "the second player's turn",
        ),
        (("peg", "3 6 9 Q", "--players", 4, "--pone", "--played", "3"), "seat 0 or 2"),
        (("peg", "3 6 9 Q", "--players", 3, "--seat", 0, "--they-hold", "5"), "for two players"),
        (("match", "tips", "tips", "--players", 3, "--games", 100), "Use 102"),
    ],
)
def test_what_makes_no_sense_is_refused(refused, words, remedy):
    assert remedy in refused(*words)


@pytest.mark.parametrize(
    ("score", "seat"), [("98*-104-87", 2), ("98-104*-87", 1), ("98-104-87*", 0)]
)
def test_the_star_among_three_gives_the_seat(score, seat):
    assert rank_discards(HAND, players=3, score=score).seats == (seat,)
    assert win_odds(score, players=3) == win_odds((98, 104, 87), players=3, seat=seat)


def test_a_role_with_two_seats_has_their_mean():
    both, *each = (
        rank_discards(HAND, players=4, role="pone", seat=seat, score=(60, 70)).find("pone", "JD")
        for seat in (None, 0, 2)
    )
    for field in ("crib", "peg", "win"):
        assert getattr(both, field) == pytest.approx(
            np.mean([getattr(r, field) for r in each]), 2e-3
        )
    assert (both.lead, each[1].lead) == (None, None)
    assert each[0].lead in each[0].keep


def test_three_random_givers_are_three_random_cards():
    left = left_after(parse_cards("5 5 5 5 J"))[:, None]
    together = ThreeGivers([RandomTosser(1, 4)] * 3).crib_chances(left)
    assert together == pytest.approx(RandomTosser(3, 4).crib_chances(left), abs=1e-12)


def test_skilled_givers_keep_each_seat_s_chances_and_draw_from_one_pack():
    left = left_after(parse_cards("5 5 5 K K"))[:, None]
    givers = [skilled(DOUBLES, seat) for seat in (0, 1, 2)]
    (together,) = ThreeGivers(givers).crib_chances(left)
    alone = sum(giver.crib_chances(left)[0] for giver in givers)
    assert counts(3).T @ together == pytest.approx(alone, abs=1e-6)
    assert together[index_of([4, 4, 0])].sum() == together[index_of([12, 12, 0]), 12] == 0


@LARGER
def test_the_crib_is_that_of_real_deals(variant):
    """Taking the other seats' tosses as unrelated to each other's hands would be 0.08 out."""
    random, left = np.random.default_rng(1), left_after(parse_cards(HAND))
    unseen = np.repeat(np.arange(13, dtype=np.int8), left.astype(int))
    packs, crib = random.permuted(np.tile(unseen, (400_000, 1)), axis=1), []
    for seat in range(1, variant.players):
        policy, dealt, packs = skilled(variant, seat), packs[:, :5], packs[:, 5:]
        shares = np.zeros((kinds(5), 13))
        np.add.at(shares, (joined(4, 1)[policy.keep, policy.toss], policy.toss), policy.share)
        below = shares.cumsum(axis=1)[index_of(dealt), :-1] < random.random((len(dealt), 1))
        crib.append(below.sum(axis=1))
    others = index_of(np.column_stack([*crib, packs[:, : variant.from_pack]]))
    points = show.points(4)[joined(1, 3)[3]]
    stated = crib_filler(variant, "skilled", 0, True).crib_chances(left[:, None])[0]
    assert (stated * points).sum() == pytest.approx(points[others, packs[:, -1]].mean(), abs=0.025)


def test_a_partner_feeds_the_crib_and_opponents_starve_it():
    fives = [
        skilled(DOUBLES, seat).crib_chances(np.full((13, 1), 4.0))[0, 4].sum() for seat in (0, 1)
    ]
    assert fives[1] > 3 * fives[0]
    ranking = rank_discards(HAND, players=4)
    assert ranking.find("dealer", "JD").crib < ranking.find("pone", "JD").crib


@LARGER
@pytest.mark.parametrize("scores", [(20, 30, 25), (98, 101, 95), (112, 109, 111)])
def test_the_best_toss_averages_to_the_odds(variant, scores):
    random, score = Random(0), scores[: variant.side_count]
    for seat in (0, variant.players - 1):
        role, terms = role_of(variant, seat), {"seat": seat, **variant.options}
        hands = (random.sample(DECK, 5) for _ in range(100))
        best = [rank_discards(hand, score=score, **terms).seat(role)[0].win for hand in hands]
        stated = getattr(win_odds(score, **terms), role).win
        assert np.mean(best) == pytest.approx(stated, abs=0.015 + 2 * np.std(best) / 10)


@given(st.tuples(*[st.integers(0, 120)] * 3))
def test_three_players_chances_add_to_one_and_their_match_points_to_nothing(scores):
    each = [
        win_odds(from_side(scores, seat), players=3, seat=seat, match_points="1/2/5").seats[0]
        for seat in range(3)
    ]
    assert sum(odds.win for odds in each) == pytest.approx(1, abs=1e-3)
    assert sum(odds.match_points for odds in each) == pytest.approx(0, abs=0.01)
    assert each[0].others_win == (each[1].win, each[2].win)
    assert all(odds.skunk <= odds.win + 0.005 and odds.skunked <= 1.005 - odds.win for odds in each)


def test_a_table_for_three_is_stored_to_1_in_10_000(monkeypatch):
    strength = np.exp(-np.indices((20, 20, 20)) / 3)
    table = strength / strength.sum(axis=0)
    monkeypatch.setattr(wins.store, "array", lambda _name: wins.packed(table))
    assert wins.by_side.__wrapped__(THREE_HANDED)[1:] == pytest.approx(table[1:], abs=1e-4)


@LARGER
def test_the_keeps_net_pegging_adds_to_nothing_over_the_sides(variant):
    every = np.arange(len(counts(4)))
    net = keeps.net_of(keeps.side_pegging(variant, every))
    means = [skilled(variant, seat).keep_rates @ net[seat] for seat in range(variant.players)]
    assert sum(means) == pytest.approx(0, abs=0.002)


@LARGER
def test_a_card_that_pegs_out_is_certain_and_the_answer_never_changes(variant):
    score = (119, 110, 100)[: variant.side_count]
    first, again = (
        rank_plays("5 6 9 Q", seat=1, played="K", score=score, explain=True, **variant.options)
        for _ in range(2)
    )
    assert first == again
    assert (first.plays[0].card, first.plays[0].win, first.plays[0].replies) == ("5", 1, ())
    assert (first.chances, first.seat) == ("sampled", 1) and first.rollouts


@pytest.mark.parametrize("opponent", ["skilled", "tips", "random"])
def test_a_last_card_that_nobody_can_answer_is_worth_its_points(opponent):
    played = "A A A 2 2 2 3 3 3 K 4 5"
    best, *_ = rank_plays("A 2 3 5", players=3, seat=2, played=played[:-2], opponent=opponent).plays
    assert (best.card, best.points) == ("5", 1)
    assert best.value == pytest.approx(1, abs=1e-6)


def test_the_next_seat_s_replies_add_to_one():
    best = rank_plays("3 6 9 Q", players=4, seat=2, played="9 K", explain=True).plays[0]
    assert sum(reply.chance for reply in best.replies) == pytest.approx(1)


def test_a_player_never_sees_a_partner_s_cards():
    def choices(partner):
        hands = ["AS 4S 7D 9C KH", "2C 3D 8H TS QS", partner, "3C 6D 8C JS KC"]
        game = Game(players=4, dealer=3, packs=[f"{' '.join(hands)} 9H"], scores=[105, 108])
        toss = Expert().discard(game.view)
        for choice in (toss, "QS", partner[:2], "KC"):
            game.discard(choice)
        return toss, Expert().play(game.view)

    assert choices("5C 5D 5H 5S JH") == choices("AC 2D 7S TH QD")


def test_three_handed_matches_seat_a_in_every_chair():
    level = play_match("tips", "tips", players=3, games=30, jobs=1)
    assert (level.wins, level.points_per_deal, level.match_points) == (10, 0, 0)
    assert play_match("tips", "random", players=4, games=20, jobs=1).wins > 15


def test_a_bot_sees_all_three_scores():
    view = Game(players=3, dealer=0, scores=[10, 20, 30]).view
    assert (view.seat, view.scores, view.score) == (0, (20, 30, 10), (20, 30))
    assert Tips().discard(view)


@pytest.mark.parametrize(("players", "role"), list(product((3, 4), ("dealer", "pone"))))
def test_the_plain_figures_are_those_of_release_1_0(run, players, role):
    words = ("--opponent", "random", "--no-pegging", "--format", "json", f"--{role}")
    best = json.loads(run("discard", HAND, "--players", players, *words).stdout)[role][0]
    share = 1 if role == "dealer" else -1 / 2 if players == 3 else -1
    assert (best["toss"], best["peg"]) == (["JD"], None)
    assert best["total"] == pytest.approx(RELEASED[0] + share * RELEASED[1], abs=1e-9)


def test_partners_count_in_their_own_turns():
    def win(seat, score):
        terms = {"players": 4, "opponent": "random", "pegging": False}
        ranking = rank_discards("5H 5S 5D JC 9H", seat=seat, score=score, **terms)
        return ranking.seat(ranking.roles[0])[0].win

    # One rival's hand comes before the second seat's, and two before the dealer's.
    assert win(1, (111, 105)) > win(3, (111, 105)) + 0.1
    assert win(2, (111, 117)) < 0.5


@LARGER
@pytest.mark.parametrize("opponent", ["skilled", "tips"])
def test_a_skunk_is_never_likelier_than_a_win(variant, opponent):
    score, terms = (117, 88, 85)[: variant.side_count], {"seat": 0, **variant.options}
    ranking = rank_plays("A 4 6 K", score=score, goal="match-points", opponent=opponent, **terms)
    assert all(play.skunk <= play.win <= 1 - play.skunked + 1e-9 for play in ranking.plays)


@pytest.mark.parametrize("score", ["98-104*-87", "at 98-104*-87", "score 98 - 104* - 87"])
def test_a_note_may_give_three_scores(score):
    (deal,) = review_log(io.StringIO(f"{HAND} {score}\n"), players=3).deals
    assert deal.score == (98, 104, 87)


def test_a_row_that_names_half_of_its_table_takes_the_rest_from_the_options():
    log = io.StringIO("cards,role,players\n3 6 9 Q K,dealer,2\n")
    assert review_log(log, variant="five-card").deals[0].variant == "five-card"


def test_a_play_that_may_be_for_two_says_how_it_was_read():
    log = io.StringIO("cards,role,played,players\n3 6 9 Q,dealer,4 3 K 6,4\n")
    assert "'players' was not used" in review_log(log).notes[0]


def test_score_names_the_cards_that_a_missing_go_would_reseat(run):
    unwritten = run("score", "--play", "K Q 9 2 8 7", "--players", 4).stdout
    assert "No go is written just before 2," in unwritten
    assert "No go" not in run("score", "--play", "K Q 9 go 2 8 7", "--players", 4).stdout


def test_peg_offers_the_go_that_would_make_it_your_turn(run, refused):
    asked = ("peg", "4 8 10 Q", "--players", 4, "--seat", 0, "--played")
    assert "as in '4 7 4 4 8 2 go 2'" in refused(*asked, "4 7 4 4 8 2 2")
    assert run(*asked, "4 7 4 4 8 2 go 2").stdout.startswith("As first player")


def test_in_doubles_a_side_is_not_called_by_one_player_s_name(run, refused):
    odds = run("odds", "50-50", "--players", 4, "--seat", 1).stdout
    assert odds.startswith("On the dealer's side at 50*-50")
    line = refused("discard", "55J46", "--players", 4, "--seat", 1, "--score", "90-100*")
    assert "wrong side for the second player" in line
