"""Why something does not count, and what a wrong count probably did."""

from collections.abc import Iterable

from cribopt._rules.cards import pretty
from cribopt._rules.near_misses import NearMiss
from cribopt._rules.show import HandScore

_RULINGS = {
    "crib-flush": "{} is no flush: in the crib, the starter must match too.",
    "starter-flush": "{} is no flush: the starter cannot make up for a held card of another suit.",
    "high-ace": "{} is no run{size}: an ace is always low.",
    "starter-jack": "{} as the starter is never nobs. It was two for his heels, at the cut.",
    "broken-run": "{} is no run: a repeated rank ends one, and the play has no double runs.",
    "new-count": "{} is no {shape}: a new count began, and nothing carries over.",
    "last-at-31": "Making 31 with {} scores two, and nothing more for last card or the go.",
    "other-jack": "{} is not nobs: that jack must be of the starter's suit.",
    "unlike-tens": "{} is no pair: both count ten, but a pair is of one rank.",
    "inner-runs": "{} is one run: the shorter runs inside it do not count.",
    "fifteen-twice": "a fifteen such as {} was counted twice.",
    "starter-unsuited": "the starter is of another suit, so it adds nothing to the flush {}.",
    "of-a-kind": "{} scores two for each pair in it, and not a point a card.",
    "fifth-of-suit": "the starter matches too, so {} scores one more.",
    "missed-nobs": "{} was missed. It is nobs, the jack of the starter's suit.",
}
_SIZES = {4: " of four", 5: " of five"}


def ruling(miss: NearMiss) -> str:
    cards = pretty(miss.cards)
    if miss.kind in _RULINGS:
        shape, size = "pair" if len(miss.cards) == 2 else "run", _SIZES.get(len(miss.cards), "")
        return _RULINGS[miss.kind].format(cards, shape=shape, size=size)
    missed = miss.kind.removeprefix("missed-")
    if -miss.points == (2 if missed == "fifteen" else len(miss.cards)):
        return f"the {missed} {cards} was missed."
    return f"{-miss.points} points for {missed}s were missed, among {cards}."


def rulings(misses: Iterable[NearMiss]) -> list[str]:
    return list(dict.fromkeys(map(ruling, misses)))


def hand_rulings(score: HandScore) -> list[str]:
    """The likely cause of a wrong claim, and then whatever else nearly scores."""
    cause = score.claim_cause
    likely = [f"Most likely: {ruling(cause)}"] if cause else []
    return likely + rulings(
        miss for miss in score.near_misses if not cause or miss.kind != cause.kind
    )
