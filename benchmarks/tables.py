"""Five-card, three-handed and doubles: strength, calibration, accuracy and speed.

    python benchmarks/tables.py PART… [five-card] [three-handed] [doubles]

The parts are `strength`, `calibration`, `cribs`, `cards` and `speed`. Nothing was tuned on these
seeds.
"""

import sys
import time
from functools import partial
from random import Random
from statistics import median

import numpy as np
from sampling import each, mean_of

from cribopt import Game, play_match, rank_discards, rank_plays, win_odds
from cribopt._analysis.outcomes import Rollout
from cribopt._analysis.pegging.turn import Turn
from cribopt._arena.contestant import Seating, play_games
from cribopt._arena.registry import entrant
from cribopt._arena.solved import Expert, Points
from cribopt._engine.evaluate import card_opinion, for_points
from cribopt._engine.hands import shown
from cribopt._engine.situation import situation_in
from cribopt._rules import events as ev
from cribopt._rules.cards import DECK
from cribopt._rules.position import from_side, role_of
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._rules.views import play_of
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, index_of, kinds, splits
from cribopt._tables.store import is_solved

SEED = 20_270_201
GAMES, CALIBRATION_GAMES = 6000, 8000
CRIB_HANDS, CRIB_DEALS = 12, 2_000_000
CARD_CHOICES, LONG_ROLLOUT = 240, 12_000


def strength(variant):
    for a in ("expert", "points"):
        result = play_match(a, "tips", games=GAMES, seed=SEED, **variant.options, progress=True)
        low, high = result.interval
        print(f"{a} against tips: {result.win_rate:.2%} ({low:.2%} to {high:.2%}),", end=" ")
        print(f"{result.points_per_deal:+.2f} points a deal", flush=True)


def _forecasts(variant, game):
    """Rows of the game, a side's chance before a deal, and whether it won."""
    players = [entrant("expert")] * variant.side_count
    (events,) = play_games([Seating(players, SEED + game)], variant, target=variant.target)
    rows = []
    for deal in (event for event in events if isinstance(event, ev.Dealt)):
        # With two sides, one's chance says as much as both.
        for chair in range(deal.dealer, deal.dealer + (3 if variant.side_count > 2 else 1)):
            seat = (chair - deal.dealer - 1) % variant.players
            odds = win_odds(from_side(deal.scores, chair), seat=seat, **variant.options)
            chance = getattr(odds, role_of(variant, seat)).win
            rows.append((game, chance, events[-1].winner == chair % variant.side_count))
    return rows


def calibration(variant):
    game, chance, won = np.concatenate(
        each(partial(_forecasts, variant), range(CALIBRATION_GAMES))
    ).T
    for tenth in range(10):
        some = np.minimum(chance * 10 // 1, 9) == tenth
        gap = (won - chance)[some]
        # The deals of one game share its outcome, so the game is the unit of error.
        error = np.linalg.norm(np.bincount(game[some].astype(int), gap - gap.mean())) / len(gap)
        print(f"{10 * tenth}%: {len(gap):,} deals, {100 * gap.mean():+.1f} ± {196 * error:.1f}")


def _crib_gap(variant, number):
    """Each toss's stated crib less its mean over real deals to the other seats."""
    random, seat = np.random.default_rng([SEED, number]), number % variant.players
    hand = np.sort(random.choice(len(DECK), variant.dealt, replace=False))
    unseen = np.setdiff1d(np.arange(len(DECK)), hand).astype(np.int8)
    packs, others = random.permuted(np.tile(unseen, (CRIB_DEALS, 1)), axis=1), []
    for other in set(range(variant.players)) - {seat}:
        dealt, packs = np.sort(packs[:, : variant.dealt]), packs[:, variant.dealt :]
        policy, split = skilled(variant, other), splits(variant)
        shares = np.zeros((kinds(variant.kept), kinds(variant.tossed)), np.float32)
        np.add.at(shares, (policy.keep, policy.toss), policy.share)
        ranks = dealt // COPIES
        share = shares[index_of(ranks[:, split.keeps]), ranks]
        share /= (ranks[:, :, None] == ranks[:, None]).sum(axis=2)  # A pair shares its toss.
        picks = (share.cumsum(axis=1)[:, :-1] < random.random((len(share), 1))).sum(axis=1)
        others.append(dealt[np.arange(len(dealt)), picks])
    cards = [DECK[card] for card in hand]
    ranking = rank_discards(cards, seat=seat, **variant.options)
    gaps = []
    for card in hand:
        crib = np.column_stack([np.full(len(packs), card), *others, packs[:, : variant.from_pack]])
        real = shown(crib.astype(np.intp), packs[:, -1].astype(np.intp), crib=True).mean()
        gaps.append(ranking.find(role_of(variant, seat), [DECK[card]]).crib - real)
    return gaps


def cribs(variant):
    """What a larger table's model of the other tosses leaves out. The noise is about 0.002."""
    if not is_solved(variant):
        gaps = np.abs(each(partial(_crib_gap, variant), range(CRIB_HANDS)))
        print(f"crib against real deals: mean error {gaps.mean():.4f}, worst {gaps.max():.4f}")


def _a_choice(variant, number, **terms):
    """A view from a deal of `points`, in which there is a card to choose."""
    game, player, views = Game(**variant.options, seed=SEED + number, **terms), Points(), []
    while game.phase == "discard":
        game.discard(player.discard(game.view))
    while game.phase == "play":
        views += [game.view] * play_of(game.view).has_choice(game.view.hand)
        game.play(player.play(game.view))
    return Random(number).choice(views) if views else _a_choice(variant, number + 10**6, **terms)


def _card_errors(variant, number):
    """By the network alone and as advised: the points lost, and the error in the cards' gaps."""
    at = situation_in(_a_choice(variant, number))
    stated = [card_opinion(at, for_points(variant)).gaps, np.array(Turn(at).net_points)]
    true = np.array(Turn(at, rollout=Rollout(LONG_ROLLOUT, seed=1, jobs=1)).net_points)
    losses = [true.max() - true[values.argmax()] for values in stated]
    return [len(at.hand), *losses, *(np.std(values - true, ddof=1) for values in stated)]


def cards(variant):
    """A larger table's values against a long play-out of each card."""
    if not is_solved(variant):
        rows = np.array(each(partial(_card_errors, variant), range(CARD_CHOICES)))
        for held in (4, 3, 2, None):
            _, alone, advised, *errors = rows[(rows[:, 0] == held) | (held is None)].T
            print(
                f"holding {held or 'any'}: loses {mean_of(alone)} alone, {mean_of(advised)}", end=""
            )
            print(" as advised; errors", *(f"{np.mean(each**2) ** 0.5:.3f}" for each in errors))


def _timed(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def speed(variant):
    random, sides, times = Random(SEED), variant.side_count, {}
    for number in range(41):
        late = [variant.target - random.randint(2, 14) for _ in range(sides)]
        for name, scores in (("points", None), ("mid-game", [25] * sides), ("endgame", late)):
            view = _a_choice(variant, number, scores=scores)
            terms = {"seat": view.seat, **variant.options}
            known = {"played": view.played, "starter": view.starter, "toss": view.toss}
            toss = partial(rank_discards, view.keep + view.toss, score=scores, **terms)
            card = partial(rank_plays, view.keep, score=scores and view.scores, **known, **terms)
            either = partial(toss, seat=None)
            for kind, work in (("toss", toss), ("toss from every seat", either), ("card", card)):
                times.setdefault(f"{kind}, {name}", []).append(_timed(work))
    for name, (_, *warm) in times.items():
        print(f"{name}: median {median(warm):.1f} ms, slowest {max(warm):.0f} ms")
    play_match(Expert, Expert, games=120, seed=1, **variant.options)  # Start the workers.
    for b in ("tips", "expert"):
        took = _timed(partial(play_match, "expert", b, games=240, **variant.options))
        print(f"expert against {b}: {240_000 / took:.1f} games/s")


if __name__ == "__main__":
    others = [table for table in TABLES if table != SIX_CARD]
    for table in [table for table in others if table.title in sys.argv] or others:
        for part in (strength, calibration, cribs, cards, speed):
            if part.__name__ in sys.argv:
                print(f"== {table.title}: {part.__name__}", flush=True)
                part(table)
