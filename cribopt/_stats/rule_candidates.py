"""The conditions from which the rules for tossing are chosen, each with its words."""

from cribopt._rules.cards import RANK_LETTERS

_RANKS = {
    letter: f"{'an' if letter in 'A8' else 'a'} {letter.replace('T', '10')}"
    for letter in RANK_LETTERS
}
_EITHER = {
    **_RANKS,
    "x": "a ten-card",
    "pair": "a pair",
    "fifteen": "a fifteen",
    "touching": "two touching cards",
    "2 3": "2 with 3",
    "A 4": "A with 4",
    "x x": "two ten-cards",
}

CANDIDATES = {
    **{
        f"{subject} {held}": f"{subject.capitalize()} {words}"
        for subject in ("toss", "keep")
        for held, words in _EITHER.items()
    },
    "toss Q or toss K": "Toss a Q or K",
    "toss 10 or toss Q or toss K": "Toss a 10, Q or K",
    "toss A or toss 2 or toss 3 or toss 4": "Toss a card below 5",
    "toss 3 or toss 4": "Toss a 3 or 4",
    "toss 6 or toss 7 or toss 8": "Toss a 6, 7 or 8",
    "toss suited": "Toss two of a suit",
    "toss span <= 2": "Toss ranks at most 2 apart",
    "keep span <= 3": "Keep all ranks at most 3 apart",
    "keep span <= 4": "Keep all ranks at most 4 apart",
    "keep run": "Keep a run",
    "keep flush": "Keep a flush",
    "keep three of a kind": "Keep three of a kind",
    "keep 2 3 or keep A 4": "Keep 2 with 3, or A with 4",
    "toss 5 or toss 2 3": "Toss a 5, or 2 with 3",
}
