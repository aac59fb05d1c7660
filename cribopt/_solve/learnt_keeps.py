"""Each keep's learnt pegging at a larger table: what every side makes, and the best lead."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from cribopt._engine.belief import Belief
from cribopt._engine.evaluate import card_opinions, for_points
from cribopt._engine.networks import shipped
from cribopt._engine.payoffs import pegged
from cribopt._engine.policy import SKILLED, play_out
from cribopt._engine.situation import Situation
from cribopt._rules.cards import SUITLESS
from cribopt._rules.play import Play
from cribopt._rules.variant import Variant
from cribopt._solve.workspace import Workspace
from cribopt._tables import keeps, store
from cribopt._tables.opponents import POLICY_FILES, skilled
from cribopt._tables.ranks import COPIES, RANKS, Floats, cards_at, kinds

_SEED, _DEALS, _KEEPS_A_TASK = 4, 4096, 35


def start_alike(variant: Variant, workspace: Workspace) -> Iterator[None]:
    """Until somebody can peg, every keep pegs alike and the tosses are the classical ones."""
    yield
    _put_sides(
        variant, workspace, np.zeros((variant.players, kinds(variant.kept), variant.side_count))
    )
    classical, with_pegging = (store.named(variant, POLICY_FILES[each]) for each in (False, True))
    workspace.copy(with_pegging, store.read(classical), dict(store.entry(classical)))


def _played(variant: Variant, seat: int, keep: int) -> Floats:
    """[side from the seat's own, points]: the chance that it pegs so many."""
    networks, need = shipped(variant), for_points(variant)
    at, random = (
        Situation(Play.start(variant), cards_at(variant.kept, keep), seat),
        np.random.default_rng([_SEED, seat, keep]),
    )
    deals = Belief(at, networks, need).sample(_DEALS, random).deals
    luck = random.random((variant.players * variant.kept, _DEALS))
    ends = play_out(networks, deals, np.full(deals.hand.shape, SKILLED), luck)
    points = np.roll(pegged(need, ends), -seat, axis=0).clip(max=keeps.MOST_PEGGED)
    return (
        np.array([np.bincount(each, minlength=keeps.MOST_PEGGED + 1) for each in points]) / _DEALS
    )


def _some_keeps(variant: Variant, first: int) -> Floats:
    some = product(range(first, first + _KEEPS_A_TASK), range(variant.players))
    return np.array([_played(variant, seat, keep) for keep, seat in some])


def steps(variant: Variant) -> int:
    return kinds(variant.kept) // _KEEPS_A_TASK


def value_keeps(variant: Variant, workspace: Workspace) -> Iterator[None]:
    played = []
    firsts = range(0, kinds(variant.kept), _KEEPS_A_TASK)
    for some in workspace.map(partial(_some_keeps, variant), firsts):
        played.append(some)
        yield
    spreads = (
        np.concatenate(played).reshape(-1, variant.players, *played[0].shape[1:]).swapaxes(0, 1)
    )
    _put_sides(variant, workspace, spreads @ np.arange(spreads.shape[-1]))
    usual = [
        skilled(variant, seat).keep_rates @ spreads[seat, :, 0]
        for seat in range(variant.side_count)
    ]
    workspace.put(store.named(variant, keeps.USUAL_FILE), np.array(usual))


def balance_keeps(variant: Variant, workspace: Workspace) -> Iterator[None]:
    """Take from every keep alike, until the seats' mean net pegging adds to nothing.

    Each was valued alone, against rather weaker keeps than the final policy makes, and so each
    seat comes out a few hundredths too high. No choice of toss changes.
    """
    yield
    sides = keeps.side_pegging(variant, np.arange(kinds(variant.kept)))
    means = [
        skilled(variant, seat).keep_rates @ net for seat, net in enumerate(keeps.net_of(sides))
    ]
    sides[..., 0] -= np.mean(means)
    _put_sides(variant, workspace, sides)


def _put_sides(variant: Variant, workspace: Workspace, sides: Floats) -> None:
    units = np.rint(sides.clip(0) * keeps.UNITS_A_POINT).astype(np.uint16)
    workspace.put(store.named(variant, keeps.SIDE_FILE), units)


def _leads(variant: Variant, keep: int) -> Floats:
    """[toss or none, rank]: how far each lead is ahead of the best, by the value network. An
    impossible toss counts as none."""
    cards, need = cards_at(variant.kept, keep), for_points(variant)
    tosses = [*((card,) if cards.count(card) < COPIES else () for card in SUITLESS), ()]
    turns = [(Situation(Play.start(variant), cards, 0, toss=toss), need) for toss in tosses]
    gaps = np.full((len(turns), RANKS), -np.inf)
    gaps[:, turns[0][0].ranks] = [opinion.gaps for opinion in card_opinions(turns)]
    return gaps


def _some_leads(variant: Variant, first: int) -> Floats:
    return np.array([_leads(variant, keep) for keep in range(first, first + _KEEPS_A_TASK)])


def find_leads(variant: Variant, workspace: Workspace) -> Iterator[None]:
    parts = []
    for some in workspace.map(
        partial(_some_leads, variant), range(0, kinds(variant.kept), _KEEPS_A_TASK)
    ):
        parts.append(some)
        yield
    gaps = np.concatenate(parts)
    best = keeps.net_of(keeps.side_pegging(variant, np.arange(len(gaps)))[0])
    workspace.put(
        store.named(variant, keeps.LEAD_FILE), gaps[:, :-1].argmax(axis=2).astype(np.uint8)
    )
    values = best[:, None] + gaps[:, -1]
    workspace.put(store.named(variant, keeps.LEAD_VALUE_FILE), values.astype(np.float32))
