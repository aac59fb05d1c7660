"""A slow, plain best response over the readable rules, to check the fast search and the solver."""

from collections import defaultdict

from cribopt._analysis.pegging.playout import stored_choice
from cribopt._analysis.pegging.situation import moves_of
from cribopt._rules.cards import card_of
from cribopt._tables.ranks import hands, place_of
from cribopt._tables.strategy import STEPS


def cards_of(keep):
    return tuple(card_of(rank + 1) for rank in hands(4)[keep])


def less(hand, card):
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def stored_mix(plan, play, hand):
    """The chance of each card, or of `None` for a go, found by trying the strategy's luck."""
    legal = set(play.fitting(hand))
    if len(legal) < 2:
        return {next(iter(legal), None): 1.0}
    moves, held = moves_of(play), place_of(hand)
    mix = defaultdict(float)

    def share_out(low, high):
        first, last = (
            stored_choice(plan, moves, held, (at + 0.5) / STEPS) for at in (low, high - 1)
        )
        if first == last:
            mix[hand[first]] += (high - low) / STEPS
        else:
            share_out(low, (low + high) // 2)
            share_out((low + high) // 2, high)

    share_out(0, STEPS)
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
