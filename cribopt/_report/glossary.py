"""What the game's words mean: for the page, for every prompt and for `cribopt learn`."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from cribopt._support.errors import CribbageError, quoted


class Word(NamedTuple):
    """`forms` are the spellings that mean this in a sentence. Its `name` alone may not: a `go` is
    the game's own in "the go", but not in "go on"."""

    name: str
    forms: tuple[str, ...]
    meaning: str

    @property
    def entry(self) -> str:
        return f"{self.name.capitalize()}: {self.meaning}"


# Each word's name, its forms, and its meaning.
_WORDS = {
    "blunder": (
        "blunder, blunders",
        "A choice that is far worse than the best. It is the largest of three sizes of error: "
        "inaccuracy, mistake and blunder.",
    ),
    "board": (
        "board",
        "The track on which the score is kept, with a hole for each point.",
    ),
    "count": (
        "the count, new count",
        "In the play, the total of the cards laid so far. It may not pass 31. To count a hand is "
        "to add up its points.",
    ),
    "crib": (
        "crib, cribs",
        "An extra hand, made of the cards that the players toss. The dealer scores it, last of "
        "all.",
    ),
    "cut": (
        "cut, cuts",
        "To split the pack and turn up the starter. The starter itself is often called the cut.",
    ),
    "deal": (
        "deal, deals",
        "One round of the game: the toss, the cut, the play and the show.",
    ),
    "dealer": (
        "dealer",
        "The player who deals the cards, and so owns the crib. Players take turns at it.",
    ),
    "defend": (
        "defend, defends, defending",
        "To give up points of your own so as to hold your opponent back. The opposite is to press.",
    ),
    "double run": (
        "double run, double runs",
        "A run with one of its ranks twice, such as 3-4-4-5: two runs and a pair, for 8.",
    ),
    "doubles": (
        "doubles",
        "Cribbage for four. Partners sit opposite, and share one score.",
    ),
    "endgame": (
        "endgame, endgames",
        "The last deals of a game, when the score changes which choice is best.",
    ),
    "fifteen": (
        "fifteen, fifteens",
        "Cards that add up to 15, for 2 points. An ace adds 1, and a jack, queen or king 10. In "
        "the play, the whole count must be 15.",
    ),
    "five-card": (
        "five-card",
        "The older game for two. Each player gets five cards and keeps three, and the play ends "
        "with its first count.",
    ),
    "flush": (
        "flush, flushes",
        "A hand all of one suit, for a point a card, and one more if the starter matches. A crib "
        "scores it only if the starter matches.",
    ),
    "go": (
        "a go, the go, say go, says go, said go, gos",
        "What you say when any card of yours would take the count past 31. When nobody can lay a "
        "card, whoever laid the last one scores 1 for the go.",
    ),
    "hand": (
        "hand, hands",
        "The cards that you hold. Those that you keep are scored with the starter in the show.",
    ),
    "his heels": (
        "his heels, heels",
        "A jack turned up as the starter. The dealer scores 2 at once.",
    ),
    "hole": (
        "hole, holes",
        "One point on the board. The game ends as soon as a peg reaches the last: 121, or 61 in a "
        "short game.",
    ),
    "inaccuracy": (
        "inaccuracy, inaccuracies",
        "A choice that is a little worse than the best. It is the smallest of three sizes of "
        "error: inaccuracy, mistake and blunder.",
    ),
    "keep": (
        "the keep, a keep, your keep",
        "The cards that you still hold after the toss.",
    ),
    "last card": (
        "for last card, last card for",
        "The final card of the play scores 1, as a go does, unless it makes 31.",
    ),
    "lay": (
        "lay, lays, laid",
        "To put one card face up in the play, adding it to the count.",
    ),
    "lead": (
        "lead, leads, led",
        "To lay the first card of a count. Pone leads first.",
    ),
    "match points": (
        "match points, match point",
        "What a game is worth in a series of games: usually 2 for a win, and 3 for a skunk.",
    ),
    "mistake": (
        "a mistake, mistakes",
        "A choice that is clearly worse than the best. It costs more than an inaccuracy, and less "
        "than a blunder.",
    ),
    "muggins": (
        "muggins",
        "An optional rule. You count your own points, and your opponent takes any that you miss "
        "or overclaim.",
    ),
    "nineteen": (
        "nineteen hand",
        "What players call a hand that scores nothing, since no hand can score 19.",
    ),
    "nobs": (
        "nobs, his nobs",
        "A jack in a hand or crib that is of the starter's suit, for 1 point.",
    ),
    "out": (
        "go out, goes out, going out, went out, count out, counts out, counting out, peg out, "
        "pegs out, pegged out, pegging out",
        "To go out is to win, by reaching the last hole. You peg out in the play, or count out in "
        "the show.",
    ),
    "pair": (
        "pair, pairs, three of a kind, four of a kind, pair royal",
        "Two cards of one rank, for 2 points. Three of a kind scores 6, and four 12. In the play "
        "they must be laid one after another.",
    ),
    "peg": (
        "peg, pegs, pegged",
        "A marker on the board. To peg is to score, above all in the play.",
    ),
    "pegging": (
        "pegging",
        "The play, or the points that are scored in it.",
    ),
    "play": (
        "the play",
        "The part of a deal in which players take turns to lay a card, and score for 15, 31, "
        "pairs, runs and the go. It is also called pegging.",
    ),
    "pone": (
        "pone",
        "The player who is not the dealer. Pone has no crib, but lays the first card and is first "
        "to score a hand.",
    ),
    "press": (
        "press, presses, pressing",
        "To take risks for points, though your opponent may score more too. The opposite is to "
        "defend.",
    ),
    "rank": (
        "rank, ranks",
        "A card's number or letter, whatever its suit. From the lowest: A, 2 to 10, J, Q, K.",
    ),
    "run": (
        "a run, the run, no run, one run, runs",
        "Three or more ranks in a row, of any suits, for a point a card. An ace is always low. In "
        "the play they may be laid in any order.",
    ),
    "seat": (
        "seat, seats",
        "Your place in a deal. With two players you are pone or the dealer, and Both gives the "
        "advice for each.",
    ),
    "show": (
        "the show",
        "The end of a deal, when pone's hand, the dealer's hand and the crib are scored, in that "
        "order.",
    ),
    "six-card": (
        "six-card",
        "The usual game for two. Each player gets six cards and keeps four.",
    ),
    "skunk": (
        "skunk, skunks, skunked",
        "A win by more than 30 points. By more than 60, it is a double skunk.",
    ),
    "starter": (
        "starter, starters",
        "The card turned up from the pack after the toss. It is an extra card for every hand and "
        "the crib, but is not used in the play.",
    ),
    "ten-card": (
        "ten-card, ten-cards",
        "A 10, jack, queen or king. Each adds 10.",
    ),
    "thirty-one": (
        "thirty-one",
        "A count of exactly 31, for 2 points. There is no extra point for the go.",
    ),
    "three-handed": (
        "three-handed",
        "Cribbage for three. Each player gets five cards and tosses one, and the crib gets one "
        "from the pack.",
    ),
    "toss": (
        "toss, tosses, tossed, tossing, discard, discards",
        "To give cards, face down, to the crib. It is also called discarding.",
    ),
}
GLOSSARY = tuple(
    Word(name, tuple(forms.split(", ")), meaning) for name, (forms, meaning) in _WORDS.items()
)

_SPELLINGS = {spelling: word for word in GLOSSARY for spelling in (*word.forms, word.name)}
_ASKING = re.compile(r"(?:\?|(?:what(?:['’]?s| is| are| does| do)|help|define)\b)(.*)")
_PADDING = re.compile(r"^(?:an?|the|to) | means?$")


def _bare(text: str) -> str:
    return _PADDING.sub("", " ".join(re.findall(r"[\w-]+", text.lower())))


def look_up(text: str) -> Word:
    """The word that some text names, however it is put: `Pone`, `a go`, `runs`."""
    bare = _bare(text)
    if bare in _SPELLINGS:
        return _SPELLINGS[bare]
    close = get_close_matches(bare, _SPELLINGS, 1, cutoff=0.7)
    guess = f" Did you mean {_SPELLINGS[close[0]].name}?" if close else ""
    raise CribbageError(
        f"{quoted(text.strip())} is not one of the game's words.{guess} "
        "For them all, use: cribopt learn words"
    )


def word_asked_about(text: str) -> Word | None:
    """For `? pone`, `what is a go` or `nobs?`. Text that asks no such question gives `None`."""
    asking = _ASKING.fullmatch(text.strip().lower())
    if asking and _bare(asking[1]):
        return look_up(asking[1].rstrip("?"))
    return _SPELLINGS.get(_bare(text)) if text.endswith("?") else None
