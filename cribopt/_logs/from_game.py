"""A game's events as one seat's deals, to log and to grade."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules import events as ev
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.position import from_side, role_of
from cribopt._rules.record import play_after
from cribopt._rules.sequence import written
from cribopt._rules.variant import variant_for
from cribopt._support.seeds import derived_seed


def _seen_so_far(events: Sequence[ev.Event], seat: int) -> Iterator[tuple[LoggedDeal, bool]]:
    """Each deal, and whether the seat has no cards left to choose in it."""
    terms = events[0]
    assert isinstance(terms, ev.Started)
    variant = variant_for(terms.players, terms.variant)
    starts = [at for at, event in enumerate(events) if isinstance(event, ev.Dealt)]
    for start, end in pairwise([*starts, len(events)]):
        dealt, *rest = events[start:end]
        assert isinstance(dealt, ev.Dealt)
        play = reduce(play_after, rest, Play.start(variant))
        tosses = {event.seat: event.cards for event in rest if isinstance(event, ev.Tossed)}
        theirs = [card for at, toss in tosses.items() if at != seat for card in toss]
        is_cut, place = len(tosses) == variant.players, (seat - dealt.dealer - 1) % variant.players
        ended = next((event for event in rest if isinstance(event, ev.Ended)), None)
        deal = LoggedDeal(
            dealt.hands[seat],
            role_of(variant, place),
            tosses.get(seat),
            dealt.starter if is_cut else None,
            written(play),
            from_side(dealt.scores, seat),
            terms.target,
            variant,
            place if variant.players > 2 else None,
            (*theirs, *dealt.crib) if is_cut else None,
            without(dealt.hands[1 - seat], theirs) if is_cut and variant.players == 2 else None,
            # The seed itself would give away the deals to come.
            f"G{derived_seed(terms.seed or 0, 'label') % 10**8:08}",
            final_score=from_side(ended.scores, seat) if ended else None,
        )
        yield deal, play.turn is None or ended is not None


def finished_deals(events: Sequence[ev.Event], seat: int) -> list[LoggedDeal]:
    """Each deal in which the seat has no cards left to choose."""
    return [deal for deal, is_finished in _seen_so_far(events, seat) if is_finished]


def every_deal(events: Sequence[ev.Event], seat: int) -> list[LoggedDeal]:
    """The same, with the deal in hand as far as it has gone."""
    return [deal for deal, _ in _seen_so_far(events, seat)]
