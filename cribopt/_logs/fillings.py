"""The ways to fill a row's gaps, each as a row without any."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import combinations_with_replacement, islice, product
from operator import and_

from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.gaps import fits, known, pick_with_gaps, split_at_gaps
from cribopt._logs.own_play import read_play
from cribopt._rules.cards import ANY_CARD, ANY_TEN, SUITLESS, Card, Cards, in_order
from cribopt._rules.notation import check_distinct
from cribopt._rules.sequence import read_sequence
from cribopt._support.errors import CribbageError

# Enough for two forgotten cards, or for four ten-cards. More seldom agree, and would take seconds.
MOST_WAYS = 100


def toss_ways(deal: LoggedDeal) -> list[LoggedDeal]:
    """Each way to fill the cards dealt. There are none if there would be too many."""
    toss = deal.toss or ()
    ways = (
        replace(deal, cards=kept + tossed, toss=tossed or None, played="")
        for kept, tossed in product(_filled(_less(deal.cards, toss)), _filled(toss))
        if _is_from_one_pack((*kept, *tossed, *known(filter(None, [deal.starter]))))
    )
    return _few(ways) or []


def play_ways(deal: LoggedDeal) -> list[LoggedDeal]:
    """Each legal way to fill the keep, the starter and the play, which stops at the gap that would
    make them too many. A play that no way makes legal is refused."""
    (start, *pieces), gaps = split_at_gaps(deal.played)
    keep, toss = _less(deal.cards, deal.toss or ()), deal.toss or ()
    if len(keep) > deal.variant.kept and known(keep) != keep:
        return []
    toss = toss if known(toss) == toss else ()
    starters = _filled((deal.starter,)) if deal.starter else [(None,)]
    firsts = _few(
        replace(deal, cards=kept + toss, toss=toss or None, starter=starter, played=start)
        for kept, (starter,) in product(_filled(_with_cards_laid(keep, start, deal)), starters)
    )
    ways = list(_legal(firsts or []))
    for gap, piece in zip(gaps, pieces, strict=True):
        longer = (
            replace(way, played=f"{way.played} {card} {piece}")
            for way in ways
            for (card,) in _filled((gap,))
        )
        if (found := _few(_legal(longer))) is None:
            break
        ways = found
    return ways


def check_play(deal: LoggedDeal) -> None:
    """Refuse a play that cannot have been."""
    if deal.played and deal.has_gaps:
        play_ways(deal)
    elif deal.played:
        read_play(deal)


def in_common(ways: Sequence[Cards]) -> Cards:
    """The cards that all the ways have, and gaps for the rest."""
    shared = reduce(and_, map(Counter, ways))
    rests = [list((Counter(cards) - shared).elements()) for cards in ways]
    tens = min(sum(card.value == 10 for card in rest) for rest in rests)
    return in_order((*shared.elements(), *[ANY_TEN] * tens, *[ANY_CARD] * (len(rests[0]) - tens)))


def _less(cards: Cards, some: Cards) -> Cards:
    return tuple((Counter(cards) - Counter(some)).elements())


def _filled(cards: Cards) -> list[Cards]:
    """Gaps of one kind are alike, so their order makes no new way."""
    fills = [
        islice(
            combinations_with_replacement(
                [card for card in SUITLESS if fits(card, gap)], cards.count(gap)
            ),
            2 * MOST_WAYS,
        )
        for gap in (ANY_TEN, ANY_CARD)
    ]
    return [(*known(cards), *tens, *others) for tens, others in product(*fills)]


def _with_cards_laid(keep: Cards, played: str, deal: LoggedDeal) -> Cards:
    """A card that the player laid is no longer forgotten."""
    with suppress(CribbageError):
        if len(seats := deal.seats) == 1:
            return pick_with_gaps(read_sequence(played, deal.variant).laid_by(seats[0]), keep)[0]
    return keep


def _is_from_one_pack(cards: Sequence[Card]) -> bool:
    try:
        check_distinct(cards)
    except CribbageError:
        return False
    return True


def _few(ways: Iterable[LoggedDeal]) -> list[LoggedDeal] | None:
    found = list(islice(ways, MOST_WAYS + 1))
    return found if len(found) <= MOST_WAYS else None


def _legal(ways: Iterable[LoggedDeal]) -> Iterator[LoggedDeal]:
    faults, is_any = [], False
    for way in ways:
        try:
            read_play(way)
        except CribbageError as error:
            if way.role is None:
                raise
            faults.append(error)
        else:
            is_any = True
            yield way
    if faults and not is_any:
        raise CribbageError(f"no way to fill the gaps is legal. In one of them: {faults[0]}")
