"""Positions near the end, dealt until the score changes the right choice."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model, seat_values_of
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.pegging.choosing import chosen_card
from cribopt._analysis.pegging.payoffs import needs_in
from cribopt._analysis.pegging.turn import Question
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._engine.evaluate import card_opinion, for_points
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, JACK, Card, Cards, in_order
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.position import Position, read_match_points, read_target
from cribopt._rules.variant import Variant
from cribopt._support.choices import EASY, HARD, MEDIUM
from cribopt._support.errors import CribbageError

# The chance that the choice with the most points gives up: at least, and at most.
_COSTS = {EASY: (0.08, 1.0), MEDIUM: (0.04, 1.0), HARD: (0.02, 0.05)}
# It seldom gives up enough with more holes to go than these: for each card that is kept, and in all
# for an easy drill.
_HOLES = 4
_EASY_HOLES = 12
# In the play, the score seldom matters until a side needs so few.
_PEGGING_HOLES = 6
_CARD_SHARE = 1 / 3
# At some seats and levels such a card is very rare. So a toss is dealt instead, after this many
# deals or once this many have been valued in full.
_CARD_DEALS, _CARDS_VALUED = 200, 5
# Many times what a toss takes, so that a hopeless search still ends.
_TOSS_DEALS = 10_000


def endgame_drill(random: Random, seat: int, method: Method, level: str) -> Puzzle:
    """A toss, or a first card."""
    least, most = _COSTS[level]
    for puzzle in _likely(random, seat, method, level):
        decision = puzzle.judge(puzzle.for_points)
        is_open = puzzle.options[0].plays_for == WIN
        if is_open and decision.severity and least <= (decision.goal_loss or 0) <= most:
            return puzzle
    raise CribbageError("No such endgame turned up. Try another level, or another seed.")


def _likely(random: Random, seat: int, method: Method, level: str) -> Iterator[Puzzle]:
    """Most deals are passed over at a first look, which is many times as quick as the advice."""
    if random.random() < _CARD_SHARE:
        yield from islice(late_cards(random, seat, method, level, _CARD_DEALS), _CARDS_VALUED)
    yield from late_tosses(random, seat, method, level, _TOSS_DEALS)


def late_cards(
    random: Random, seat: int, method: Method, level: str, deals: int
) -> Iterator[Puzzle]:
    """From so many deals, those in which the card with the most points looks wrong."""
    least, most = _COSTS[level]
    cards = (_card(random, seat, method, _holes(method, level)) for _ in range(deals))
    return (card for card in cards if card and least <= _card_cost(card) <= most)


def late_tosses(
    random: Random, seat: int, method: Method, level: str, deals: int
) -> Iterator[Puzzle]:
    least, most = _COSTS[level]
    tosses = (_toss(random, seat, method, _holes(method, level)) for _ in range(deals))
    return (toss for toss in tosses if least <= _toss_cost(toss) <= most)


def _holes(method: Method, level: str) -> int:
    holes = _HOLES * method.variant.kept
    return min(holes, _EASY_HOLES) if level == EASY else holes


def _stakes(random: Random, seat: int, method: Method, nearest: int, furthest: int) -> Stakes:
    variant = method.variant
    needs = [random.randint(1, nearest)]
    needs += [random.randint(1, furthest) for _ in range(1, variant.side_count)]
    random.shuffle(needs)
    target = read_target(method.target, variant)
    position = Position(tuple([target - need for need in needs]), (seat,), target, variant)
    return Stakes(position, WIN, read_match_points(method.match_points))


def _toss(random: Random, seat: int, method: Method, holes: int) -> TossPuzzle:
    held = in_order(random.sample(DECK, method.variant.dealt))
    return TossPuzzle(held, (seat,), method.model, _stakes(random, seat, method, holes, holes))


def _toss_cost(puzzle: TossPuzzle) -> float:
    assert puzzle.stakes
    (values,) = seat_values_of(puzzle.held, puzzle.model, [puzzle.seats])
    wins = TossOdds(puzzle.held, values, puzzle.stakes).wins
    cost: float = max(wins) - wins[values.total.argmax()]
    return cost


def _card(random: Random, seat: int, method: Method, holes: int) -> CardPuzzle | None:
    variant, play = method.variant, Play.start(method.variant)
    starter, *cards = random.sample(DECK, variant.pack_size)
    for each in range(seat + 1):
        at = Situation(
            play, kept_from(cards[each :: variant.players], each, variant), each, starter
        )
        if each < seat and at.legal:
            play = play.lay(chosen_card(Question(at)))
    # With nothing pegged yet, the score now is also the one that a log gives for the deal.
    if starter.rank == JACK or any(play.totals) or not play.has_choice(at.keep):
        return None
    return CardPuzzle(at.keep, at, _stakes(random, seat, method, _PEGGING_HOLES, holes))


def _card_cost(puzzle: CardPuzzle) -> float:
    assert puzzle.stakes
    at = puzzle.situation
    gaps, worth = card_opinion(at, needs_in(puzzle.stakes.races[0], at.seat))
    return float(-worth * gaps[card_opinion(at, for_points(at.variant)).gaps.argmax()])


def kept_from(cards: list[Card], seat: int, variant: Variant) -> Cards:
    hand = in_order(cards[: variant.dealt])
    return without(hand, best_toss(hand, seat, Model(variant)))
