"""Help for a person who has yet to choose: the answer in a game, and a nudge in a drill."""

from cribopt._analysis.motifs.names import MOTIFS
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle, runner_up
from cribopt._controllers.training import Task
from cribopt._report.numbers import chance, signed
from cribopt._rules.cards import card_of, in_order, named, pretty
from cribopt._rules.show import HandScore
from cribopt._support.words import counted, listed

_NOUNS = {
    "fifteen": "fifteens",
    "pair": "pairs",
    "run": "runs",
    "flush": "the suits",
    "nobs": "the suits",
}


def hint_line(puzzle: Puzzle, *, with_tip: bool = True) -> str:
    to_win = f"{chance(puzzle.options[0].win or 0)} to win"
    if isinstance(puzzle, TossPuzzle):
        best = puzzle.options[0]
        advice = f"toss {named(best.toss)} and keep {named(best.keep)}"
        worth = f"{signed(best.total)} points"
    else:
        advice = f"lay {pretty(puzzle.best)}"
        worth = f"{signed(puzzle.options[0].value)} points in the rest of the play"
    return f"Hint: {advice} ({worth}, {to_win}). {_tip(puzzle) if with_tip else ''}".strip()


def _tip(puzzle: Puzzle) -> str:
    motif = puzzle.motif
    return MOTIFS[motif.name].tip if motif else ""


def nudge(task: Task, *, with_tip: bool = True) -> str:
    """Something that narrows the answer without giving it."""
    if isinstance(task, HandScore):
        return f"Hint: {_to_count(task)}"
    narrower = _to_toss(task) if isinstance(task, TossPuzzle) else _to_lay(task)
    return f"Hint: {narrower} {_tip(task) if with_tip else ''}".strip()


def _to_count(score: HandScore) -> str:
    if not score.items:
        return "some hands hold less than they seem to."
    kinds = listed(dict.fromkeys(_NOUNS[item.kind] for item in score.items))
    return f"find {counted(len(score.items), 'thing')}. Look at {kinds}."


def _to_toss(puzzle: TossPuzzle) -> str:
    best, rival = puzzle.options[0].toss, runner_up(puzzle.options).toss
    if len(best) == 1:
        return f"choose between {' and '.join(pretty([card]) for card in in_order(best + rival))}."
    # A card that the runner-up tosses too leaves the real choice open.
    card = next((card for card in best if card in rival), best[0])
    return f"one of the cards to toss is {pretty([card])}."


def _to_lay(puzzle: CardPuzzle) -> str:
    cards = list(dict.fromkeys(card_of(option.card.rank) for option in puzzle.options))
    return f"it is not {pretty(cards[-1:])}." if len(cards) > 2 else "weigh what can follow."
