"""What people call a log's columns, and finding the row that names them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

from cribopt._logs.fields import count_cards, sizes
from cribopt._logs.grid import Row
from cribopt._logs.hand_list import looks_like_deal
from cribopt._logs.limits import MOST_COLUMNS
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, quoted

ROWS_ABOVE_HEADER = 50


def _names(**fields: str) -> dict[str, list[str]]:
    return {field: names.split() for field, names in fields.items()}


# Headings without case, spaces or marks. A later name is used only where no earlier one is there.
# These mean one thing, so a cell that does not fit is a bad row.
SURE = _names(
    cards="cards",
    role="role seat",
    toss="toss discard discards",
    starter="starter cut",
    played="played",
    my_score="myscore",
    opp_score="oppscore opponentscore opponentsscore theirscore",
    target="target",
)
# These may head something else, such as a hand's points or its number, so their cells decide.
# The list of sure names can never grow: a log that has one of these must go on opening.
LIKELY = _names(
    cards="hand card cardsdealt dealt dealtcards dealthand handdealt myhand mycards yourhand "
    "yourcards sixcards 6cards startinghand deal hands",
    role="dealer isdealer amidealer idealt mydeal mycrib pone whodealt whodeals dealtby whosecrib "
    "whosedeal cribowner position myrole myseat dealerpone dealerorpone ponedealer side crib deal",
    toss="discarded tossed thrown threw throw throws thrownaway throwaway mydiscard mydiscards "
    "mytoss yourtoss yourdiscard cardsdiscarded discardedcards cardstossed cardsthrown tocrib "
    "cribcards layaway laidaway crib",
    keep="keep kept keeps held hold keepers mykeep cardskept keptcards handkept kepthand hand "
    "myhand",
    starter="cutcard startercard cardcut thecut turnup turned turncard upcard flip",
    played="pegging play plays theplay peg pegged sequence peggingsequence playsequence "
    "peggingorder playorder orderofplay cardsplayed playedcards",
    score="score scores gamescore boardscore startscore startingscore scorebefore scoreatstart "
    "currentscore board boardposition position",
    my_score="yourscore ourscore playerscore scoreme me mine my self us we player you "
    "for pointsfor",
    opp_score="oppsscore opposcore hisscore herscore scoreopp scorethem opp opps oppo opponent "
    "opponents them they theirs him her you against pointsagainst",
    score_after="scoreafter scoreafterdeal scoreafterhand after endscore runningscore runningtotal",
    first_role="firstcrib firstdeal firstdealer dealtfirst",
    target="playto gameto targetscore",
    opp_toss="opptoss opponenttoss opponentstoss theirtoss oppdiscard theirdiscard",
    opp_keep="oppkeep opponentkeep opponentskeep theirkeep opphand theirhand",
)
# How a game ended.
RESULTS = _names(
    result="result results gameresult outcome wl winloss wonlost winlose wonorlost won win iwon "
    "winner final",
    spread="spread spreadpoints spreadpts pointspread margin plusminus spreadplus spreadminus "
    "spreadfor spreadagainst spreadwon spreadlost",
)
# Any text will do in these.
LABELS = _names(
    game="game gameno gamenumber gameid",
    date="date day dateplayed",
    final_score="finalscore",
    first_toss="firsttoss",
    first_laid="firstlaid",
    muggins="muggins",
    game_points="gamepoints gamepts matchpoints gp",
)
_OF_A_RESULT = RESULTS | {name: LABELS[name] for name in ("final_score", "game_points")}
# The `likeness` of a header that names scores or results, but no cards.
SCORES_ALONE = 1
_CARD_BY_CARD = {
    "cards": re.compile(r"(?:cards?|c|hand)[0-9]"),
    "toss": re.compile(r"(?:toss|discard)[0-9]"),
    "played": re.compile(r"play(?:ed)?[0-9]{1,2}"),
}

# The columns that hold one field. There are several where each card has its own.
Places = list[int]


def key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[:60]).casefold()
    return "".join(filter(str.isalnum, plain))


def is_sure(heading: str, field: str) -> bool:
    """Whether a heading can mean nothing but the field that it was used as."""
    name = key(heading)
    if field in _CARD_BY_CARD and _CARD_BY_CARD[field].fullmatch(name):
        return True
    return name in (key(field), *SURE.get(field, ()), *LABELS.get(field, ()))


def find_header(rows: Iterable[Row], variant: Variant) -> Row | None:
    """The row near the top that names the most columns of a log."""
    best, most = None, (0, 0, 0)
    for row in islice(rows, ROWS_ABOVE_HEADER):
        if (like := likeness(row))[0] and like > most:
            best, most = row, like
        elif most[1] > 1 and any(
            count_cards(cell) == variant.dealt for cell in row.cells[:MOST_COLUMNS]
        ):
            break  # A header with deals under it is not displaced by a fuller one further down.
    return best


def likeness(row: Row) -> tuple[int, int, int]:
    """How like a header a row is, for comparing with another. The first is 0 if not at all."""
    cells = row.cells[:MOST_COLUMNS]
    keys = [key(cell) for cell in cells]
    sure = _sure_places(keys)
    fields = {*sure, *(field for field in LIKELY if _likely_places(keys, field, 0))}
    results = {field for field, names in _OF_A_RESULT.items() if not set(names).isdisjoint(keys)}
    fields |= results
    # A deal may have a cell such as `dealer`, `me` or `keep`, which does not make it a header.
    if "cards" not in sure and fields and any(map(looks_like_deal, cells)):
        return 0, 0, 0
    has_cards = "cards" in fields or {"keep", "toss"} <= fields
    has_scores = bool(results or fields & {"score", "score_after", "keep"}) or (
        {"my_score", "opp_score"} <= fields and len(set(keys)) > 1
    )
    return 4 * has_cards + (2 if sure else has_scores), len(fields), sum(map(bool, cells))


def sure_places(
    headings: Sequence[str], line: int, name: str, variant: Variant
) -> dict[str, Places]:
    """Where the fields are whose headings leave no doubt."""
    keys = [key(heading) for heading in headings]
    places, size = _sure_places(keys), sizes(variant)
    for field, found in places.items():
        if len({keys[at] for at in found}) < len(found) != size.get(field):
            raise named_twice(headings[found[0]], len(found), line, name)
    return {field: _widened(found, headings, size.get(field, 1)) for field, found in places.items()}


def likely_places(headings: Sequence[str], field: str, variant: Variant) -> list[Places]:
    """Where else a field may be, with the likeliest first."""
    size = sizes(variant).get(field, 1)
    found = _likely_places([key(heading) for heading in headings], field, size)
    return [_widened(places, headings, size) for places in found]


def named_twice(heading: str, times: int, line: int, name: str) -> CribbageError:
    return CribbageError(
        f"{quoted(name)} has {times} columns named {quoted(heading)}, on line {line}. "
        "Rename all but one."
    )


def _sure_places(keys: list[str]) -> dict[str, Places]:
    places = {}
    for field, names in SURE.items():
        exact, *others = ([at for at, each in enumerate(keys) if each == name] for name in names)
        spread = _numbered(keys, _CARD_BY_CARD[field]) if field in _CARD_BY_CARD else []
        if found := next(filter(None, (exact, spread, *others)), None):
            places[field] = found
    return places


def _likely_places(keys: list[str], field: str, size: int) -> list[Places]:
    found: list[Places] = []
    stems = {each.rstrip("0123456789") for each in keys}
    for name in filter(stems.__contains__, LIKELY[field]):
        same = [at for at, each in enumerate(keys) if each == name]
        found += [same] if len(same) == size else [[at] for at in same]
        if field in ("cards", "toss", "keep") and (
            spread := _numbered(keys, re.compile(f"{name}[0-9]"))
        ):
            found.append(spread)
    return found


def _numbered(keys: list[str], pattern: re.Pattern[str]) -> Places:
    """Columns such as `card1` and `card2`, in the order of their numbers."""
    found = [at for at, each in enumerate(keys) if pattern.fullmatch(each)]
    return sorted(found, key=lambda at: (len(keys[at]), keys[at])) if len(found) > 1 else []


def _widened(places: Places, headings: Sequence[str], size: int) -> Places:
    """A heading merged across its columns is saved in the first, with the others empty."""
    first = places[0]
    merged = size > 1 and list(headings[first + 1 : first + size]) == [""] * (size - 1)
    return list(range(first, first + size)) if merged else places
