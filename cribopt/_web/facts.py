"""What the page must know before it asks anything: the tables, players, drills and lessons."""

from cribopt import __version__
from cribopt._arena.registry import BUILT_IN
from cribopt._coach.lessons import BEFORE_THE_GAME, GAME, LESSONS, TITLES
from cribopt._coach.rating import FEWEST_RATED
from cribopt._controllers.learning import first_game
from cribopt._logs.deal_log import DRILL
from cribopt._report.commentary import NAMES
from cribopt._report.glossary import GLOSSARY
from cribopt._rules.position import TARGETS, USUAL_TARGETS, dealer_from, skunk_lines
from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, TABLES, Variant
from cribopt._sheets.worksheet.plan import TOPICS
from cribopt._support.choices import LEVELS
from cribopt._support.errors import check_choice
from cribopt._tables import store
from cribopt._web.blocks import Json

MOST_DEALS = 10_000  # In a review or an import.
MOST_KEPT = 25_000  # The latest rows, with which an import is compared.
MOST_FILE_BYTES = 10_000_000
MOST_PROBLEMS = 36
A_RUN = 10

_TABLES = {table.title: table for table in TABLES}


def table_named(title: str) -> Variant:
    check_choice("table", title, _TABLES)
    return _TABLES[title]


def sides_at(table: Variant) -> tuple[str, ...]:
    """What the page calls each side, from yours round to the left."""
    return ("You", "Them") if table.players == 2 else NAMES[table.players].sides


def facts() -> Json:
    """`engine` changes whenever a stored grade may be out of date."""
    return {
        "version": __version__,
        "engine": f"{__version__}-{store.digest(repr(store.manifest()).encode())[:12]}",
        "tables": {title: _table(table) for title, table in _TABLES.items()},
        "skunk_lines": {str(target): skunk_lines(target) for target in TARGETS},
        "usual_targets": USUAL_TARGETS,
        "crib_size": CRIB_SIZE,
        "best_hand": BEST_HAND,
        "opponents": list(BUILT_IN),
        "levels": LEVELS,
        "topics": TOPICS,
        "drills_in_a_run": A_RUN,
        "fewest_rated": FEWEST_RATED,
        "drill_label": DRILL,
        "lessons": [_lesson(name) for name in TITLES],
        "first_game": _first_game(),
        "glossary": [word._asdict() for word in GLOSSARY],
        "limits": {
            "deals": MOST_DEALS,
            "kept": MOST_KEPT,
            "file": MOST_FILE_BYTES,
            "problems": MOST_PROBLEMS,
        },
    }


def _lesson(name: str) -> Json:
    steps = 0 if name == GAME else len(LESSONS[name].steps)
    return {"name": name, "title": TITLES[name], "steps": steps}


def _first_game() -> Json:
    terms = first_game(seed=0)
    agreed = {"table": terms.variant, "target": terms.target, "against": terms.against}
    return {"terms": agreed | {"muggins": terms.muggins}, "teaching": BEFORE_THE_GAME}


def _table(table: Variant) -> Json:
    """`dealers` has, for each seat, the side that deals: yours, or so many to your left."""
    return {
        **{name: getattr(table, name) for name in ("players", "dealt", "kept", "target")},
        "sides": sides_at(table),
        "dealers": [dealer_from(table, seat) for seat in range(table.players)],
    }
