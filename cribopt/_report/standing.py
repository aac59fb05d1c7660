"""A score in a club player's terms: the holes to deal from, who counts out first, and so why to
press or defend."""

from cribopt._analysis.winning.standing import PEGGING, SideStanding, Standing, average_deal
from cribopt._analysis.winning.trades import DEFEND, PRESS, TRADE
from cribopt._analysis.winning.win_odds import SeatOdds
from cribopt._report.numbers import gap, number
from cribopt._rules.variant import Variant
from cribopt._support.words import counted, listed

# By the number of sides, from mine round to the left.
_NAMES = {2: ("you", "they"), 3: ("you", "Left", "Right")}
# By the stance, and by whether I am first out on average cards.
_WHY = {
    (PRESS, True): "So press, to be sure of getting there",
    (PRESS, False): "So press, to get there before them",
    (DEFEND, True): "So defend, to keep them short",
    (DEFEND, False): "So defend, to stop them getting there",
}


def standing_lines(odds: SeatOdds, scores: tuple[int, ...], *, advises: bool) -> list[str]:
    """The last line is the reason for the stance, where the verdict `advises` one."""
    standing = odds.standing
    assert standing
    lines, later, never = [], [], []
    for name, side, score in zip(_NAMES[len(scores)], standing.sides, scores, strict=True):
        if side.deals_from == score:
            lines.append(f"{_capital(_by_hole(name, side, ' now'))}.")
        elif side.deals_from is None:
            never.append(f"{_does(name, 'get')} no more deals")
        else:
            later.append(_by_hole(name, side, " next"))
    lines += [f"On average cards, {listed(later + never)}.", _the_finish(standing, odds)]
    if advises:
        lines.append(_why(standing, odds))
    return lines


def _does(name: str, verb: str) -> str:
    """`you deal`, but `Left deals`."""
    return f"{name} {verb}" if name in _NAMES[2] else f"{name} {verb}s"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _by_hole(name: str, side: SideStanding, when: str) -> str:
    said = f"{_does(name, 'deal')}{when} from {side.deals_from}"
    if side.ahead is None:
        return said
    if side.ahead == 0:
        return f"{said} (a hole to deal from)"
    way = "ahead of" if side.ahead > 0 else "behind"
    return f"{said} ({abs(side.ahead)} {way} hole {side.hole})"


def _the_finish(standing: Standing, odds: SeatOdds) -> str:
    names, first = _NAMES[len(standing.sides)], standing.first_out
    when = {1: "in this deal", 2: "in the next deal"}.get(
        standing.out_in, f"{standing.out_in - 1} deals after this one"
    )
    how = f"{_does(names[first], 'count')} out first, {when}, on the {standing.out_by}"
    if standing.out_by == PEGGING:
        how = f"{_does(names[first], 'peg')} out first, {when}"
    spare = standing.sides[first].spare
    room = counted(spare, "hole") if spare else "nothing"
    short = listed(
        f"{_does(name, 'end')} {-side.spare} short"
        for name, side in zip(names, standing.sides, strict=True)
        if side.spare < 0
    )
    said = f"{_capital(how)}, with {room} to spare. {_capital(short)}."
    chances = [odds.win, *(odds.others_win or [1 - odds.win])]
    if chances[first] < max(chances):
        favoured = names[chances.index(max(chances))].replace("they", "them")
        return f"{said} But cards vary, and the odds favour {favoured}."
    return said


def _why(standing: Standing, odds: SeatOdds) -> str:
    own, theirs = gap(standing.own_trade), gap(standing.own_trade - odds.trade)
    advice = _WHY.get((odds.stance, standing.first_out == 0), "So play for points")
    others = "them" if len(standing.sides) == 2 else "each of them"
    return (
        f"{advice}: {TRADE} holes for you add {own}, and {TRADE} for {others} take back {theirs}."
    )


def standing_note(standing: Standing, variant: Variant) -> str:
    *others, dealer = (number(points, 1) for points in average_deal(variant))
    rivals = "pone" if variant.players == 2 else "the others"
    deals = "the dealer's side" if variant.has_partners else "the dealer"
    note = (
        f"On average cards a deal is {dealer} holes for {deals}, and {listed(others)} for {rivals}."
    )
    if not standing.holes:
        return f"{note} This game is too short to have a hole to deal from."
    return (
        f"{note} Aim to deal from {listed(standing.holes, 'or')}: a dealer who is well behind "
        "such a hole needs better cards than that."
    )
