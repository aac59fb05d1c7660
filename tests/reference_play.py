"""A slow, plain best response over the readable rules, to check the fast search and the solver."""

from collections import defaultdict

from cribopt._rules.cards import card_of
from cribopt._solve.pegging.state import advance, ceiling_of, floor_of, is_forced
from cribopt._solve.pegging.tree import choice_at, steps_for
from cribopt._tables.ranks import GO, hands, place_of
from cribopt._tables.solution import STEPS


def cards_of(keep):
    return tuple(card_of(rank + 1) for rank in hands(4)[keep])


def less(hand, card):
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def stored_mix(plan, play, hand):
    """The chance of each card, or of `None` for a go."""
    legal = set(play.fitting(hand))
    if len(legal) < 2:
        return {next(iter(legal), None): 1.0}
    node, state, mix = 0, plan.start, defaultdict(float)
    for move in (move.card.rank - 1 if move.card else GO for move in play.history):
        state = advance(state, move)[0]
        node = 0 if is_forced(state) else int(plan.children[node]) + move
    choice = choice_at(len(hand), place_of(hand), floor_of(state), ceiling_of(state))
    for place, card in enumerate(hand):
        if steps := steps_for(plan.totals, int(plan.offsets[node]), choice, len(hand), place):
            mix[card] += steps / STEPS
    assert set(mix) <= legal
    return mix


def best_response(plan, play, seat, hand, guesses, worth):
    """The weighted value of a position. `guesses` are (keep, cards left, weight), and
    `worth(play, keep)` values a finished play."""
    if play.turn is None:
        return sum(weight * worth(play, keep) for keep, _, weight in guesses)
    if play.turn == seat:
        options = [(play.lay(card), less(hand, card)) for card in set(play.fitting(hand))]
        return max(
            best_response(plan, after, seat, rest, guesses, worth)
            for after, rest in options or [(play.go(), hand)]
        )
    branches = defaultdict(list)
    for keep, left, weight in guesses:
        for card, chance in stored_mix(plan, play, left).items():
            branches[card].append((keep, less(left, card) if card else left, weight * chance))
    return sum(
        best_response(plan, play.lay(card) if card else play.go(), seat, hand, some, worth)
        for card, some in branches.items()
    )


def net_points(seat):
    return lambda play, _keep: play.totals[seat] - play.totals[1 - seat]
