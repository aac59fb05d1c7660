"""Why one card beats another: what to look for, what the search showed of it, and the figure."""

from cribopt._analysis.motifs.cards import card_motif, largest_part
from cribopt._analysis.motifs.motif import Motif
from cribopt._analysis.motifs.names import MOTIFS
from cribopt._analysis.pegging.evidence import PEGGING
from cribopt._analysis.pegging.rank_plays import PlayValue
from cribopt._analysis.pegging.reasons import card_evidence
from cribopt._analysis.pegging.turn import Turn, goes_out
from cribopt._report.numbers import chance, number
from cribopt._report.stakes import VISIBLE, pegging_reason, shortfall
from cribopt._rules.cards import Cards, pretty
from cribopt._rules.play import LIMIT
from cribopt._support.words import listed

# Each happens more after the better card: `first` is how often, and `second` is after the worse.
_GAINED = {
    "missed-triple": "After {better}, they pair it and you lay the third in {first} of deals",
    "missed-trap": "After {better}, your {cards} traps their {on} in {first} of deals",
    "no-answer": "After {better}, you score on their reply in {first} of deals (mainly on {on})",
    "missed-31": "After {better}, you make 31 in {first} of deals (mainly with {cards})",
    "lost-go": "After {better}, you get the go or 31 in {first} of deals",
    "last-card": "After {better}, you get last card in {first} of deals",
    "no-follow-up": "After {better}, your {cards} comes next and scores in {first} of deals",
    "lone-card": "After {better}, your other cards score together in {first} of deals",
    "spent-card": "After {better}, your {cards} scores later in {first} of deals",
}
# Each happens more after the worse card.
_GIVEN = {
    "unsafe-pair": "After {worse}, they lay another {cards} in {second} of deals",
    "greedy-play": "After {worse}, they score in {second} of deals{mainly}",
    "open-count": "After {worse}, they make {total} in {second} of deals",
    "unsafe-lead": "After {worse}, they make 15 in {second} of deals{using}",
    "offered-run": "After {worse}, they make a run in {second} of deals{mainly}",
    "offered-fifteen": "After {worse}, they make 15 in {second} of deals{using}",
    "offered-31": "After {worse}, they make 31 in {second} of deals{using}",
    "offered-pair": "After {worse}, they pair in {second} of deals",
    "risky-card": "After {worse}, they score on your {on} later in {second} of deals",
}


def card_reason(turn: Turn, better: PlayValue, worse: PlayValue) -> str:
    motif = card_motif(turn, better, worse)
    if motif is None:
        return _without_a_motif(turn, better, worse)
    tip = MOTIFS[motif.name].tip
    if motif.by_score:
        return f"{tip} {score_reason(turn, better, worse)}".strip()
    said = tip, _shown(motif, turn, better, worse), _in_points(better, worse)
    return " ".join(filter(None, said))


def score_reason(turn: Turn, better: PlayValue, worse: PlayValue) -> str:
    """Why the score favours the first card, if the search shows it."""
    if goes_out(turn.situation, turn.stakes, better.card.rank - 1):
        return f"{pretty([better.card])} pegs out."
    evidence = card_evidence(turn, (better.card, worse.card)) if shortfall(better, worse) else None
    if evidence is None:
        return "" if turn.is_sampled else _certainty(better, worse)
    why = pegging_reason(evidence, evidence.source == PEGGING)
    return f"Lay {pretty([better.card])}, and {why}."


def _certainty(better: PlayValue, worse: PlayValue) -> str:
    one, other = pretty([better.card]), pretty([worse.card])
    if better.win == 1 != worse.win:
        return f"{one} wins against every hand that fits the play, and {other} does not."
    if worse.win == 0 != better.win:
        return f"{other} loses to every hand that fits the play, and {one} can still win."
    return ""


def _without_a_motif(turn: Turn, better: PlayValue, worse: PlayValue) -> str:
    if better.value - worse.value >= VISIBLE:
        part = largest_part(turn, better.card, worse.card)
        shown = _shown(part, turn, better, worse) if part else ""
        for_one = shown and f" For one, {shown[0].lower()}{shown[1:]}"
        return f"Several things add up.{for_one} {_in_points(better, worse)}"
    if turn.stakes:
        return score_reason(turn, better, worse) or "Several things add up."
    return f"{pretty([better.card])} and {pretty([worse.card])} are worth the same."


def _in_points(better: PlayValue, worse: PlayValue) -> str:
    one, other = pretty([better.card]), pretty([worse.card])
    now, gap = better.points - worse.points, number(better.value - worse.value)
    if now > 0:
        return f"{one} scores {now} more at once than {other}, and nets {gap} more in all."
    if now < 0:
        return f"{other} scores {-now} more at once, but {one} nets {gap} more in all."
    return f"{one} nets {gap} points more than {other}."


def _any_of(cards: Cards) -> str:
    return listed((pretty([card]) for card in cards), "or") if cards else ""


def _shown(motif: Motif, turn: Turn, better: PlayValue, worse: PlayValue) -> str:
    """How often the motif's scores are made after each card."""
    if (words := (_GAINED | _GIVEN).get(motif.name)) is None:
        return ""
    (first, second), one, other = motif.figures, pretty([better.card]), pretty([worse.card])
    cards = _any_of(motif.cards)
    # With more players, what scores depends on the cards between.
    is_for_two = turn.situation.variant.players == 2
    said = words.format(
        better=one,
        worse=other,
        cards=cards,
        on=_any_of(motif.on),
        using=f" (with {cards})" * is_for_two,
        mainly=f" (mainly with {cards})" * is_for_two,
        total=15 if turn.situation.play.count + worse.card.value < 15 else LIMIT,
        first=chance(first),
        second=chance(second),
    )
    rival, its = (one, first) if motif.name in _GIVEN else (other, second)
    return f"{said}, against {chance(its)} after {rival}." if its else f"{said}."
