"""Which of a browser's rows came from an earlier form of a file, and which row each is now."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

from cribopt._logs.deal_log import LOST, WON
from cribopt._logs.row import Fields

Rows = Mapping[int, Fields]  # By line.
_Key = Callable[[Rows, int], Hashable]

# So many rows in common show that a file is one met before, under another name.
_PROOF = 3


def mark_of(row: Fields) -> str:
    """What a row is known by: its cards, or else its scores. A game's first score is no mark."""
    if "cards" in row:
        return " ".join(sorted(row["cards"].split()))
    scores = [row.get(name, "0") for name in ("my_score", "opp_score")]
    return row.get("final_score") or ("" if "0" in scores else "-".join(scores))


def _is_bare(row: Fields) -> bool:
    """Whether its mark is only who won, as half of any night's rows would have."""
    return mark_of(row) in (WON, LOST)


def _proof_in(row: Fields) -> str:
    return f"{mark_of(row)} {row.get('date')}" if _is_bare(row) else mark_of(row)


def earlier_forms(
    kept: Rows, sources: Sequence[str], read: Rows, namesakes: Collection[str]
) -> list[str]:
    """The imports with most of their rows in the file, or else the likeliest that has half.

    A name alone is no proof, since it may be used again for other deals.
    """
    files = defaultdict[str, Counter[str]](Counter)
    for line, source in enumerate(sources, 1):
        is_telling = source in namesakes or not _is_bare(kept[line]) or "date" in kept[line]
        if source and is_telling and (mark := _proof_in(kept[line])):
            files[source][mark] += 1
    marks = Counter(map(_proof_in, read.values()))
    shared = {source: (theirs & marks).total() for source, theirs in files.items()}
    likely = [
        source
        for source in sorted(files, key=shared.__getitem__, reverse=True)
        if shared[source] >= max(files[source].total() // 2, 0 if source in namesakes else _PROOF)
    ]
    return likely[:1] + [each for each in likely[1:] if 2 * shared[each] > files[each].total()]


def paired(kept: Rows, earlier: Rows, read: Rows) -> dict[int, int]:
    """The kept line that each row of the file stands for: any that is the same, or else one of the
    `earlier` that is in its place."""
    steps: list[tuple[_Key, Rows]] = [(_labelled, earlier), (_whole, earlier), (_whole, kept)]
    steps += [(key, earlier) for key in (_with_last, _with_next, _place)]
    pairs: dict[int, int] = {}
    for key, rows in steps:
        taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
        for line in rows:
            if line not in taken and mark_of(rows[line]) and (known_by := key(rows, line)):
                waiting[known_by].append(line)
        for line in read:
            if line not in pairs and mark_of(read[line]) and (alike := waiting[key(read, line)]):
                pairs[line] = alike.popleft()
    return pairs


def _mark_at(rows: Rows, line: int) -> str:
    return mark_of(rows.get(line, {}))


def _labelled(rows: Rows, line: int) -> Hashable:
    return frozenset(rows[line].items())


def _whole(rows: Rows, line: int) -> Hashable:
    """A row gets a label once there are enough to make a game, so that is no part of it."""
    return frozenset({**rows[line], "game": ""}.items())


def _with_last(rows: Rows, line: int) -> Hashable:
    return _mark_at(rows, line - 1), _mark_at(rows, line)


def _with_next(rows: Rows, line: int) -> Hashable:
    return _mark_at(rows, line), _mark_at(rows, line + 1)


def _place(rows: Rows, line: int) -> Hashable:
    """For a row whose own mark was edited. One with no neighbours and no date has no place."""
    last = _mark_at(rows, line - 1)
    place = last, "" if last else _mark_at(rows, line + 1), rows[line].get("date")
    return (*place, rows[line].get("role")) if any(place) else None
