"""The peg screen."""

from cribopt._analysis.winning.goals import WIN, read_stakes
from cribopt._coach.grading import stakes_now
from cribopt._coach.puzzles import CardPuzzle
from cribopt._engine.situation import Situation
from cribopt._report.document.blocks import Block, Note
from cribopt._report.feedback import why_best
from cribopt._report.numbers import chance, signed
from cribopt._report.peg import how_found, plan, reply_blocks, their_cards
from cribopt._report.stakes import NET, aim, how_known
from cribopt._rules.cards import Cards, some_cards
from cribopt._rules.notation import CardsLike, parse_cards
from cribopt._rules.position import MATCH_POINTS, ScoreLike, read_seats, read_target
from cribopt._rules.show import heels
from cribopt._support.errors import CribbageError
from cribopt._support.words import counted
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.plays import moved, names_around, play_json


def pegging(
    keep: CardsLike,
    table: str,
    seat: int,
    toss: CardsLike = "",
    starter: CardsLike = "",
    played: CardsLike = "",
    move: str | None = None,
    undo: bool = False,
    score: ScoreLike | None = None,
    target: int | None = None,
    explain: bool = False,
) -> Json:
    """The play after any `move`, with advice if it is your turn. `score` is from before the cut."""
    variant = table_named(table)
    seats, target = read_seats(variant, None, seat), read_target(target, variant)
    kept, tossed = _sized("A keep", keep, variant.kept), _sized("A toss", toss, variant.tossed, 0)
    cut = _sized("The starter", starter, 1, 0)
    play = moved(played, variant, move, undo, seat=seat, keep=kept, seen=tossed + cut)
    at = Situation(play, kept, seat, cut[0] if cut else None, tossed)
    stakes = read_stakes(score, variant, seats, WIN, target, MATCH_POINTS)
    stakes = stakes and stakes_now(stakes, at.starter, play)
    is_won = bool(stakes and stakes.position.is_over)
    is_to_choose = play.turn == seat and at.legal and not is_won
    return play_json(play, names_around(variant, seat)) | {
        "hand": at.hand,
        "legal": at.legal if is_to_choose else (),
        "score": stakes and [min(each, target) for each in stakes.position.scores],
        "is_won": is_won,
        "heels": heels(at.starter, variant),
        "advice": _advice(CardPuzzle(at.hand, at, stakes, explain)) if is_to_choose else None,
    }


def _sized(name: str, text: CardsLike, *sizes: int) -> Cards:
    if len(cards := parse_cards(text)) not in sizes:
        raise CribbageError(f"{name} is {some_cards(sizes[0])} at this table, not {len(cards)}.")
    return cards


def _advice(puzzle: CardPuzzle) -> Json:
    ranking, best = puzzle.ranking, puzzle.options[0]
    count = ranking.count + best.card.value
    worth = [f"Makes {count}" + f", for {counted(best.points, 'point')}" * bool(best.points)]
    return {
        "card": best.card,
        "verb": "Play" if ranking.count else "Lead",
        "worth": ". ".join(worth * bool(ranking.count) + [_outlook(puzzle)]),
        "values": {
            row.card: signed(row.value) if row.win is None else chance(row.win)
            for row in puzzle.options
        },
        "reasons": as_json(_reasons(puzzle)) if puzzle.explain else None,
    }


def _outlook(puzzle: CardPuzzle) -> str:
    best = puzzle.options[0]
    return aim(best).capitalize() if puzzle.stakes else f"Nets {signed(best.value)} in the play"


def _reasons(puzzle: CardPuzzle) -> list[Block]:
    ranking, best = puzzle.ranking, puzzle.options[0]
    reason, table = why_best(puzzle)
    blocks = [reason] * puzzle.situation.play.has_choice(puzzle.held)
    blocks += ["\n".join(plan(ranking)), table]
    if best.replies:
        blocks += reply_blocks(ranking)
    notes = [f"Net is {NET[ranking.players]} from here on.", how_found(ranking)]
    notes += [how_known(ranking.chances, best, columns=False)] * bool(puzzle.stakes)
    held = their_cards(ranking) if any(ranking.opponent_holds) else ""
    return [*blocks, held, Note(" ".join(notes))]
