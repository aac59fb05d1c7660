"""The lessons, in order. A word of the game is between `**` where it is first used."""

from typing import NamedTuple

from cribopt._coach.exercises import Count, Exercise, Finish, Lay, Move, Toss
from cribopt._rules.position import Pegs


class Step(NamedTuple):
    """One new thing, and an exercise that needs it."""

    teaching: str
    exercise: Exercise


class Lesson(NamedTuple):
    name: str
    title: str
    steps: tuple[Step, ...]


_BOARD = (
    Step(
        "Cribbage is a race for two. You score points with cards, and mark them on a **board** "
        "with a **hole** for each point. You have two **pegs**, and the one in front is your "
        "score. When you score, the back one jumps that many holes past it.",
        Move(yours=Pegs(6, 2), theirs=Pegs(9, 5), points=4),
    ),
    Step(
        "The first to reach the last hole wins, there and then. That is hole 121, or 61 in a "
        "short game such as this. A loser who has not passed the line 30 holes from the end is "
        "**skunked**: badly beaten.",
        Finish(yours=Pegs(56, 48), theirs=Pegs(60, 52)),
    ),
)
_FIFTEENS = (
    Step(
        "The cards that you hold are your **hand**. Any of them that add up to 15 are a "
        "**fifteen**, which scores 2 points. An ace (A) adds 1. A jack, queen or king (J, Q, K) "
        "adds 10.",
        Count("2C 5H 9D KS"),
    ),
    Step(
        "A fifteen can take more than two cards, and one card can be in several fifteens. Each "
        "scores 2, and players call out the total as it grows: fifteen two, fifteen four.",
        Count("AC 4D 5H QS"),
    ),
    Step(
        "Two cards of the same **rank**, such as two 4s or two kings, are a **pair**, which "
        "scores 2. Three of a kind make three pairs, for 6. Add up the fifteens first, and then "
        "the pairs.",
        Count("7C 7H 8D KS"),
    ),
)
_RUNS = (
    Step(
        "Three or more ranks in a row, of any suits, are **a run**. It scores a point for each "
        "card. The order is A, 2 to 10, J, Q, K, so an ace never follows a king.",
        Count("2C 9H TS JD"),
    ),
    Step(
        "Where a run can be made in two ways, it scores twice, and the pair in it scores too. "
        "That is a **double run**.",
        Count("3H 4C 4D 5S"),
    ),
)
_STARTER = (
    Step(
        "One player, the **dealer**, gives out the cards. The pack is then **cut**, and one card "
        "is turned up: the **starter**. Both players score their hands with it, as a fifth card.",
        Count("2C 6H 7D KS", "8C"),
    ),
    Step(
        "If all four cards in your hand are of one suit, that is a **flush**. It scores 4, or 5 "
        "if the starter is of that suit too.",
        Count("2H 4H 8H QH", "8S"),
    ),
    Step(
        "A jack in your hand that is of the starter's suit is **nobs**, and scores 1. If the "
        "starter is itself a jack, that is **his heels**: the dealer scores 2 as soon as it is "
        "cut.",
        Count("2C 4S 7H JD", "5D"),
    ),
)
_CRIB = (
    Step(
        "Each round of the game is a **deal**. You get six cards, keep four, and **toss** two "
        "face down to the **crib**, before the starter is cut. The crib is an extra hand, which "
        "the dealer scores. The other player is called **pone**.",
        Toss("4C 5H 6D 6S 9C KH"),
    ),
    Step(
        "Players take turns to deal, so every other crib is yours. It scores as a hand does, "
        "except that a flush needs the starter to be of the same suit too.",
        Count("2C 3C 9C KC", "9H", crib=True),
    ),
)
_PLAY = (
    Step(
        "Before the hands are scored comes **the play**, also called **pegging**. You take turns "
        "to **lay** one of your four cards face up. Pone **leads**, which is to lay first. The "
        "total of the cards laid is **the count**. Make it exactly 15, and you score 2.",
        Lay(yours="2H 8D JC KS", theirs="3S 7C 9H QD", played="7C"),
    ),
    Step(
        "Lay the same rank as the card just before, and you score 2 for a pair. A third in a row "
        "scores 6, and a fourth 12.",
        Lay(yours="3D 4H 9S QC", theirs="2S 6D 9H KD", played="4H 9H"),
    ),
    Step(
        "If the last three or more cards make a run, in any order, you score a point for each. "
        "Suits and the starter have no part in the play.",
        Lay(yours="2D 7H 8C KS", theirs="AS 3D 9D QH", played="7H 9D"),
    ),
)
_GO = (
    Step(
        "The count may never pass 31. Make it exactly **thirty-one**, and you score 2. It then "
        "starts again from 0, and the other player leads.",
        Lay(yours="AD 3H 6S KC", theirs="2S 7D 8H QD", played="QD KC 8H"),
    ),
    Step(
        "A player with no card that fits **says go**, and the other lays any that do. When "
        "nobody can lay, whoever laid last scores 1 for the go, and the count starts again. The "
        "**last card** of the whole play scores 1 too.",
        Lay(yours="3C 8S 9D KH", theirs="5C 7S TD QS", played="7S KH QS"),
    ),
    Step(
        "After the play comes **the show**. You take back your four cards, and the scores are "
        "pegged in order: pone's hand, the dealer's hand, and the crib. Then the other player "
        "deals.",
        Count("3C 8S 9D KH", "7D"),
    ),
)

LESSONS = {
    lesson.name: lesson
    for lesson in (
        Lesson("board", "The aim and the board", _BOARD),
        Lesson("fifteens", "Fifteens and pairs", _FIFTEENS),
        Lesson("runs", "Runs", _RUNS),
        Lesson("starter", "The starter, flush and nobs", _STARTER),
        Lesson("crib", "The crib", _CRIB),
        Lesson("play", "The play", _PLAY),
        Lesson("go", "The go and the show", _GO),
    )
}
# The last lesson is a whole game, and has no steps.
GAME = "game"
TITLES = {name: lesson.title for name, lesson in LESSONS.items()} | {GAME: "Your first game"}
BEFORE_THE_GAME = (
    "Now for a short game against the computer, to 61. A guide says what to do at each turn, and "
    "why points were scored. The cut, the gos and all the adding up are done for you. A win also "
    "earns **match points**, which matter only in a series of games."
)
