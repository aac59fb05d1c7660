"""When to press and when to defend, and the chances near the end."""

from itertools import groupby, zip_longest

from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._analysis.winning.win_odds import SeatOdds, win_map, win_odds
from cribopt._report.document.blocks import Note, Rich, Table, bold
from cribopt._report.document.drawings import Grid, Shaded
from cribopt._report.document.pages import Section
from cribopt._report.numbers import in_100, percent, short_of_certain, span
from cribopt._rules.variant import Variant
from cribopt._sheets.palette import shade
from cribopt._stats.games import opening_findings

# Holes to go. The steps shorten towards the end, where each hole matters more.
_ENDGAME = (26, 21, 17, 14, 11, 9, 7, 5, 3, 1)
# Half of this grid is near certainty, and the full shade would weigh down the page.
_DEEPEST = 0.7


def _when_level(variant: Variant, score: int, target: int) -> SeatOdds:
    level, seat = (score,) * variant.side_count, variant.players - 1
    odds = win_odds(level, seat=seat, **variant.options, target=target).dealer
    assert odds
    return odds


def board_guide(variant: Variant, target: int) -> Section:
    level = [_when_level(variant, score, target) for score in range(target)]
    decided = [score for score, odds in enumerate(level) if odds.stance != "neutral"]
    stretches = [list(scores) for _, scores in groupby(decided, lambda score: level[score].stance)]
    # A lone hole is the end of a stretch that would start before the board.
    if stretches and len(stretches[0]) == 1:
        del stretches[0]
    if stretches and level[stretches[0][0]].stance == "press":
        stretches.insert(0, [])

    holes, rows = holes_to_deal_from(variant, target), []
    for defend, press in zip_longest(stretches[::2], stretches[1::2], fillvalue=list[int]()):
        hole = next((hole for hole in holes if hole in press), None)
        aim = ["–", "–"] if hole is None else [bold(hole), percent(level[hole].win, 0)]
        rows.append([span(defend), span(press), *aim])
    header = ("Dealer defends", "Dealer presses", "Hole to deal from", "Wins from it")
    first = opening_findings(variant, target)[0]
    advice = Rich(
        "With the scores about level, **press** (take risks to score) or **defend** (give up "
        "points to hold them back) as below."
        + " Pone does the opposite." * (variant.side_count == 2)
        + f" The first dealer wins **{percent(first.value, 0)}** of games."
    )
    note = Note(
        "Press where a trade of equal points helps you. It helps the dealer most at the hole to "
        "deal from, so aim to be there on your deal."
    )
    table = Table(header, rows, labels=2, widths=(6, 6, 7, 5), centred=(2,))
    return Section("Board position", [advice, table, note])


def endgame(variant: Variant, target: int) -> Section:
    chances = win_map(variant, variant.players - 1, target)
    scores, rivals = [target - holes for holes in _ENDGAME], variant.side_count - 1
    cells = [[_in_100(chances[dealer][(pone,) * rivals]) for pone in scores] for dealer in scores]
    labels = [str(score) for score in scores]
    across = "pone’s" if rivals == 1 else "both of the others’"
    note = Note(f"Scores before the deal: the dealer’s down the side, {across} across.")
    return Section("The endgame: dealer’s % chance", [Grid(labels, labels, cells), note])


def _in_100(chance: float) -> Shaded:
    return Shaded(in_100(short_of_certain(chance)), shade(_DEEPEST * chance))
