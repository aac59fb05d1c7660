"""A club's score card: the columns that say who won and by how much, read as one final score."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cribopt._logs.columns import Columns, joined
from cribopt._logs.deal_log import Scores
from cribopt._logs.endings import is_like_an_ending, scores_in
from cribopt._logs.fields import Fields, whole_number
from cribopt._logs.headings import RESULTS, Places, key
from cribopt._rules.spellings import tidy
from cribopt._support.errors import CribbageError, quoted

YES, NO = ("yes", "y", "true", "x"), ("no", "n", "false")
OWN = ("me", "i", "my", "mine", "us", "we", "ours", "own", "self")
THEIRS = ("opp", "opps", "opponent", "opponents", "them", "they", "their", "theirs", "him", "her")

_AHEAD, _BEHIND = ("plus", "for", "won"), ("minus", "against", "lost")
_SPREADS = ("ahead", "behind", "spread")
_LOST = ("lost", "loss", "losses")
_NOUGHT = re.compile(r"[-+]?0*(?:[.,]0*)?")


def use_results(columns: Columns, name: str) -> None:
    """Beside cards, a spread or a W on every row may be about the deal, and is left alone."""
    has_cards = columns.has("cards")
    places = {
        field: at
        for field, at in _places(columns.headings).items()
        if columns.is_free(at) and (field == "result" or not has_cards)
    }
    if not places and (has_cards or "game_points" not in columns.places):
        return
    if not has_cards:
        _check_no_tally(columns, places, name)
    heading = columns.headings[places["result"][0]] if "result" in places else ""
    is_by_side = len(columns.places.get("final_score", ())) > 1
    texts = [
        _text(row | {field: joined(cells, at) for field, at in places.items()}, heading, is_by_side)
        for row, cells in columns.rows()
    ]
    if not has_cards and _ends_with_sums(columns, places):
        texts[-1] = ""
    filled = [text for text in texts if text]
    read = [text for text in filled if is_like_an_ending(text)]
    if not read or 2 * len(read) < len(filled):
        if "result" in places and not has_cards:
            _pass_over(columns, places["result"], name, is_by_side=is_by_side)
        return
    if has_cards and _is_of_deals(columns, texts):
        return
    if list(places) == ["spread"] and all(text[0] == "+" for text in filled):
        _check_signed(columns, places["spread"], name)
    for field, at in places.items():
        columns.places.setdefault("result" if field == "result" else "spread", []).extend(at)
    for (row, _), text in zip(columns.rows(), texts, strict=True):
        row["final_score"] = text


def _ends_with_sums(columns: Columns, places: dict[str, Places]) -> bool:
    """A last line may add up a card without a word. But a game may match one sum by chance."""
    summed = [at for field, at in places.items() if field != "result"]
    summed += filter(None, [columns.places.get("game_points")])
    if len(columns.cells) < 3 or not summed:
        return False
    *games, last = columns.cells
    for at in summed:
        *numbers, total = (whole_number(joined(cells, at)) or 0 for cells in columns.cells)
        if sum(numbers) != total:
            return False
    others = ([at] for at in range(len(columns.headings)))
    is_unlike = any(not joined(last, at) and all(joined(row, at) for row in games) for at in others)
    return len(summed) > 1 or is_unlike


def _is_of_deals(columns: Columns, texts: list[str]) -> bool:
    """Whether most rows say won or lost, unless each game's rows all say the same."""
    if 2 * sum(map(bool, texts)) <= len(texts) or any(map(scores_in, texts)):
        return False
    labels = [row.get("game", "") for row, _ in columns.rows()]
    games = len(set(labels))
    return not (all(labels) and len(set(zip(labels, texts, strict=True))) == games < len(texts))


def _check_signed(columns: Columns, places: Places, name: str) -> None:
    if not any(joined(cells, places).startswith("+") for cells in columns.cells):
        raise CribbageError(
            f"In {quoted(name)}, column {quoted(columns.headings[places[0]])} does not say who "
            "won. Write +24 and -37, or add a column Result with W or L."
        )


def _check_no_tally(columns: Columns, places: dict[str, Places], name: str) -> None:
    """Beside a column of games lost, a 1 under `Won` need not be the row's only game."""
    lost = [at for at, heading in enumerate(columns.headings) if key(heading) in _LOST]
    if not (lost and "result" in places):
        return
    for cells in columns.cells[:-1] or columns.cells:  # The last may add up the others.
        if sum(whole_number(joined(cells, at)) or 0 for at in (places["result"], lost[:1])) > 1:
            raise CribbageError(
                f"In {quoted(name)}, a row counts several games won and lost. "
                "Give each game a row, with W or L under Result."
            )


def _pass_over(columns: Columns, places: Places, name: str, *, is_by_side: bool) -> None:
    """Beside results that differ and cannot be read, scores that all win may be the winners'."""
    rows = [
        (key(joined(cells, places)), scores)
        for row, cells in columns.rows()
        if (scores := scores_in(row.get("final_score", "")))
    ]
    results = {result for result, _ in rows} - {""}
    if not is_by_side and len(results) > 1 and all(_is_ahead(scores) for _, scores in rows):
        raise CribbageError(
            f"In {quoted(name)}, column {quoted(columns.headings[places[0]])} does not say which "
            "games are your wins. Head it Result and write W or L, or put your own score first."
        )
    if any(joined(cells, places) for cells in columns.cells):
        columns.refusals[places[0]] = "Give each game a row, and write W or L there."


def _is_ahead(scores: Scores) -> bool:
    return bool(scores) and scores[0] > max(scores[1:])


def _places(headings: Sequence[str]) -> dict[str, Places]:
    """The columns of `result`, and of `spread` or else of the holes `ahead` and `behind`."""
    places: dict[str, Places] = {}
    # Those that a review adds to its CSV, such as `win`, follow `best`.
    for at, heading in enumerate(takewhile(lambda each: each != "best", headings)):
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


def _text(cells: Fields, heading: str, is_by_side: bool) -> str:
    """What a row's cells say together.

    `heading` is that of its `result`, and `is_by_side` says that each score has a column.
    """
    said, score = _who_won(cells.get("result", ""), key(heading)), cells.get("final_score", "")
    if re.search("[0-9]", said):
        return score or said
    if re.search("[a-zA-Z]", score):
        return score
    if is_by_side and key(said) in ("l", *_LOST, "lose") and _is_ahead(scores_in(score)):
        return f"{said}, but {score}"  # No reading is safe, so the row is reported.
    if score:
        return f"{said} {score}".strip()
    holes = _holes(cells, is_said=bool(said or cells.get("game_points")))
    if not said and (points := cells.get("game_points")):
        is_nought = bool(_NOUGHT.fullmatch(points))
        if is_nought and not holes and cells.keys() & _SPREADS:
            return ""  # A card's formulas give this for a game that is not yet played.
        if is_nought or (points[0].isdigit() and not holes.startswith("-")):
            said = "lost" if is_nought else "won"
    return f"{said} {holes}".strip()


def _holes(cells: Fields, *, is_said: bool) -> str:
    """As `+24` or `-37`, or `by 24` where another cell says who won."""
    ahead, behind, spread = (
        "" if _NOUGHT.fullmatch(text := tidy(cells.get(name, ""))) else text for name in _SPREADS
    )
    spread = re.sub(r"^\(([0-9]+)\)$", r"-\1", spread)  # As accountants write it.
    if spread and spread[0] not in "+-":
        spread = f"by {spread}" if is_said else f"+{spread}"
    holes = ahead and f"+{ahead.lstrip('+')}", behind and f"-{behind.lstrip('-')}", spread
    return " ".join(filter(None, holes))


def _who_won(text: str, heading: str) -> str:
    word = key(text)
    if heading == "winner":
        return "won" if word in OWN else "lost" if word in THEIRS else text and f"{text}?"
    if heading in ("won", "win", "iwon") and word in (*YES, "1", *NO, "0"):
        return "won" if word in (*YES, "1") else "lost"
    return text
