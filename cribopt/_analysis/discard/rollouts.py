"""What comes of some tosses when their deals are played out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.outcomes import Outcomes, outcomes_of
from cribopt._analysis.winning.races import Race
from cribopt._engine.arrays import Array
from cribopt._engine.deal import Deals, after_show, heels_of
from cribopt._engine.evaluate import for_points
from cribopt._engine.networks import shipped
from cribopt._engine.payoffs import net_points, pegged, race_chances
from cribopt._engine.rollout import tosses_played_out
from cribopt._rules.cards import Cards
from cribopt._rules.position import Seats
from cribopt._tables.ranks import RANKS, Floats, Ints, tally

WAYS = ("pegging", "show", "later")


class Played(NamedTuple):
    """One seat's finished plays, which began at `need`[side] before the cut."""

    seat: int
    need: Ints
    ends: Deals


def played_out(
    cards: Cards,
    model: Model,
    seats: Seats,
    race: Race | None,
    splits: Sequence[int],
    count: int,
    seed: Sequence[int],
) -> list[Played]:
    """So many plays of each split, shared among the seats."""
    networks, random, found = shipped(model.variant), np.random.default_rng(seed), []
    for at, seat in enumerate(seats):
        if share := len(range(at, count, len(seats))):
            need = np.array(race.by_side(seat)) if race else for_points(model.variant)
            ends = tosses_played_out(
                networks, cards, seat, model.opponent, need, splits, share, random
            )
            found.append(Played(seat, need, ends))
    return found


def won(model: Model, played: Played, race: Race, ends: Deals | None = None) -> Floats:
    """[play]: my chance in a race. It can be asked of other `ends`."""
    ends, nearer = played.ends if ends is None else ends, played.need - race.by_side(played.seat)
    return race_chances(shipped(model.variant), ends, model.variant.sides[played.seat], nearer)


def _without_heels(model: Model, played: Played) -> Ints:
    points = pegged(played.need, played.ends)
    points[-1] = np.maximum(points[-1] - heels_of(model.variant, played.ends.starter), 0)
    return points


def rolled_out(
    cards: Cards,
    model: Model,
    seats: Seats,
    races: Sequence[Race],
    splits: Sequence[int],
    count: int,
    seed: Sequence[int],
) -> Outcomes:
    """Its points are the net pegging, and its parts are the starter's ranks."""
    every = played_out(cards, model, seats, races[0] if races else None, splits, count, seed)

    def joined(each: list[Array]) -> Array:
        return np.hstack([values.reshape(len(splits), -1) for values in each])

    sides = model.variant.sides
    shares = joined([each.ends.starter for each in every]) == np.arange(RANKS)[:, None, None]
    points = joined([net_points(_without_heels(model, each), sides[each.seat]) for each in every])
    chances = {race: shares * joined([won(model, each, race) for each in every]) for race in races}
    return outcomes_of(shares, shares * points, chances[races[0]] if races else None, chances)


class Outlook(NamedTuple):
    """How one toss's deal may go in a race."""

    wins_by: Floats  # [way]: the share of its wins
    pegged: Floats  # [my side's points, the nearest rival's], without his heels, up to the finish
    with_heels: Floats


def outlook(model: Model, race: Race, every: list[Played]) -> Outlook:
    chances, ways, without, with_heels = [], [], [], []
    for played in every:
        ends, sides = (
            played.ends,
            [model.variant.sides[played.seat], race.nearest_rival(played.seat)],
        )
        counted = after_show(model.variant, ends.need, ends.show, ends.crib)
        chances.append(won(model, played, race))
        ways.append(np.select([ends.need.min(axis=0) <= 0, counted.min(axis=0) <= 0], [0, 1], 2))
        without.append(_without_heels(model, played)[sides])
        with_heels.append(pegged(played.need, ends)[sides])

    def spread(parts: list[Ints]) -> Floats:
        mine, theirs = np.hstack(parts)
        width = theirs.max() + 1
        cells = np.bincount(mine * width + theirs, minlength=(mine.max() + 1) * width)
        return cells.reshape(-1, width) / len(mine)

    way, wins = np.concatenate(ways), np.concatenate(chances)
    # A win too rare for any play-out to find is put down to the first way that is in reach.
    shares = tally(way, wins, len(WAYS)) if wins.any() else np.eye(len(WAYS))[way.min()]
    return Outlook(shares / shares.sum(), spread(without), spread(with_heels))
