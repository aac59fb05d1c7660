"""Page one of the reference: how to play and score."""

from collections.abc import Sequence

from cribopt._report.document.blocks import Block, Note, Rich, Table, bold
from cribopt._report.document.drawings import Cards, Figure, Steps, Term
from cribopt._report.document.pages import Page, Section
from cribopt._report.numbers import span
from cribopt._report.stats_words import listed
from cribopt._rules.cards import card_of
from cribopt._rules.play import LIMIT
from cribopt._rules.position import SKUNK_LINES
from cribopt._rules.sequence import score_play
from cribopt._rules.show import score_hand
from cribopt._sheets import scoring_examples as examples
from cribopt._stats import stored


def rules_page(target: int, match_points: Sequence[float]) -> Page:
    play, show = examples.in_the_play(), examples.in_the_show()
    points = {way.name: way.points for way in play}
    both = score_play("4 6 5").plays[-1].points
    bands = [
        [_deal(points["His heels"])],
        [
            _ways(
                "Scoring in the play",
                play,
                f"One card can score twice: after 4 and 6, a 5 pegs {both}.",
            ),
            _ways(
                "Scoring the hand and crib",
                show,
                "Count your four cards with the starter (+). Cards can be used again.",
            ),
        ],
        [_card_values(), _multiple_runs(), _extremes()],
        [_arguments(points, show[-1].points)],
        [_muggins(), _skunks(target, match_points), _larger_tables()],
    ]
    footer = "Six-card cribbage as the American Cribbage Congress plays it. Counted by cribopt."
    return Page("Cribbage", f"How to play and score: first to {target} wins", bands, footer)


def _deal(heels: int) -> Section:
    steps = [
        Term("Deal", "Shuffle, and deal six cards each. The dealer’s opponent is called **pone**."),
        Term(
            "Toss",
            "Each player keeps four cards and tosses two, face down, to the dealer’s **crib**.",
        ),
        Term(
            "Cut",
            f"Cut the pack and turn up the **starter**. A jack gives the dealer {heels} at once.",
        ),
        Term(
            "Play",
            f"Pone leads. Lay cards in turn and call the **count**, up to {LIMIT}. "
            "If you cannot play, say **go**.",
        ),
        Term(
            "Show",
            "Count pone’s hand, then the dealer’s, then the crib. The deal passes to the left.",
        ),
    ]
    first = Rich(
        "**Who deals first?** Cut the pack: the lower card deals, and ace is low. With two "
        "players, the loser deals first in the next game."
    )
    return Section("The order of a deal", [first, Steps(steps)])


def _ways(heading: str, ways: Sequence[examples.Way], note: str) -> Section:
    rows = [(Term(way.name, way.detail), way.example, Figure(str(way.points))) for way in ways]
    table = Table(("For", "Example", "Points"), rows, labels=2, widths=(150, 88, 22), quiet=True)
    return Section(heading, [table, Note(note)])


def _card_values() -> Section:
    groups = {"Ace": [1], "Two to ten": range(2, 11), "Jack, queen, king": range(11, 14)}
    rows = [
        (name, Figure(span([card_of(rank).value for rank in ranks])))
        for name, ranks in groups.items()
    ]
    runs = "Runs go by rank, with the ace low: A-2-3 and J-Q-K are runs, and Q-K-A is not."
    table = Table(("Card", "Value"), rows, widths=(7, 3), quiet=True)
    return Section("Card values", [table, runs], 0.86)


def _multiple_runs() -> Section:
    rows = [
        (way.name, Cards(sorted(way.example.marked)), Figure(str(way.points)))
        for way in examples.multiple_runs()
    ]
    table = Table(("Run", "Example", "Points"), rows, labels=2, widths=(84, 80, 18), quiet=True)
    return Section("Double and triple runs, with pairs", [table], 1.14)


def _extremes() -> Section:
    best = score_hand("5C 5D 5H JS 5S")
    impossible = [row["score"] for row in stored.read("hand_scores") if not row["hands"]]
    blocks: list[Block] = [
        Cards(best.hand, best.starter),
        Rich(f"**The best hand is {best.total}:** four fives, and the jack for nobs."),
        Rich(
            f"No hand can score {listed(impossible, 'or')}. Players call a hand of nothing "
            "**“nineteen”**."
        ),
    ]
    return Section(f"{best.total} and “nineteen”", blocks)


def _arguments(play: dict[str, int], nobs: int) -> Section:
    exact, go = play["Thirty-one"], play["Go, or last card"]
    rulings = [
        "**Crib flush.** The crib needs all five cards in one suit. Three cards and the starter "
        "are never a flush, and there is none in the play.",
        f"**{LIMIT} and last card.** Making {LIMIT} scores {exact}, never {exact + go}. It "
        "includes the go, even on the last card of the deal.",
        "**Go.** If you can play, you must. After a go the other player lays all that fit, and "
        "can still pair and run. Then the count restarts, nothing carries over, and whoever "
        "follows the last player leads.",
        f"**Nobs and heels.** A jack in the hand or crib that matches the starter’s suit is nobs, "
        f"for {nobs}. A jack as the starter is his heels, for {play['His heels']} to the dealer, "
        "and is never nobs.",
        "**Runs in the play** are made by the last cards of one count. A repeated rank ends a "
        "run, so there are no double runs.",
        "**The finish.** The game ends the instant that a side pegs out. Pone counts first, and "
        "can win whatever the dealer holds.",
    ]
    return Section("Settling arguments", list(map(Rich, rulings)), columns=2)


def _muggins() -> Section:
    text = (
        "An optional rule. Count your own play, hand and crib. Your opponent takes any points "
        "that you miss, except his heels. An overclaim is corrected."
    )
    return Section("Muggins", [text], 0.86)


def _skunks(target: int, match_points: Sequence[float]) -> Section:
    lines = SKUNK_LINES[target]
    highest, lowest = (target - 1, *lines), (*(line + 1 for line in lines), 0)
    rows = [
        (name, f"{low} to {high}", bold(f"{worth:g}"))
        for name, low, high, worth in zip(
            ("Win", "Skunk", "Double skunk"), lowest, highest, match_points, strict=False
        )
    ]
    table = Table(("Result", "Loser on", "Match points"), rows, labels=2, widths=(6, 4.4, 5.2))
    return Section("Skunks and match points", [table], 1.14)


def _larger_tables() -> Section:
    blocks = [
        "**Three.** Deal five each, and one card to the crib. Each tosses one.",
        "**Four.** Play as partners. Deal five each, and toss one. The player on the dealer’s left "
        "leads, and shows first.",
    ]
    return Section("Three and four players", list(map(Rich, blocks)))
