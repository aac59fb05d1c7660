"""An answer from the deck, laid out for people."""

import re
from collections.abc import Iterator, Sequence

from cribopt._report.deck_words import (
    asked,
    group_heading,
    group_name,
    grouping,
    how_many,
    is_by_figure,
    method_of,
    share_of,
)
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number, signed
from cribopt._rules.cards import Card, in_order, pretty
from cribopt._support.words import counted
from cribopt._sweep.query.answer import DealCount, DeckAnswer, RuleCost, SeatAnswer, TossCount
from cribopt._sweep.query.conditions import SUBJECTS
from cribopt._sweep.query.parser import TAKEN

_TOSS_LINES, _MOST_PARTNERS, _GROUP_LINES, _WIDEST_HEADING = 6, 6, 15, 14
# A toss joins the line of a commoner one if it is made at least this share as often.
_ALIKE = 0.4


def deck_blocks(answer: DeckAnswer) -> list[Block]:
    """The answer for each role, and then the evidence."""
    seats = {role: answer.seat(role) for role in answer.roles}
    blocks: list[Block] = ["\n".join(_opening(answer))]
    matched = {role: seat for role, seat in seats.items() if seat.matching}
    if matched and not answer.rules:
        blocks.append(_means(matched))
    for role, seat in matched.items():
        if answer.by:
            blocks += [Heading(f"As {role}, by {grouping(answer)}"), *_groups(answer, seat)]
        elif seat.rule and seat.rule.worst:
            blocks += [Heading(f"Where it is most wrong, as {role}"), _worst(seat.rule)]
        elif not seat.rule:
            blocks += [Heading(f"What {'the dealer' if seat is answer.dealer else role} tosses")]
            blocks += [_tosses(seat.tosses)]
    if matched and not (answer.by or answer.rules):
        blocks += [Heading("The hand's chance of each score"), _scores(matched)]
    estimate = " Games are an estimate." if answer.rules else ""
    return [*blocks, method_of(answer) + estimate]


def _opening(answer: DeckAnswer) -> Iterator[str]:
    if answer.condition or answer.given or not answer.rules:
        yield f"Deals: {asked(answer)}"
        if re.search(r"\b(hand|crib)\b", asked(answer)):
            yield "A hand or a crib there is its mean over every cut."
        counts = {role: _how_many(answer, answer.seat(role)) for role in answer.roles}
        if len(set(counts.values())) == 1:
            counts = {" or ".join(counts): counts[answer.roles[0]]}
        yield from (f"As {role}, {count}." for role, count in counts.items())
    if answer.rules:
        yield f"Rule: {', then '.join(f'“{rule}”' for rule in answer.rules)}"
    for role in answer.roles:
        if rule := answer.seat(role).rule:
            yield from _rule_lines(role, rule, is_narrowed=bool(answer.condition or answer.given))


def _how_many(answer: DeckAnswer, seat: SeatAnswer) -> str:
    return how_many(seat) if answer.condition or not seat.deals else counted(seat.deals, "deal")


def _rule_lines(role: str, rule: RuleCost, *, is_narrowed: bool) -> Iterator[str]:
    def verdict(right: float, cost: float, games: float) -> str:
        if not cost:
            return "always finds a best toss"
        deals, each = "deals", "a deal, or"
        if is_narrowed:
            deals, each = "these deals", "on each. Over all play, that is"
        return (
            f"finds a best toss on {share_of(right)} of {deals}, and loses {_points(cost)} points "
            f"{each} about {share_of(games)} of games"
        )

    if not rule.applies:
        yield f"As {role}, it never forbids a toss. To look at only some deals, use --given."
        return
    yield f"As {role}, it {verdict(rule.right, rule.cost, rule.games)}."
    if rule.cost_at_random - rule.cost > 1e-9:
        blind = verdict(rule.right_at_random, rule.cost_at_random, rule.games_at_random)
        yield f"That is with the best toss that it allows. A random one of those {blind}."


def _points(cost: float) -> str:
    return "under 0.001" if 0 < cost < 0.001 else number(cost, 3)


def _mean_cells(count: DealCount) -> list[str]:
    hand, peg, total = count.hand, count.peg, count.total
    if hand is None or total is None:
        return ["–"] * 4
    # The crib is shown as it counts for the seat, so that the row adds up.
    crib = total - hand - (peg or 0)
    return [number(hand), signed(crib), "–" if peg is None else signed(peg), number(total)]


def _means(seats: dict[str, SeatAnswer]) -> Table:
    rows = [[role.capitalize(), *_mean_cells(seat)] for role, seat in seats.items()]
    return Table(("Means", "Hand", "Crib", "Peg", "Total"), rows)


def folded(tosses: Sequence[TossCount]) -> Iterator[tuple[str, list[TossCount]]]:
    """Lines such as `K with 9, 10, Q`, each started by the commonest toss that is left."""
    left = list(tosses)
    while left:
        first = left[0]
        near = [toss for toss in left if toss.deals >= _ALIKE * first.deals]
        lines = {
            rank: [toss for toss in near if rank in toss.ranks][:_MOST_PARTNERS]
            for rank in first.ranks
        }
        rank = max(lines, key=lambda each: sum(toss.deals for toss in lines[each]))
        left = [toss for toss in left if toss not in lines[rank]]
        yield _line_name(rank, lines[rank]), lines[rank]


def _line_name(rank: Card, line: Sequence[TossCount]) -> str:
    if len(line) == 1:
        return pretty(line[0].ranks)
    partners = in_order(toss.ranks[toss.ranks[0] == rank] for toss in line)
    return f"{pretty([rank])} with {', '.join(pretty([each]) for each in partners)}"


def _tosses(tosses: Sequence[TossCount]) -> Table:
    lines = sorted(folded(tosses), key=lambda line: -sum(toss.deals for toss in line[1]))
    shown = lines if len(lines) <= _TOSS_LINES + 1 else lines[:_TOSS_LINES]
    rows = [
        [name, _example(line[0]), share_of(sum(toss.share for toss in line))]
        for name, line in shown
    ]
    if rest := [toss for _, line in lines[len(shown) :] for toss in line]:
        rows.append([f"{len(rest)} others", "", share_of(sum(toss.share for toss in rest))])
    return Table(("Toss", "For example", "Deals"), rows, labels=2)


def _example(toss: TossCount) -> str:
    return f"{pretty(card for card in toss.cards if card not in toss.toss)} ({pretty(toss.toss)})"


def _scores(seats: dict[str, SeatAnswer]) -> Table:
    """The scores that can be made, down two columns."""
    chances = zip(*(seat.hand_distribution for seat in seats.values()), strict=True)
    rows = [
        [str(score), *(share_of(chance) if chance else "–" for chance in each)]
        for score, each in enumerate(chances)
        if any(each)
    ]
    header = ["Score", *(role.capitalize() for role in seats)]
    half = -(-len(rows) // 2)
    right = [*rows[half:], [""] * len(header)]
    paired = [[*one, "", *other] for one, other in zip(rows[:half], right, strict=False)]
    return Table([*header, "", *header], paired, labels=0)


def _worst(rule: RuleCost) -> Table:
    rows = [
        [*map(pretty, (each.cards, each.toss, each.best)), number(each.cost)] for each in rule.worst
    ]
    return Table(("Deal", "It tosses", "Best", "Cost"), rows, labels=3)


def _groups(answer: DeckAnswer, seat: SeatAnswer) -> Iterator[Block]:
    groups, heading = seat.groups, "Taken" if answer.by == TAKEN else group_heading(answer)
    if answer.by in SUBJECTS:
        groups = tuple(count for count in groups if count.matching)[:_GROUP_LINES]
    header = ["" if len(heading) > _WIDEST_HEADING else heading, "Deals"]
    header += ["Matching", "Share"] if answer.condition else ["Of all"]
    header += ["Right", "Cost", "At random"] if answer.rules else ["Hand", "Crib", "Peg", "Total"]
    yield Table(header, [_group_row(answer, count, seat.deals) for count in groups])
    if more := answer.by in SUBJECTS and sum(
        bool(each.matching) for each in seat.groups[len(groups) :]
    ):
        yield f"There are {more:,} more, which --format csv lists."
    if is_by_figure(answer):
        yield "Groups go by the figure rounded down."


def _group_row(answer: DeckAnswer, count: DealCount, deals: int) -> list[str]:
    row = [group_name(answer, count), f"{count.deals:,}"]
    if answer.condition:
        row += [f"{count.matching:,}", share_of(count.share)]
    else:
        row += [share_of(count.deals / deals)]
    if not answer.rules:
        return row + _mean_cells(count)
    if not (rule := count.rule):
        return [*row, "–", "–", "–"]
    return [*row, share_of(rule.right), number(rule.cost, 3), number(rule.cost_at_random, 3)]
