"""A topic of statistics, laid out for people."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import in_100, number, percent, signed
from cribopt._report.stats_words import (
    KIND_NAMES,
    USUAL,
    a_rank,
    bonus,
    holes_advice,
    ranks,
    reach_of_hands,
    signed_with_interval,
    usual_keeps,
)
from cribopt._rules.position import LISTED_ROLES
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD
from cribopt._stats.findings import Finding, Statistics, records, variant_in
from cribopt._stats.topics import TOPICS
from cribopt._support.words import listed

_LISTED = 6


def statistics_blocks(result: Statistics) -> list[Block]:
    """The answer, the findings beside the published ones, the topic's tables, and the method."""
    answer, *details = _LAYOUTS[result.topic](result)
    # Tips and rules have nothing published beside them, and their own tables say more.
    compared = () if result.topic in ("tips", "rules") else _compared(result.findings)
    return [answer, *compared, *details, result.method]


def _compared(findings: Sequence[Finding]) -> Iterator[Block]:
    if not any(one.published for one in findings):
        yield Table(("Figure", "Computed"), [(one.label, str(one)) for one in findings])
        return
    reasons = dict.fromkeys(one.reason for one in findings if one.reason)
    marks: dict[str | None, str] = {reason: f"({at})" for at, reason in enumerate(reasons, 1)}
    rows = [
        (one.label, str(one), one.published or "", one.source or "", marks.get(one.reason, ""))
        for one in findings
    ]
    yield Table(("Figure", "Computed", "Published", "Source", ""), rows)
    if marks:
        yield "\n".join(f"{mark} {reason}" for reason, mark in marks.items())


def _side_by_side(
    header: Sequence[str], rows: Sequence[Sequence[str]], names: tuple[str, str] | None = None
) -> Table:
    """An even number of narrow rows, folded in half. `names` head each half's first column."""
    half = len(rows) // 2
    first, second = names or (header[0], header[0])
    folded = [(*left, "", *right) for left, right in zip(rows[:half], rows[half:], strict=True)]
    return Table((first, *header[1:], "", second, *header[1:]), folded, labels=0)


def _hands(result: Statistics) -> Iterator[Block]:
    scores = records(result, "hand_scores")
    best, impossible = reach_of_hands(result)
    limits = f"Neither can score {listed(impossible, 'or')}."
    if variant_in(result).kept < CRIB_SIZE:
        limits = f"The best hand is {best}, and none scores {listed(impossible, 'or')}."
    yield (
        f"A random hand averages {result['hand_mean']} points, and a random crib "
        f"{result['crib_mean']}. {limits}"
    )
    yield Heading("Where the points come from")
    yield Table(
        ("Combination", "Hand", "Crib", "Hands that score it"),
        [
            (
                KIND_NAMES[row["kind"]],
                *(number(row[column], 4) for column in ("hand", "crib")),
                percent(row["share_of_hands"]),
            )
            for row in records(result, "hand_sources")
        ],
    )
    yield Heading("Ways to make each score")
    yield _side_by_side(
        ("Score", "Hands", "Cribs"),
        [(str(row["score"]), f"{row['hands']:,}", f"{row['cribs']:,}") for row in scores],
    )


def _discards(result: Statistics) -> Iterator[Block]:
    yield (
        f"With the best toss, a hand averages {result['played_hand']} points and the crib "
        f"{result['played_crib']}. Keeping the best hand and ignoring the crib costs "
        f"{result['crib_blind_cost']} points a deal."
    )
    yield Heading("Means by seat")
    yield Table(
        ("Players", "Seat", "Hand", "Crib", "Net pegging"),
        [
            (
                str(row["players"]),
                row["role"],
                *(number(row[column]) for column in ("hand", "crib")),
                "–" if row["peg"] is None else signed(row["peg"]),
            )
            for row in records(result, "played_means")
        ],
        labels=2,
    )
    yield (
        "Each seat is valued against others who do not look at suits, so the seats' cribs and "
        "pegging do not quite match."
        + " With three or four players, the others toss at random."
        * (variant_in(result) == SIX_CARD)
    )
    yield Heading("The commonest tosses")
    commonest = (
        sorted(records(result, "toss_rates", role=role), key=lambda row: -row["share"])[:_LISTED]
        for role in LISTED_ROLES
    )
    yield _side_by_side(
        ("Toss", "Deals"),
        [
            (ranks(row["low_rank"], row["high_rank"] or ""), percent(row["share"]))
            for seat in commonest
            for row in seat
        ],
        names=("Dealer", "Pone"),
    )
    yield Heading("How often the played hand makes each score")
    yield _side_by_side(
        ("Score", "Dealer", "Pone"),
        [
            (str(row["score"]), *(_rare_percent(row[role]) for role in LISTED_ROLES))
            for row in records(result, "played_scores")
        ],
    )


def _rare_percent(share: float) -> str:
    return percent(share, 2 if share > 1e-4 else 4) if share else "never"


def _pegging(result: Statistics) -> Iterator[Block]:
    leads = records(result, "leads")
    pone = result["pone_pegging"].label.removesuffix(" pegs").lower()
    best, *_, worst = sorted(leads, key=lambda row: row["behind"])
    yield (
        f"{result['dealer_pegging'].label} {result['dealer_pegging']} points a deal, and {pone} "
        f"{result['pone_pegging']}. The lead that gives up least is {a_rank(best['lead'])}, "
        f"and the costliest is {a_rank(worst['lead'])}."
    )
    for role in LISTED_ROLES:
        keeps = usual_keeps(result, role)
        yield Heading(f"The best and worst pegging keeps as {role}")
        yield _side_by_side(
            ("Keep", "Yours", "Theirs", "Net"),
            [
                (
                    ranks(row["keep"]),
                    number(row["own"]),
                    number(row["opponent"]),
                    signed(row["net"]),
                )
                for row in keeps[:_LISTED] + keeps[: -_LISTED - 1 : -1]
            ],
            names=("Best", "Worst"),
        )
    yield f"Those are among the keeps that a strong player has at least once in {USUAL:,} deals."
    yield Heading("Leads, over pone's keeps that hold each rank")
    yield Table(
        ("Lead", "Held", "Is best", "Behind the best", "Net pegging"),
        [
            (
                ranks(row["lead"]),
                *(percent(row[column], 0) for column in ("held", "best")),
                number(row["behind"]),
                signed(row["value"]),
            )
            for row in leads
        ],
    )


def _tips(result: Statistics) -> Iterator[Block]:
    tips = records(result, "tips")
    holding = [tip for tip in tips if tip["survives"] == "yes"]
    failing = [tip for tip in tips if tip not in holding]
    yield (
        f"Of the {len(tips)} folk tips, {len(holding)} hold: they are right at least two times "
        "in three."
    )
    for title, group in (("Tips that hold", holding), ("Tips that fail as rules", failing)):
        yield Table(
            (title, "Applies", "Right", "Worth"),
            [
                (
                    tip["advice"],
                    *(percent(tip[column], 0) for column in ("applies", "right")),
                    signed_with_interval(tip),
                )
                for tip in group
            ],
        )
    for tip in holding + failing:
        yield from _tip(tip, records(result, "tip_cases", tip=tip["tip"]), holds=tip in holding)
    yield f"His heels is no choice. It gives the dealer {result['his_heels']} points a deal."


def _tip(tip: dict[str, Any], cases: list[dict[str, Any]], *, holds: bool) -> Iterator[Block]:
    yield Heading(f"{tip['advice']}: {'holds' if holds else 'fails as a rule'}")
    verdict = f"Overall it is right {percent(tip['right'], 0)} of the time."
    if exceptions := [case for case in cases if (case["right"] > 0.5) != holds]:
        share = sum(case["applies"] for case in exceptions) / tip["applies"]
        verdict += (
            f" It is mostly {'wrong' if holds else 'right'} only in the {in_100(share)}% of "
            f"cases where {listed((case['case'] for case in exceptions), 'or')}."
        )
    yield verdict
    yield Table(
        ("When", "Share of cases", "Right then", "Worth"),
        [
            (
                case["case"],
                percent(case["applies"] / tip["applies"], 0),
                percent(case["right"], 0),
                signed(case["worth"]),
            )
            for case in cases
        ],
    )
    yield f"Following it regardless loses {number(tip['cost'])} points each time it applies."


def _rules(result: Statistics) -> Iterator[Block]:
    yield (
        "Count each toss as below, and make the one that counts most. That loses "
        f"{result['dealer_cost']} points a deal as dealer, and {result['pone_cost']} as pone."
    )
    for role in LISTED_ROLES:
        rules = records(result, "toss_rules", role=role)
        yield Table(
            (f"As {role}", "Bonus", "Right so far", "Loses so far"),
            [
                (rule["advice"], bonus(rule), percent(rule["right"], 0), number(rule["cost"], 3))
                for rule in rules
            ],
        )
        options = f'--{role} --rule "{rules[-1]["rule"]}"'
        yield f"cribopt deck gives the last line, for a random one of the leaders, with: {options}"


def _games(result: Statistics) -> Iterator[Block]:
    yield (
        f"The first dealer wins {result['first_dealer_wins']} of games, and "
        f"{result['skunks']} end in a skunk. A game lasts "
        f"{result['game_deals'].value:.1f} deals. {holes_advice(result)}." + _is_last_fair(result)
    )
    if variant_in(result).for_last:
        rows = records(result, "for_last")
        yield Heading("The first dealer's chance, by pone's start")
        starts, chances = ([row[column] for row in rows] for column in ("start", "dealer_wins"))
        yield Table(("Start", *map(str, starts)), [("Chance", *map(percent, chances))])


def _is_last_fair(result: Statistics) -> str:
    if not (start := variant_in(result).for_last):
        return ""
    fair = round(result["fair_last"].value)
    verdict = "is as fair a start as any whole number"
    if fair != start:
        verdict = f"is too {'little' if fair > start else 'much'}, and {fair} would be fairer"
    return f"\nThree for last {verdict}. Without it the first dealer wins {result['without_last']}."


def _summary(result: Statistics) -> Iterator[Block]:
    yield (
        f"A random hand averages {result['hand_mean'].value:.2f} points, and a well-kept one "
        f"{result['played_hand']}. The crib adds {result['played_crib']} for the "
        f"dealer, and whoever deals first wins {result['first_dealer_wins']} of games."
        + _is_last_fair(result)
    )
    yield f"For more, name a topic: {listed(TOPICS, 'or')}."


_LAYOUTS: dict[str, Callable[[Statistics], Iterator[Block]]] = {
    "hands": _hands,
    "discards": _discards,
    "pegging": _pegging,
    "games": _games,
    "tips": _tips,
    "rules": _rules,
    "summary": _summary,
}
