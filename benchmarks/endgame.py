"""Whether the chances of `discard --score` are true, and how far the learnt play is from perfect.

    python benchmarks/endgame.py [grid] [tosses] [response]

Every figure is in chances of 100.
"""

import sys
from itertools import product

import numpy as np
from sampling import each, margin, mean_of

from cribopt import rank_discards, win_odds
from cribopt._analysis.discard.ranking import source_of
from cribopt._analysis.discard.seat_values import Model, seat_values_of
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.hands import row_of
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.rollout import (
    LUCKS,
    after_tosses,
    drawn_columns,
    play_on,
    weigh_tosses,
)
from cribopt._analysis.learnt.search import Guesses, search
from cribopt._analysis.pegging.learnt_search import LearntSearch
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.winning.goals import read_stakes
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import DECK
from cribopt._rules.play import Play
from cribopt._rules.position import MATCH_POINTS, ROLES, SEATS
from cribopt._rules.show import heels
from cribopt._rules.variant import SIX_CARD
from cribopt._tables.ranks import COPIES

SEED = 20_270_103
GRID = (90, 98, 105, 110, 114, 117, 120)
GRID_TASKS, HANDS_A_TASK, ROLLED_A_TASK = 40, 100, 6
ROLLED_TOSSES, ROLLOUTS = 160, 10_000
# The dealer's score and pone's.
LATE = ((120, 120), (118, 118), (117, 117), (116, 113), (112, 115), (108, 111))
RESPONSES, TOSSES_TRIED, CUTS_TRIED = 24, 3, 3


def some_hand(random):
    return np.sort(random.choice(len(DECK), SIX_CARD.dealt, replace=False))


def best_chances(task):
    """[hand, seat, my score, theirs] without play-outs, and what those add to the first few hands.
    They are slow, and what they add varies far less than the hands do."""
    random, chances, added = np.random.default_rng([SEED, 0, task]), [], []
    for hand, role in product(range(HANDS_A_TASK), ROLES):
        cards = [DECK[card] for card in some_hand(random)]
        (values,) = seat_values_of(cards, Model(SIX_CARD), [(SEATS[role],)])
        for score in product(GRID, GRID):
            stakes = read_stakes(score, SIX_CARD, (SEATS[role],), "win", 121, MATCH_POINTS)
            chances.append(max(TossOdds(values, stakes, rolls_out=False).wins))
            if hand < ROLLED_A_TASK:
                added.append(max(TossOdds(values, stakes).wins) - chances[-1])
    return np.reshape(chances + added, (-1, len(ROLES), len(GRID), len(GRID)))


def grid():
    """The mean best chance of `discard`, less that of `odds`."""
    both = np.split(np.array(each(best_chances, range(GRID_TASKS))), [HANDS_A_TASK], axis=1)
    chances, added = map(np.concatenate, both)
    for seat, role in enumerate(ROLES):
        odds = [[getattr(win_odds((a, b)), role).win for b in GRID] for a in GRID]
        gaps = 100 * (chances[:, seat].mean(axis=0) + added[:, seat].mean(axis=0) - odds)
        errors = 100 * np.hypot(margin(chances[:, seat]), margin(added[:, seat]))
        worst = np.unravel_index(np.abs(gaps).argmax(), gaps.shape)
        print(f"{role}, with own score down and theirs across {GRID}:", gaps.round(1), sep="\n")
        print(
            f"  mean size {np.abs(gaps).mean():.2f}; worst {gaps[worst]:+.2f} ± {errors[worst]:.2f}"
        )


def rolled_out(task):
    """A toss's stated chance less its mean over real deals, and the standard error of that mean.

    Half of the tosses are the best of their hand, and the rest are any."""
    random, player, seat = (
        np.random.default_rng([SEED, 1, task]),
        shipped_player(SIX_CARD),
        task % 2,
    )
    hand, needs = some_hand(random), random.integers(1, 7 if task % 8 < 4 else 32, 2)
    score = (121 - needs[[seat, 1 - seat]]).tolist()
    rows = rank_discards([DECK[card] for card in hand], role=ROLES[seat], score=score)
    row = rows.seat(ROLES[seat])[0 if task % 4 < 2 else random.integers(15)]

    unseen = np.tile(np.setdiff1d(np.arange(len(DECK)), hand), (ROLLOUTS, 1))
    theirs, starter = np.split(random.permuted(unseen, axis=1)[:, :7], [6], axis=1)
    at = needs.astype(np.int16)[:, None].repeat(ROLLOUTS, axis=1)
    mix = weigh_tosses(player, theirs, np.full(ROLLOUTS, 1 - seat), at, random).mix
    hands, split = np.stack([theirs] * 2, axis=1), np.full((ROLLOUTS, 2), source_of(row)[1])
    hands[:, seat], split[:, 1 - seat] = hand, drawn_columns(mix, random.random(ROLLOUTS))
    plays = after_tosses(SIX_CARD, hands, split, starter, at, random.integers(LUCKS, size=ROLLOUTS))
    play_on(player, plays)
    won = player.board.after_show(plays)[seat]
    return row.win - won.mean(), won.std() / ROLLOUTS**0.5


def tosses():
    """One toss's stated chance against a long rollout of it."""
    gaps, noise = 100 * np.transpose(each(rolled_out, range(ROLLED_TOSSES)))
    task = np.arange(ROLLED_TOSSES)
    kinds = {"all": task >= 0, "best": task % 4 < 2, "both need 6 or less": task % 8 < 4}
    for name, chosen in kinds.items():
        sizes = np.abs(gaps[chosen])
        print(
            f"{name}: mean error {mean_of(sizes, 2)}, worst "
            f"{sizes.max():.1f}, bias {gaps[chosen].mean():+.2f}, noise {noise[chosen].mean():.2f}"
        )


def response_gain(task):
    """What a best response, in the toss and every card, adds to the learnt player's chance.

    The best few tosses are each searched with a few starters, against every keep. The search is
    paired with the learnt player's own play of the same cards, so little luck is left in it."""
    score, seat, number = task
    random, role = np.random.default_rng([SEED, 2, *score, seat, number]), ROLES[seat]
    cards, player = [DECK[card] for card in some_hand(random)], shipped_player(SIX_CARD)
    mine, theirs = score if seat else score[::-1]
    rows = rank_discards(cards, role=role, score=(mine, theirs)).seat(role)
    rows = list({int(row_of([c.rank - 1 for c in row.keep])): row for row in rows[::-1]}.values())
    rows = sorted(rows, key=lambda row: -row.win)[:TOSSES_TRIED]
    unseen = [card for card in DECK if card not in cards]
    first = random.integers(len(unseen))
    gains = np.zeros((len(rows), 2))  # Over the stated chance: in responding, and as it plays.
    for cut in range(CUTS_TRIED):
        starter = unseen[(first + cut * (len(unseen) // CUTS_TRIED + COPIES)) % len(unseen)]
        jack = heels(starter, SIX_CARD)
        race = Race((121 - mine - jack * seat, 121 - theirs - jack * (1 - seat)))
        if min(race.needs) <= 0:
            continue
        for at, row in enumerate(rows):
            hidden = LearntSearch(
                Situation(Play.start(SIX_CARD), row.keep, seat, starter, row.toss), race
            )
            plays = hidden.sample(4000)
            _, places, copies = np.unique(
                plays.hand[1 - seat], return_index=True, return_counts=True
            )
            guesses = Guesses(plays.take(places), copies / copies.sum(), np.zeros_like(places))
            for column, searcher in enumerate((seat, -1)[: 2 if at == 0 else 1]):
                found = search(
                    player, guesses, searcher, lambda p: player.board.after_show(p)[seat]
                )
                value = found.max() if searcher == 0 else found.sum()
                stated = row.win_by_starter[starter[0]]
                gains[at, column] += (value - stated) / CUTS_TRIED
    return max(row.win + gain for row, gain in zip(rows, gains[:, 0], strict=True)) - (
        rows[0].win + gains[0, 1]
    )


def response():
    """What a best response gains against the learnt play."""
    print("| Dealer-pone | As pone | As dealer | Mean |")
    for score in LATE:
        tasks = list(product([score], range(2), range(RESPONSES)))
        gains = np.reshape(each(response_gain, tasks), (2, -1))
        cells = [mean_of(100 * some, 1) for some in (*gains, gains.ravel())]
        print(f"| {score[0]}-{score[1]} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (grid, tosses, response)}
    for name in sys.argv[1:] or parts:
        parts[name]()
