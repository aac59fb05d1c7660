"""The chances at a score, in words and a table."""

from cribopt._analysis.winning.goals import SKUNK
from cribopt._analysis.winning.trades import DEFEND, NEUTRAL, PRESS, TRADE
from cribopt._analysis.winning.win_odds import Odds, SeatOdds, races_of, seats_of
from cribopt._report.document.blocks import Block, Heading, Note, Table
from cribopt._report.numbers import chance, never_certain, signed
from cribopt._report.score import in_words
from cribopt._report.stakes import for_the_skunk, sitting, skunk_race, starred
from cribopt._rules.position import Seats, read_seats
from cribopt._rules.variant import Variant, variant_for

_STANCES = {
    PRESS: "Press: take risks.",
    DEFEND: "Defend: hold them back.",
    NEUTRAL: "Play for points.",
}


def chairs_in(odds: Odds) -> list[tuple[Seats, SeatOdds]]:
    """Each figure that is shown, with the seats that it is for."""
    variant = variant_for(odds.players, odds.variant)
    return [(read_seats(variant, role, seat.seat), seat) for role, seat in seats_of(odds)]


def odds_blocks(odds: Odds) -> list[Block]:
    variant = variant_for(odds.players, odds.variant)
    blocks: list[Block] = [*chances_blocks(odds)]
    explained = [(seats, seat) for seats, seat in chairs_in(odds) if seat.standing]
    for seats, seat in explained:
        lines, note = standing_blocks(odds, seat)
        blocks += [Heading(f"{sitting(variant, seats)}: where you stand"), lines]
    return [*blocks, note] if explained else blocks


def standing_blocks(odds: Odds, seat: SeatOdds) -> tuple[str, Note]:
    """For odds that were asked to `explain`."""
    from cribopt._report.standing import standing_lines, standing_note  # It loads the networks.

    assert seat.standing
    advises = seat.plays_for != SKUNK and not _is_all_but_over(odds)
    note = standing_note(seat.standing, variant_for(odds.players, odds.variant))
    return "\n".join(standing_lines(seat, odds.score, advises=advises)), Note(note)


def _is_all_but_over(odds: Odds) -> bool:
    return max(odds.score) + TRADE >= odds.target


def chances_blocks(odds: Odds, own_seat: Seats = ()) -> tuple[str, Table, str]:
    """Partners have the same odds, which therefore do not say which is your `own_seat`."""
    variant = variant_for(odds.players, odds.variant)
    chairs = [(own_seat or seats, seat) for seats, seat in chairs_in(odds)]
    can_skunk = any(race.their_line for race in races_of(odds))
    can_be_skunked = any(race.my_line for race in races_of(odds))
    rows = [
        [
            sitting(variant, seats).split(maxsplit=1)[1].removesuffix(" player").capitalize(),
            never_certain(seat.win),
            never_certain(seat.skunk) if can_skunk else chance(0),
            never_certain(seat.skunked) if can_be_skunked else chance(0),
            signed(seat.match_points),
            *map(never_certain, seat.others_win or ()),
        ]
        for seats, seat in chairs
    ]
    header = ["You are", "Win", "Skunk them", "Get skunked", "Net match points"]
    header += ["Left wins", "Right wins"] * (variant.side_count > 2)
    notes = [
        f"Modelled for {in_words(odds.players)} strong players, before the deal, in a game to "
        f"{odds.target}. Chances are good to about 1%, or 3% in the last holes."
    ]
    if variant.side_count > 2:
        notes.append("Each of the three is taken to play for their own win, with no alliances.")
    if variant.for_last and not any(odds.score):
        notes.append(
            f"Three for last is not counted. The first deal starts at 0*-{variant.for_last}."
        )
    verdicts = (seat_verdict(odds, variant, *chair) for chair in chairs)
    return "\n".join(verdicts), Table(header, rows), "\n".join(notes)


def seat_verdict(odds: Odds, variant: Variant, seats: Seats, seat: SeatOdds) -> str:
    at = f"{sitting(variant, seats)} at {starred(odds.score, variant, seats)}"
    verdict = f"{at}, you win {never_certain(seat.win)} of games. "
    if seat.plays_for == SKUNK:
        return verdict + for_the_skunk(skunk_race(races_of(odds), seat.win > 0.5))
    if _is_all_but_over(odds):
        return f"{verdict}The next few points can end it."
    if seat.stance == NEUTRAL:
        effect = "hardly moves your chance"
    else:
        effect = f"moves your chance by {signed(100 * seat.trade, 1)}%"
    return f"{verdict}{_STANCES[seat.stance]}\nA trade of {TRADE} holes each {effect}."
