"""A game's events as one seat's deals, to log and to grade."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._rules import events as ev
from cribopt._rules.cards import Cards
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.position import from_side, role_of
from cribopt._rules.record import play_after
from cribopt._rules.sequence import written
from cribopt._rules.show import settle
from cribopt._rules.variant import Variant, variant_for
from cribopt._support.seeds import derived_seed

# Where a choice was made: the deal's number, and the seat's toss and everyone's cards before it.
Turn = tuple[int, Cards]
Chosen = Mapping[Turn, Cards]


def label_for(seed: int) -> str:
    """The seed itself would give away the deals to come."""
    return f"G{derived_seed(seed, 'label') % 10**8:08}"


def chosen_by(events: Sequence[ev.Event], seat: int) -> dict[Turn, Cards]:
    """Each toss and card of a seat, in order."""
    chosen, number, before = {}, -1, Cards()
    for event in events:
        if isinstance(event, ev.Dealt):
            number, before = number + 1, ()
        elif isinstance(event, ev.Laid) or (isinstance(event, ev.Tossed) and event.seat == seat):
            cards = (event.card,) if isinstance(event, ev.Laid) else event.cards
            if event.seat == seat:
                chosen[number, before] = cards
            before += cards
    return chosen


def logged_deals(
    events: Sequence[ev.Event], seat: int, first: Chosen | None = None
) -> list[LoggedDeal]:
    """Each deal in which the seat has no cards left to choose, or has changed a `first` choice."""
    return [
        deal
        for deal, is_finished in _deals(events, seat, first or {})
        if is_finished or deal.first_toss or deal.first_laid
    ]


def _deals(
    events: Sequence[ev.Event], seat: int, first: Chosen
) -> Iterator[tuple[LoggedDeal, bool]]:
    """Each deal, and whether the seat has no cards left to choose in it."""
    terms = events[0]
    assert isinstance(terms, ev.Started)
    variant, chosen = variant_for(terms.players, terms.variant), chosen_by(events, seat)
    starts = [at for at, event in enumerate(events) if isinstance(event, ev.Dealt)]
    for number, (start, end) in enumerate(pairwise([*starts, len(events)])):
        dealt, *rest = events[start:end]
        assert isinstance(dealt, ev.Dealt)
        play = reduce(play_after, rest, Play.start(variant))
        tosses = {event.seat: event.cards for event in rest if isinstance(event, ev.Tossed)}
        theirs = [card for at, toss in tosses.items() if at != seat for card in toss]
        is_cut, place = len(tosses) == variant.players, (seat - dealt.dealer - 1) % variant.players
        shows_theirs = is_cut and variant.players == 2
        ended = next((event for event in rest if isinstance(event, ev.Ended)), None)
        firsts = [first.get(turn, cards) for turn, cards in chosen.items() if turn[0] == number]
        first_laid = tuple([card for (card,) in firsts[1:]])
        deal = LoggedDeal(
            cards=dealt.hands[seat],
            role=role_of(variant, place),
            toss=tosses.get(seat),
            starter=dealt.starter if is_cut else None,
            played=written(play),
            score=from_side(dealt.scores, seat),
            target=terms.target,
            variant=variant,
            seat=place if variant.players > 2 else None,
            opp_toss=(*theirs, *dealt.crib) if is_cut else None,
            opp_keep=without(dealt.hands[1 - seat], theirs) if shows_theirs else None,
            game=label_for(terms.seed or 0),
            final_score=from_side(ended.scores, seat) if ended else None,
            first_toss=firsts[0] if firsts and firsts[0] != tosses[seat] else None,
            first_laid=first_laid if first_laid != play.laid_by(place) else (),
            muggins=_muggins(rest, variant, seat),
        )
        yield deal, play.turn is None or ended is not None


def _muggins(events: Sequence[ev.Event], variant: Variant, seat: int) -> Scores | None:
    """What wrong claims added to each side, or took from it."""
    changes = [0] * variant.side_count
    for event in events:
        if isinstance(event, ev.Claimed):
            awarded, forfeit = settle(event.points, event.claim)
            changes[variant.sides[event.seat]] += awarded - event.points
            changes[variant.sides[(event.seat + 1) % variant.players]] += forfeit
    return from_side(changes, seat) if any(changes) else None
