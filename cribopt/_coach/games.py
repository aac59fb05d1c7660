"""A game's chances, and how its result splits into luck and errors."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from cribopt._coach.chances import chance_after, chance_before, worth_of_a_point
from cribopt._coach.decisions import Decision
from cribopt._coach.game_rows import Played, chance_lost
from cribopt._coach.grading import Method, logged_deal, own_decisions
from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._logs.game_record import GameRecord
from cribopt._logs.outcome import outcome_by_cards
from cribopt._logs.own_play import whole_play
from cribopt._rules.position import read_match_points, skunk_in
from cribopt._support.results import Result


@dataclass(frozen=True, slots=True)
class ReviewedGame(Result):
    """One game, in chances of winning: `result` = `start` + `luck` − `loss` + `opponent_loss`.

    `result` is 1 or 0, or `None` for an unfinished game. The luck is `None` then too, and in a game
    without both cards and scores. `loss` is for the game as finally played. It includes `muggins`,
    which is what miscounting cost, and leaves out `taken_back`, which is what undos saved.
    `opponent_loss` is `None` if none of theirs is known, and the luck includes whatever is not.

    `rows` are all the game's lines, and `lines` those of its deals that have a score. `chances` has
    yours before each of those, and then the result. At the `estimated` lines, missing suits leave
    the score open. `score` is the final one or the last, and `None` unless it is known exactly:
    then `score_range` has its bounds, if there are any. `mistakes` are among the first choices.
    """

    first_line: int
    result: int | None
    start: float
    luck: float | None
    loss: float
    opponent_loss: float | None
    chances: tuple[float, ...]
    luck_of_deal: float | None
    luck_of_cut: float | None
    other_luck: float | None
    lines: tuple[int, ...]
    score: Scores | None
    mistakes: tuple[Decision, ...]
    game: str | None
    date: str | None
    sheet: str | None
    file: str | None
    id: str
    rows: tuple[int, ...]
    target: int
    game_points: float | None
    spread: int | None
    score_range: tuple[Scores, Scores] | None
    estimated: tuple[int, ...]
    muggins: float
    taken_back: float
    method: str = "modelled"


def _cost_of_muggins(deal: LoggedDeal, after: Scores | None) -> float:
    """The chance that the deal would have left without them, less the one that it did."""
    if not (deal.muggins and after):
        return 0.0
    by_cards = outcome_by_cards(deal, whole_play(deal) if deal.role else None)
    undone = tuple([max(score - more, 0) for score, more in zip(after, deal.muggins, strict=True)])
    return chance_after(deal, undone if by_cards.lacks else by_cards.least) - chance_after(
        deal, after
    )


def _loss_in(deal: LoggedDeal, played: Played) -> float:
    """As finally played. A deal whose score is left open was graded by points."""
    if not logged_deal(played.graded).role:
        return 0.0
    if deal.most_score:
        return worth_of_a_point(deal) * fsum(each.loss for each in played.graded.decisions)
    return chance_lost(played.graded) - played.taken_back


def reviewed_game(
    record: GameRecord, played: Sequence[Played], method: Method | None = None
) -> ReviewedGame:
    """`played` has the grades of any of its rows."""
    grades = {each.graded.line: each for each in played}
    scored = {line: deal for line, deal in record.deals.items() if deal.score}
    chances = {line: chance_before(deal) for line, deal in scored.items()}
    start = next(iter(chances.values())) if chances else chance_before(record.first)
    graded = {line: grades[line] for line in scored if line in grades}

    afters = [*(deal.score for deal in list(scored.values())[1:]), record.least]
    miscounts = [
        _cost_of_muggins(deal, after)
        for (line, deal), after in zip(scored.items(), afters, strict=False)
        if line in graded
    ]
    muggins = fsum(cost for cost in miscounts if cost > 0)
    loss = muggins + fsum(_loss_in(scored[line], each) for line, each in graded.items())
    of_theirs = [each.opponent_loss for each in graded.values() if each.opponent_loss is not None]
    of_theirs += [-cost for cost in miscounts if cost < 0]
    theirs = fsum(of_theirs) if of_theirs else None

    result = None if record.won is None else int(record.won)
    luck = dealt = cut = rest = None
    if result is not None and any(deal.cards and deal.role for deal in scored.values()):
        seated = {line: each.graded for line, each in graded.items() if scored[line].role}
        luck = result - start + loss - (theirs or 0)
        dealt = fsum(deal.win - chances[at] for at, deal in seated.items() if deal.win is not None)
        cut = fsum(deal.luck_of_cut or 0 for deal in seated.values())
        rest = luck - dealt - cut

    score, least, most = record.score, record.least, record.most
    first, typed = played[0].graded if played else None, typed_points(record)
    return ReviewedGame(
        first_line=min(record.deals),
        result=result,
        start=start,
        luck=luck,
        loss=loss,
        opponent_loss=theirs,
        chances=(*chances.values(), *([] if result is None else [float(result)])),
        luck_of_deal=dealt,
        luck_of_cut=cut,
        other_luck=rest,
        lines=tuple(scored),
        score=score,
        mistakes=tuple(d for d in own_decisions(each.graded for each in played) if d.severity),
        game=record.first.game,
        date=record.date,
        sheet=first.sheet if first else None,
        file=first.file if first else None,
        id=record.id,
        rows=tuple(record.deals),
        target=record.first.target,
        game_points=points_by_score(record, method or Method()) if typed is None else typed,
        spread=score[0] - max(score[1:]) if score and result is not None else None,
        score_range=(least, most) if least and most and not score else None,
        estimated=tuple(line for line, deal in scored.items() if deal.most_score),
        muggins=muggins,
        taken_back=fsum(each.taken_back for each in graded.values()),
    )


def typed_points(record: GameRecord) -> float | None:
    """The game points on a score card."""
    typed = [deal.game_points for deal in record.deals.values() if deal.game_points is not None]
    return typed[-1] if typed else None


def points_by_score(record: GameRecord, method: Method) -> float | None:
    """A win whose score is not known counts as the least that it can."""
    if not record.won:
        return None if record.won is None else 0.0
    skunk = skunk_in(record.most, record.first.target) if record.most else 0
    return read_match_points(method.match_points)[skunk]
