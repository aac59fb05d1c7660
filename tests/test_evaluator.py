"""What the rules settle, at every table, against plain loops over the readable rules."""

from collections import Counter, defaultdict
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest

from cribopt import Game, parse_cards, rank_discards, rank_plays, win_odds
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import read_stakes
from cribopt._arena.simple import Tips, tips_choice
from cribopt._arena.solved import Expert
from cribopt._engine.belief import Belief
from cribopt._engine.board import A_POINT
from cribopt._engine.deal import after_show
from cribopt._engine.evaluate import card_opinions, for_points
from cribopt._engine.hands import HELD
from cribopt._engine.networks import shipped
from cribopt._engine.shows import bonuses, crib_show
from cribopt._engine.situation import Situation, situation_in
from cribopt._rules.cards import DECK, card_of
from cribopt._rules.play import Play
from cribopt._rules.position import from_side, role_of, skunk_level
from cribopt._rules.sequence import read_sequence
from cribopt._rules.show import show_points
from cribopt._rules.variant import DOUBLES, SIX_CARD, TABLES
from cribopt._rules.views import play_of, position_of
from cribopt._tables.ranks import place_of

EVERY_TABLE = pytest.mark.parametrize("variant", TABLES, ids=lambda table: table.title)


def choices(variant, holes, seed):
    """The views of one deal, played at random, at which there is a card to choose."""
    random = Random(seed)
    scores = [variant.target - random.randint(*holes) for _ in range(variant.side_count)]
    game = Game(**variant.options, seed=seed, scores=scores)
    while game.phase == "discard":
        game.discard(Tips().discard(game.view))
    while game.phase == "play":
        if play_of(game.view).has_choice(game.view.hand):
            yield game.view
        game.play(random.choice(game.view.legal))


def hidden_cards(view):
    return sum(play_of(view).left) - len(view.hand)


def advice(view, **more):
    known = {"played": view.played, "starter": view.starter, "toss": view.toss}
    table = {"players": view.players, "variant": view.variant, "seat": view.seat}
    return rank_plays(view.keep, score=view.scores, **known, **table, **more)


def stakes_of(view, goal="win"):
    table = position_of(view).variant
    return read_stakes(view.scores, table, (view.seat,), goal, view.target, "2/3/3")


def less(hand, card):
    return hand[: hand.index(card)] + hand[hand.index(card) + 1 :]


def ways_to_lie(at):
    """Each seat's cards in hand, for every way to fill the others' from the unseen cards."""
    left = [0 if seat == at.seat else held for seat, held in enumerate(at.play.left)]
    for cards in permutations([card for card in DECK if card not in at.seen], sum(left)):
        ends = np.cumsum(left).tolist()
        hands = [tuple(cards[end - size : end]) for size, end in zip(left, ends, strict=True)]
        is_sorted = all(list(hand) == sorted(hand) for hand in hands)
        if is_sorted and not any(at.play.reneged(s, c) for s, h in enumerate(hands) for c in h):
            hands[at.seat] = at.hand
            yield hands


def results(at, needs, play, hands):
    """Whether I may win, lose or neither before the crib, however everyone plays on."""
    sides, left = at.variant.sides, [n - p for n, p in zip(needs, play.side_totals, strict=True)]
    if min(left) > 0 and play.turn is not None:
        legal, turn = set(play.fitting(hands[play.turn])), play.turn
        later = [
            (play.lay(card), [*hands[:turn], less(hands[turn], card), *hands[turn + 1 :]])
            for card in legal
        ]
        return set().union(*(results(at, needs, *each) for each in later or [(play.go(), hands)]))
    for seat, side in enumerate(sides):
        if min(left) > 0:
            left[side] -= show_points(hands[seat] + play.laid_by(seat), at.starter)
    return {0.5 if min(left) > 0 else float(left[sides[at.seat]] <= 0)}


@EVERY_TABLE
def test_certain_results_are_certain_and_a_card_that_is_never_better_is_never_first(variant):
    met = Counter()
    views = (view for seed in range(400) for view in choices(variant, (2, 16), seed))
    for view in (view for view in views if hidden_cards(view) <= 1 + (variant.kept == 3)):
        at, stakes = situation_in(view), stakes_of(view)
        needs = np.add(stakes.races[0].by_side(at.seat), at.play.side_totals)
        ways, rows = list(ways_to_lie(at)), advice(view).plays
        found = {
            row.card: [
                results(
                    at,
                    needs,
                    at.play.lay(row.card),
                    [*w[: at.seat], less(at.hand, row.card), *w[at.seat + 1 :]],
                )
                for w in ways
            ]
            for row in rows
        }
        for row in rows:
            if (every := set().union(*found[row.card])) in ({0.0}, {1.0}):
                assert row.win == every.pop()
                met["certain"] += 1
            for card, others in found.items():
                pairs = [(max(a), min(b)) for a, b in zip(found[row.card], others, strict=True)]
                if all(a <= b and (a, b) != (0.5, 0.5) for a, b in pairs) and any(
                    a < b for a, b in pairs
                ):
                    assert row is not rows[0], (view, card)
                    met["never better"] += 1
        met["views"] += 1
        if met["views"] >= (12 if variant.kept == 3 else 40) and len(met) == 3:
            break
    assert met["certain"] and met["never better"]


@EVERY_TABLE
def test_a_card_that_goes_out_is_first_and_no_point_counts_after_it(variant):
    met = 0
    for view in (view for seed in range(200) for view in choices(variant, (1, 3), seed)):
        need, play = view.target - view.my_score, play_of(view)
        if met < 6 and (winners := [c for c in view.legal if play.points_with_go(c) >= need]):
            best = advice(view, explain=True).plays[0]
            assert (best.card in winners, best.win, best.replies) == (True, 1, ())
            assert best.value == pytest.approx(need)
            assert Expert().play(view) in winners
            met += 1
    assert met == 6


@EVERY_TABLE
@pytest.mark.parametrize("holes", [(2, 7), (25, 50)])
def test_a_chance_is_the_mean_of_its_replies_and_none_that_goes_out_leaves_any(variant, holes):
    views = [view for seed in range(12) for view in choices(variant, holes, seed)]
    explained = [(view, advice(view, explain=True).plays[0]) for view in views[::3][:5]]
    assert any(best.replies for _, best in explained)
    for view, best in explained:
        if best.replies:
            assert sum(reply.chance for reply in best.replies) == pytest.approx(1)
            assert sum(each.chance * each.win for each in best.replies) == pytest.approx(best.win)
        for reply in best.replies:
            replier = play_of(view).lay(best.card).turn
            rival = (replier - view.seat) % len(view.scores)
            if rival and reply.points >= view.target - view.scores[rival]:
                assert (reply.win, reply.then) == (0, None)


def plain_search(at, scores, play, hand, ways, worth):
    """The weighted worth of my best play against `tips`. `ways` are (hands, weight, more)."""
    now = [score + points for score, points in zip(scores, play.side_totals, strict=True)]
    if play.turn is None or max(now) >= at.variant.target:
        return sum(weight * worth(now, more) for _, weight, more in ways)
    if play.turn == at.seat:
        later = [(play.lay(card), less(hand, card)) for card in set(play.fitting(hand))]
        return max(
            plain_search(at, scores, *each, ways, worth) for each in later or [(play.go(), hand)]
        )
    branches = defaultdict(list)
    for hands, *rest in ways:
        legal = play.fitting(hands[play.turn])
        card = tips_choice(play, legal) if legal else None
        left = [less(h, card) if card and seat == play.turn else h for seat, h in enumerate(hands)]
        branches[card].append((left, *rest))
    return sum(
        plain_search(at, scores, play.lay(card) if card else play.go(), hand, some, worth)
        for card, some in branches.items()
    )


@pytest.mark.parametrize("variant", [TABLES[0], TABLES[1], DOUBLES], ids=lambda table: table.title)
@pytest.mark.parametrize("holes", [(2, 12), (8, 38)])
def test_a_full_search_equals_a_plain_one_and_counts_in_the_true_order(variant, holes):
    views = (view for seed in range(99) for view in choices(variant, holes, seed))
    for _, view in zip(
        range(3), (view for view in views if hidden_cards(view) in (1, 2)), strict=False
    ):
        at = Situation(
            play_of(view), view.keep, view.seat, view.starter, view.toss, opponent="tips"
        )
        turn, side = Turn(at, stakes_of(view, "match-points")), variant.sides[at.seat]
        deals, cribs = turn.search.hidden.deals, crib_show(at)[at.starter.rank - 1]
        ways = [
            (
                [tuple(map(card_of, np.repeat(range(1, 14), HELD[row]))) for row in hands],
                weight,
                tuple(shows),
            )
            for hands, weight, shows in zip(
                deals.hand.T, turn.search.hidden.weight, deals.show.T, strict=True
            )
        ]
        remembered = {}

        def match_points(now, shows, side=side, cribs=cribs, remembered=remembered, seat=at.seat):
            if (key := (*now, *shows)) not in remembered:
                each = (
                    cribs[crib] * after(variant, now, (*shows, crib), side, seat)
                    for crib in np.flatnonzero(cribs)
                )
                remembered[key] = sum(each)
            return remembered[key]

        scores = np.subtract(from_side(view.scores, -at.seat), at.play.side_totals).tolist()
        cards = [next(card for card in at.legal if card.rank == rank + 1) for rank in at.ranks]
        plain = [
            plain_search(at, scores, at.play.lay(card), less(at.hand, card), ways, match_points)
            for card in cards
        ]
        assert turn.search.is_full and turn.match_points == pytest.approx(plain, abs=1e-5)


def after(variant, scores, shown, side, seat):
    """My match points once the hands and the crib are counted."""
    scores = list(scores)
    for each, points in zip((*variant.sides, -1), shown, strict=True):
        scores[each] += int(points) if max(scores) < variant.target else 0
    if max(scores) >= variant.target:
        return (2, 3, 3)[skunk_level(min(scores), variant.target)] * (
            1 if scores[side] == max(scores) else -1
        )
    later = (seat - 1) % variant.players
    odds = win_odds(from_side(scores, side), seat=later, **variant.options)
    return getattr(odds, role_of(variant, later)).match_points


@pytest.mark.parametrize(
    ("played", "starter", "theirs"),
    [("7H 2C 9H", "3H", "7 9 J K"), ("7H 2C 9H", "KH", "7 9 J K"), ("JD 2C 9H", "3D", "9 J J K")],
)
def test_their_flush_and_nobs_are_counted_over_the_suits_that_are_left(played, starter, theirs):
    keep, (cut,) = parse_cards("2C JS 4H 8D"), parse_cards(starter)
    at = Situation(read_sequence(played, SIX_CARD), keep, 1, cut)
    seen, ranks = at.seen_of(0), sorted(card.rank for card in parse_cards(theirs))
    fills = [(*seen, *rest) for rest in combinations(set(DECK) - set(at.seen), 2)]
    keeps = [keep for keep in fills if sorted(card.rank for card in keep) == ranks]
    by_rank = show_points(parse_cards(theirs), card_of(cut.rank))
    plain = np.bincount([show_points(keep, cut) - by_rank for keep in keeps], minlength=7)
    suits = bonuses(at, seen, 4)
    stated = np.bincount(suits.points, suits.chance[:, place_of(parse_cards(theirs))])
    assert stated == pytest.approx(plain / len(keeps))


@EVERY_TABLE
def test_the_hidden_hands_fit_the_pack_and_the_gos(variant):
    for view in [view for seed in range(3) for view in choices(variant, (50, 60), seed)][::2]:
        at = situation_in(view)
        hidden = Belief(at, shipped(variant), for_points(variant)).sample(
            50, np.random.default_rng(0)
        )
        held = HELD[hidden.deals.hand]
        cards = (
            held.sum(axis=0)
            + HELD[hidden.deals.laid].sum(axis=0)
            + HELD[hidden.deals.toss].sum(axis=0)
        )
        assert hidden.deals.size == 50 and (cards + np.eye(13)[hidden.deals.starter]).max() <= 4
        assert (at.play.left == held.sum(axis=2).T).all()
        for go in (move for move in at.play.history if move.card is None):
            assert not held[go.seat, :, : 31 - go.faced].any()


def test_a_go_tells_of_a_seat_that_has_laid_nothing():
    at = Situation(read_sequence("K 9 4 go", DOUBLES), parse_cards("K A 2 6"), 0)
    hidden = Belief(at, shipped(DOUBLES), for_points(DOUBLES)).sample(50, np.random.default_rng(0))
    assert not HELD[hidden.deals.hand[3], :8].any()


def test_against_random_play_the_belief_is_that_of_counting():
    at = Situation(
        Play.start(SIX_CARD), parse_cards("5 5 6 K"), 0, toss=parse_cards("5 9"), opponent="random"
    )
    holds = rank_plays(at.keep, role="pone", toss=at.toss, opponent="random").opponent_holds
    for rank, copies in ((4, 1), (5, 3), (0, 4)):
        none = np.prod([(46 - copies - drawn) / (46 - drawn) for drawn in range(4)])
        assert holds[rank] == pytest.approx(1 - none, abs=0.02)


def late(keep, **question):
    return {row.card[0]: row for row in rank_plays(keep, **question).plays}


@pytest.mark.parametrize(
    ("keep", "played", "known", "first"),
    [
        ("5 6 6 4", "K", {"score": "120-103"}, "5"),
        (
            "6C AD 5D 2C",
            "7C 6C 2D AD 5C",
            {"toss": "4C 4D", "starter": "AC", "score": "117-110"},
            "2",
        ),
        (
            "6C 6D QC 2D",
            "AC 6C 5D 6D 2C",
            {"toss": "QD 7C", "starter": "TC", "score": "116-120"},
            "2",
        ),
    ],
)
def test_the_card_that_is_provably_best_is_first(keep, played, known, first):
    assert next(iter(late(keep, role="dealer", played=played, **known))) == first


def test_a_certain_loss_is_no_chance():
    shown = {"they_hold": "8 A 2 K", "starter": "8"}
    assert late("T K 6 7", role="pone", score="117-119", **shown)["K"].win == 0
    flush = {"played": "8C 4D QC 6D AC go go 9C TC", "starter": "5C"}
    assert late("JC 4D 6D 9C", role="dealer", score="110-112", **flush)["J"].win == 0


@pytest.mark.parametrize(
    ("keep", "role", "played", "score", "starter"),
    [
        ("3 Q 7 8", "dealer", "A 8 5", "120-119", "2"),
        ("5 T A K", "pone", "5 2 K 3", "120-120", "7"),
    ],
)
def test_no_chance_is_above_what_its_replies_leave(keep, role, played, score, starter):
    best = rank_plays(
        keep, role=role, played=played, score=score, starter=starter, explain=True
    ).plays[0]
    need = 121 - int(score.split("-")[1])
    assert best.win <= 1 + 1e-9 - sum(each.chance for each in best.replies if each.points >= need)


def test_discard_and_peg_agree_about_one_position():
    toss = rank_discards("A A 5 9 3 Q", score="114-117*").find("pone", "3 Q")
    lead = rank_plays("A A 5 9", score="114-117*", toss="3 Q", starter="K").plays[0]
    assert toss.win_by_starter["K"] == pytest.approx(lead.win, abs=0.025 + lead.error)


@pytest.mark.parametrize("variant", TABLES[:3], ids=lambda table: table.title)
def test_a_hand_that_counts_out_first_is_certain(variant):
    score = (variant.target - 2, 5, 5)[: variant.side_count]
    hand = parse_cards("5H 5S JD 4C 6H KS")[: variant.dealt]
    assert rank_discards(hand, seat=0, score=score, **variant.options).pone[0].win == 1


@pytest.mark.parametrize(("variant", "seat"), [(v, s) for v in TABLES for s in range(v.players)])
def test_the_first_guess_equals_dealing_a_usual_deal_at_random(variant, seat):
    networks, random = shipped(variant), np.random.default_rng(0)
    need, starter, show, count = np.array((19, 17, 25)[: variant.side_count]), 10, 9, 200_000

    def drawn(chances):
        return random.choice(len(chances), count, p=chances / chances.sum())

    usual = networks.usual
    left = need[:, None] - [drawn(chances) for chances in usual.pegging]
    left[-1] -= variant.heels
    shows = np.array([drawn(chances[starter]) for chances in usual.show])
    shows[seat] = show
    dealt = networks.board.after_deal(after_show(variant, left, shows, drawn(usual.crib[starter])))
    guess = networks.first_guess(seat).by_show(networks.board, need)[0, starter, show]
    assert guess == pytest.approx(dealt[variant.sides[seat]].mean(), abs=0.004)


@EVERY_TABLE
def test_the_value_network_speaks_in_points(variant):
    turns = [situation_in(view) for seed in range(8) for view in choices(variant, (50, 60), seed)][
        ::2
    ][:16]
    opinions = card_opinions([(at, for_points(variant)) for at in turns])
    stated = np.concatenate([each.gaps - each.gaps.mean() for each in opinions])
    found = np.concatenate([(points := Turn(at).net_points) - np.mean(points) for at in turns])
    assert {each.worth for each in opinions} == {np.float32(A_POINT)}
    assert np.polyfit(stated, found, 1)[0] == pytest.approx(1, abs=0.25)
