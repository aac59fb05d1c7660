"""The result of a match."""

from collections.abc import Iterator

from cribopt._arena.duplicate import MatchResult
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import number, percent, signed

_LONGEST_NAME = 20


def match_blocks(match: MatchResult) -> Iterator[Block]:
    low, high = match.interval
    if low > 0.5 or high < 0.5:
        verdict = f"{match.a if low > 0.5 else match.b} is the stronger."
    else:
        verdict = "Neither is shown to be the stronger."
    yield (
        f"{match.a} won {percent(match.win_rate)} of {match.games:,} games against {match.b}.\n"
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

    note = f"Games to {match.target}, seed {match.seed}, each played from both seats."
    if match.points_interval:
        least, most = map(signed, match.points_interval)
        note = f"The 95% interval for net points a deal is {least} to {most}.\n{note}"
    yield note


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
