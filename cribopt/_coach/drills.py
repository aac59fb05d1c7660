"""Seeded drills, dealt until one comes up in which the decision matters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from cribopt._analysis.motifs.names import MOTIFS
from cribopt._coach.drill_game import Drill, DrillGame, puzzle_in
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle, runner_up
from cribopt._rules.cards import DECK, Card, in_order
from cribopt._rules.position import Seats
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._support.choices import COUNT, DISCARD, EASY, HARD, MEDIUM, PEG

if TYPE_CHECKING:
    from cribopt._engine.situation import Situation

# The points by which the best toss leads the next, at least and at most.
TOSS_LEADS = {EASY: (1.5, 4.0), MEDIUM: (0.5, 2.0), HARD: (0.2, 0.6)}
# The least by which the best card leads, and in how many of a deal's choices.
CARD_LEADS = {EASY: (0.8, 1), MEDIUM: (0.3, 1), HARD: (0.2, 2)}

_MIXED = (DISCARD, COUNT, PEG)


def drills(
    kind: str | None, seed: int, seats: Seats, method: Method, level: str = MEDIUM
) -> Iterator[Drill | Puzzle]:
    """Drills without end, of one kind or motif, or of three kinds in turn. Answers change none."""
    return (drill_at(number, kind, seed, seats, method, level) for number in count())


def drill_at(
    number: int, kind: str | None, seed: int, seats: Seats, method: Method, level: str
) -> Drill | Puzzle:
    random = Random(f"{seed}/{number}")
    seat = random.choice(seats[::-1]) if len(seats) > 1 else seats[0]
    if kind in MOTIFS:
        from cribopt._coach.motif_drills import motif_drill  # It loads the networks.

        return motif_drill(random, seats, method, level, kind)
    match kind or _MIXED[number % len(_MIXED)]:
        case "discard":
            return _discard_drill(random, seat, method, level)
        case "count":
            return _count_drill(random, seat, method.variant, level)
        case "peg":
            return _peg_drill(random, seat, method, level)
    from cribopt._coach.endgame_drills import endgame_drill  # It loads the networks.

    return endgame_drill(random, seat, method, level)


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


def _discard_drill(random: Random, seat: int, method: Method, level: str) -> Drill:
    # In half, keeping the best hand is wrong. If it always were, that would be the lesson.
    trap, (least, most) = random.random() < 0.5 and level != EASY, TOSS_LEADS[level]
    while True:
        held = in_order(random.sample(DECK, method.variant.dealt))
        tosses = TossPuzzle(held, (seat,), method.model).options
        tempting = max(tosses, key=lambda row: row.hand)
        if least <= runner_up(tosses).behind <= most and trap == (tempting.behind >= least):
            starter, *theirs = _spare(held)
            return _dealt(DISCARD, method.variant, seat, held, theirs, starter)


def _kinds(score: HandScore) -> set[str]:
    return {item.kind for item in score.items}


def _long_fifteens(score: HandScore) -> int:
    return sum(len(item.cards) > 2 for item in score.items if item.kind == "fifteen")


def _busy(score: HandScore) -> bool:
    return len(score.items) >= 4 and len(_kinds(score)) >= 2


def _is_plain(score: HandScore) -> bool:
    is_short = all(len(item.cards) < 4 for item in score.items)
    return 0 < len(score.items) < 4 and is_short and not score.near_misses


# Each level's hands, and how often each is dealt. Past the first, they are what people miscount.
_HANDS: dict[str, dict[Callable[[HandScore], bool], int]] = {
    EASY: {_is_plain: 1},
    MEDIUM: {
        _busy: 5,
        lambda score: _long_fifteens(score) > 1: 2,
        lambda score: "nobs" in _kinds(score) and len(score.items) > 2: 1,
        # Four of a suit, which is a flush in a hand but not in a crib.
        lambda score: len({card.suit for card in score.hand}) == 1: 1,
        lambda score: score.total == 0: 1,
    },
    HARD: {
        lambda score: len(score.items) > len(score.hand) + 2: 3,
        lambda score: _busy(score) and _long_fifteens(score) > 1: 2,
        lambda score: _busy(score) and bool(score.near_misses): 2,
    },
}


def _count_drill(random: Random, seat: int, variant: Variant, level: str) -> Drill:
    (wanted,) = random.choices(list(_HANDS[level]), list(_HANDS[level].values()))
    crib = random.random() < 1 / 3  # as in a deal for two: two hands and a crib
    while True:
        *hand, starter = random.sample(DECK, (CRIB_SIZE if crib else variant.kept) + 1)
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


def _peg_drill(random: Random, seat: int, method: Method, level: str) -> Drill:
    variant = method.variant
    seats = [seat, *(other for other in range(variant.players) if other != seat)]
    while True:
        starter, *cards = random.sample(DECK, variant.pack_size)
        for at, each in enumerate(seats):
            hand = slice(at * variant.dealt, (at + 1) * variant.dealt)
            best = TossPuzzle(in_order(cards[hand]), (each,), method.model).options[0]
            cards[hand] = best.keep + best.toss
        drill = _dealt(PEG, variant, seat, cards[: variant.dealt], cards[variant.dealt :], starter)
        # The search is slow, so it only confirms what the network's opinion has found.
        if all(_has_clear_cards(drill, level, look) for look in (_at_a_glance, _searched)):
            return drill


def _searched(at: "Situation") -> list[float]:
    from cribopt._analysis.pegging.turn import Turn

    return Turn(at).net_points


def _at_a_glance(at: "Situation") -> list[float]:
    from cribopt._engine.evaluate import card_opinion, for_points

    values: list[float] = card_opinion(at, for_points(at.variant)).gaps.tolist()
    return values


def _has_clear_cards(drill: Drill, level: str, look: "Callable[[Situation], list[float]]") -> bool:
    """Whether best play meets enough choices with a clear answer. Past the easy level, that must
    not be simply to take the most points."""
    trial, (least, wanted) = DrillGame(drill), CARD_LEADS[level]
    # A hand of three may have only one choice worth the name.
    wanted = min(wanted, drill.variant.kept - 2)
    while wanted and trial.advance():
        puzzle = trial.game.view and puzzle_in(trial.game.view, Method())
        assert isinstance(puzzle, CardPuzzle)
        at = puzzle.situation
        by_rank = dict(zip(at.ranks, look(at), strict=True))
        values = {card: by_rank[card.rank - 1] for card in at.legal}
        best = max(values, key=values.__getitem__)
        points = {card: at.play.points_with_go(card) for card in at.legal}
        if rest := [card for card in at.legal if card.rank != best.rank]:
            is_clear = values[best] - max(values[card] for card in rest) >= least
            is_subtle = points[best] <= max(points[card] for card in at.legal if card != best)
            wanted -= is_clear and (is_subtle or level == EASY)
        trial.game.play(best)
    return not wanted
