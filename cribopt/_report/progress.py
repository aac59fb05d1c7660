"""A review's rating, games and groups, laid out for people."""

from collections.abc import Iterator, Sequence

from cribopt._coach.decisions import SEVERITIES
from cribopt._coach.games import Record, ReviewedGame
from cribopt._coach.groups import Group
from cribopt._coach.rating import FEWEST_RATED, Rating
from cribopt._report.decisions import filled_table, place_of
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.numbers import chance, in_100, number, signed
from cribopt._support.errors import printable
from cribopt._support.words import counted

_FEWEST_FOR_A_SPREAD = 10
# An interval as wide as this share of par spans several names.
_WIDE = 0.3
_BARS = "▁▂▃▄▅▆▇█"
_COVERS = {
    "tosses": ", if you pegged as it does",
    "pegging": ", if you tossed as it does",
    "both": "",
}
SPLIT_KEY = (
    "In chances of 100, these add up to the result: your chance at the start, the luck of the "
    "deals, the cuts and the rest, your errors, and any of theirs that are known."
)


def is_early(rating: Rating) -> bool:
    return rating.interval[1] - rating.interval[0] > _WIDE * rating.par


def rating_means(rating: Rating) -> str:
    if rating.deals < FEWEST_RATED:
        return f"A rating needs {FEWEST_RATED} deals or more."
    low, high = map(chance, rating.interval)
    share = f"{chance(rating.win_rate)} of games against expert ({low} to {high})"
    return f"You would win {share}{_COVERS[rating.covers]}."


def rating_lines(rating: Rating | None) -> list[str]:
    if rating is None or rating.deals < FEWEST_RATED:
        return [rating_means(rating)] if rating else []
    marks = ", ".join(f"{mark.player} {chance(mark.win_rate)}" for mark in rating.landmarks)
    name = rating.name + ", though it is too soon to be sure" * is_early(rating)
    return [
        f"Rating: {name}. {rating_means(rating)}",
        f"The built-in players rate: {marks}.",
    ]


def _points(share: float | None) -> str:
    """In 100, with its sign."""
    return "" if share is None else signed(100 * share, 0).replace("+0", "0")


def record_line(record: Record, games: int) -> str:
    if record.finished == 1:
        which = "the game" if games == 1 else "the one game with a result"
        result = f"You {'won' if record.won else 'lost'} {which}."
    else:
        share = chance(record.won / record.finished)
        result = f"You won {record.won:,} of {record.finished:,} games, or {share}."
    luck = f"{'added' if record.luck > 0 else 'took away'} {number(100 * abs(record.luck), 0)}"
    parts = [f"luck {luck}", f"your errors cost {number(100 * record.loss, 0)}"]
    if record.opponent_loss is not None:
        parts.append(f"theirs gave you {number(100 * record.opponent_loss, 0)}")
    unit = "In chances of 100" + " a game" * (record.finished > 1)
    start = f"you started with {in_100(record.start)}"
    said = [result, f"{unit}, {', '.join([start, *parts[:-1]])} and {parts[-1]}."]
    if record.luck_interval and record.finished >= _FEWEST_FOR_A_SPREAD:
        low, high = record.luck_interval
        verdict = "lucky" if low > 0 else "unlucky" if high < 0 else "neither lucky nor unlucky"
        reach = number(100 * (high - record.luck), 0)
        said.append(f"You were {verdict}: up to {reach} either way is usual over so many games.")
    if record.opponent_loss is None:
        said.append("Any errors of theirs count as your luck.")
    return "\n".join(said)


def result_of(game: ReviewedGame) -> str:
    verb = {1: "won", 0: "lost", None: "left at"}[game.result]
    return f"{verb} {'-'.join(map(str, game.score))}"


def split_of(game: ReviewedGame) -> dict[str, str]:
    parts = {
        "Deal": game.luck_of_deal,
        "Cut": game.luck_of_cut,
        "Rest": game.other_luck,
        "You": -game.loss,
        "Them": game.opponent_loss,
    }
    return {name: _points(share) for name, share in parts.items()}


def _graph(game: ReviewedGame) -> str:
    marked = {each.line for each in game.mistakes if each.severity != SEVERITIES[0]}
    marks = ["!" * (line in marked) for line in game.lines] + [""]
    bars = (_BARS[min(int(share * len(_BARS)), len(_BARS) - 1)] for share in game.chances)
    return "".join(bar + mark for bar, mark in zip(bars, marks, strict=False))


def game_blocks(games: Sequence[ReviewedGame], *, graphs: bool = True) -> Iterator[Block]:
    rows = [
        [
            place_of(game.file, game.sheet, game.first_line),
            *(
                [_graph(game)]
                if graphs
                else [printable(game.date or ""), printable(game.game or "")]
            ),
            result_of(game),
            in_100(game.start),
            *split_of(game).values(),
        ]
        for game in games
    ]
    labels = ["Line", *(["Chances"] if graphs else ["Date", "Game"]), "Result"]
    yield Heading("Games")
    yield filled_table([*labels, "Start", *split_of(games[0])], rows, labels=len(labels))
    yield (
        SPLIT_KEY
        + " A bar is your chance before a deal, and ! marks a mistake or a blunder in it." * graphs
    )


def group_blocks(by: str, groups: Sequence[Group]) -> Iterator[Block]:
    yield Heading(f"By {printable(by)}")
    header = ["", "Deals", "Errors", "Points a deal", "Rating", "Interval", "Games won", "Luck"]
    yield filled_table(header, list(map(_group_row, groups)), labels=1)
    yield (
        "Points a deal is what all your errors come to. The rating follows from it, given "
        f"{FEWEST_RATED} deals."
    )


def _group_row(group: Group) -> list[str]:
    errors = group.discards.mistakes + group.pegging.mistakes
    rating, record = group.rating, group.record
    rated = ["", "", ""]
    if rating:
        rated[0] = number(rating.points)
    if rating and rating.deals >= FEWEST_RATED:
        rated[1:] = chance(rating.win_rate), "–".join(map(in_100, rating.interval))
    games = [f"{record.won:,} of {record.finished:,}", _points(record.luck)] if record else ["", ""]
    return [group_name(group), f"{group.deals:,}", f"{errors:,}", *rated, *games]


def in_the_trend(groups: Sequence[Group]) -> list[tuple[Group, Rating]]:
    """The groups that have a name, and enough deals for a rating."""
    return [(g, g.rating) for g in groups if g.name and g.rating and g.rating.deals >= FEWEST_RATED]


def group_name(group: Group) -> str:
    return printable(group.name) or "(none)"


def games_found(games: Sequence[ReviewedGame]) -> str:
    return f", and found {counted(len(games), 'game')}" if games else ""
