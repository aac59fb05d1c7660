"""Whether the chances of `discard --score` and their errors are true, and how far the policy is
from perfect in the last holes.

    python benchmarks/endgame.py [grid] [tosses] [agreement] [response] [TABLE] [NUMBER]

Every figure is a percentage.
"""

import sys
from functools import partial
from itertools import product

import numpy as np
from sampling import each, margin, mean_of

from cribopt import rank_discards, rank_plays, win_odds
from cribopt._analysis.discard.ranking import source_of
from cribopt._analysis.discard.rollouts import played_out, won
from cribopt._analysis.winning.races import Race
from cribopt._engine.belief import Belief
from cribopt._engine.networks import shipped
from cribopt._engine.payoffs import race_chances
from cribopt._engine.policy import SKILLED, play_out
from cribopt._engine.search import lines_after
from cribopt._engine.shows import crib_show
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, JACK, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import ROLES, role_of
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._support.results import Z95
from cribopt._tables.show import SCORES

SEED = 20_270_103
GRID = (31, 23, 16, 11, 7, 4, 1)
# The holes that each side needs, at least and at most.
STAGES = {"mid-game": (40, 60), "31 or less": (1, 31), "6 or less": (1, 6)}
PLAY_OUTS = 10_000
# The dealer's holes to go and pone's.
LATE = ((1, 1), (3, 3), (4, 4), (5, 8), (9, 6), (13, 10))


def some_cards(variant, random):
    """A hand in order, and a starter."""
    *cards, starter = (DECK[card] for card in random.permutation(len(DECK))[: variant.dealt + 1])
    return in_order(cards), starter


def ranked(variant, cards, seat, needs):
    score = [variant.target - int(need) for need in needs]
    return rank_discards(cards, seat=seat, score=score, **variant.options).seat(
        role_of(variant, seat)
    )


def best_chances(number):
    cards, _ = some_cards(SIX_CARD, np.random.default_rng([SEED, 0, number]))
    return [
        [[ranked(SIX_CARD, cards, s, (a, b))[0].win for b in GRID] for a in GRID] for s in (0, 1)
    ]


def grid(_variant, hands=4000):
    """At six-card, the mean best chance of `discard`, less that of `odds`."""
    chances = 100 * np.array(each(best_chances, range(hands)))
    for seat, role in enumerate(ROLES):
        odds = [[100 * getattr(win_odds((121 - a, 121 - b)), role).win for b in GRID] for a in GRID]
        gaps, errors = chances[:, seat].mean(axis=0) - odds, margin(chances[:, seat])
        worst = np.unravel_index(np.abs(gaps).argmax(), gaps.shape)
        print(f"{role}, with own holes down and theirs across {GRID}:", gaps.round(1), sep="\n")
        print(
            f"  mean size {np.abs(gaps).mean():.2f}; worst {gaps[worst]:+.2f} ± {errors[worst]:.2f}"
        )


def rolled_out(variant, holes, number):
    """For the best toss and another of the leading four: each one's stated chance less its
    rollout's, the standard errors of the first and of their gap, and the stated error of the gap.

    The luck of the crib is taken off by regression, since its mean is known."""
    random, seat = np.random.default_rng([SEED, 1, *holes, number]), number % variant.players
    needs = random.integers(*holes, variant.side_count, endpoint=True).tolist()
    cards, _ = some_cards(variant, random)
    best, *others = ranked(variant, cards, seat, needs)
    rows, race = (best, others[random.integers(3)]), Race(tuple(needs))
    model, splits = source_of(best)[0].model, [source_of(row)[1] for row in rows]
    (played,) = played_out(cards, model, (seat,), race, splits, PLAY_OUTS, [SEED, number])
    chances, cribs = won(model, played, race).reshape(2, -1), played.ends.crib.reshape(2, -1)
    luck = cribs - [[np.dot(row.crib_distribution, np.arange(SCORES))] for row in rows]
    luck -= luck.mean()
    chances -= np.polyfit(luck.ravel(), chances.ravel(), 1)[0] * luck
    noise = np.std([chances[0], chances[0] - chances[1]], axis=1) / PLAY_OUTS**0.5
    return [*([row.win for row in rows] - chances.mean(axis=1)), *noise, rows[1].error]


def tosses(variant, hands=80):
    for stage, holes in STAGES.items():
        work = partial(rolled_out, variant, holes)
        first, second, noise, gap_noise, error = 100 * np.transpose(each(work, range(hands)))
        misses = np.abs(first - second)
        ratios = misses / (np.hypot(error, Z95 * gap_noise) + 1e-9)
        print(
            f"{stage}: mean error {mean_of(np.abs([*first, *second]), 2)},",
            f"bias {first.mean():+.2f}, noise {noise.mean():.2f}. `error` is {error.mean():.2f},",
            f"and with the rollout's own covers {np.mean(ratios <= 1):.0%} of gaps;",
            f"{np.quantile(ratios, 0.9):.2f} times it covers 90%",
            flush=True,
        )


def disagreement(variant, number):
    random = np.random.default_rng([SEED, 2, number])
    (cards, starter), needs = (
        some_cards(variant, random),
        random.integers(3, 13, variant.side_count),
    )
    best = ranked(variant, [card[0] for card in cards], 0, needs)[0]
    if starter.rank == JACK:
        needs[-1] -= variant.heels
    question = {
        "toss": best.toss,
        "starter": starter[0],
        "score": (variant.target - needs).tolist(),
    }
    lead = rank_plays(best.keep, seat=0, **question, **variant.options).plays[0]
    return 100 * (best.win_by_starter[starter[0]] - lead.win)


def agreement(variant, positions=200):
    """`discard`'s chance for a cut, less `peg`'s for the lead, with every side needing 3 to 12."""
    gaps = np.array(each(partial(disagreement, variant), range(positions)))
    print(f"Within 2.5: {np.mean(np.abs(gaps) <= 2.5):.0%}. Mean {mean_of(gaps, 2)}")


def response_gain(task):
    """What a best response adds to the policy's chance in the play, by a search of every hand."""
    (dealer, pone), seat, number = task
    random, networks = (
        np.random.default_rng([SEED, 3, dealer, pone, seat, number]),
        shipped(SIX_CARD),
    )
    (cards, starter), need = some_cards(SIX_CARD, random), np.array([pone, dealer])
    if starter.rank == JACK:
        return response_gain((task[0], seat, number + 10**6))
    best = ranked(SIX_CARD, cards, seat, np.roll(need, -seat))[0]
    at = Situation(Play.start(SIX_CARD), best.keep, seat, starter, best.toss)
    hidden = Belief(at, networks, need).every()
    hidden.style[:] = SKILLED
    worth = partial(race_chances, networks, side=seat, nearer=0 * need, cribs=crib_show(at))
    lines = lines_after(networks, hidden, seat, None, None)
    responding = lines.followed(chances := worth(lines.ends)) @ chances
    some = random.choice(hidden.deals.size, 20_000, p=hidden.weight)
    usual = play_out(
        networks, hidden.deals.take(some), hidden.style[:, some], random.random((8, len(some)))
    )
    return 100 * (responding - worth(usual).mean())


def response(_variant, hands=24):
    print("| Dealer-pone | As pone | As dealer | Mean |")
    for needs in LATE:
        gains = np.reshape(
            each(response_gain, list(product([needs], range(2), range(hands)))), (2, -1)
        )
        cells = [mean_of(some, 1) for some in (*gains, gains.ravel())]
        print(f"| {121 - needs[0]}-{121 - needs[1]} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    parts, words = (
        {part.__name__: part for part in (grid, tosses, agreement, response)},
        sys.argv[1:],
    )
    table = next((table for table in TABLES if table.title in words), SIX_CARD)
    for name in [word for word in words if word in parts] or parts:
        parts[name](table, *(int(word) for word in words if word.isdigit()))
