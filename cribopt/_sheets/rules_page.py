"""Page one of the reference: how to play and score."""

from collections.abc import Sequence

from cribopt._report.document.blocks import Block, Note, Rich, Table, bold
from cribopt._report.document.drawings import Cards, Figure, Steps, Term
from cribopt._report.document.pages import Page, Section
from cribopt._report.numbers import span
from cribopt._report.score import in_words
from cribopt._rules.cards import card_of, some_cards
from cribopt._rules.play import LIMIT
from cribopt._rules.position import skunk_lines
from cribopt._rules.sequence import score_play
from cribopt._rules.show import score_hand
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD, Variant
from cribopt._sheets import scoring_examples as examples
from cribopt._stats import stored
from cribopt._support.words import listed


def rules_page(variant: Variant, target: int, match_points: Sequence[float]) -> Page:
    play, show = examples.in_the_play(variant), examples.in_the_show(variant)
    points = {way.name: way.points for way in play}
    both = score_play("4 6 5").plays[-1].points
    bands = [
        [_deal(variant)],
        [
            _ways(
                "Scoring in the play",
                play,
                f"One card can score twice: after 4 and 6, a 5 pegs {both}.",
            ),
            _ways(
                "Scoring the hand and crib",
                show,
                f"Count your {some_cards(variant.kept)} with the starter (+). "
                "Cards can be used again.",
            ),
        ],
        [_card_values(), _multiple_runs(), _extremes(variant)],
        [_arguments(variant, points, show[-1].points)],
        [_muggins(), _skunks(target, match_points), _other_tables(variant)],
    ]
    rules = "Six-card cribbage as the American Cribbage Congress plays it."
    if variant != SIX_CARD:
        rules = "Where this game does not differ, the rules are the American Cribbage Congress’s."
    subtitle = f"How to play and score: first to {target} wins"
    return Page(title_of(variant), subtitle, bands, f"{rules} Counted by cribopt.")


def title_of(variant: Variant) -> str:
    return "Cribbage" if variant == SIX_CARD else variant.title.capitalize()


def _deal(variant: Variant) -> Section:
    is_pair = variant.players == 2
    deal = f"Shuffle, and deal {some_cards(variant.dealt)} each"
    deal += ", and one to the crib." if variant.from_pack else "."
    pone = "The dealer’s opponent is called" if is_pair else "On the dealer’s left is"
    toss = f"Each player keeps {some_cards(variant.kept)} and tosses {in_words(variant.tossed)}"
    play = f"Pone leads. Lay cards in turn and call the **count**, up to {LIMIT}. "
    play += (
        "The play ends there, or at the **go**."
        if variant.one_count
        else "If you cannot play, say **go**."
    )
    hands = "pone’s hand, then the dealer’s" if is_pair else "each hand from pone’s to the dealer’s"
    heels = f"A jack gives the dealer {variant.heels} at once."
    steps = [
        Term("Deal", f"{deal} {pone} **pone**."),
        Term("Toss", f"{toss}, face down, to the dealer’s **crib**."),
        Term("Cut", f"Cut the pack and turn up the **starter**. {heels}"),
        Term("Play", play),
        Term("Show", f"Count {hands}, then the crib. The deal passes to the left."),
    ]
    low = "lower" if is_pair else "lowest"
    first = f"**Who deals first?** Cut the pack: the {low} card deals, and ace is low."
    if variant.for_last:
        first += f" The first pone pegs **{variant.for_last} for last**, once a game."
    elif variant.has_partners:
        first += " Partners sit opposite, and peg on one track."
    elif is_pair:
        first += " With two players, the loser deals first in the next game."
    return Section("The order of a deal", [Rich(first), Steps(steps)])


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


def _extremes(variant: Variant) -> Section:
    has_jack = variant.kept == CRIB_SIZE
    best = score_hand(f"5C 5D 5H {'JS' * has_jack} 5S", variant=variant.name)
    scores = stored.read(variant, "hand_scores")[: best.total]
    impossible = [row["score"] for row in scores if not row["hands"]]
    blocks: list[Block] = [
        Cards(best.hand, best.starter),
        Rich(
            f"**The best hand is {best.total}:** four fives{', and the jack for nobs' * has_jack}."
        ),
        Rich(
            f"No hand can score {listed(impossible, 'or')}. Players call a hand of nothing "
            "**“nineteen”**."
        ),
    ]
    return Section(f"{best.total} and “nineteen”", blocks)


def _arguments(variant: Variant, play: dict[str, int], nobs: int) -> Section:
    exact, go = play["Thirty-one"], play["Go, or last card"]
    others = "the other player lays" if variant.players == 2 else "the others lay"
    then = (
        "Then the count restarts, nothing carries over, and whoever follows the last player leads."
    )
    if variant.one_count:
        then = "Then the play is over. Cards that are left are not laid, but count in the show."
    rulings = [
        "**Crib flush.** The crib needs all five cards in one suit. "
        f"{some_cards(variant.kept - 1).capitalize()} and the starter are never a flush, and there "
        "is none in the play.",
        f"**{LIMIT} and last card.** Making {LIMIT} scores {exact}, never {exact + go}. It "
        "includes the go, even on the last card of the deal.",
        f"**Go.** If you can play, you must. After a go {others} all that fit, and can still pair "
        f"and run. {then}",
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
        "that you miss, except his heels, and any that you overclaim."
    )
    return Section("Muggins", [text], 0.86)


def _skunks(target: int, match_points: Sequence[float]) -> Section:
    lines = skunk_lines(target)
    highest, lowest = (target - 1, *lines), (*(line + 1 for line in lines), 0)
    rows = [
        (name, f"{low} to {high}", bold(f"{worth:g}"))
        for name, low, high, worth in zip(
            ("Win", "Skunk", "Double skunk"), lowest, highest, match_points, strict=False
        )
    ]
    table = Table(("Result", "Loser on", "Match points"), rows, labels=2, widths=(6, 4.4, 5.2))
    return Section("Skunks and match points", [table], 1.14)


def _other_tables(variant: Variant) -> Section:
    if variant.one_count:
        text = (
            "**The crib is larger than a hand:** four cards to three. So it matters more than in "
            "the six-card game, and the play matters less."
        )
        return Section("Beside six-card", [Rich(text)])
    blocks = [
        "**Three.** Deal five each, and one card to the crib. Each tosses one.",
        "**Four.** Play as partners. Deal five each, and toss one. The player on the dealer’s left "
        "leads, and shows first.",
    ]
    return Section("Three and four players", list(map(Rich, blocks)))
