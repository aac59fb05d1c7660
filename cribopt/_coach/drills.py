"""Seeded drills, dealt until one comes up in which the decision matters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._coach.drill_game import COUNT, DISCARD, KINDS, PEG, Drill, DrillGame, options_in
from cribopt._coach.grading import Method
from cribopt._rules.cards import DECK, Card, in_order
from cribopt._rules.position import Seats, role_of
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._rules.views import PlayView

# In points. A smaller lead is not worth learning, and past the larger the answer is obvious.
CLEAR_TOSS, OBVIOUS_TOSS = 0.5, 2.0
CLEAR_CARD = 0.3


def drills(kind: str | None, seed: int, seats: Seats, method: Method) -> Iterator[Drill]:
    """Drills without end, of one kind or of each in turn. Answers do not change later ones."""
    for number in count():
        dealer = Random(f"{seed}/{number}")
        seat = dealer.choice(seats[::-1]) if len(seats) > 1 else seats[0]
        match kind or KINDS[number % len(KINDS)]:
            case "discard":
                yield _discard_drill(dealer, seat, method)
            case "count":
                yield _count_drill(dealer, seat, method.variant)
            case _:
                yield _peg_drill(dealer, seat, method)


def ranked_tosses(cards: Sequence[Card], seat: int, method: Method) -> DiscardRanking:
    model = Model(method.variant, method.opponent, method.pegging)
    return rank_discards(in_order(cards), seat=seat, **model.options)


def _spare(used: Sequence[Card]) -> list[Card]:
    """Cards for the parts of a deal that the learner never sees."""
    return [card for card in DECK if card not in used]


def _dealt(
    kind: str,
    variant: Variant,
    seat: int,
    mine: Sequence[Card],
    rest: Sequence[Card],
    starter: Card,
) -> Drill:
    """The other seats' hands come from the front of the `rest`, and then any card for the crib. A
    hand has its keep first."""
    size, kept, others = variant.dealt, variant.kept, variant.players - 1
    hands = [tuple(rest[at * size :][:size]) for at in range(others)]
    hands.insert(seat, tuple(mine))
    keeps, tosses = tuple(hand[:kept] for hand in hands), tuple(hand[kept:] for hand in hands)
    from_pack = tuple(rest[others * size :][: variant.from_pack])
    return Drill(kind, variant, seat, keeps, tosses, from_pack, starter)


def runner_up(tosses: tuple[TossValue, ...]) -> TossValue:
    """The best toss of other ranks than the best. One that differs in suit alone is no rival."""
    best = [card.rank for card in in_order(tosses[0].toss)]
    return next(row for row in tosses if [card.rank for card in in_order(row.toss)] != best)


def _discard_drill(dealer: Random, seat: int, method: Method) -> Drill:
    # In half, keeping the best hand is wrong. If it always were, that would be the lesson.
    trap = dealer.random() < 0.5
    while True:
        ranking = ranked_tosses(dealer.sample(DECK, method.variant.dealt), seat, method)
        tosses = ranking.seat(role_of(method.variant, seat))
        tempting = max(tosses, key=lambda row: row.hand)
        if CLEAR_TOSS <= runner_up(tosses).behind <= OBVIOUS_TOSS and trap == (
            tempting.behind >= CLEAR_TOSS
        ):
            starter, *theirs = _spare(ranking.cards)
            return _dealt(DISCARD, method.variant, seat, ranking.cards, theirs, starter)


def _kinds(score: HandScore) -> set[str]:
    return {item.kind for item in score.items}


def _busy(score: HandScore) -> bool:
    return len(score.items) >= 4 and len(_kinds(score)) >= 2


# What people miscount, each with how often it is dealt.
_PITFALLS: dict[Callable[[HandScore], bool], int] = {
    _busy: 5,
    lambda score: sum(len(item.cards) > 2 for item in score.items if item.kind == "fifteen") > 1: 2,
    lambda score: "nobs" in _kinds(score) and len(score.items) > 2: 1,
    # Four of a suit, which is a flush in a hand but not in a crib.
    lambda score: len({card.suit for card in score.hand}) == 1: 1,
    lambda score: score.total == 0: 1,
}


def _count_drill(dealer: Random, seat: int, variant: Variant) -> Drill:
    (wanted,) = dealer.choices(list(_PITFALLS), list(_PITFALLS.values()))
    crib = dealer.random() < 1 / 3  # as in a deal for two: two hands and a crib
    while True:
        *hand, starter = dealer.sample(DECK, (CRIB_SIZE if crib else variant.kept) + 1)
        if wanted(score_hand(in_order(hand), starter, crib=crib, variant=variant.name)):
            break
    spare, kept, tossed = _spare([*hand, starter]), variant.kept, variant.tossed
    if not crib:
        return _dealt(COUNT, variant, seat, hand + spare[:tossed], spare[tossed:], starter)
    mine, *others = (
        spare[at * kept :][:kept] + hand[at * tossed :][:tossed] for at in range(variant.players)
    )
    rest = [*(card for other in others for card in other), *hand[variant.players * tossed :]]
    return replace(_dealt(COUNT, variant, variant.players - 1, mine, rest, starter), crib=True)


def _peg_drill(dealer: Random, seat: int, method: Method) -> Drill:
    variant = method.variant
    seats = [seat, *(other for other in range(variant.players) if other != seat)]
    while True:
        starter, *cards = dealer.sample(DECK, variant.pack_size)
        for at, each in enumerate(seats):
            hand = slice(at * variant.dealt, (at + 1) * variant.dealt)
            best = ranked_tosses(cards[hand], each, method).seat(role_of(variant, each))[0]
            cards[hand] = best.keep + best.toss
        drill = _dealt(PEG, variant, seat, cards[: variant.dealt], cards[variant.dealt :], starter)
        if _has_a_clear_card(drill):
            return drill


def _has_a_clear_card(drill: Drill) -> bool:
    """Whether best play meets a choice with a clear answer, other than to take the most points."""
    trial = DrillGame(drill)
    while trial.advance():
        view = trial.game.view
        assert isinstance(view, PlayView)
        best, *rest = options_in(view)
        rival = next(option for option in rest if option.card.rank != best.card.rank)
        if rival.behind >= CLEAR_CARD and best.points <= max(option.points for option in rest):
            return True
        trial.game.play(best.card)
    return False
