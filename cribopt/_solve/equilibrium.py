"""The discards and the pegging, iterated until they agree."""

from collections.abc import Iterator

import numpy as np

from cribopt._analysis.pegging import tree
from cribopt._analysis.pegging.values import followed, for_points
from cribopt._rules.position import PONE
from cribopt._solve import cfr, discard_game, packing
from cribopt._solve.workspace import Workspace
from cribopt._tables import strategy
from cribopt._tables.opponents import POLICY_FILES, RandomTosser
from cribopt._tables.ranks import FULL_DECK, KEEPS, Floats

CLASSICAL_ROUNDS = 12
# A round is some iterations of the pegging, then a step of the discards. The last rounds hold
# the discards still, so that the pegging settles on the keeps that are shipped.
JOINT_ROUNDS, SETTLING_ROUNDS, ITERATIONS = 16, 8, 8
# This share of each seat's keeps is random in training, so that every keep is learnt.
_ODD_KEEPS = 0.002


def pone_net(plan: tree.Strategy) -> Floats:
    """[pone's keep, dealer's keep]: pone's net pegging when both follow a strategy."""
    everything = for_points(np.ones((KEEPS, 1)))
    return np.array([followed(plan, PONE, keep, everything)[1] for keep in range(KEEPS)])


def keep_rates(shares: Floats) -> Floats:
    """[seat, keep]."""
    return np.array([discard_game.tosser_of(seat).keep_rates for seat in shares])


def exploitability(rates: Floats) -> float:
    """What a best response gains against the stored strategy, as the mean of both seats."""
    mixes = packing.unpack(tree.strategy().totals)
    return sum(cfr.best_responses(mixes, rates, FULL_DECK)) / 2


def solve_classical(workspace: Workspace) -> Iterator[None]:
    """The discards of two players who ignore the pegging. Yields after each round."""
    shares = discard_game.first_policy()
    for step in range(1, CLASSICAL_ROUNDS + 1):
        shares = discard_game.improved(shares, discard_game.seat_values(shares, None), step)
        yield
    shares = discard_game.rounded(shares)
    gain = discard_game.gain(shares, discard_game.seat_values(shares, None))
    workspace.put(
        POLICY_FILES[False], discard_game.policy_rows(shares), exploitability=round(gain, 6)
    )


def solve_jointly(workspace: Workspace) -> Iterator[None]:
    """The pegging strategy and the discards that go with it. Yields after each round."""
    saved = workspace.progress("joint") or {
        "rounds": np.array(0),
        "shares": discard_game.first_policy(),
        "regret": cfr.blank(),
        "average": cfr.blank(),
    }
    shares, regret, average = saved["shares"], saved["regret"], saved["average"]
    any_keep = RandomTosser().keep_chances(FULL_DECK).sum(axis=1)
    for done in range(JOINT_ROUNDS + SETTLING_ROUNDS):
        if done >= saved["rounds"]:
            rates = (1 - _ODD_KEEPS) * keep_rates(shares) + _ODD_KEEPS * any_keep
            for step in range(done * ITERATIONS, (done + 1) * ITERATIONS):
                cfr.train(regret, average, rates, step + 1, FULL_DECK)
            if done < JOINT_ROUNDS:
                net = pone_net(tree.Strategy(*tree.tree(), packing.pack(average)))
                shares = discard_game.improved(
                    shares, discard_game.seat_values(shares, net), done + 1
                )
            workspace.save_progress(
                "joint", rounds=done + 1, shares=shares, regret=regret, average=average
            )
        yield

    shares, totals = discard_game.rounded(shares), packing.pack(average)
    workspace.put(strategy.FILE, strategy.encoded(totals), totals=len(totals))
    workspace.note(strategy.FILE, exploitability=round(exploitability(keep_rates(shares)), 6))
    gain = discard_game.gain(shares, discard_game.seat_values(shares, pone_net(tree.strategy())))
    workspace.put(
        POLICY_FILES[True], discard_game.policy_rows(shares), exploitability=round(gain, 6)
    )
