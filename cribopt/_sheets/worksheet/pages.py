"""A worksheet's pages: the problems, and then a key that explains each one."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Any

from cribopt._analysis.discard.seat_values import Model
from cribopt._report.document.blocks import Block
from cribopt._report.document.drawings import Blanks
from cribopt._report.document.pages import Band, Document, Page, Section
from cribopt._rules.variant import SIX_CARD
from cribopt._sheets.worksheet.hands import hands_part
from cribopt._sheets.worksheet.part import Numbered, Side
from cribopt._sheets.worksheet.pegging import pegging_part
from cribopt._sheets.worksheet.plan import Plan
from cribopt._sheets.worksheet.tosses import tosses_part
from cribopt._support.choices import LEVELS

_NAME = "Cribbage worksheet"


def worksheet(seed: int, model: Model, plan: Plan, target: int) -> Document:
    # A class that goes from stage to stage on one seed should not meet the same cards again.
    rng = Random(f"{seed} {plan.topic} {plan.level}" if plan.topic or plan.level else seed)
    numbers, parts = count(1), []
    if any(plan.hands):
        parts.append(hands_part(rng, model.variant, plan))
    if any(plan.plays):
        parts.append(pegging_part(rng, model.variant, plan))
    if any(plan.tosses):
        parts.append(tosses_part(rng, model, plan))
    if any(plan.endgames):
        from cribopt._sheets.worksheet.endgames import endgames_part  # It loads the networks.

        parts.append(endgames_part(rng, model, plan, target))

    at_level = f": {plan.level}" if plan.level else ""
    table = "" if model.variant == SIX_CARD else f" for {model.variant.title}"
    footer = f"{_NAME}{table}, seed {seed}." + " Dealt by cribopt." * (not plan.large_print)
    problems: list[Page] = []
    key: list[Page] = []
    for part in parts:
        title = plan.topic.replace("-", " ").capitalize() if plan.topic else part.title
        levels = [[(next(numbers), it) for it in level] for level in part.levels]
        name = [] if problems else [Blanks([("Name", 5), ("Date", 2)])]
        problems.append(Page(title, _NAME + at_level, _bands(part.problems, levels, name), footer))
        key.append(Page("Answer key", title + at_level, _bands(part.key, levels), footer))
    # The usual worksheet keeps to four pages, so that it and its key are a sheet of paper each.
    flows = plan != Plan()
    return Document(f"{_NAME}, seed {seed}", problems + key, flows, plan.large_print)


def _bands(side: Side, levels: Sequence[Numbered[Any]], above: Sequence[Block] = ()) -> list[Band]:
    bands: list[Band] = [[Section("", [*above, *side.lead])]]
    for name, level in zip(LEVELS, levels, strict=True):
        if level:
            first, *others = side.sections(level)
            bands += [[first._replace(heading=name.capitalize())], *([it] for it in others)]
    return bands
