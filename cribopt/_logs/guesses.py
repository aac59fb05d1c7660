"""Judging by its cells whether a column such as `Score` or `Pegging` holds what it may."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from operator import ge
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.fields import Fields, count_cards, refuse_mangled, sizes
from cribopt._logs.fillings import check_play
from cribopt._logs.gaps import known, pick_with_gaps, read_cards
from cribopt._logs.headings import key
from cribopt._logs.own_play import whole_play
from cribopt._logs.result_columns import NO, OWN, THEIRS, YES
from cribopt._logs.row import Defaults, read_deal, read_score, read_variant, row_target
from cribopt._rules.notation import check_distinct, pick
from cribopt._rules.position import DEALER, PONE, other_role, read_seats
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import BEST_HAND, SIX_CARD
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.words import counted

_SAMPLE = 200  # cells, which are enough to tell however long the file
# Two hands, a crib and the pegging almost never come to less.
_LEAST_IN_A_DEAL = 5
# As cards, 14 is an ace and a four, and 2-2-1 is the start of a play.
_POINTS = re.compile(r"[0-9]{1,2}")
_PEGGING_POINTS = re.compile(r"[-+]?[0-9]{1,2}(?:\W+[0-9]{1,2}){0,2}|[0-9 ]*\+[0-9 +]*|\S{1,3}")

_TABLE_CELLS = {
    "variant": re.compile(r"(?:five|six)[- ]card", re.IGNORECASE),
    "players": re.compile(r"[2-4](?:[.,]0*)?"),
    "seat_number": re.compile(r"[0-3](?:[.,]0*)?"),
    "third_score": re.compile(r"[0-9*., ]+"),
}

# Headings that ask whether the crib was yours. Under a plain `Dealer`, 1 may be a player's number.
_QUESTIONS = ("isdealer", "amidealer", "idealt", "mydeal", "mycrib", "dealtfirst")


class Cell(NamedTuple):
    """What a guess would add to a row, beside what the row holds already."""

    line: int
    new: Fields
    row: Fields


class Guess(NamedTuple):
    """That the column under a heading holds a field. `my_score` comes with `opp_score`."""

    field: str
    heading: str
    defaults: Defaults

    def refusal(self, cells: Sequence[Cell]) -> str | None:
        """Why the guess is wrong, or `None` if at least half of the filled cells bear it out."""
        sample = cells[:_SAMPLE]
        numbers = [text for cell in sample if _POINTS.fullmatch(text := cell.new[self.field])]
        if len(numbers) == len(sample) and self.field in (
            "toss",
            "keep",
            "played",
            "score",
            "opp_toss",
        ):
            return f"Its numbers, such as {numbers[0]}, may be points."
        proofs, faults = 0, []
        for cell in sample:
            try:
                text = self.read(cell)[self.field]
                proofs += not (self.field in ("toss", "keep") and _POINTS.fullmatch(text))
            except CribbageError as error:
                faults.append(f"Line {cell.line}: {error}")
        if proofs < len(faults):
            return faults[0]
        return self._doubt_of_scores(cells) if self.field.endswith("score") else None

    def read(self, cell: Cell) -> Fields:
        """The fields to add to the row. Raises if the cell holds something else.

        A cell of the right kind that contradicts its row is let through, to make that a bad row.
        """
        refuse_mangled(cell.new)
        text, variant = cell.new[self.field], read_variant(cell.row, self.defaults)
        match self.field:
            case "role" | "first_role":
                return {self.field: _role(key(self.heading), text)}
            case "toss" | "keep":
                if len(read_cards(text)) != (size := sizes(variant)[self.field]):
                    raise CribbageError(f"{quoted(text)} is not {counted(size, 'card')}.")
                # `Crib` may head the other player's two, and a row may have the play alone.
                play_alone = count_cards(cell.row["cards"]) == variant.kept
                if play_alone or key(self.heading).startswith("crib"):
                    pick_with_gaps(read_cards(text), read_cards(cell.row["cards"]))
            case "starter":
                if len(read_cards(text)) != 1:
                    raise CribbageError(f"{quoted(text)} is not one card.")
            case "played":
                if _PEGGING_POINTS.fullmatch(text):
                    raise CribbageError(f"{quoted(text)} is not a sequence of cards.")
                check_play(read_deal(cell.row | cell.new, self.defaults))
            case "opp_toss" | "opp_keep":
                _check_their_cards(read_deal(cell.row | cell.new, self.defaults))
            case "target":
                row_target(cell.row | cell.new, self.defaults)
            case _:
                third = {"third_score": cell.row.get("third_score", "")}
                target = row_target(cell.row, self.defaults)
                read_score(third | cell.new, variant, read_seats(variant), target)
        return cell.new

    def _doubt_of_scores(self, cells: Sequence[Cell]) -> str | None:
        """Pairs of numbers may be scores after the deal, or the points made in it."""
        texts = ["-".join(cell.new.values()) for cell in cells]
        highest = [max(_numbers(text), default=0) for text in texts]
        for cell, text, high in zip(cells, texts, highest, strict=True):
            with suppress(CribbageError):
                if 0 <= high - row_target(cell.row, self.defaults) <= BEST_HAND:
                    return f"Line {cell.line}: {quoted(text)} is a score after a deal, not before."
        # In whole games about three deals in four start higher than any hand can score.
        high_enough = 4 * sum(high > BEST_HAND for high in highest) >= len(cells)
        head_start = read_variant(cells[0].row, self.defaults).for_last
        if high_enough or _rise(texts, head_start) or any("*" in text for text in texts):
            return None
        if key(self.heading).endswith("score") and self.field == "my_score":
            return None
        return (
            "Its numbers could be points made in the deal. "
            "If they are the scores before it, put them under my_score and opp_score."
        )


def _check_their_cards(deal: LoggedDeal) -> None:
    """Refuse those that the play contradicts."""
    theirs = (*(deal.opp_keep or ()), *(deal.opp_toss or ()))
    if known(theirs) != theirs or not (own := whole_play(deal)):
        return
    laid = [played.card for played in own.play.plays if played.seat != own.seat]
    if deal.opp_keep:
        pick(laid, deal.opp_keep)
        read_sequence(own.play.spelled(), deal.variant, seat=1 - own.seat, keep=deal.opp_keep)
    starter = (deal.starter,) if deal.starter else ()
    check_distinct((*deal.cards, *starter, *(deal.opp_keep or laid), *(deal.opp_toss or ())))


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"(?<![0-9.])[0-9]{1,9}", text)]


def _rise(texts: Sequence[str], head_start: int) -> bool:
    """Whether scores start as a game does, and go up by a deal's points or start again."""
    scores = [_numbers(text) for text in texts]
    starts = (0, head_start)
    return sum(scores[0]) in starts and all(
        sum(after) in starts
        or (all(map(ge, after, before)) and sum(after) - sum(before) >= _LEAST_IN_A_DEAL)
        for before, after in pairwise(scores)
    )


def _role(heading: str, text: str) -> str:
    """Your role, from a column that names it, says who dealt, or says whether you did."""
    word = key(text)
    if word in (DEALER, PONE, "nondealer"):
        return word
    own, theirs = [*OWN], [*THEIRS]
    if heading in (*_QUESTIONS, DEALER, PONE, "crib", "firstcrib", "firstdeal"):
        own, theirs = [*own, *YES], [*theirs, *NO]
    if heading in _QUESTIONS:
        own, theirs = [*own, "1"], [*theirs, "0"]
    word = word.removesuffix("crib").removesuffix("deal")
    if word not in own + theirs or heading in ("position", "side"):
        raise CribbageError(f"{quoted(text)} does not say who dealt. Use dealer or pone.")
    role = DEALER if word in own else PONE
    return other_role(role) if heading == PONE else role


def table_fields(rows: Sequence[Cell], defaults: Defaults) -> list[str]:
    """Those of the columns that name a row's table, seat and third score that do so in this log.

    They are new since release 1.0, and a log from before may have the names for something else.
    So they count only where some deals are of another table, and most of those have its cards, or
    where all four are there, as `--log` writes them.
    """
    fields = [
        field
        for field, form in _TABLE_CELLS.items()
        if any(form.fullmatch(row.new.get(field, "")) for row in rows)
    ]
    fits = []
    for row in rows if fields else ():
        cards = count_cards(row.row["cards"])
        try:
            variant = read_variant({field: row.new[field] for field in fields}, defaults)
        except CribbageError:
            fits.append(cards not in (SIX_CARD.dealt, SIX_CARD.kept))
            continue
        if variant != SIX_CARD:
            # Four cards and a sequence were a deal for two, unless it names a seat.
            is_kept = cards == variant.kept and (variant.players == 2 or "seat_number" in fields)
            fits.append(cards in (0, variant.dealt) or is_kept)
    is_ours = "variant" in fields and not fits and len(rows[0].new) == len(_TABLE_CELLS)
    if defaults.variant != SIX_CARD or 2 * sum(fits) > len(fits) or is_ours:
        return fields
    return []


def is_a_larger_play(row: Cell) -> bool:
    """Whether a row names a larger table, and has only a keep, which would suit any."""
    is_larger = row.new.get("players", "")[:1] in ("3", "4")
    return is_larger and count_cards(row.row["cards"]) == SIX_CARD.kept
