"""The discards and the pegging, iterated until they agree."""

from collections.abc import Iterator

import numpy as np

from cribopt._rules.variant import Variant
from cribopt._solve import discard_game
from cribopt._solve.discards import put_policy
from cribopt._solve.pegging import cfr, packing, strategy, tree
from cribopt._solve.pegging.by_lead import by_lead
from cribopt._solve.pegging.values import followed, opponents
from cribopt._solve.workspace import Workspace
from cribopt._tables import solution, store
from cribopt._tables.opponents import at_random
from cribopt._tables.ranks import FULL_DECK, Floats, kinds

# A round is some iterations of the pegging, then a step of the discards. The last rounds hold
# the discards still, so that the pegging settles on the keeps that are shipped.
JOINT_ROUNDS, SETTLING_ROUNDS, ITERATIONS = 16, 8, 8
# This share of each seat's keeps is random in training, so that every keep is learnt.
_ODD_KEEPS = 0.002


def pone_net(variant: Variant, plan: tree.Strategy) -> Floats:
    """[pone's keep, dealer's keep]: pone's net pegging when both follow a strategy."""
    everything = opponents(np.ones((count := kinds(variant.kept), 1)))
    return np.array([followed(plan, 0, keep, everything)[1] for keep in range(count)])


def keep_rates(variant: Variant, shares: Floats) -> Floats:
    """[seat, keep]."""
    return np.array([discard_game.tosser_of(variant, seat).keep_rates for seat in shares])


def exploitability(variant: Variant, rates: Floats) -> float:
    """What a best response gains against the stored strategy, as the mean of both seats."""
    mixes = packing.unpack(variant, tree.strategy(variant).totals)
    return sum(cfr.best_responses(variant, mixes, rates, FULL_DECK)) / 2


def solve_jointly(variant: Variant, workspace: Workspace) -> Iterator[None]:
    """The pegging strategy and the discards that go with it. Yields after each round."""
    stage = f"{variant.title}-joint"
    saved = workspace.progress(stage) or {
        "rounds": np.array(0),
        "shares": discard_game.first_policy(variant),
        "regret": cfr.blank(variant),
        "average": cfr.blank(variant),
    }
    shares, regret, average = saved["shares"], saved["regret"], saved["average"]
    any_keep = at_random(variant).keep_chances(FULL_DECK).sum(axis=1)
    for done in range(JOINT_ROUNDS + SETTLING_ROUNDS):
        if done >= saved["rounds"]:
            rates = (1 - _ODD_KEEPS) * keep_rates(variant, shares) + _ODD_KEEPS * any_keep
            for step in range(done * ITERATIONS, (done + 1) * ITERATIONS):
                cfr.train(variant, regret, average, rates, step + 1, FULL_DECK)
            if done < JOINT_ROUNDS:
                plan = tree.Strategy(*tree.tree(variant), packing.pack(variant, average))
                values = discard_game.seat_values(variant, shares, pone_net(variant, plan))
                shares = discard_game.improved(shares, values, done + 1)
            workspace.save_progress(
                stage, rounds=done + 1, shares=shares, regret=regret, average=average
            )
        yield

    shares, totals = discard_game.rounded(shares), packing.pack(variant, average)
    name = store.named(variant, strategy.FILE)
    workspace.put(name, strategy.encoded(totals), totals=len(totals))
    workspace.put(store.named(variant, solution.FILE), by_lead(variant))
    gain = exploitability(variant, keep_rates(variant, shares))
    workspace.note(name, exploitability=round(gain, 6))
    net = pone_net(variant, tree.strategy(variant))
    put_policy(variant, workspace, True, shares, discard_game.seat_values(variant, shares, net))
