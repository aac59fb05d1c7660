"""How a toss gets there, near the end: the way that most of its wins come, and then the cuts that
give its hand enough, if they matter."""

from cribopt._analysis.discard.evidence import cuts
from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.discard.rollouts import WAYS
from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.winning.goals import DECIDED, SKUNK
from cribopt._analysis.winning.races import Race
from cribopt._report.stakes import going_out, skunk_race
from cribopt._rules.cards import RANK_LETTERS, Card, pretty
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.variant import SIX_CARD
from cribopt._tables.ranks import JACK_INDEX

_PEGGING, _SHOW, _LATER = WAYS
# The holes that one rival can hope to peg, and to count.
_GOOD_PEGGING, _GOOD_HAND = 8, 16
# With less chance than this, too few play-outs win to say how they do.
_TOO_RARE = 0.03
# Shares of a toss's chance: the least that is worth naming, and the most that leaves no other.
_SOME, _NEARLY_ALL = 0.15, 0.85
# The least share of the chance that must rest on the hand, for its cuts to be worth listing.
_BY_HAND = 0.4
# The other cuts must leave no more than this share of the chance that those give.
_CLEARLY_WORSE = 0.85
# Two ways whose shares are closer than this cannot be told apart by so few play-outs.
_ABOUT_EQUAL = 0.2


def way_out(row: TossValue) -> list[str]:
    """Some sentences, or none if the end is far off."""
    scored, (values, split) = at_score(row), source_of(row)
    race = scored.odds.game
    if row.plays_for == SKUNK:
        race = skunk_race(scored.odds.races, is_winning=(row.win or 0) > 0.5)
    # Of two, the dealer lays the last card or scores before it.
    always_pegs = values.model.variant == SIX_CARD
    if always_pegs and values.role == PONE and race.theirs == 1:
        so = "you must peg out first" if race.their_line else "no hand will be counted"
        return [f"The dealer always pegs a point, so {so}."]
    if always_pegs and values.role == DEALER and race.mine == 1:
        return ["As dealer you always peg a point, so all that matters is to peg it in time."]
    if not race.is_in_my_reach:
        return []

    chance, is_threatened = scored.odds.chances(race)[split], race.theirs <= _before_me(values)
    said = ["They count before you."] if is_threatened and min(values.seats) > 0 else []
    outs = outs_sentence(row, race, is_threatened) if _turns_on_the_cut(row, race) else []
    if not _TOO_RARE <= chance < 1 - DECIDED:
        return said + outs
    shares = scored.rough_ways(split, race)
    if shares[_SHOW] < _SOME:
        outs = []
    if shares[_SHOW] >= _NEARLY_ALL and outs:
        return said + outs
    return [*said, _how_it_comes(shares, race), *outs]


def _how_it_comes(shares: dict[str, float], race: Race) -> str:
    wins = "escapes" if race.my_line else "skunks" if race.their_line else "wins"
    there = "past" if race.my_line else "out"
    how = {
        _PEGGING: f"by pegging {there}",
        _SHOW: f"by counting {there}",
        _LATER: "in a later deal",
    }
    first, second, _ = sorted(shares, key=shares.__getitem__, reverse=True)
    if shares[first] >= _NEARLY_ALL:
        return f"Nearly all your {wins} come {how[first]}."
    if shares[first] - shares[second] < _ABOUT_EQUAL:
        return f"Your {wins} come about as often {how[first]} as {how[second]}."
    return f"Your {wins} come mainly {how[first]}, and some {how[second]}."


def _turns_on_the_cut(row: TossValue, race: Race) -> bool:
    """Whether many wins have a hand that is enough by itself, many would go without one, and any
    cuts that leave it short are clearly worse."""
    odds, (values, split) = at_score(row).odds, source_of(row)
    hands, chances = values.hand_spread.by_starter[split], odds.by_starter(race)[split]
    short, enough = hands[:, : race.mine].sum(axis=1), hands[:, race.mine :].sum(axis=1)
    if short @ chances * enough.sum() > _CLEARLY_WORSE * enough @ chances * short.sum():
        return False
    hand_adds, least = odds.worth_of_show(race)[0][split], _BY_HAND * odds.chances(race)[split]
    return bool(min(enough @ chances, hand_adds) >= max(least, DECIDED))


def outs_sentence(row: TossValue, race: Race, is_threatened: bool) -> list[str]:
    """Which cuts give the hand enough by itself, if any do."""
    scored, (values, split) = at_score(row), source_of(row)
    outs, there = scored.outs(split, race.mine), going_out(race)
    left = dict(zip(RANK_LETTERS, (cut.left for cut in cuts(row)), strict=True))
    every = sum(left.values())
    enough = values.hand_spread.by_starter[split]
    by_rank = dict(zip(RANK_LETTERS, every * enough[:, race.mine :].sum(axis=1), strict=True))
    if values.role == DEALER:  # His heels counts towards it.
        short = max(race.mine - values.model.variant.heels, 0)
        outs = (*(rank for rank in outs if rank != "J"), *{"J"} & {*scored.outs(split, short)})
        by_rank["J"] = every * enough[JACK_INDEX, short:].sum()
    good = sum(left[rank] for rank in outs)
    # A card without a suit makes this a mean, and only whole cuts are promised.
    suited = int(sum(by_rank.values()) - good + 1e-9)
    unless = ", unless they go out first" if is_threatened else ""
    if not outs and suited:
        return [f"{suited} of {every} cuts put you {there}, by their suit{unless}."]
    if not outs:
        return []
    if good == every:
        return [f"Any cut puts you {there}{unless}."]
    hits = [rank for rank in RANK_LETTERS if rank in outs]
    misses = [rank for rank in RANK_LETTERS if left[rank] and rank not in outs]
    ranks = pretty([Card(rank) for rank in min(hits, misses, key=len)])
    which = f"all but {ranks}" if len(misses) < len(hits) else ranks
    if suited:
        which = f"{good} by rank: {which}; {suited} more by suit"
    return [f"{good + suited} of {every} cuts put you {there} ({which}){unless}."]


def _before_me(values: SeatValues) -> int:
    """The holes that a rival side can hope to make before my hand is counted."""
    sides, seat = values.model.variant.sides, max(values.seats)
    return max(
        _GOOD_PEGGING * sides.count(side) + _GOOD_HAND * sides[:seat].count(side)
        for side in set(sides) - {sides[seat]}
    )
