"""Positions near the end, dealt until the score changes the right choice."""

from random import Random

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model, seat_values_of
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.handover import TOSS_HOLES
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.turns import turn_at
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._rules.cards import DECK, JACK, Card, Cards, in_order
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.position import Position, read_match_points, read_target
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError

# The chance that the choice with the most points gives up: at least, and at most.
_COSTS = {"easy": (0.08, 1.0), "medium": (0.04, 1.0), "hard": (0.02, 0.05)}
# In the play, the score seldom matters until a side needs so few.
_PEGGING_HOLES = 6
_CARD_SHARE = 1 / 3
# Many times what a drill takes, so that a hopeless search still ends.
_MOST_DEALS = 10_000


def endgame_drill(random: Random, seat: int, method: Method, level: str) -> Puzzle:
    """A toss, or a first card."""
    deal_one = _card if random.random() < _CARD_SHARE else _toss
    least, most = _COSTS[level]
    for _ in range(_MOST_DEALS):
        if puzzle := deal_one(random, seat, method, least):
            decision = puzzle.judge(puzzle.for_points)
            is_open = puzzle.options[0].plays_for == WIN
            if is_open and decision.severity and least <= (decision.goal_loss or 0) <= most:
                return puzzle
    raise CribbageError("No such endgame turned up. Try another --level, or other options.")


def _stakes(random: Random, seat: int, method: Method, nearest: int) -> Stakes:
    variant = method.variant
    needs = [random.randint(1, nearest)]
    needs += [random.randint(1, TOSS_HOLES[variant][0]) for _ in range(1, variant.side_count)]
    random.shuffle(needs)
    target = read_target(method.target, variant)
    position = Position(tuple([target - need for need in needs]), (seat,), target, variant)
    return Stakes(position, WIN, read_match_points(method.match_points))


def _toss(random: Random, seat: int, method: Method, least: float) -> TossPuzzle | None:
    variant, model = method.variant, method.model
    held = in_order(random.sample(DECK, variant.dealt))
    stakes = _stakes(random, seat, method, TOSS_HOLES[variant][0])
    # Most deals are passed over, and this first look is many times as quick as the advice.
    (values,) = seat_values_of(held, model, [(seat,)])
    wins = TossOdds(values, stakes, rolls_out=False).wins
    is_likely = max(wins) - wins[values.total.argmax()] >= least
    return TossPuzzle(held, (seat,), model, stakes) if is_likely else None


def _card(random: Random, seat: int, method: Method, least: float) -> CardPuzzle | None:
    variant, play = method.variant, Play.start(method.variant)
    starter, *cards = random.sample(DECK, variant.pack_size)
    for each in range(seat + 1):
        at = Situation(play, _kept(cards[each :: variant.players], each, variant), each, starter)
        if each < seat and at.legal:
            play = play.lay(turn_at(at, rolls_out=False).best())
    # With nothing pegged yet, the score now is also the one that a log gives for the deal.
    if starter.rank == JACK or any(play.totals) or not play.has_choice(at.keep):
        return None
    stakes = _stakes(random, seat, method, _PEGGING_HOLES)
    turn = turn_at(at, stakes, rolls_out=False)
    usual = turn.net_points.index(max(turn.net_points))
    return CardPuzzle(at.keep, at, stakes) if max(turn.wins) - turn.wins[usual] >= least else None


def _kept(cards: list[Card], seat: int, variant: Variant) -> Cards:
    hand = in_order(cards[: variant.dealt])
    return without(hand, best_toss(hand, seat, Model(variant)))
