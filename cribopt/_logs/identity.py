"""Knowing a game again, when a file that has it is read a second time."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from operator import ge
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.finding_games import games_in
from cribopt._logs.game_record import GameRecord, id_for, label_in
from cribopt._logs.gaps import known


class Update(NamedTuple):
    """`after` is what to keep in place of `before`, whose id it has. A new game has no `before`."""

    before: GameRecord | None
    after: GameRecord

    @property
    def is_changed(self) -> bool:
        return self.before is None or _rows(self.before) != _rows(self.after)


def brought_up_to_date(kept: Sequence[GameRecord], read: Sequence[GameRecord]) -> list[Update]:
    """An update for each game that was `read`. No two have the same game `before`."""
    holders = defaultdict(list)
    for at, game in enumerate(kept):
        for mark in _marks(game, with_label=game.won is None):
            holders[mark].append(at)
    pairs = []
    for number, game in enumerate(read):
        shared = Counter(at for mark in _marks(game, with_label=True) for at in holders[mark])
        pairs += [(_likeness(kept[at], game, marks), number, at) for at, marks in shared.items()]
    earlier: dict[int, GameRecord] = {}
    taken = set()
    for likeness, number, at in sorted(pairs, key=lambda pair: (-pair[0], *pair[1:])):
        if likeness and number not in earlier and at not in taken:
            earlier[number] = kept[at]
            taken.add(at)
    ids = {game.id for game in kept}
    return [
        _update(earlier[number], game) if number in earlier else Update(None, _apart(game, ids))
        for number, game in enumerate(read)
    ]


def _marks(game: GameRecord, *, with_label: bool) -> set[Hashable]:
    """What two readings of one game may share, so that only likely pairs are compared."""
    label = label_in(game.id), game.date
    return {game.id, *([label] if with_label and any(label) else []), *_deal_marks(game)}


def _deal_marks(game: GameRecord) -> set[Hashable]:
    """Hands, and else the scores of a game that has a date, or that has several."""
    marks: set[Hashable] = set()
    for deal in game.deals.values():
        if len(known(deal.cards)) == deal.variant.dealt:
            marks.add((tuple(sorted(deal.cards)), deal.role))
        elif deal.known_score and all(deal.known_score):
            marks.add((deal.known_score, deal.role, game.date))
        elif deal.is_result_alone and game.date:
            marks.add((deal.final_score, deal.won, game.date, label_in(game.id)))
    return marks


def _likeness(kept: GameRecord, read: GameRecord, marks: int) -> float:
    """0 for different games. One hand in common is no proof, since ranks come round again."""
    if kept.first.variant != read.first.variant or _is_a_replay(kept, read):
        return 0
    ours, theirs = _deal_marks(kept), _deal_marks(read)
    shared = len(ours & theirs)
    if kept.id == read.id or 2 * shared > min(len(ours), len(theirs)):
        return marks + (_rows(kept) == _rows(_with_id(read, kept.id))) + (kept.id == read.id)
    is_same_label = (label_in(kept.id), kept.date) == (label_in(read.id), read.date)
    is_named = bool(label_in(kept.id) or kept.date)
    goes_on = bool(shared) or len(_before(kept, read.first)) == len(kept.deals)
    return 0.5 if is_same_label and is_named and kept.won is None and goes_on else 0


def _is_a_replay(kept: GameRecord, read: GameRecord) -> bool:
    """One seed deals the same cards on another day, under the same label."""
    plays = [[(deal.toss, deal.played) for deal in game.deals.values()] for game in (kept, read)]
    is_another_day = bool(kept.date and read.date) and kept.date != read.date
    return is_another_day and kept.won is not None and plays[0] != plays[1]


def _before(game: GameRecord, deal: LoggedDeal) -> list[LoggedDeal]:
    return [each for each in game.deals.values() if _is_earlier(each, deal)]


def _is_earlier(one: LoggedDeal, other: LoggedDeal) -> bool:
    first, second = one.known_score, other.known_score
    is_same_hand = bool(one.cards) and sorted(one.cards) == sorted(other.cards)
    return bool(first and second and first != second and all(map(ge, second, first))) and (
        not is_same_hand
    )


def _update(kept: GameRecord, read: GameRecord) -> Update:
    """A file may hold only a part of the game, and then the rest of what was kept stays."""
    deals = list(read.deals.values())
    earlier = _before(kept, deals[0])
    later = [each for each in kept.deals.values() if _is_earlier(deals[-1], each)]
    rows = [*earlier, *deals, *(later if read.won is None else ())]
    if len(rows) > len(deals):
        whole = games_in([replace(deal, game=kept.id).as_row() for deal in rows])
        read = whole[0] if len(whole) == 1 else read
    return Update(kept, _with_id(read, kept.id))


def _apart(game: GameRecord, ids: set[str]) -> GameRecord:
    """A new game must not take an id that is in use."""
    game_id = game.id
    while game_id in ids:
        game_id = id_for(label_in(game.id), game_id)
    ids.add(game_id)
    return _with_id(game, game_id)


def _with_id(game: GameRecord, game_id: str) -> GameRecord:
    deals = {line: replace(deal, game=game_id) for line, deal in game.deals.items()}
    return replace(game, id=game_id, deals=deals)


def _rows(game: GameRecord) -> list[dict[str, str]]:
    return [replace(deal, game=None).as_row() for deal in game.deals.values()]
