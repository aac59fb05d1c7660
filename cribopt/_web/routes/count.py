"""The count screen."""

from collections.abc import Sequence

from cribopt._report.near_misses import hand_rulings, rulings
from cribopt._report.score import aloud, claim_verdict, suits_note
from cribopt._rules.near_misses import in_the_play
from cribopt._rules.notation import CardsLike
from cribopt._rules.play import LIMIT
from cribopt._rules.sequence import read_sequence
from cribopt._rules.show import score_hand
from cribopt._web.blocks import Json
from cribopt._web.facts import table_named
from cribopt._web.places import calls_json, places_of
from cribopt._web.plays import play_json
from cribopt._web.tapped import after_taps


def count(cards: CardsLike, table: str, crib: bool = False, claim: int | None = None) -> Json:
    """A hand, with any starter last. `places` are those of the cards to light up."""
    score = score_hand(cards, crib=crib, claim=claim, variant=table_named(table).name)
    shown = (*score.hand, *filter(None, [score.starter]))
    verdict = "" if claim is None else claim_verdict(score.total, claim)
    return {
        "total": score.total,
        "aloud": aloud(score.items),
        "calls": calls_json(shown, score.items),
        "items": [
            {"kind": item.kind, "cards": item.cards, "points": item.points, "places": places}
            for item, places in zip(score.items, places_of(shown, score.items), strict=True)
        ],
        "rulings": list(filter(None, [verdict, *hand_rulings(score), suits_note(score)])),
    }


def sequence(table: str, played: CardsLike = "", moves: Sequence[str] = ()) -> Json:
    """A run of the play, with any `moves` that have been tapped since."""
    play, refusals = after_taps(read_sequence(played, table_named(table)), moves)
    near_misses = rulings(in_the_play(play.plays, LIMIT))
    return play_json(play) | {"refusals": refusals, "rulings": near_misses}
