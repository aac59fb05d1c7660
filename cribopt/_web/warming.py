"""Loading the tables and the networks, before anyone has to wait for them."""

import json

from cribopt._rules.variant import SIX_CARD
from cribopt._web.api import answer

_HAND = {"table": SIX_CARD.title, "cards": "5H 5S JD 4C 6H KS"}
_KEEP = {"table": SIX_CARD.title, "keep": "4 5 5 6", "seat": 0, "explain": True}
# What the first screen needs comes first.
_QUESTIONS = (
    ("toss", _HAND),
    ("toss", _HAND | {"score": "60-60"}),
    ("pegging", _KEEP | {"score": "60-60"}),
    ("game", {"table": SIX_CARD.title, "seed": 0, "action": "advance"}),
)


def warm_up() -> None:
    for route, arguments in _QUESTIONS:
        answer(route, json.dumps(arguments))
