"""Finds the daily hands: python -m cribopt._coach.daily_search

A listed hand that is still hard stays, so that new networks change as few dates as they can.
"""

from random import Random

from cribopt._coach import daily_list
from cribopt._coach.daily import best_hand, lead_of, puzzle_of
from cribopt._coach.daily_list import Listed
from cribopt._coach.puzzles import TossPuzzle
from cribopt._rules.cards import DECK, in_order
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.variant import SIX_CARD
from cribopt._support.files import write_whole

# The role, whether there is a score, and whether it must change the toss; and the days in 20 of
# each. A score that clearly changes the dealer's toss, and not to the best hand, is too rare.
_KINDS = {
    (PONE, True, True): 8,
    (PONE, True, False): 2,
    (DEALER, True, False): 6,
    (PONE, False, False): 2,
    (DEALER, False, False): 2,
}
_LEAST_NEED, _MOST_NEED = 4, 26
# The best toss must lead by so many times the error, and by so much in chance or in points.
_ERRORS, _CHANCE, _POINTS = 3, 0.02, 0.4
# The points in hand that the best toss gives up, at least.
_GIVEN_UP = 0.1
# With less chance than this for either side, the game is hardly worth the thought.
_LEAST_CHANCE = 0.08


def is_hard(puzzle: TossPuzzle) -> bool:
    """Whether one toss is clearly the best, and it does not keep the best hand."""
    best, (lead, error) = puzzle.options[0], lead_of(puzzle)
    is_clear = lead >= max(_ERRORS * error, _CHANCE if puzzle.stakes else _POINTS)
    is_open = best.win is None or _LEAST_CHANCE <= best.win <= 1 - _LEAST_CHANCE
    return is_open and is_clear and best_hand(puzzle).hand - best.hand >= _GIVEN_UP


def found(number: int) -> Listed:
    random = Random(f"daily {number}")
    ((role, has_score, must_change),) = random.choices(list(_KINDS), list(_KINDS.values()))
    while True:
        cards = in_order(random.sample(DECK, SIX_CARD.dealt))
        score = tuple(SIX_CARD.target - random.randint(_LEAST_NEED, _MOST_NEED) for _ in range(2))
        listed = Listed(role, cards, score if has_score else None)
        puzzle = puzzle_of(listed)
        if is_hard(puzzle) and not (must_change and puzzle.best == puzzle.for_points):
            return listed


def rewrite_list() -> None:
    old = daily_list.lines() if daily_list.FILE.exists() else []
    kept = {
        number: line
        for number, line in enumerate(old)
        if is_hard(puzzle_of(daily_list.read_line(line)))
    }
    new = (kept.get(number) or found(number).line for number in range(daily_list.DAYS))
    write_whole(daily_list.FILE, "".join(f"{line}\n" for line in new))


if __name__ == "__main__":
    rewrite_list()
