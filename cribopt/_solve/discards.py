"""The discards alone, by fictitious play."""

from collections.abc import Iterator

from cribopt._rules.variant import Variant
from cribopt._solve import discard_game
from cribopt._solve.workspace import Workspace
from cribopt._tables import keeps, store
from cribopt._tables.opponents import POLICY_FILES
from cribopt._tables.ranks import Floats

DISCARD_ROUNDS = 12


def put_policy(
    variant: Variant, workspace: Workspace, pegging: bool, shares: Floats, values: Floats
) -> None:
    gain = round(discard_game.gain(variant, shares, values), 6)
    name = store.named(variant, POLICY_FILES[pegging])
    workspace.put(name, discard_game.policy_rows(variant, shares), exploitability=gain)


def solve_discards(variant: Variant, workspace: Workspace, *, pegging: bool) -> Iterator[None]:
    """The discards of players who ignore the pegging, or who value each keep's as it was learnt at
    a larger table. Yields after each round."""
    kept = discard_game.choices(variant)[0]
    pegged = keeps.net_of(keeps.side_pegging(variant, kept)) if pegging else 0.0
    shares = discard_game.first_policy(variant)
    for step in range(1, DISCARD_ROUNDS + 1):
        values = discard_game.seat_values(variant, shares) + pegged
        shares = discard_game.improved(shares, values, step)
        yield
    shares = discard_game.rounded(shares)
    values = discard_game.seat_values(variant, shares) + pegged
    put_policy(variant, workspace, pegging, shares, values)
