"""A number on each piece of folk advice."""

from typing import Any

import numpy as np

from cribopt._rules.cards import DECK, JACK
from cribopt._rules.variant import Variant
from cribopt._stats.advice import SUMS, Evidence
from cribopt._stats.findings import Statistics, by_rows, finding
from cribopt._stats.play_tips import DEALS, count_evidence, lead_evidence
from cribopt._stats.sampling import Workers
from cribopt._stats.toss_tips import toss_evidence
from cribopt._tables.ranks import Floats
from cribopt._tables.store import is_solved

ADVICE = {
    "feed_your_crib": "Toss fives and fifteens to your own crib",
    "keep_close": "Keep cards close in rank",
    "give_no_five": "Do not give your opponent a five",
    "avoid_21": "Do not make the count 21",
    "lead_low": "Lead a low card",
    "his_heels": "Remember his heels",
}
# A tip survives if it is right this often, and partly if some case has it right more than not.
_USUALLY = 2 / 3


def _heels_evidence(variant: Variant) -> Evidence:
    jacks = np.mean([card.rank == JACK for card in DECK])
    sums = {"decisions": 1, "right": 1, "chance": np.nan, "worth": variant.heels, "cost": 0}
    return Evidence(("the starter is a jack",), jacks * np.array([[sums[name] for name in SUMS]]))


def tip_statistics(variant: Variant, seed: int, workers: Workers) -> Statistics:
    evidence = toss_evidence(variant, workers) | {
        "avoid_21": count_evidence(variant, seed, workers),
        "lead_low": lead_evidence(variant),
        "his_heels": _heels_evidence(variant),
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
    played = "Leads are against the solution" if is_solved(variant) else "Leads are learnt"
    method = (
        "Worth is the best choice that follows a tip less the best that breaks it, in points, "
        "where both are on offer. Tosses are summed over every deal, and leads cover every keep. "
        f"The count of 21 is learnt, and sampled from {DEALS:,} deals with seed {seed}, with a 95% "
        f"interval. {played}."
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
