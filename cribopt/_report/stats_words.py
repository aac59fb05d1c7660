"""Wording that the statistics' text and charts share."""

from typing import Any

from cribopt._report.numbers import number, signed
from cribopt._rules.cards import RANK_LETTERS
from cribopt._stats.findings import Statistics, records
from cribopt._support.words import listed

KIND_NAMES = {
    "fifteen": "Fifteens",
    "pair": "Pairs",
    "run": "Runs",
    "flush": "Flushes",
    "nobs": "Nobs",
}
# A usual keep turns up at least once in this many deals.
USUAL = 2000
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"


def a_rank(letter: str) -> str:
    """`an ace`, `a five`."""
    name = _RANK_NAMES.split()[RANK_LETTERS.index(letter)]
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def ranks(*letters: str) -> str:
    """Ranks as people write them: `5-10`."""
    return "-".join(" ".join(letters).split()).replace("T", "10")


def usual_keeps(result: Statistics, role: str) -> list[dict[str, Any]]:
    """A seat's keeps from best pegging to worst, without those that it hardly ever has."""
    return [row for row in records(result, "pegging_keeps", role=role) if row["kept"] >= 1 / USUAL]


def holes_advice(result: Statistics) -> str:
    if not (found := holes(result)):
        return "The game is too short to have a hole to aim for"
    return f"Aim to deal from {'holes' if len(found) > 1 else 'hole'} {listed(found)}"


def holes(result: Statistics) -> list[int]:
    """The holes to deal from."""
    return [int(one.value) for one in result.findings if one.unit == "hole"]


def signed_with_interval(tip: dict[str, Any]) -> str:
    """A tip's worth: `+1.05 ± 0.05`."""
    reach = "" if tip["low"] is None else f" ± {number((tip['high'] - tip['low']) / 2)}"
    return signed(tip["worth"]) + reach


def bonus(rule: dict[str, Any]) -> str:
    """What a rule for tossing adds to the count: `+1`, `−½`, or nothing."""
    return (
        ""
        if rule["bonus"] is None
        else signed(rule["bonus"], 1).replace("0.5", "½").removesuffix(".0")
    )


def reach_of_hands(result: Statistics) -> tuple[int, list[int]]:
    """The best hand, and the lower scores that no hand makes."""
    made = [row["score"] for row in records(result, "hand_scores") if row["hands"]]
    return made[-1], [score for score in range(made[-1]) if score not in made]
