"""A club's score card: the columns that say who won and by how much, read as one final score."""

import re
from collections.abc import Sequence

from cribopt._logs.headings import RESULTS, Places, key
from cribopt._logs.row import Fields
from cribopt._rules.spellings import tidy

YES, NO = ("yes", "y", "true", "x"), ("no", "n", "false")
OWN = ("me", "i", "my", "mine", "us", "we", "ours", "own", "self")
THEIRS = ("opp", "opps", "opponent", "opponents", "them", "they", "their", "theirs", "him", "her")

_AHEAD, _BEHIND = ("plus", "for", "won"), ("minus", "against", "lost")
_NOUGHT = re.compile(r"[-+]?0*(?:[.,]0*)?")


def result_places(headings: Sequence[str]) -> dict[str, Places]:
    """The columns of `result`, and of `spread` or else of the holes `ahead` and `behind`."""
    places: dict[str, Places] = {}
    for at, heading in enumerate(headings):
        name, signs = key(heading), "".join(re.findall(r"[-+](?!\w)", tidy(heading)))
        if name in RESULTS["result"]:
            places.setdefault("result", [at])
        elif name in RESULTS["spread"] or (signs and not name):
            is_ahead = signs == "+" or name.endswith(_AHEAD)
            is_behind = signs == "-" or (name.endswith(_BEHIND) and "plus" not in name)
            places.setdefault("ahead" if is_ahead else "behind" if is_behind else "spread", [at])
    for at in places.get("spread", ()):
        if list(headings[at + 1 : at + 2]) == [""]:  # One heading over two columns.
            places |= {"ahead": places.pop("spread"), "behind": [at + 1]}
    return places


def result_text(cells: Fields, heading: str) -> str:
    """What a row's cells say together. `heading` is that of its `result`."""
    said, score = _who_won(cells.get("result", ""), key(heading)), cells.get("final_score", "")
    ahead, behind, spread = (
        "" if _NOUGHT.fullmatch(text := tidy(cells.get(name, ""))) else text
        for name in ("ahead", "behind", "spread")
    )
    if re.search("[0-9]", said):
        return score or said
    if score:
        return score if re.search("[a-zA-Z]", score) else f"{said} {score}".strip()
    if not said and (points := cells.get("game_points")) and not (ahead or behind):
        said = "lost" if _NOUGHT.fullmatch(points) else "won" if points[0].isdigit() else ""
    holes = [ahead and f"+{ahead.lstrip('+')}", behind and f"-{behind.lstrip('-')}"]
    if spread:
        holes.append(spread if spread[0] in "+-" else f"by {spread}" if said else f"+{spread}")
    return " ".join(filter(None, [said, *holes]))


def _who_won(text: str, heading: str) -> str:
    word = key(text)
    if heading == "winner":
        return "won" if word in OWN else "lost" if word in THEIRS else text and f"{text}?"
    if heading in ("won", "win", "iwon") and word in (*YES, "1", *NO, "0"):
        return "won" if word in (*YES, "1") else "lost"
    return text
