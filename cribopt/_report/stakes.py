"""Words and columns that advice by score shares between tosses and plays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from cribopt._analysis.winning.goals import DECIDED, POINTS, SAME_POINTS, SKUNK, WIN, Stakes
from cribopt._analysis.winning.races import Race
from cribopt._report.numbers import chance, gap, number, percent, signed
from cribopt._rules.play import seat_name
from cribopt._rules.position import Seats, dealer_from, role_of
from cribopt._rules.variant import Variant

if TYPE_CHECKING:
    from cribopt._analysis.pegging.evidence import Evidence

# Fewer points than this print as 0.00, and a smaller gap in winning chance as 0.0%.
VISIBLE, VISIBLE_CHANCE = 0.005, 0.0005
LEVEL = "≈"
GOAL_UNUSED = "--goal needs --score, so these are ranked by points."
# What net pegging is, by the number of players.
NET = {
    2: "your pegging less theirs",
    3: "your pegging less half of theirs",
    4: "your side's pegging less theirs",
}
_LINES = ("the finish", "the skunk line", "the double-skunk line")


class Chances(Protocol):
    @property
    def behind(self) -> float: ...
    @property
    def win(self) -> float | None: ...
    @property
    def win_behind(self) -> float | None: ...
    @property
    def match_points(self) -> float | None: ...
    @property
    def plays_for(self) -> str: ...
    @property
    def skunk(self) -> float | None: ...
    @property
    def skunked(self) -> float | None: ...
    @property
    def error(self) -> float: ...
    @property
    def rolled(self) -> bool: ...


def starred(score: tuple[int, ...], variant: Variant, seats: Seats) -> str:
    """`98*-104`: yours first, with a star on the dealer if the seats show who that is."""
    stars = {dealer_from(variant, seat) for seat in seats}
    return "-".join(f"{side}{'*' * ({at} == stars)}" for at, side in enumerate(score))


def sitting(variant: Variant, seats: Seats) -> str:
    """`As pone`, or `As second player` where a role does not say enough."""
    if variant.has_partners and len(seats) > 1:
        return "On the dealer's side" if variant.players - 1 in seats else "On pone's side"
    is_one_of_several = len(seats) == 1 and variant.players > 2 and seats[0] < variant.players - 1
    name = seat_name(seats[0], variant.players) if is_one_of_several else role_of(variant, seats[0])
    return f"As {name.removeprefix('the ')}"


def _is_losing(best: Chances) -> bool:
    return (best.win or 0) < 0.5


def chance_cells(row: Chances, best: Chances) -> list[str]:
    if row.win is None or row.match_points is None:
        return []
    middle = gap(row.win_behind or 0)
    if best.plays_for == SKUNK:
        middle = chance((row.skunked if _is_losing(best) else row.skunk) or 0)
    return [chance(row.win), middle, signed(row.match_points)]


def chance_headers(best: Chances) -> list[str]:
    middle = "Cost" if best.plays_for != SKUNK else "Skunked" if _is_losing(best) else "Skunk"
    return [] if best.win is None else ["Win", middle, "Match"]


def aimed_chance(row: Chances) -> float:
    """Of the win; or, where that is what it plays for, of making a skunk or escaping one."""
    if row.plays_for != SKUNK:
        return row.win or 0
    return 1 - (row.skunked or 0) if _is_losing(row) else row.skunk or 0


def is_certain(rows: Sequence[Chances]) -> bool:
    """Whether the chance that they play for is 0% for them all, or 100%."""
    chances = {chance(aimed_chance(row)) for row in rows}
    return rows[0].plays_for in (WIN, SKUNK) and chances in ({"0%"}, {"100%"})


def aim(row: Chances) -> str:
    """What a choice achieves of what it plays for."""
    if row.plays_for == WIN:
        return f"wins {chance(aimed_chance(row))}"
    if row.plays_for == SKUNK:
        does = "escapes a skunk" if _is_losing(row) else "skunks them"
        return f"{does} in {chance(aimed_chance(row))} of games"
    return f"nets {signed(row.match_points or 0)} match points"


def shortfall(best: Chances, other: Chances) -> str | None:
    """What a choice gives up of what they play for, or `None` if that is too little to print."""
    if best.plays_for != WIN:
        lost = (best.match_points or 0) - (other.match_points or 0)
        if lost >= VISIBLE:
            return f"{number(lost)} match points"
    # A choice that reopens a won game can be last though it has the most match points.
    lost = (best.win or 0) - (other.win or 0)
    return f"{gap(lost)} in winning chance" if lost >= VISIBLE_CHANCE else None


def lead_over(best: Chances, other: Chances) -> float:
    """In the unit that orders the choices."""
    if best.plays_for == POINTS:
        return other.behind
    if best.plays_for == WIN:
        return other.win_behind or 0
    return abs((best.match_points or 0) - (other.match_points or 0))


def is_level(best: Chances, other: Chances) -> bool:
    """Whether a choice is behind the best, but by less than the error of that gap. One that was
    not played out comes after those that were, even where it is not behind."""
    lead = lead_over(best, other)
    return (lead > SAME_POINTS or best.rolled != other.rolled) and lead <= other.error


def lead_and_error(best: Chances, other: Chances) -> tuple[str, str]:
    """With a place more where the error is small."""
    lead = lead_over(best, other)
    if best.plays_for == WIN:
        places = 1 if other.error >= 0.001 else 2
        return percent(lead, places), percent(other.error, places)
    places = 2 if other.error >= 0.03 else 3
    return number(lead, places), number(other.error, places)


def _with_error(best: Chances, other: Chances) -> str:
    unit = {WIN: "", POINTS: " points"}.get(best.plays_for, " match points")
    return " ± ".join(lead_and_error(best, other)) + unit


def how_sure(rows: Sequence[Chances], names: Sequence[str], rollouts: int | None) -> list[str]:
    """Whether the best choice's lead stands. It is said only after a rollout, or if in doubt."""
    best = rows[0]
    behind = [
        (row, name)
        for row, name in zip(rows, names, strict=True)
        if lead_over(best, row) > SAME_POINTS
    ]
    rivals = [each for each in behind if each[0].rolled] if best.rolled else behind
    if not rivals:
        return []
    other, name = next((each for each in rivals if is_level(best, each[0])), rivals[0])
    lead = f"{names[0]} is ahead of {name} by {_with_error(best, other)}"
    if best.rolled:
        verdict = "That is not settled." if is_level(best, other) else "That is settled."
        rolled = {name for row, name in zip(rows, names, strict=True) if row.rolled}
        which = "" if rows[-1].rolled else f" of the first {len(rolled)} tosses"
        return [f"After {rollouts:,} play-outs each{which}, {lead}. {verdict}"]
    is_worth_saying = other.error >= (VISIBLE_CHANCE if best.plays_for == WIN else VISIBLE)
    return [f"It is close: {lead}."] if is_level(best, other) and is_worth_saying else []


def level_note(best: Chances) -> str:
    closer = "A longer rollout" if best.rolled else "--rollout N"
    return f"level with the best, within the error. {closer} looks closer."


def skunk_race(races: Sequence[Race], is_winning: bool) -> Race:
    """The race to the next skunk line that the loser has to pass."""
    lines = [
        race for race in races if race.worth and (race.their_line if is_winning else race.my_line)
    ]
    return min(lines, key=lambda race: sum(race.needs))


def _needs(race: Race) -> str:
    return " and ".join(map(str, race.needs[1:]))


def the_score(stakes: Stakes) -> str:
    position, game = stakes.position, stakes.races[0]
    score = starred(position.scores, position.variant, position.seats)
    return f"The score is {score}: you need {game.mine} and they need {_needs(game)}."


def for_the_skunk(race: Race) -> str:
    if race.my_line:
        line = _LINES[race.my_line]
        return f"The game is as good as lost, so play for {line}: you need {race.mine} to pass it."
    line = _LINES[race.their_line]
    need = f"they need {_needs(race)} to pass it"
    return f"The game is as good as won, so hold them behind {line}: {need}."


def at_stake(rows: Sequence[Chances], races: Sequence[Race]) -> list[str]:
    """What each side needs, and what is left to play for if the game is as good as decided."""
    chances = [row.win or 0 for row in rows]
    if rows[0].plays_for == SKUNK:
        return [for_the_skunk(skunk_race(races, chances[0] > 0.5))]
    lines = [f"You need {races[0].mine} and they need {_needs(races[0])}."]
    is_settled = min(chances) >= 1 - DECIDED or max(chances) <= DECIDED
    if is_settled and rows[0].plays_for == WIN and len(rows) > 1 and rows[0].behind < VISIBLE:
        how = "" if is_certain(rows) else " all but surely"
        lines.append(f"Every choice{how} {'wins' if chances[0] > 0.5 else 'loses'}.")
    return lines


def changed_by_score(best: Chances, usual: Chances, has_more: str) -> str:
    """`has_more` names the choice with the most points, such as "5 K averages"."""
    start = f"{has_more} {number(best.behind)} more points"
    if cost := shortfall(best, usual):
        return f"The score changes the advice: {start}, but costs {cost}."
    return f"{start}, but is a shade worse at this score."


def going_out(race: Race) -> str:
    return f"past {_LINES[race.my_line]}" if race.my_line else "out"


def pegging_reason(evidence: "Evidence", is_mine: bool) -> str:
    """A clause, such as "you peg 2 or more in 40% of deals, against 31%"."""
    race, points, first, second = evidence.race, evidence.points, evidence.first, evidence.second
    if is_mine:
        event = f"you peg {going_out(race) if points >= race.mine else f'{points} or more'}"
    else:
        first, second = 1 - first, 1 - second
        event = "they peg nothing" if points == 1 else f"you hold them under {points}"
        if points == race.theirs:
            needed = f"under the {points} points" if points > 1 else "off the one point"
            event = f"you hold them {needed} that they need"
    return how_often(event, first, second)


def how_often(event: str, first: float, second: float) -> str:
    return f"{event} in {chance(first)} of deals, against {chance(second)}"


def how_known(
    chances: str | None,
    best: Chances,
    *,
    pegging: bool = True,
    columns: bool = True,
    match: bool = True,
) -> str:
    """One line on the chance of winning, and on the other `columns` of chances, which may leave
    out that of `match` points."""
    known = {"learnt": "learnt by self-play", "sampled": "sampled"}.get(chances or "", "modelled")
    if not pegging:
        known = "rough near the end, since every keep is taken to peg alike"
    said = [f"Win is {known}."]
    if columns and best.plays_for != SKUNK:
        said.append("Cost is the chance given up.")
    if columns and match:
        said.append("Match is net match points.")
    return " ".join(said)
