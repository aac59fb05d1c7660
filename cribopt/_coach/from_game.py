"""A game's events as one seat's deals, to log and to grade."""

from collections.abc import Iterator, Sequence

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._coach.decisions import Decision, judge_toss
from cribopt._coach.grading import Method, grade_deal
from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules import events as ev
from cribopt._rules.game import outlook
from cribopt._rules.play import Play
from cribopt._rules.record import play_after
from cribopt._rules.variant import Variant, variant_for
from cribopt._tables.store import is_solved


def finished_deals(events: Sequence[ev.Event], seat: int) -> Iterator[LoggedDeal]:
    """Each deal in which the seat has no cards left to choose."""
    terms = events[0]
    assert isinstance(terms, ev.Started)
    variant, dealt, toss = variant_for(terms.players), None, None
    play = Play.start(variant)
    for event in events:
        match event:
            case ev.Dealt():
                dealt, play = event, Play.start(variant)
            case ev.Tossed() if event.seat == seat:
                toss = event.cards
        play = play_after(play, event)
        if dealt and (play.turn is None or isinstance(event, ev.Ended)):
            role, mine, theirs = outlook(seat, dealt.dealer, variant, dealt.scores)
            cards, played = dealt.hands[seat], play.spelled()
            yield LoggedDeal(cards, role, toss, dealt.starter, played, (mine, theirs), terms.target)
            dealt = None


def decisions_in(
    deal: LoggedDeal, variant: Variant, method: Method, number: int
) -> Sequence[Decision]:
    """What each choice cost. At a table that is not solved, only the toss can be valued."""
    if is_solved(variant):
        return grade_deal(deal, method, number)[0].decisions
    assert deal.role and deal.toss
    ranking = rank_discards(deal.cards, role=deal.role, players=variant.players)
    best, chosen = ranking.seat(deal.role)[0], ranking.find(deal.role, deal.toss)
    return [judge_toss(best, chosen, deal.role, line=number)]
