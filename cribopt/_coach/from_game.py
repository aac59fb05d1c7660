"""A game's events as one seat's deals, to log and to grade."""

from collections.abc import Iterator, Sequence

from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules import events as ev
from cribopt._rules.play import Play
from cribopt._rules.position import from_side, role_of
from cribopt._rules.record import play_after
from cribopt._rules.sequence import written
from cribopt._rules.variant import variant_for


def finished_deals(events: Sequence[ev.Event], seat: int) -> Iterator[LoggedDeal]:
    """Each deal in which the seat has no cards left to choose."""
    terms = events[0]
    assert isinstance(terms, ev.Started)
    variant, dealt, toss = variant_for(terms.players, terms.variant), None, None
    play = Play.start(variant)
    for event in events:
        match event:
            case ev.Dealt():
                dealt, play = event, Play.start(variant)
            case ev.Tossed() if event.seat == seat:
                toss = event.cards
        play = play_after(play, event)
        if dealt and (play.turn is None or isinstance(event, ev.Ended)):
            place = (seat - dealt.dealer - 1) % variant.players
            yield LoggedDeal(
                dealt.hands[seat],
                role_of(variant, place),
                toss,
                dealt.starter,
                written(play),
                from_side(dealt.scores, seat),
                terms.target,
                variant,
                place if variant.players > 2 else None,
            )
            dealt = None
