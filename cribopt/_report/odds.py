"""The chances at a score, in words and a table."""

from cribopt._analysis.winning.goals import SKUNK
from cribopt._analysis.winning.win_odds import TRADE, Odds, SeatOdds, races_of, seats_of
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import chance, signed
from cribopt._report.stakes import for_the_skunk, skunk_race, starred

_STANCES = {
    "press": "Press: take risks.",
    "defend": "Defend: hold them back.",
    "neutral": "Play for points.",
}


def odds_blocks(odds: Odds) -> list[Block]:
    seats = seats_of(odds)
    rows = [
        [
            role.capitalize(),
            _win(seat),
            *map(chance, (seat.skunk, seat.skunked)),
            signed(seat.match_points),
        ]
        for role, seat in seats.items()
    ]
    return [
        "\n".join(_verdict(odds, role, seat) for role, seat in seats.items()),
        Table(["You are", "Win", "Skunk them", "Get skunked", "Net match points"], rows),
        f"Modelled for two strong players, before the deal, in a game to {odds.target}. "
        "Chances are good to about 1 in 100.",
    ]


def _win(seat: SeatOdds) -> str:
    """The table is built from a sample of deals, which cannot show that a result is certain."""
    return chance(min(max(seat.win, 0.001), 0.999))


def _verdict(odds: Odds, role: str, seat: SeatOdds) -> str:
    verdict = f"As {role} at {starred(odds.score, role)}, you win {_win(seat)} of games. "
    if seat.plays_for == SKUNK:
        return verdict + for_the_skunk(skunk_race(races_of(odds), seat.win > 0.5))
    if max(odds.score) + TRADE >= odds.target:
        return f"{verdict}The next few points can end it."
    if seat.stance == "neutral":
        effect = "hardly moves your chance"
    else:
        effect = f"moves your chance by {signed(100 * seat.trade, 1)} in 100"
    return f"{verdict}{_STANCES[seat.stance]}\nA trade of {TRADE} holes each {effect}."
