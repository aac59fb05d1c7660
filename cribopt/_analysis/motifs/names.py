"""Every motif's name and words. A command can offer them without loading the engine."""

from typing import NamedTuple


class Words(NamedTuple):
    habit: str  # The error of missing it.
    tip: str  # What to look for. It names no card, so that it can be a hint.


TOSS_MOTIFS = {
    "weak-hand": Words("Keeping too little in hand", "Count the sure points."),
    "broken-run": Words("Breaking up a run", "Keep a run together."),
    "broken-flush": Words("Breaking up a flush", "Keep a flush together."),
    "few-cuts": Words("Keeping cards that few cuts help", "Keep for the cut."),
    "generous-toss": Words("Giving away too much as pone", "Do not feed their crib."),
    "starved-crib": Words("Starving your own crib", "Feed your own crib."),
    "poor-peggers": Words("Keeping cards that peg badly", "Keep for the pegging."),
    "points-now": Words("Not keeping the points that you need", "Go for the holes you need now."),
}
CARD_MOTIFS = {
    "missed-points": Words("Passing up points in the play", "Take the points."),
    "unsafe-pair": Words("Pairing when it is unsafe", "Before you pair, think of the third."),
    "greedy-play": Words("Taking points that cost more later", "Ask what your points give back."),
    "unsafe-lead": Words("Leading a card that can be made 15", "A lead below 5 cannot be made 15."),
    "open-count": Words("Making the count 5 or 21", "Keep the count off 5 and 21."),
    "offered-run": Words("Offering a run", "Do not offer a run."),
    "offered-fifteen": Words("Offering a fifteen", "Do not offer an easy fifteen."),
    "offered-31": Words("Offering 31", "Do not offer an easy 31."),
    "offered-pair": Words("Offering a pair", "Lay the card that is hardest to pair."),
    "missed-triple": Words("Not playing from a pair", "Play from a pair, to invite the third."),
    "missed-trap": Words("Not trapping a five or a jack", "Set a trap for a five or a jack."),
    "no-answer": Words("Having no answer to their card", "Have an answer ready for their card."),
    "missed-31": Words("Not keeping a way to 31", "Keep cards that make 31."),
    "lost-go": Words("Giving up the go", "Play for the go."),
    "last-card": Words("Giving up last card", "Play for last card."),
    "no-follow-up": Words("Having nothing to add to your card", "Lay a card that you can add to."),
    "lone-card": Words("Splitting cards that score together", "Dump the lone card."),
    "spent-card": Words("Spending a card that scores later", "Save the card that scores later."),
    "risky-card": Words("Being left with a risky card", "Lay a risky card while it is safe."),
    "slow-pegging": Words("Not pegging the holes that you need", "Peg for the holes you need."),
    "loose-defence": Words("Letting them peg what they need", "At this score, hold them off."),
}
MOTIFS = TOSS_MOTIFS | CARD_MOTIFS
# These need a score.
LATE_MOTIFS = ("points-now", "slow-pegging", "loose-defence")
