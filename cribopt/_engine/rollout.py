"""Whole deals by the policy: any that come, or some tosses against the same hidden cards."""

from collections.abc import Sequence

import numpy as np

from cribopt._engine.arrays import drawn
from cribopt._engine.deal import Deals, after_tosses, lay
from cribopt._engine.hands import SUPPOSED
from cribopt._engine.networks import Networks
from cribopt._engine.policy import SKILLED, STYLES, drawn_cards, play_out, toss_chances
from cribopt._engine.sampling import evenly_drawn
from cribopt._rules.cards import DECK, Cards
from cribopt._tables.ranks import COPIES, Ints, left_after


def dealt_at(networks: Networks, need: Ints, count: int, random: np.random.Generator) -> Deals:
    """So many deals from `need`[side], tossed by the policy and ready for the lead."""
    variant, packs = networks.variant, random.random((count, len(DECK))).argsort(axis=1)
    hands = np.array(np.split(packs[:, : variant.players * variant.dealt], variant.players, axis=1))
    chances = [toss_chances(networks, seat, SKILLED, need, hand) for seat, hand in enumerate(hands)]
    chosen, rest = (
        drawn(np.array(chances), random.random(hands.shape[:2])),
        packs[:, -variant.from_pack - 1 :],
    )
    return after_tosses(variant, hands, chosen, rest, need[:, None].repeat(count, axis=1))


def points_by_step(
    networks: Networks, need: Ints, count: int, random: np.random.Generator
) -> tuple[Deals, Ints]:
    """So many deals from `need`[side], played out; and the points of each [step, side, deal]. The
    steps are the cut, each card, each hand and the crib."""
    variant, deals = networks.variant, dealt_at(networks, need, count, random)
    needs, styles = [need[:, None].repeat(count, axis=1)], np.full(deals.hand.shape, SKILLED)
    for luck in random.random((variant.players * variant.kept, count)):
        needs.append(deals.need)
        deals = lay(variant, deals, drawn_cards(networks, deals, styles, luck))
    sides, counters = np.arange(variant.side_count)[:, None], (*variant.sides, variant.sides[-1])
    shown = zip(counters, (*deals.show, deals.crib), strict=True)
    pegged = -np.diff([*needs, deals.need], axis=0)
    return deals, np.concatenate([pegged, [(sides == side) * show for side, show in shown]])


def _dealt_around(cards: Cards, count: int, random: np.random.Generator) -> tuple[Ints, Ints]:
    """My cards as [deal, card], and the rest of each pack. The last card of that is the starter,
    whose ranks come in just their shares."""
    order, deal = random.random((count, len(DECK))), np.arange(count)
    order[:, [DECK.index(card) for card in cards if card.suit]] = np.inf

    def any_of(rank: Ints | int) -> Ints:
        taken: Ints = rank * COPIES + order.reshape(count, -1, COPIES)[deal, rank].argmin(axis=1)
        order[deal, taken] = np.inf
        return taken

    mine = [
        np.full(count, DECK.index(card)) if card.suit else any_of(card.rank - 1) + SUPPOSED
        for card in cards
    ]
    starter = any_of(evenly_drawn(left_after(cards), count, random))
    # Fresh luck, since the cards that were passed over for these would otherwise come late.
    shuffled = (random.random(order.shape) + np.isinf(order)).argsort(axis=1)
    return np.column_stack(mine), np.column_stack([shuffled[:, : -len(cards) - 1], starter])


def tosses_played_out(
    networks: Networks,
    cards: Cards,
    seat: int,
    opponent: str,
    need: Ints,
    splits: Sequence[int],
    count: int,
    random: np.random.Generator,
) -> Deals:
    """So many finished plays for each of my `splits` in turn, from `need`[side]."""
    variant, style = networks.variant, STYLES.index(opponent)
    mine, pack = _dealt_around(cards, count, random)
    hands = np.split(pack[:, : (variant.players - 1) * variant.dealt], variant.players - 1, axis=1)
    hands.insert(seat, mine)
    chosen = np.zeros((variant.players, len(splits), count), np.intp)
    for each, hand in enumerate(hands):
        if each != seat:
            chances = toss_chances(networks, each, style, need, hand)
            chosen[each] = drawn(chances, random.random(count))
    chosen[seat] = np.array(splits)[:, None]

    deal = np.tile(np.arange(count), len(splits))
    rest, needs = pack[deal, -variant.from_pack - 1 :], need[:, None].repeat(len(deal), axis=1)
    deals = after_tosses(
        variant, np.array(hands)[:, deal], chosen.reshape(len(hands), -1), rest, needs
    )
    styles = np.full(deals.hand.shape, style)
    styles[seat] = SKILLED
    luck = random.random((variant.players * variant.kept, count))
    return play_out(networks, deals, styles, luck[:, deal])
