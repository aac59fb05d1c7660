"""Advice on the next card of the play."""

from cribopt._analysis.pegging.rank_plays import PlayRanking, ranked_play
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import counted, number, percent, signed
from cribopt._report.score import play_table
from cribopt._report.stakes import (
    VISIBLE,
    aim,
    chance_cells,
    chance_headers,
    foregone,
    modelled,
    starred,
)
from cribopt._rules.cards import card_of, pretty
from cribopt._rules.position import SEATS

_LIKELIEST, _UNLIKELY = 6, 0.05


def ranking_blocks(ranking: PlayRanking) -> list[Block]:
    blocks: list[Block] = [_advice(ranking)]
    if ranking.plays:
        blocks.append(_options(ranking))
    if ranking.played:
        blocks.append(play_table(ranked_play(ranking)))
    if any(ranking.opponent_holds):
        blocks.append(_their_cards(ranking))
    if ranking.plays:
        blocks.append(_method(ranking))
    return blocks


def _advice(ranking: PlayRanking) -> str:
    at = f" at {starred(ranking.score, ranking.role)}" if ranking.score else ""
    start = f"As {ranking.role}{at} with {pretty(ranking.keep)},"
    if not ranking.plays:
        if not ranked_play(ranking).left[SEATS[ranking.role]]:
            return f"{start} you have laid all your cards."
        return f"{start} say go: nothing fits on {ranking.count}."
    best = ranking.plays[0]
    card, count = pretty([best.card]), ranking.count + best.card.value
    move = f"play {card} to make {count}" if ranking.count else f"lead {card}"
    lines = [
        f"{start} {move}" + (f", for {counted(best.points, 'point')}." if best.points else ".")
    ]
    if ranking.score:
        lines.append(foregone(ranking.plays, ranking.goal) or f"That {aim(best, ranking.goal)}.")
        if best.behind >= VISIBLE:
            lines.append(_changed_by_score(ranking, *ranking.score))
    return "\n".join(lines)


def _changed_by_score(ranking: PlayRanking, mine: int, theirs: int) -> str:
    best = ranking.plays[0]
    usual = next(row for row in ranking.plays if not row.behind)
    my_need, their_need = ranking.target - mine, ranking.target - theirs
    why = (
        "This card pegs out."
        if best.points >= my_need
        else f"You need {my_need} and they need {their_need}, and pone counts first, so your "
        "points and theirs are not worth the same."
    )
    return (
        f"The score changes the advice: {pretty([usual.card])} nets {number(best.behind)} more "
        f"points, but {aim(usual, ranking.goal)}. {why}"
    )


def _options(ranking: PlayRanking) -> Table:
    best = ranking.plays[0]
    rows = [
        [
            pretty([row.card]),
            str(ranking.count + row.card.value),
            str(row.points),
            signed(row.value),
            number(row.behind),
            *chance_cells(row),
            "◀" * (row.card.rank == best.card.rank),
        ]
        for row in {row.card: row for row in ranking.plays}.values()
    ]
    return Table(["Card", "Count", "Points", "Net", "Behind", *chance_headers(best), ""], rows)


def _their_cards(ranking: PlayRanking) -> str:
    held = sorted(enumerate(ranking.opponent_holds, 1), key=lambda each: -each[1])[:_LIKELIEST]
    listed = ", ".join(
        f"{pretty([card_of(rank)])} ({percent(chance, 0)})"
        for rank, chance in held
        if chance > _UNLIKELY
    )
    return f"They most likely hold: {listed}."


def _method(ranking: PlayRanking) -> str:
    lines = [
        "Net is your pegging less theirs from here on, with this card's points. It is a "
        "full search against the solved strategy, over the hands that fit their play."
    ]
    if ranking.score:
        lines.append(modelled(ranking.score, ranking.target))
        if ranking.starter is None:
            lines.append("Add --starter for sharper chances: without it, every cut is averaged.")
    elif ranking.goal != "win":
        lines.append("--goal needs --score, so these are ranked by points.")
    return "\n".join(lines)
