"""Advice on the next card of the play."""

from collections.abc import Sequence

from cribopt._analysis.discard.seat_values import facing
from cribopt._analysis.pegging.payoffs import search_of
from cribopt._analysis.pegging.rank_plays import PlayRanking, PlayValue, question_of
from cribopt._analysis.pegging.turn import Reply, Turn, goes_out
from cribopt._analysis.winning.goals import SKUNK, Stakes
from cribopt._coach.puzzles import rival_card
from cribopt._report.card_reasons import card_reason, score_reason
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import chance, number, signed
from cribopt._report.score import play_table
from cribopt._report.stakes import (
    GOAL_UNUSED,
    LEVEL,
    NET,
    VISIBLE,
    aim,
    at_stake,
    chance_cells,
    chance_headers,
    changed_by_score,
    how_known,
    how_sure,
    is_level,
    level_note,
    sitting,
    starred,
)
from cribopt._rules.cards import RANK_LETTERS, Card, card_of, pretty
from cribopt._rules.play import GO
from cribopt._rules.position import from_side
from cribopt._support.words import counted, listed

_LIKELIEST, _UNLIKELY = 6, 0.05
_RARE_REPLY = 0.01
_LOST = "they go out"


def ranking_blocks(ranking: PlayRanking) -> list[Block]:
    why = _why(ranking) if ranking.plays and ranking.plays[0].replies is not None else None
    blocks: list[Block] = [_advice(ranking, why[1] if why else "")]
    if ranking.plays:
        blocks.append(_options(ranking))
    if ranking.played:
        blocks.append(play_table(question_of(ranking).situation.play))
    if any(ranking.opponent_holds):
        blocks.append(their_cards(ranking))
    if ranking.plays:
        blocks += [_method(ranking), *(why or ())]
        if ranking.plays[0].replies:
            blocks += reply_blocks(ranking)
    return blocks


def _advice(ranking: PlayRanking, said: str) -> str:
    play = question_of(ranking).situation.play
    at = f" at {starred(ranking.score, play.variant, (ranking.seat,))}" if ranking.score else ""
    start = f"{sitting(play.variant, (ranking.seat,))}{at} with {pretty(ranking.keep)},"
    if not ranking.plays:
        if not play.left[ranking.seat]:
            return f"{start} you have laid all your cards."
        if play.turn is None:
            return f"{start} lay no more: the play has one count, and it is over."
        return f"{start} say go: nothing fits on {ranking.count}."
    best = ranking.plays[0]
    card, count = pretty([best.card]), ranking.count + best.card.value
    move = f"play {card} to make {count}" if ranking.count else f"lead {card}"
    advice = f"{start} {move}" + (f", for {counted(best.points, 'point')}." if best.points else ".")
    if ranking.score:
        advice += f" That {'pegs out, and ' * pegs_out(ranking)}{aim(best)}."
    return "\n".join([advice, *plan(ranking, said)])


def pegs_out(ranking: PlayRanking) -> bool:
    return goes_out(*question_of(ranking), ranking.plays[0].card.rank - 1)


def sureness(ranking: PlayRanking) -> list[str]:
    return how_sure(ranking.plays, [pretty([row.card]) for row in ranking.plays], ranking.rollouts)


def plan(ranking: PlayRanking, said: str = "") -> list[str]:
    """What the score asks for, and what to play next. A reason already `said` is not repeated."""
    best, stakes, lines = ranking.plays[0], question_of(ranking).stakes, sureness(ranking)
    if stakes:
        if not pegs_out(ranking):
            lines.append(" ".join(at_stake(ranking.plays, stakes.races)))
        usual = next(row for row in ranking.plays if not row.behind)
        if best.behind >= VISIBLE and not is_level(best, usual):
            lines.append(_changed_by_score(ranking, usual, said))
    if best.replies and ranking.players == 2 and (steps := _follow_ups(best.replies, stakes)):
        lines.append(steps)
    return lines


def _changed_by_score(ranking: PlayRanking, usual: PlayValue, said: str) -> str:
    best = ranking.plays[0]
    change = changed_by_score(best, usual, f"{pretty([usual.card])} nets")
    why = score_reason(Turn(*question_of(ranking)), best, usual)
    return change if why in said else f"{change} {why}"


def _why(ranking: PlayRanking) -> tuple[Heading, str] | None:
    best = ranking.plays[0]
    if (rival := rival_card(ranking.plays, best)) is None:
        return None
    heading = Heading(f"Why {pretty([best.card])} and not {pretty([rival.card])}")
    return heading, card_reason(Turn(*question_of(ranking)), best, rival)


def _move(word: str) -> str:
    return word if word in (GO, "") else pretty([Card(word)])


def _follow_ups(replies: Sequence[Reply], stakes: Stakes | None) -> str:
    """The follow-ups, with the replies that share one put together: "On 8 or 9, play J"."""
    by_card: dict[str, list[Reply]] = {}
    for reply in replies:
        then = _LOST if stakes and reply.points >= stakes.races[0].theirs else reply.then
        if then and reply.chance >= _RARE_REPLY:
            by_card.setdefault(then, []).append(reply)
    if len(by_card) == 1 and not by_card.keys() & {GO, _LOST}:
        return f"Then play {_move(*by_card)}, on any likely reply that leaves you a turn."
    steps = []
    for then, group in by_card.items():
        ranks = sorted((reply.card for reply in group), key=[*RANK_LETTERS, GO].index)
        cue = listed(map(_move, ranks), "or")
        step = "say go" if then == GO else then if then == _LOST else f"play {_move(then)}"
        steps.append(f"on {cue}, {step}")
    return f"Then {'; '.join(steps)}." if steps else ""


def reply_blocks(ranking: PlayRanking) -> list[Block]:
    """What may follow the best card. Between two players, your answer to each is given too."""
    card, replies = ranking.plays[0].card, ranking.plays[0].replies or ()
    likely = [reply for reply in replies if reply.chance >= _RARE_REPLY]
    is_for_two = ranking.players == 2
    columns = {
        "They play" if is_for_two else "Next card": [_move(reply.card) for reply in likely],
        "Chance": [chance(reply.chance) for reply in likely],
        "For": [str(reply.points) for reply in likely],
    }
    if is_for_two and any(reply.then for reply in likely):
        columns["You play"] = [_move(reply.then or "") or "–" for reply in likely]
    if ranking.score and ranking.plays[0].plays_for != SKUNK:
        columns["You win"] = [chance(reply.win or 0) for reply in likely]
    heading = "Their likely replies to" if is_for_two else "What is likely to follow"
    table = Table(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])
    return [Heading(f"{heading} {pretty([card])}"), table]


def _options(ranking: PlayRanking) -> Table:
    best = ranking.plays[0]
    rows = [
        [
            pretty([row.card]),
            str(ranking.count + row.card.value),
            str(row.points),
            signed(row.value),
            number(row.behind),
            *chance_cells(row, best),
            "◀" if row.card.rank == best.card.rank else LEVEL if is_level(best, row) else "",
        ]
        for row in {row.card: row for row in ranking.plays}.values()
    ]
    return Table(["Card", "Count", "Points", "Net", "Behind", *chance_headers(best), ""], rows)


def their_cards(ranking: PlayRanking) -> str:
    held = sorted(enumerate(ranking.opponent_holds, 1), key=lambda each: -each[1])[:_LIKELIEST]
    listed = ", ".join(
        f"{pretty([card_of(rank)])} ({chance(share)})" for rank, share in held if share > _UNLIKELY
    )
    return f"{'They' if ranking.players == 2 else 'Your opponents'} most likely hold: {listed}."


def _is_out_of_date(ranking: PlayRanking, score: tuple[int, ...]) -> bool:
    at = question_of(ranking).situation
    pegged = from_side(at.play.totals_with_heels(at.starter), at.seat)
    return any(side < points for side, points in zip(score, pegged, strict=True))


def how_found(ranking: PlayRanking) -> str:
    against = facing(ranking.players, ranking.opponent)
    if ranking.rollouts:
        return (
            f"It is sampled from {ranking.rollouts:,} deals that fit the play, against {against}."
        )
    return f"It is a full search against {against}, over every hand that fits the play."


def _method(ranking: PlayRanking) -> str:
    net = f"Net is {NET[ranking.players]} from here on, with this card's points."
    stakes = question_of(ranking).stakes
    if stakes and ranking.plays[0].points > stakes.races[0].mine:
        net += " It stops at the finish."
    lines = [f"{net} {how_found(ranking)}"]
    if any(is_level(ranking.plays[0], row) for row in ranking.plays):
        lines.append(f"{LEVEL} is {level_note(ranking.plays[0])}")
    if ranking.plays[0].rolled and search_of(*question_of(ranking)).is_full:
        lines.append("Leave out --rollout for a full search, which has no error here.")
    if ranking.score:
        lines.append(how_known(ranking.chances, ranking.plays[0]))
        if _is_out_of_date(ranking, ranking.score):
            lines.append("Check --score: it is less than the points already pegged in this deal.")
        if ranking.starter is None:
            lines.append("Add --starter for sharper chances: without it, every cut is averaged.")
    elif ranking.goal != "win":
        lines.append(GOAL_UNUSED)
    return "\n".join(lines)
