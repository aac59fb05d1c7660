"""A number on each piece of folk advice."""

from typing import Any

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.variant import Variant
from cribopt._stats.advice import SUMS, Evidence
from cribopt._stats.findings import Statistics, by_rows, finding
from cribopt._stats.play_tips import DEALS, count_evidence, lead_evidence
from cribopt._stats.sampling import Workers
from cribopt._sweep.query.parser import TAKEN
from cribopt._sweep.query.query_deck import query_deck
from cribopt._tables.ranks import RANKS, Floats
from cribopt._tables.store import is_solved

ADVICE = {
    "feed_your_crib": "Toss fives and fifteens to your own crib",
    "keep_close": "Keep cards close in rank",
    "give_no_five": "Do not give your opponent a five",
    "avoid_21": "Do not make the count 21",
    "lead_low": "Lead a low card",
}
# A tip survives if it is right this often, and partly if some case has it right more than not.
_USUALLY = 2 / 3
# A toss's case is the points that following the tip takes from the hand, to the nearest one.
_TAKEN = ("1 point", "2 points", "3 points", "4 points")
_ONWARD = ("it applies", *(f"it takes {points} or more from the hand" for points in _TAKEN))
_CASES = (
    *(f"it takes {points} from the hand" for points in ("nothing", *_TAKEN[:-1])),
    _ONWARD[-1],
)


def _toss_evidence(variant: Variant, rule: str, role: str | None, workers: Workers) -> Evidence:
    answer = query_deck(rule=rule, by=TAKEN, role=role, **variant.options, **workers._asdict())
    sums = np.zeros((len(_CASES), len(SUMS)))
    for seat in map(answer.seat, answer.roles):
        for group in seat.groups:
            if (of := group.rule) and of.worth is not None and of.chance is not None:
                # Where a rule does not apply it is right, and costs nothing.
                right = of.right - (1 - of.applies)
                each = [of.applies, right, of.applies * of.chance, of.applies * of.worth, of.cost]
                case = int(str(group.group).split()[0])
                sums[case] += np.multiply(each, group.deals / seat.deals / len(answer.roles))
    return Evidence(_CASES, sums, onward=_ONWARD)


def tip_statistics(variant: Variant, seed: int, workers: Workers) -> Statistics:
    feed = "toss 5 or toss fifteen" if variant.tossed > 1 else "toss 5"
    evidence = {
        "feed_your_crib": _toss_evidence(variant, feed, DEALER, workers),
        "keep_close": _toss_evidence(variant, "least span", None, workers),
        "give_no_five": _toss_evidence(variant, "not toss 5", PONE, workers),
        "avoid_21": count_evidence(variant, seed, workers),
        "lead_low": lead_evidence(variant),
    }
    tips, cases, findings = [], [], []
    for number, (name, advice) in enumerate(ADVICE.items(), 1):
        if variant.tossed == 1:  # One card makes no fifteen.
            advice = advice.replace(" and fifteens", "")
        labels, sums, interval, _ = evidence[name] = evidence[name].without_empty_cases()
        whole = _means(sums.sum(axis=0))
        cases += [
            {"tip": number, "case": label} | _means(part)
            for label, part in zip(labels, sums, strict=True)
        ]
        low, high = interval or (None, None)
        tips.append(
            {"tip": number, "advice": advice, **whole, "low": low, "high": high}
            | {"survives": _verdict(sums), "wrong_when": _wrong_when(evidence[name])}
        )
        findings.append(finding(name, advice, whole["worth"], interval=interval))
    findings.append(finding("his_heels", "His heels, a deal", variant.heels / RANKS))
    played = "Leads are against the solution" if is_solved(variant) else "Leads are learnt"
    method = (
        "Worth is the best choice that follows a tip less the best that breaks it, in points, "
        "where both are on offer. Tosses are summed over every deal, and leads cover every keep. "
        f"The count of 21 is learnt, and sampled from {DEALS:,} deals with seed {seed}, with a 95% "
        f"interval. {played}.{Model(variant).caveats}"
    )
    tables = (by_rows("tips", tips), by_rows("tip_cases", cases))
    return Statistics("tips", method, tuple(findings), tables)


def _means(sums: Floats) -> dict[str, Any]:
    return {"applies": sums[0], **dict(zip(SUMS[1:], sums[1:] / sums[0], strict=True))}


def _verdict(sums: Floats) -> str:
    if _means(sums.sum(axis=0))["right"] >= _USUALLY:
        return "yes"
    return "partly" if any(_means(case)["right"] > 0.5 for case in sums) else "no"


def _wrong_when(evidence: Evidence) -> str | None:
    """The tip's costliest case. On a scale, every case from the first where it mostly fails."""
    right, cost = (
        np.array([_means(case)[of] for case in evidence.sums]) for of in ("right", "cost")
    )
    at = int(cost.argmax())
    case, wrong = evidence.cases[at], 1 - right[at]
    if evidence.onward and wrong > 0.5:
        at = int(np.argmax(right < 0.5))
        case, wrong = evidence.onward[at], 1 - _means(evidence.sums[at:].sum(axis=0))["right"]
    return f"Wrong {wrong:.0%} of the time when {case}." if wrong else None
