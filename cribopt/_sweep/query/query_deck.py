"""The library's `query_deck`."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from math import comb

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import DEALER, PONE, Seats, by_role, read_seats, read_target
from cribopt._rules.variant import USUAL, variant_for
from cribopt._support.errors import CribbageError
from cribopt._support.files import PathLike
from cribopt._sweep.classes import over_the_deck
from cribopt._sweep.query.answer import DeckAnswer
from cribopt._sweep.query.evaluation import possible_deals
from cribopt._sweep.query.games import games_lost
from cribopt._sweep.query.parser import TAKEN, read_condition, read_grouping
from cribopt._sweep.query.summing import seat_answer
from cribopt._sweep.query.tally import Question, Tally, tally
from cribopt._sweep.query.words import LONGEST

MOST_RULES = 12


def query_deck(
    condition: str | None = None,
    *,
    given: str | None = None,
    rule: str | Sequence[str] = (),
    by: str | None = None,
    role: str | None = None,
    seat: int | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    output: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> DeckAnswer:
    """Count the deals that meet a `condition`, among those `given`, with the best toss of each.

    `rule` is a rule of thumb, or several to be tried in order, and is measured on the deals that
    match. `by` groups the answer. `output` names a .csv or .parquet file for every toss of those
    deals. The other options are those of `rank_discards`.

    >>> query_deck("dealt x x x x x x", role="pone").pone.matching
    8008
    """
    table = variant_for(players, variant)
    model, target = Model(table, opponent, pegging), read_target(target, table)
    seats = read_seats(table, role, seat)
    chairs = by_role(table, seats)
    question = _read(model, condition, given, rule, by, wants_rows=output is not None)

    tallies: dict[str, list[Tally]] = {each: [] for each in chairs}
    with ExitStack() as stack:
        if output is not None:
            from cribopt._sweep.query import export

            add_rows = stack.enter_context(export.writing(export.checked(output), model))
        chunks = over_the_deck(
            model,
            partial(tally, question),
            chairs=chairs,
            ranks=possible_deals(table, question.given),
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
        for chunk in stack.enter_context(closing(chunks)):
            for each, (counted, rows) in chunk.items():
                tallies[each].append(counted)
                if rows:
                    add_rows(each, rows)

    def games(chair: Seats, points: float) -> float:
        deals = table.players * comb(len(DECK), table.dealt)
        return games_lost(table, target, points * len(chair) / deals)

    answers = {
        each: seat_answer(question, model, tallies[each], partial(games, chair))
        for each, chair in chairs.items()
    }
    return DeckAnswer(
        condition=_text(question.condition),
        given=_text(question.given),
        rules=tuple(map(str, question.rules)),
        by=_text(question.by),
        **model.options,
        seats=seats,
        target=target,
        method=model.method,
        dealer=answers.get(DEALER),
        pone=answers.get(PONE),
    )


def _text(part: object) -> str | None:
    return None if part is None else str(part)


def _read(
    model: Model, condition: object, given: object, rule: object, by: object, *, wants_rows: bool
) -> Question:
    rules = rule if isinstance(rule, list | tuple) else [] if rule is None else [rule]
    if len(rules) > MOST_RULES:
        raise CribbageError(f"{len(rules)} rules are too many. Give at most {MOST_RULES}.")
    if sum(len(text) for text in rules if isinstance(text, str)) > LONGEST:
        raise CribbageError(f"The rules have more than {LONGEST} characters in all. Shorten them.")
    question = Question(
        condition=None if condition is None else read_condition(condition, model, "The condition"),
        given=None if given is None else read_condition(given, model, "--given"),
        rules=tuple(
            read_condition(text, model, f"Rule {number}" if len(rules) > 1 else "The rule")
            for number, text in enumerate(rules, 1)
        ),
        by=None if by is None else read_grouping(by, model),
        wants_rows=wants_rows,
    )
    if question.by == TAKEN and not rules:
        raise CribbageError("--by taken goes by what a rule takes from the hand. Add a --rule.")
    return question
