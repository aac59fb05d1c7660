"""The chances at a score, in words and a table."""

from cribopt._analysis.winning.goals import SKUNK
from cribopt._analysis.winning.win_odds import TRADE, Odds, SeatOdds, races_of, seats_of
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import chance, never_certain, signed
from cribopt._report.score import in_words
from cribopt._report.stakes import for_the_skunk, sitting, skunk_race, starred
from cribopt._rules.position import Seats, read_seats
from cribopt._rules.variant import Variant, variant_for

_STANCES = {
    "press": "Press: take risks.",
    "defend": "Defend: hold them back.",
    "neutral": "Play for points.",
}


def chairs_in(odds: Odds) -> list[tuple[Seats, SeatOdds]]:
    """Each figure that is shown, with the seats that it is for."""
    variant = variant_for(odds.players, odds.variant)
    return [(read_seats(variant, role, seat.seat), seat) for role, seat in seats_of(odds)]


def odds_blocks(odds: Odds, own_seat: Seats = ()) -> list[Block]:
    """Partners have the same odds, which therefore do not say which is your `own_seat`."""
    variant = variant_for(odds.players, odds.variant)
    chairs = [(own_seat or seats, seat) for seats, seat in chairs_in(odds)]
    rows = [
        [
            sitting(variant, seats).split(maxsplit=1)[1].removesuffix(" player").capitalize(),
            never_certain(seat.win),
            *map(chance, (seat.skunk, seat.skunked)),
            signed(seat.match_points),
            *map(never_certain, seat.others_win or ()),
        ]
        for seats, seat in chairs
    ]
    header = ["You are", "Win", "Skunk them", "Get skunked", "Net match points"]
    header += ["Left wins", "Right wins"] * (variant.side_count > 2)
    notes = [
        f"Modelled for {in_words(odds.players)} strong players, before the deal, in a game to "
        f"{odds.target}. Chances are good to about 1%."
    ]
    if variant.side_count > 2:
        notes.append("Each of the three is taken to play for their own win, with no alliances.")
    if variant.for_last and not any(odds.score):
        notes.append(
            f"Three for last is not counted. The first deal starts at 0*-{variant.for_last}."
        )
    verdicts = (seat_verdict(odds, variant, *chair) for chair in chairs)
    return ["\n".join(verdicts), Table(header, rows), "\n".join(notes)]


def seat_verdict(odds: Odds, variant: Variant, seats: Seats, seat: SeatOdds) -> str:
    at = f"{sitting(variant, seats)} at {starred(odds.score, variant, seats)}"
    verdict = f"{at}, you win {never_certain(seat.win)} of games. "
    if seat.plays_for == SKUNK:
        return verdict + for_the_skunk(skunk_race(races_of(odds), seat.win > 0.5))
    if max(odds.score) + TRADE >= odds.target:
        return f"{verdict}The next few points can end it."
    if seat.stance == "neutral":
        effect = "hardly moves your chance"
    else:
        effect = f"moves your chance by {signed(100 * seat.trade, 1)}%"
    return f"{verdict}{_STANCES[seat.stance]}\nA trade of {TRADE} holes each {effect}."
