"""The peg screen."""

from collections.abc import Sequence

from cribopt._analysis.winning.goals import WIN, Stakes, read_stakes
from cribopt._coach.grading import stakes_now
from cribopt._coach.puzzles import CardPuzzle
from cribopt._engine.situation import Situation
from cribopt._report.commentary import NAMES
from cribopt._report.document.blocks import Block, Note
from cribopt._report.feedback import why_best
from cribopt._report.numbers import chance, signed
from cribopt._report.peg import how_found, pegs_out, plan, reply_blocks, sureness, their_cards
from cribopt._report.stakes import NET, aim, aimed_chance, how_known, is_certain, is_level
from cribopt._rules.cards import Card, Cards, some_cards
from cribopt._rules.notation import CardsLike, parse_cards
from cribopt._rules.play import Play
from cribopt._rules.position import MATCH_POINTS, ScoreLike, read_seats, read_target
from cribopt._rules.sequence import read_sequence
from cribopt._rules.show import heels
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError
from cribopt._support.words import counted
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.leaders import leaders
from cribopt._web.plays import names_around, play_json
from cribopt._web.tapped import after_taps


def pegging(
    keep: CardsLike,
    table: str,
    seat: int,
    toss: CardsLike = "",
    starter: CardsLike = "",
    played: CardsLike = "",
    moves: Sequence[str] = (),
    score: ScoreLike | None = None,
    target: int | None = None,
    explain: bool = False,
) -> Json:
    """The play after any `moves` that have been tapped since, with advice if it is your turn.
    `score` is from before the cut."""
    variant = table_named(table)
    target = read_target(target, variant)
    at, _ = read_turn(variant, keep, seat, toss, starter, played, score, target)
    start = _before_the_cut(variant, seat, score, target)
    play, refusals = after_taps(
        at.play,
        moves,
        seat=seat,
        keep=at.keep,
        seen=(*at.toss, *filter(None, [at.starter])),
        is_won=lambda play: _is_won(start and stakes_now(start, at.starter, play)),
    )
    at = Situation(play, at.keep, seat, at.starter, at.toss)
    stakes = start and stakes_now(start, at.starter, play)
    scores = start and _scores(start, at.starter, play)
    is_to_choose = has_a_card_to_lay(at, stakes)
    return play_json(play, names_around(variant, seat)) | {
        "refusals": refusals,
        "hand": at.hand,
        "legal": at.legal if is_to_choose else (),
        "score": scores,
        "ending": _ending(variant, scores.index(target)) if scores and target in scores else None,
        "heels": heels(at.starter, variant),
        "advice": _advice(CardPuzzle(at.hand, at, stakes, explain)) if is_to_choose else None,
    }


def _scores(start: Stakes, starter: Card | None, play: Play) -> list[int]:
    """The score now, or when the first side went out."""
    position, sides = start.position, play.variant.side_count
    pegged = [(play.players - 1, heels(starter, play.variant))]
    for seat, points in pegged + [(laid.seat, laid.points) for laid in play.plays]:
        if not position.is_over:
            position = position.after([points * (side == seat % sides) for side in range(sides)])
    return [min(score, position.target) for score in position.scores]


def _ending(variant: Variant, winner: int) -> str:
    if variant.side_count == 2 or winner == 0:
        return f"That ends the game. {'They' if winner else 'You'} win."
    return f"That ends the game. {NAMES[variant.players].sides[winner]} wins."


def read_turn(
    variant: Variant,
    keep: CardsLike,
    seat: int,
    toss: CardsLike,
    starter: CardsLike,
    played: CardsLike,
    score: ScoreLike | None,
    target: int,
) -> tuple[Situation, Stakes | None]:
    """What you see, and the stakes with the pegging added to the score."""
    seats = read_seats(variant, None, seat)
    kept, tossed = _sized("A keep", keep, variant.kept), _sized("A toss", toss, variant.tossed, 0)
    cut = _sized("The starter", starter, 1, 0)
    play = read_sequence(played, variant, seat=seat, keep=kept, seen=tossed + cut)
    at = Situation(play, kept, seat, cut[0] if cut else None, tossed)
    start = _before_the_cut(variant, seats[0], score, target)
    return at, start and stakes_now(start, at.starter, play)


def _before_the_cut(
    variant: Variant, seat: int, score: ScoreLike | None, target: int
) -> Stakes | None:
    return read_stakes(score, variant, (seat,), WIN, target, MATCH_POINTS)


def _is_won(stakes: Stakes | None) -> bool:
    return bool(stakes and stakes.position.is_over)


def has_a_card_to_lay(at: Situation, stakes: Stakes | None) -> bool:
    return at.play.turn == at.seat and bool(at.legal) and not _is_won(stakes)


def _sized(name: str, text: CardsLike, *sizes: int) -> Cards:
    if len(cards := parse_cards(text)) not in sizes:
        raise CribbageError(f"{name} is {some_cards(sizes[0])} at this table, not {len(cards)}.")
    return cards


def _advice(puzzle: CardPuzzle) -> Json:
    """A full search, a forced card or a certain result has no `leaders` to roll out."""
    ranking, rows, best = puzzle.ranking, puzzle.options, puzzle.options[0]
    is_in_doubt = ranking.method == "sampled" and len(puzzle.situation.ranks) > 1
    is_in_doubt &= not (pegs_out(ranking) or is_certain(rows))
    count = ranking.count + best.card.value
    worth = [f"Makes {count}" + f", for {counted(best.points, 'point')}" * bool(best.points)]
    worth += ["That pegs out"] * pegs_out(ranking)
    return {
        "card": best.card,
        "verb": "Play" if ranking.count else "Lead",
        "worth": ". ".join(worth * bool(ranking.count) + [_outlook(puzzle)]),
        "values": {
            row.card: chance(aimed_chance(row)) if puzzle.stakes else signed(row.value)
            for row in rows
        },
        "level": [row.card for row in rows if is_level(best, row)],
        "lines": sureness(ranking),
        "leaders": leaders(rows, [(row.card,) for row in rows]) if is_in_doubt else None,
        "reasons": as_json(_reasons(puzzle)) if puzzle.explain else None,
    }


def _outlook(puzzle: CardPuzzle) -> str:
    best = puzzle.options[0]
    return aim(best).capitalize() if puzzle.stakes else f"Nets {signed(best.value)} in the play"


def _reasons(puzzle: CardPuzzle) -> list[Block]:
    ranking, best = puzzle.ranking, puzzle.options[0]
    reason, table = why_best(puzzle)
    blocks = [reason] * puzzle.situation.play.has_choice(puzzle.held)
    beside_the_advice, lines = sureness(ranking), plan(ranking, str(reason))
    blocks += ["\n".join(line for line in lines if line not in beside_the_advice), table]
    if best.replies:
        blocks += reply_blocks(ranking)
    notes = [f"Net is {NET[ranking.players]} from here on.", how_found(ranking)]
    notes += [how_known(ranking.chances, best, columns=False)] * bool(puzzle.stakes)
    held = their_cards(ranking) if any(ranking.opponent_holds) else ""
    return [*blocks, held, Note(" ".join(notes))]
