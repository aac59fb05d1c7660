import dataclasses
import itertools
import pickle

import pytest

from cribopt import CribbageError, Game, score_hand, score_play
from cribopt._arena.simple import RandomPlayer
from cribopt._rules import events as ev
from cribopt._rules.play import Play
from cribopt._rules.variant import TABLES, USUAL, variant_for

# With 5S cut, pone (seat 1) holds 10 and the dealer 29. Each tosses the last two cards.
PONE, DEALER = "KC KD QC TD 2C 2D", "5C 5D 5H JS 9C 9D"
# The dealer pegs 2 for each fifteen, a go on 30 and the last card; pone a go on 25.
PLAY = "KC 5C KD 5D QC 5H TD JS"


def dealt(starter="5S", **terms):
    game = Game(packs=[f"{PONE} {DEALER} {starter}"], seed=0, **terms)
    game.discard("2C 2D")
    game.discard("9C 9D")
    return game


def lay(game, cards):
    for card in cards.split():
        game.play(card)


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def finished(seed, players=2, **terms):
    game = Game(seed=seed, players=players, **terms)
    game.run([RandomPlayer()] * players)
    return game


def test_the_dealer_on_119_wins_on_a_starter_jack():
    game = dealt("JH", scores=(119, 120))
    assert (game.phase, game.turn, game.view) == ("over", None, None)
    assert (game.result.winner, game.scores) == (0, (121, 120))
    assert not of_kind(game.events, ev.Laid)


def test_pone_on_115_counts_out_before_the_dealer_on_120_shows_29():
    game = dealt(scores=(114, 114))
    lay(game, PLAY)
    *_, last_card, shown, scored, ended = game.events
    assert (last_card.seat, last_card.score) == (0, 120)
    assert (shown.seat, scored.points, scored.score) == (1, 10, 121)
    assert (ended.winner, ended.scores) == (1, (120, 121))


def test_a_deal_is_scored_in_order_and_passes_to_the_left():
    game = dealt()
    lay(game, PLAY)
    scored = [(e.seat, e.source, e.points) for e in of_kind(game.events, ev.Scored)]
    assert scored[:5] == [(0, "peg", 2), (0, "peg", 1), (0, "peg", 2), (1, "peg", 1), (0, "peg", 1)]
    assert scored[5:] == [(1, "hand", 10), (0, "hand", 29), (0, "crib", 4)]
    assert (game.phase, game.turn, game.view.role, game.view.score) == (
        "discard",
        0,
        "pone",
        (39, 11),
    )


def test_the_game_ends_in_the_middle_of_the_play():
    game = dealt(scores=(120, 120))
    lay(game, "KC 5C")
    assert game.scores == (121, 120)
    with pytest.raises(CribbageError, match="game is over"):
        game.play("KD")


@pytest.mark.parametrize(
    ("target", "loser", "skunk"),
    [(121, 60, 2), (121, 61, 1), (121, 90, 1), (121, 91, 0), (61, 0, 1), (61, 30, 1), (61, 31, 0)],
)
def test_the_skunk_lines(target, loser, skunk):
    result = dealt("JH", scores=(target - 1, loser), target=target, match_points="1/2/4").result
    assert (result.scores, result.skunk, result.match_points) == ((target, loser), skunk, 2**skunk)


def test_muggins_gives_away_what_is_missed_or_overclaimed():
    game = dealt(muggins=True)
    for card, claim in (("KC", 5), ("5C", 0)):
        game.play(card)
        assert (game.phase, game.view) == ("claim", None)
        game.claim(claim)
    assert game.scores == (5, 2)
    cards = PLAY.split()[2:]
    while not isinstance(game.events[-1], ev.Shown):
        game.claim() if game.phase == "claim" else game.play(cards.pop(0))
    assert game.scores == (9, 3)
    game.claim(6)
    assert game.scores == (13, 9)
    game.claim(29)
    game.claim(19)
    assert game.scores == (42, 13)
    assert Game.replay(game.events).events == game.events


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_under_muggins_every_go_has_its_own_claim_and_true_claims_change_no_score(table):
    for seed in range(5):
        plain = finished(seed, **table.options)
        game = finished(seed, **table.options, muggins=True)
        assert game.scores == plain.scores
        assert not any(i.kind == "go" for e in of_kind(game.events, ev.Laid) for i in e.items)
        pairs = itertools.pairwise(game.events)
        claims = [after for event, after in pairs if isinstance(event, ev.WonGo)]
        assert {(type(claim), claim.points) for claim in claims} == {(ev.Claimed, 1)}


def test_his_heels_needs_no_claim():
    game = dealt("JH", muggins=True)
    assert (game.phase, game.scores) == ("play", (2, 0))


def test_muggins_can_win_the_game():
    game = dealt(muggins=True, scores=(0, 120))
    game.play("KC"), game.claim(0), game.play("5C"), game.claim(0)
    assert game.result.winner == 1


def test_an_illegal_choice_changes_nothing():
    game = dealt()
    lay(game, "KC 5C KD")
    before = game.events
    for wrong, said in (("JS", "past 31"), ("9C", "do not hold"), ("5D 5H", "one card")):
        with pytest.raises(CribbageError, match=said):
            game.play(wrong)
    for out_of_turn in (lambda: game.discard("5D 5H"), game.claim):
        with pytest.raises(CribbageError, match="Seat 0 must play"):
            out_of_turn()
    assert game.events == before
    assert game.play("5")[0] == ev.Laid(0, "5D", 30, ())


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_a_game_agrees_with_the_scorers_and_replays(players, seed):
    game = finished(seed, players, dealer=seed % players)
    events = game.events
    starts = [at for at, event in enumerate(events) if isinstance(event, ev.Dealt)]
    for number, (start, end) in enumerate(itertools.pairwise(starts)):
        deal, body = events[start], events[start:end]
        order = [(deal.dealer + 1 + place) % players for place in range(players)]
        assert deal.dealer == (seed + number) % players
        cards = {*itertools.chain(*deal.hands), *deal.crib, deal.starter}
        assert len(cards) == 4 * players + 5
        shows = of_kind(body, ev.Shown)
        assert [show.seat for show in shows] == [*order, deal.dealer]
        assert {card for show in shows for card in show.cards} == cards - {deal.starter}

        turns = [getattr(e, "card", "go") for e in of_kind(body, ev.Laid | ev.SaidGo)]
        play = Play.start(variant_for(players, USUAL))
        for turn in turns:
            play = play.go() if turn == "go" else play.lay(turn)
        gains = [*zip(order, score_play(play.spelled(), players=players).totals, strict=True)]
        gains += [(s.seat, score_hand(s.cards, s.starter, crib=s.crib).total) for s in shows]
        gains += [(deal.dealer, 2 * (deal.starter.rank == 11))]
        scores = list(deal.scores)
        for seat, points in gains:
            scores[variant_for(players, USUAL).sides[seat]] += points
        assert tuple(scores) == events[end].scores
    assert sorted(game.scores)[-2] < max(game.scores) == 121
    assert Game.replay(events).events == events


def test_a_replay_can_stop_anywhere_and_go_on():
    events = finished(3).events
    for end in range(1, 40):
        assert Game.replay(events[:end]).events[:end] == events[:end]
    assert max(Game.replay(events[:40]).run([RandomPlayer()] * 2).scores) == 121


def test_a_false_record_does_not_replay():
    events = list(finished(3).events)
    at = events.index(of_kind(events, ev.Scored)[0])
    events[at] = dataclasses.replace(events[at], points=20)
    with pytest.raises(CribbageError, match="do not follow the rules"):
        Game.replay(events)


def test_the_cards_depend_on_the_seed_and_not_on_the_players():
    class Lowest:
        def discard(self, view):
            return view.hand[: view.toss_size]

        def play(self, view):
            return view.legal[0]

    other = Game(seed=7)
    other.run([Lowest(), Lowest()])
    hands = [
        [d.hands for d in of_kind(g.events, ev.Dealt)[:5]]
        for g in (finished(7), other, finished(8))
    ]
    assert hands[0] == hands[1] != hands[2]


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    views = []
    for dealer, toss in ((DEALER, "9C 9D"), ("5C AH 3H 7S 8C 8D", "8C 8D")):
        game = Game(packs=[f"{PONE} {dealer} 5S"], seed=0)
        first = game.view
        game.discard("2C 2D")
        game.discard(toss)
        lay(game, "KC 5C")
        views.append(pickle.dumps((first, game.view)))
    assert views[0] == views[1]


def test_a_play_view_shows_the_table_from_its_seat():
    game = dealt(scores=(10, 20))
    lay(game, "KC 5C KD")
    view = game.view
    assert (view.role, view.seat, view.score, view.count) == ("dealer", 1, (12, 20), 25)
    assert (view.hand, view.legal, view.toss) == (("5D", "5H", "JS"), ("5D", "5H"), ("9C", "9D"))
    assert (view.played, view.starter) == ("KC 5C KD", "5S")
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.legal = view.hand


def test_partners_share_a_score_and_a_crib_but_three_play_alone():
    for players, scores, seen in (
        (4, (5, 9), [("pone", 9, 5), ("dealer", 5, 9)] * 2),
        (3, (5, 9, 7), [("pone", 9, 7), ("pone", 7, 9), ("dealer", 5, 9)]),
    ):
        game = Game(players=players, scores=scores, seed=0)
        for expected in seen:
            assert (game.view.role, *game.view.score) == expected
            game.discard(game.view.hand[0])


@pytest.mark.parametrize(
    "terms",
    [
        {"players": 5},
        {"target": 30},
        {"dealer": 2},
        {"seed": -1},
        {"scores": (121, 0)},
        {"scores": (0, 0, 0)},
        {"match_points": "2/3"},
        {"packs": ["5H 5S"]},
    ],
)
def test_impossible_terms_are_refused(terms):
    with pytest.raises(CribbageError):
        Game(**terms)
