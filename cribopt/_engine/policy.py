"""How each kind of player tosses and lays, in many deals at once, under numpy.

`tips` and `random` are the array forms of the players in `_arena`.
"""

from collections.abc import Callable

import numpy as np

from cribopt._engine.arrays import Array, drawn, pick
from cribopt._engine.board import BEYOND_THE_BOARD, FOR_POINTS
from cribopt._engine.deal import Deals, lay, options, points_for
from cribopt._engine.first_guess import chance_of
from cribopt._engine.hands import HELD, NONE, PIPS, SIZE
from cribopt._engine.networks import KEEPS, Networks, keep_chances, ways_to_keep
from cribopt._engine.situation import Situation
from cribopt._rules.play import OPEN_TO_TENS
from cribopt._rules.variant import Variant
from cribopt._support.choices import PEGGING_OPPONENTS
from cribopt._tables import solution
from cribopt._tables.opponents import at_random, skilled
from cribopt._tables.ranks import RANKS, Floats, Ints, left_after, splits

# A style is a place in this list.
STYLES = PEGGING_OPPONENTS
SKILLED, TIPS, RANDOM = map(STYLES.index, ("skilled", "tips", "random"))
# What a search takes a skilled seat to be, where the play is for points and has been solved.
SOLVED = len(STYLES)
# So many rows at a time stay in the processor's cache.
_BLOCK = 512
# No card makes fifteen on a lead of so few pips.
_LOW_LEAD = 4


def _in_blocks(work: Callable[[Ints], Array], rows: Ints) -> Array:
    return np.concatenate([work(rows[at : at + _BLOCK]) for at in range(0, len(rows), _BLOCK)])


def _by_the_network(networks: Networks, deals: Deals) -> Array:
    """It is asked once for all the deals that look the same to the seat that moves."""
    own = {name: pick(getattr(deals, name), deals.turn) for name in ("hand", "toss", "show")}
    seen = np.vstack(deals._replace(**own, crib=deals.turn), dtype=np.int16).T.copy()
    _, first, alike = np.unique(seen.view(f"V{seen[0].nbytes}")[:, 0], True, True)

    def asked(rows: Ints) -> Array:
        chances = np.zeros((len(rows), networks.variant.kept), np.float32)
        places = SIZE[own["hand"][rows]].max()
        chances[:, :places] = networks.card_policy(deals.take(rows), places)
        return chances

    return _in_blocks(asked, first)[alike]


def by_the_tips(pile: Array, faced: Array, rank: Array) -> Array:
    before = faced[:, None]
    count, points = before + PIPS[rank], points_for(pile[:, None], before, rank)
    is_safe, is_low_lead = ~np.isin(count, OPEN_TO_TENS), (before == 0) & (count <= _LOW_LEAD)
    merit = np.where(rank == NONE, -1, ((2 * points + is_safe) * 2 + is_low_lead) * RANKS + rank)
    return merit == merit.max(axis=1, keepdims=True)


def _by_the_solution(variant: Variant, deals: Deals, rank: Array) -> Array:
    """What is not stored goes by the tips, as does a seat that has strayed or plays on alone."""
    hand, chances = pick(deals.hand, deals.turn), np.zeros(rank.shape, np.float32)
    keys = solution.keys_of(hand, deals.turn, deals.count, deals.laid, deals.first, deals.latest)
    for lead in np.flatnonzero(np.bincount(deals.first[0])).tolist():
        rows = np.flatnonzero(deals.first[0] == lead)
        chances[rows] = solution.chances(variant, lead, keys[rows])
    rows = np.flatnonzero(~chances.any(axis=1))
    chances[rows] = by_the_tips(deals.pile[rows], deals.count[rows], rank[rows])
    return chances


def _at_random(deals: Deals, rank: Array) -> Array:
    cards = HELD[pick(deals.hand, deals.turn)[:, None], rank % NONE] * (rank != NONE)
    return cards / cards.sum(axis=1, keepdims=True)


def card_chances(networks: Networks, deals: Deals, rank: Array, style: Ints) -> Array:
    """[deal, place]: how often the seat to move lays each of its `options`, in a `style`[deal].
    The first place has it all where there is no choice, or where the style is −1."""
    chances, has_choice = np.zeros(rank.shape, np.float32), rank[:, 1] != NONE
    chances[:, 0] = 1
    policies: dict[int, Callable[[Ints], Array]] = {
        SKILLED: lambda rows: _by_the_network(networks, deals.take(rows)),
        SOLVED: lambda rows: _by_the_solution(networks.variant, deals.take(rows), rank[rows]),
        TIPS: lambda rows: by_the_tips(deals.pile[rows], deals.count[rows], rank[rows]),
        RANDOM: lambda rows: _at_random(deals.take(rows), rank[rows]),
    }
    for each, policy in policies.items():
        if len(rows := np.flatnonzero(has_choice & (style == each))):
            chances[rows] = policy(rows)
    return chances


def drawn_cards(networks: Networks, deals: Deals, styles: Ints, luck: Floats) -> Array:
    """[deal]: the rank that the seat to move lays. `styles` is [seat, deal]."""
    rank = options(networks.variant, deals)
    chances = card_chances(networks, deals, rank, pick(styles, deals.turn))
    return rank[np.arange(deals.size), drawn(chances, luck)]


def play_out(networks: Networks, deals: Deals, styles: Ints, luck: Floats) -> Deals:
    """Play each deal to its end, with `luck`[turn from now, deal]."""
    for each in luck:
        if deals.hand.any():
            deals = lay(networks.variant, deals, drawn_cards(networks, deals, styles, each))
    return deals


def toss_chances(networks: Networks, seat: int, style: int, need: Ints, hands: Ints) -> Array:
    """[hand, split]: how often a seat makes each, from `need`[side]."""

    def by_the_mean(rows: Ints) -> Array:
        guess = networks.first_guess(seat, "random", pegging=False)
        each = guess.splits(networks.board, np.full_like(need, FOR_POINTS), hands[rows])
        means = (chance_of(each.odds) @ each.cut[..., None])[..., 0]
        return means == means.max(axis=1, keepdims=True)

    policies: dict[int, Callable[[Ints], Array]] = {
        SKILLED: lambda rows: networks.toss_policy(seat, need, hands[rows]),
        TIPS: by_the_mean,
        RANDOM: lambda rows: np.ones((len(rows), len(splits(networks.variant).keeps))),
    }
    chances = _in_blocks(policies[style], np.arange(len(hands)))
    return chances / chances.sum(axis=1, keepdims=True)


def keep_favour(networks: Networks, seat: int, style: int, need: Ints, at: Situation) -> Floats:
    """[is a flush, keep]: how likely a seat is to keep any one set of cards of that kind. The
    network is asked only where the score bears on it. For points the tosses are solved, and so is
    the way that my own cards and the starter change what is worth keeping."""
    variant, ways = networks.variant, ways_to_keep(networks.variant.kept).astype(np.float64)
    if style == SKILLED and need.max() < BEYOND_THE_BOARD:
        chances = keep_chances(networks.layers[KEEPS], variant, np.array([seat]), need[:, None])[0]
    else:
        chances = ways / ways.sum()
        if style != RANDOM:
            left, cuts = left_after(at.keep + at.toss), [card.rank - 1 for card in at.cuts]
            tossers = skilled(variant, seat, pegging=style != TIPS), at_random(variant)
            theirs, anyones = (each.keep_chances(left)[:, cuts].sum(axis=1) for each in tossers)
            chances *= theirs / np.maximum(anyones, 1e-300)
    favour: Floats = chances / np.maximum(ways, 1)
    return favour
