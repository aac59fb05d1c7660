"""The result of a match."""

from collections.abc import Iterator

from cribopt._arena.duplicate import MatchResult
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import number, percent, signed
from cribopt._rules.variant import SIX_CARD, variant_for

_LONGEST_NAME = 20
_SEATS = {2: "both seats", 3: "every seat. Points for {} are the mean of the two", 4: "both sides"}


def match_blocks(match: MatchResult) -> Iterator[Block]:
    low, high = match.interval
    variant = variant_for(match.players, match.variant)
    par = 1 / variant.side_count
    if low > par or high < par:
        verdict = f"{match.a if low > par else match.b} is the stronger."
    else:
        verdict = "Neither is shown to be the stronger."
    against = (
        f"two of {match.b}, where par is {percent(par)}" if variant.side_count > 2 else match.b
    )
    yield (
        f"{match.a} won {percent(match.win_rate)} of {match.games:,} games against {against}.\n"
        f"The 95% interval is {percent(low)} to {percent(high)}. {verdict}"
    )

    names = [_shortened(match.a), _shortened(match.b)]
    rows = [
        ["Games won", f"{match.wins:,}", f"{match.games - match.wins:,}", ""],
        ["Won by a skunk", percent(match.skunk_rate), percent(match.skunked_rate), ""],
        ["Match points a game", "", "", signed(match.match_points)],
    ]
    totals = [sum(part.a for part in match.points), sum(part.b for part in match.points)]
    rows.append(["Points a deal", *map(number, totals), signed(match.points_per_deal)])
    rows += [
        [f"  {part.source}", number(part.a), number(part.b), signed(part.net)]
        for part in match.points
    ]
    yield Table(["", *names, "Net"], rows)

    games = "Games" if variant == SIX_CARD else f"Games of {variant.title}"
    seats = _SEATS[variant.players].format(names[1])
    note = f"{games} to {match.target}, seed {match.seed}, each played from {seats}."
    if match.score:
        score = "-".join(
            f"{points}*" if side == match.first_dealer else str(points)
            for side, points in enumerate(match.score)
        )
        cut = ", with a cut for the deal" if match.first_dealer is None else ""
        note += f"\nThey start at {score}{cut}. Scores go with the seats."
    if match.points_interval:
        least, most = map(signed, match.points_interval)
        note = f"The 95% interval for net points a deal is {least} to {most}.\n{note}"
    yield note


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
