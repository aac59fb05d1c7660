"""What playing to the score is worth near the end, as a correction to the win table.

Playing deals out would drown a few points of winning chance in luck. Instead each seat's gain over
score-blind play is searched for sampled hands, and the dealer's edge is the difference.
"""

import numpy as np

from cribopt._analysis.discard.seat_values import Model, seat_values_of
from cribopt._analysis.discard.toss_odds import Deal
from cribopt._analysis.pegging.score_payoff import DealWorth
from cribopt._analysis.pegging.values import value_of_following
from cribopt._analysis.winning.goals import ENDGAME, Stakes
from cribopt._rules.cards import DECK
from cribopt._rules.position import DEALER, MATCH_POINTS, PONE, Position
from cribopt._rules.variant import SIX_CARD
from cribopt._tables import wins
from cribopt._tables.ranks import Floats
from cribopt._tables.wins import LEVELS, LONGEST

BATCHES, _SAMPLES_A_BATCH = 24, 200
_SEED = 2
# The correction fades out this far beyond the endgame, where the seats' gains nearly cancel.
_FADE = 6
# Samples are pooled over this distance in the square root of holes to go: closely near the end.
_POOLING = 0.28
# As much doubt as one even sample has, added at no gain, so that thin evidence moves little.
_CAUTION = 0.25


def gain(role: str, needs: tuple[int, int], random: np.random.Generator) -> float:
    """What a seat adds to its chance with a random hand. `needs` is its own, then the other's."""
    cards = [
        DECK[card] for card in np.sort(random.choice(len(DECK), SIX_CARD.dealt, replace=False))
    ]
    (seat,) = seat_values_of(cards, Model("skilled", True), (role,))
    position = Position(LONGEST - needs[0], LONGEST - needs[1], role, LONGEST)
    worth, deal = DealWorth(Stakes(position, "win", MATCH_POINTS), role, "win"), Deal(seat)
    blind = int(seat.total.argmax())
    usual = value_of_following(deal.payoff(worth, blind), role, int(seat.holding.keeps[blind]))
    return float(deal.searched(worth).max()) - usual


def sample_gains(batch: int) -> Floats:
    """Rows of the dealer's holes to go, pone's, the doubt there, and the dealer's edge."""
    random = np.random.default_rng([_SEED, batch])
    chance = wins.by_need()[:, :, :LEVELS].sum(axis=2)
    doubt = (chance * (1 - chance)).clip(0)
    nearest = np.indices(doubt.shape).min(axis=0)
    # The last holes are quick to search, and differ most from one to the next.
    wanted = doubt * (nearest <= ENDGAME + _FADE) / np.sqrt(nearest.clip(1))
    cells = random.choice(wanted.size, _SAMPLES_A_BATCH, p=(wanted / wanted.sum()).ravel())
    rows = []
    for dealer, pone in (divmod(cell, LONGEST + 1) for cell in cells.tolist()):
        edge = gain(DEALER, (dealer, pone), random) - gain(PONE, (pone, dealer), random)
        rows.append((dealer, pone, doubt[dealer, pone], edge))
    return np.array(rows)


def dealer_edge(samples: Floats) -> Floats:
    """[dealer's holes to go, pone's]: the shift in the dealer's log-odds."""
    dealer, pone, doubt, edge = samples.T
    holes = np.sqrt(np.arange(LONGEST + 1))[:, None]
    by_dealer, by_pone = (
        np.exp(-0.5 * ((holes - np.sqrt(need)) / _POOLING) ** 2) for need in (dealer, pone)
    )
    # A small shift in log-odds moves a chance p by p(1 − p) times as much.
    shift = (by_dealer * edge) @ by_pone.T / ((by_dealer * doubt) @ by_pone.T + _CAUTION)
    beyond = np.indices(shift.shape).min(axis=0) - ENDGAME
    faded: Floats = shift * (1 - beyond / (_FADE + 1)).clip(0, 1)
    return faded
