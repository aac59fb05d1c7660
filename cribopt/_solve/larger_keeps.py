"""Each keep's learnt pegging at a larger table: what every side makes, and the best lead."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from cribopt._analysis.learnt.board import A_POINT, LEVEL
from cribopt._analysis.learnt.player import level_player
from cribopt._analysis.learnt.rollout import play_on
from cribopt._analysis.pegging.hidden_hands import HiddenHands
from cribopt._analysis.pegging.rolled_turn import RolledTurn
from cribopt._analysis.pegging.situation import Situation
from cribopt._rules.cards import SUITLESS
from cribopt._rules.play import Play
from cribopt._rules.variant import Variant
from cribopt._solve.workspace import Workspace
from cribopt._tables import keeps, store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, Floats, cards_at, kinds

_SEED, _DEALS, _KEEPS_A_TASK = 4, 1024, 35


def _played(variant: Variant, seat: int, keep: int) -> Floats:
    """What each side pegs with a keep, from the seat's own. Then how much more its net was than
    the network expected at its first choice, and the variance of that mean."""
    player, level = level_player(variant), (LEVEL,) * variant.side_count
    hidden = HiddenHands(
        Situation(Play.start(variant), cards_at(variant.kept, keep), seat), player, level
    )
    plays = hidden.sample(_DEALS, np.random.default_rng([_SEED, seat, keep]))

    def pegged() -> Floats:
        return np.roll(LEVEL - plays.need, -seat, axis=0).T.astype(np.float64)

    play_on(player, plays, until=np.full(_DEALS, seat))
    expected = keeps.net_of(pegged())
    if len(live := np.flatnonzero(~plays.is_over)):
        choices = player.choices(plays.take(live))
        expected[live] += np.add.reduceat(choices.mix * choices.gain, choices.starts) / A_POINT
    play_on(player, plays)
    more = keeps.net_of(pegged()) - expected
    return np.array([*pegged().mean(axis=0), more.mean(), more.var() / _DEALS])


def _leads(variant: Variant, keep: int) -> list[int]:
    """[toss]. An impossible toss borrows the lead for none."""
    cards = cards_at(variant.kept, keep)
    tosses = [(card,) * (cards.count(card) < COPIES) for card in SUITLESS]
    starts = (Situation(Play.start(variant), cards, 0, toss=toss) for toss in tosses)
    return [RolledTurn(start, rolls_out=False).best().rank - 1 for start in starts]


def _some_keeps(variant: Variant, first: int) -> tuple[Floats, list[list[int]]]:
    some = range(first, first + _KEEPS_A_TASK)
    played = [_played(variant, seat, keep) for keep, seat in product(some, range(variant.players))]
    return np.array(played), [_leads(variant, keep) for keep in some]


def steps(variant: Variant) -> int:
    return kinds(variant.kept) // _KEEPS_A_TASK


def value_keeps(variant: Variant, workspace: Workspace) -> Iterator[None]:
    played, leads = [], []
    firsts = range(0, kinds(variant.kept), _KEEPS_A_TASK)
    for some, their_leads in workspace.map(partial(_some_keeps, variant), firsts):
        played.append(some)
        leads += their_leads
        yield
    *sides, more, noise = np.concatenate(played).reshape(len(leads), variant.players, -1).T
    # The network's errors show as spread beyond the luck of the deals. Take the luck's share off.
    more -= more.mean(axis=1, keepdims=True)
    errors = (more.var(axis=1, keepdims=True) - noise.mean(axis=1, keepdims=True)).clip(0)
    sides[0] -= more * noise / (noise + errors + 1e-12)
    _put_sides(variant, workspace, np.stack(sides, axis=-1))
    workspace.put(store.named(variant, keeps.LEAD_FILE), np.array(leads, np.uint8))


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
