"""A review's rating, games and groups, laid out for people."""

from collections.abc import Iterator, Sequence

from cribopt._coach.decisions import SEVERITIES
from cribopt._coach.games import ReviewedGame
from cribopt._coach.groups import Group
from cribopt._coach.rating import FEWEST_RATED, Rating
from cribopt._coach.record import Record
from cribopt._report.decisions import filled_table, place_of
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.numbers import chance, number, percent, signed
from cribopt._support.errors import printable
from cribopt._support.words import counted, listed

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
    "These add up to the result, of 100% or 0%: your chance at the start, the luck of the deals, "
    "the cuts and the rest, your errors, and any of theirs that are known."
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


def _gain(share: float | None) -> str:
    return "" if share is None else signed(100 * share, 0).replace("+0", "0") + "%"


def _holes(spread: int | None) -> str:
    return "" if spread is None else signed(spread, 0).replace("+0", "0")


def record_line(record: Record, games: int) -> str:
    return "\n".join([_results(record, games), *_luck(record)])


def _results(record: Record, games: int) -> str:
    if record.finished == 1:
        which = "the game" if games == 1 else "the one game with a result"
        said = f"You {'won' if record.won else 'lost'} {which}"
    else:
        share = chance(record.won / record.finished)
        said = f"You won {record.won:,} of {record.finished:,} games, or {share}"
    skunks = {"for": record.skunks_won, "against": record.skunks_lost}
    if some := [f"{counted(times, 'skunk')} {side} you" for side, times in skunks.items() if times]:
        said += f", with {listed(some)}"
    points, unscored = f"{record.game_points:,.10g}", record.finished - record.scored
    said += f". Game points: {points}."
    if record.spread is not None:
        said += f" Spread: {_holes(record.spread)}."
    if unscored:
        said += f" The final score of {counted(unscored, 'game')} is not known, so a skunk may be"
        said += " missing" + (
            "." if record.spread is None else ", and the spread is of the others."
        )
    return said


def _luck(record: Record) -> Iterator[str]:
    if record.luck is None or record.start is None or record.loss is None:
        return
    luck = f"{'added' if record.luck > 0 else 'took away'} {percent(abs(record.luck), 0)}"
    parts = [f"luck {luck}", f"your errors cost {percent(record.loss, 0)}"]
    if record.opponent_loss is not None:
        parts.append(f"theirs gave you {percent(record.opponent_loss, 0)}")
    which = "You" if record.split == 1 else "On average you"
    if record.split < record.finished:
        games = "one game" if record.split == 1 else counted(record.split, "game")
        which = f"In the {games} with cards and scores, {which.lower()}"
    yield f"{which} started with a chance of {listed([chance(record.start), *parts])}."
    if record.luck_interval and record.split >= _FEWEST_FOR_A_SPREAD:
        low, high = record.luck_interval
        verdict = "lucky" if low > 0 else "unlucky" if high < 0 else "neither lucky nor unlucky"
        reach = percent(high - record.luck, 0)
        yield f"You were {verdict}: up to {reach} either way is usual over so many games."
    if record.opponent_loss is None:
        yield "Any errors that the log does not show, such as theirs, count as luck."


def result_of(game: ReviewedGame) -> str:
    if game.score is None:
        return {1: "won", 0: "lost", None: "no result"}[game.result]
    verb = {1: "won", 0: "lost", None: "left at"}[game.result]
    return f"{verb} {'-'.join(map(str, game.score))}"


def split_of(game: ReviewedGame) -> dict[str, str]:
    parts = {
        "Deal": game.luck_of_deal,
        "Cut": game.luck_of_cut,
        "Rest": game.other_luck,
        "You": -game.loss if game.loss or game.luck is not None else None,
        "Them": game.opponent_loss,
    }
    return {name: _gain(share) for name, share in parts.items()}


def _graph(game: ReviewedGame) -> str:
    marked = {each.line for each in game.mistakes if each.severity != SEVERITIES[0]}
    marks = ["!" if line in marked else "" for line in game.lines] + [""]
    bars = (_BARS[min(int(share * len(_BARS)), len(_BARS) - 1)] for share in game.chances)
    graph = "".join(bar + mark for bar, mark in zip(bars, marks, strict=False))
    return ("~" if game.estimated else "") + graph if game.lines else ""


def game_blocks(games: Sequence[ReviewedGame], *, graphs: bool = True) -> Iterator[Block]:
    is_split = any(any(split_of(game).values()) for game in games)
    has_graphs = graphs and any(game.lines for game in games)
    rows = [
        [
            place_of(game.file, game.sheet, game.first_line),
            *(
                [_graph(game)]
                if has_graphs
                else [printable(game.date or ""), printable(game.game or "")]
            ),
            result_of(game),
            chance(game.start) if is_split and game.lines else "",
            *split_of(game).values(),
        ]
        for game in games
    ]
    labels = ["Line", *(["Chances"] if has_graphs else ["Date", "Game"]), "Result"]
    yield Heading("Games")
    yield filled_table([*labels, "Start", *split_of(games[0])], rows, labels=len(labels))
    keys = {
        SPLIT_KEY: is_split,
        "Your errors are those of the game as finally played, without what you took back.": any(
            game.taken_back for game in games
        ),
        "They include what muggins cost.": any(game.muggins for game in games),
        "A bar is your chance before a deal, and ! marks a mistake or a blunder in it.": has_graphs,
        "After ~ the chances are estimates.": has_graphs and any(g.estimated for g in games),
    }
    if key := " ".join(words for words, is_needed in keys.items() if is_needed):
        yield key


def group_blocks(by: str, groups: Sequence[Group]) -> Iterator[Block]:
    yield Heading(f"By {printable(by)}")
    header = ["", "Deals", "Errors", "Points", "Rating", "Interval", "Won", "Spread", "Luck"]
    yield filled_table(header, list(map(_group_row, groups)), labels=1)
    if any(group.rating for group in groups):
        yield (
            "Points is what your errors come to in a deal. The rating follows from it, given "
            f"{FEWEST_RATED} deals."
        )


def _group_row(group: Group) -> list[str]:
    errors = group.discards.mistakes + group.pegging.mistakes
    rating, record = group.rating, group.record
    rated = ["", "", ""]
    if rating:
        rated[0] = number(rating.points)
    if rating and rating.deals >= FEWEST_RATED:
        rated[1:] = chance(rating.win_rate), " to ".join(map(chance, rating.interval))
    games = ["", "", ""]
    if record:
        games = [
            f"{record.won:,} of {record.finished:,}",
            _holes(record.spread),
            _gain(record.luck),
        ]
    deals = [f"{group.deals:,}", f"{errors:,}"] if group.deals else ["", ""]
    return [group_name(group), *deals, *rated, *games]


def in_the_trend(groups: Sequence[Group]) -> list[tuple[Group, Rating]]:
    """The groups that have a name, and enough deals for a rating."""
    return [(g, g.rating) for g in groups if g.name and g.rating and g.rating.deals >= FEWEST_RATED]


def group_name(group: Group) -> str:
    return printable(group.name) or "(none)"


def games_found(games: Sequence[ReviewedGame]) -> str:
    return f", and found {counted(len(games), 'game')}" if games else ""
