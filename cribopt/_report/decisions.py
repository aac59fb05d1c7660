"""What many decisions come to, laid out for people: after a game, a run of drills or a review."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cribopt._analysis.motifs.names import MOTIFS
from cribopt._analysis.winning.goals import SKUNK
from cribopt._coach.decisions import TOSS, Decision
from cribopt._coach.summary import Habit, Summary, Tally
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number, percent
from cribopt._rules.cards import Card, named, pretty
from cribopt._support.errors import printable

DRILL = "Drill"


def cost_of(decision: Decision) -> str:
    """With a score, only what serves the goal counts."""
    if decision.goal_loss is None:
        return f"{number(decision.loss)} points"
    return percent(decision.goal_loss)


def verdict(summary: Summary) -> str:
    """The loss for each decision, as a sentence for those with a score and one for the others."""
    tallies = {"a toss": summary.discards, "a card in the play": summary.pegging}
    if not summary.mistakes:
        slight = any(max(t.goal_loss or 0, t.unscored_loss or 0) > 0 for t in tallies.values())
        said = "You made no mistakes." + " What you lost is within the engine's own error." * slight
        return said * any(tally.decisions for tally in tallies.values())
    points = [
        f"{number(t.unscored_loss)} points {each}"
        for each, t in tallies.items()
        if t.unscored_loss is not None
    ]
    chances = [
        f"{percent(t.goal_loss)} {each}" for each, t in tallies.items() if t.goal_loss is not None
    ]
    if points and chances:
        return (
            f"Without a score, you lose {' and '.join(points)}.\n"
            f"With one, you lose {' and '.join(chances)}, in winning chance."
        )
    if chances:
        return f"In winning chance, you lose {' and '.join(chances)}."
    return f"You lose {' and '.join(points)}."


def summary_blocks(summary: Summary, place: str = "Line", *, wide: bool = False) -> Iterator[Block]:
    """The tallies, errors and habits. `place` heads the numbers of the deals."""
    if tallies := tally_table(summary):
        yield tallies
    if summary.mistakes:
        yield Heading("Costliest errors")
        yield errors_made(summary.mistakes, place, wide=wide)
        yield from skunk_key(summary.mistakes)
        yield from _tips(summary.mistakes, place)
    if summary.habits:
        yield Heading("Habits")
        yield from _habits(summary.habits, is_by_game=place != DRILL)


def tip_for(cause: str | None) -> str | None:
    return MOTIFS[cause].tip if cause in MOTIFS else None


def _tips(errors: Sequence[Decision], place: str) -> Iterator[Table]:
    rows = [
        [place_of(error.file, error.sheet, error.line), named(error.chosen), tip]
        for error in errors
        if (tip := tip_for(error.cause))
    ]
    if rows:
        yield filled_table([place, "Chose", "Next time"], rows, labels=3)


def _habits(habits: Sequence[Habit], *, is_by_game: bool) -> Iterator[Block]:
    """Drills make no game, so there a habit has the cost of each time."""
    rows = []
    for each in habits:
        points, chance = each.points_a_game, each.chance_a_game
        if not is_by_game:
            points, chance = (cost and cost / each.times for cost in (points, chance))
        rows.append([each.description, f"{each.times:,}", points_cell(points), chance_cell(chance)])
    unit = "a game" if is_by_game else "each"
    yield filled_table(["Habit", "Times", f"Points {unit}", f"Chance {unit}"], rows, labels=1)
    if first := next((each for each in habits if each.cause in MOTIFS), None):
        yield f"{tip_for(first.cause)} To drill that: cribopt train --motif {first.cause}"


def skunk_key(decisions: Iterable[Decision]) -> Iterator[str]:
    if any(each.plays_for == SKUNK and each.goal_loss for each in decisions):
        yield (
            "† The game was as good as decided, so this cost is at the skunk line: the chance of "
            "winning that is worth as many match points."
        )


def tally_table(summary: Summary) -> Table | None:
    kinds = (("Discards", summary.discards), ("Pegging", summary.pegging))
    rows = [[name, *_tally(tally)] for name, tally in kinds if tally.decisions]
    header = ["", "Decisions", "Inaccuracies", "Mistakes", "Blunders", "Points each", "Chance each"]
    return filled_table(header, rows, labels=1) if rows else None


def _tally(tally: Tally) -> list[str]:
    counts = (tally.decisions, tally.inaccuracies, tally.plain_mistakes, tally.blunders)
    return [
        *map("{:,}".format, counts),
        points_cell(tally.unscored_loss),
        chance_cell(tally.goal_loss),
    ]


def errors_made(errors: Sequence[Decision], place: str = "Line", *, wide: bool = False) -> Table:
    """A `wide` table has room for the starter and the play so far."""
    rows = [
        [
            place_of(error.file, error.sheet, error.line),
            seat_and_score(error.role, error.score),
            pretty(error.held),
            *([pretty(filter(None, [error.starter])), _sequence(error.played)] if wide else []),
            _when(error),
            named(error.chosen),
            named(error.best),
            f"{error.severity}{'†' * (error.plays_for == SKUNK)}",
            number(error.loss) if error.goal_loss is None else percent(error.goal_loss),
        ]
        for error in errors
    ]
    more = ["Starter", "After"] * wide
    header = [place, "As", "Holding", *more, "When", "Chose", "Better", "Error", "Cost"]
    return filled_table(header, rows, labels=len(header) - 1)


def _when(error: Decision) -> str:
    if error.kind == TOSS:
        return "toss"
    return {0: "lead", None: "play"}.get(error.count, f"on {error.count}")


def _sequence(played: str | None) -> str:
    return re.sub(r"\b[A2-9TJQK][CDHS]?\b", lambda card: pretty([Card(card[0])]), played or "")


def seat_and_score(seat: str | None, score: Sequence[int] | None) -> str:
    return " ".join(filter(None, [seat, "-".join(map(str, score or ()))]))


def place_of(file: str | None, sheet: str | None, line: int | None) -> str:
    return ":".join([*(printable(name) for name in (file, sheet) if name), str(line or "")])


def points_cell(value: float | None) -> str:
    return "" if value is None else number(value)


def chance_cell(value: float | None) -> str:
    return "" if value is None else percent(value)


def filled_table(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> Table:
    """A table without the columns that no row fills."""
    filled = [at for at in range(len(header)) if any(row[at] for row in rows)]
    return Table(
        [header[at] for at in filled],
        [[row[at] for at in filled] for row in rows],
        labels=sum(at < labels for at in filled),
    )
