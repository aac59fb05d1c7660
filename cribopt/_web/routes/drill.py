"""The train screen."""

from collections.abc import Sequence
from functools import lru_cache

from cribopt._analysis.motifs.names import CARD_MOTIFS, MOTIFS, TOSS_MOTIFS, Words
from cribopt._coach.decisions import CAUSES
from cribopt._coach.drill_game import Drill
from cribopt._coach.drills import drill_at
from cribopt._coach.grading import Method
from cribopt._coach.own_mistakes import OwnMistakes
from cribopt._coach.puzzles import CardPuzzle, Puzzle
from cribopt._controllers.training import Feedback, Task, TrainController
from cribopt._logs.row import Fields
from cribopt._report.decisions import tip_for
from cribopt._report.feedback import NEAR_ENOUGH, feedback_blocks, is_a_best, is_right
from cribopt._report.hints import nudge
from cribopt._report.questions import task_of
from cribopt._report.stakes import sitting, the_score
from cribopt._report.train import card_setting, peg_setting
from cribopt._rules.position import read_seats
from cribopt._rules.show import HandScore
from cribopt._support.choices import DRILLS, LEVELS, MEDIUM, MISTAKES, PEG
from cribopt._support.errors import CribbageError, check_choice, check_range
from cribopt._support.seeds import check_seed
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.plays import names_around, play_json
from cribopt._web.rows import played_deals

_MIXED, _MOTIFS = "mixed", "motifs"
_UNDERCOUNT, _OVERCLAIM = "Missing points in a count", "Claiming too much in a count"
_MOST_DRILLS, _MOST_ANSWERS = 10_000, 4
# Dealing can take seconds, and every answer needs the deal again.
_dealt = lru_cache(maxsize=8)(drill_at)


def drill(
    kind: str,
    table: str,
    seed: int,
    target: int | None = None,
    number: int = 0,
    level: str | None = None,
    answers: Sequence[str] = (),
    rows: Sequence[Fields] = (),
    grades: Sequence[str] = (),
) -> Json:
    """One drill of a run, after some `answers`. Those of `mistakes` come from graded `rows`. The
    `kind` may be a motif, and `motifs` only lists those.

    `answered` is the last question and what its answer was worth, and `question` is any next one.
    """
    if kind == _MOTIFS:
        return {"motifs": {"Tosses": _listed(TOSS_MOTIFS), "Pegging": _listed(CARD_MOTIFS)}}
    check_choice("kind", kind, (_MIXED, *DRILLS, *MOTIFS))
    check_choice("level", level or MEDIUM, LEVELS)
    check_seed(seed)
    check_range("number", number, 0, _MOST_DRILLS)
    check_range("The number of answers", len(answers), 0, _MOST_ANSWERS)
    method = Method(variant=table_named(table), target=target)
    dealt: Drill | Puzzle
    if kind == MISTAKES:
        deals = [each.graded for each in played_deals(rows, grades)]
        if number >= len(mistakes := OwnMistakes(deals, method, seed, level or None)):
            raise CribbageError("There are no more mistakes to bring back.")
        dealt = mistakes[number]
    else:
        seats = read_seats(method.variant)
        dealt = _dealt(
            number, None if kind == _MIXED else kind, seed, seats, method, level or MEDIUM
        )
    controller, answered = TrainController([dealt], method), None
    controller.next_drill()
    for answer in answers:
        task, feedback = controller.question, controller.answer(answer)
        assert task
        answered = (task, feedback)
    question, logged = controller.question, controller.logged
    tip = tip_for(kind)
    return {
        "tip": tip,
        "question": question and _asked(question, dealt, tip),
        "answered": answered and _asked(answered[0], dealt, tip) | _judged(answered[1]),
        "row": logged.as_row() if logged and kind != MISTAKES else None,
    }


def _listed(motifs: dict[str, Words]) -> list[Json]:
    return [{"name": name, "tip": words.tip} for name, words in motifs.items()]


def _asked(task: Task, dealt: Drill | Puzzle, tip_shown: str | None) -> Json:
    asked: Json = {"hint": nudge(task, with_tip=not tip_shown)}
    if isinstance(task, HandScore):
        count = f"Count the {'crib' if task.crib else 'hand'}"
        return asked | {"kind": "claim", "task": count, "cards": task.hand, "starter": task.starter}
    asked |= {"task": task_of(task), "cards": task.held}
    if isinstance(task, CardPuzzle):
        at = task.situation
        is_whole = isinstance(dealt, Drill) and dealt.kind == PEG
        setting = (
            peg_setting(dealt) if isinstance(dealt, Drill) and is_whole else card_setting(task)
        )
        play = play_json(at.play, names_around(at.variant, at.seat))
        return asked | {
            "kind": "card",
            "legal": at.legal,
            "size": 1,
            "setting": setting,
            "play": play,
        }
    variant = task.model.variant
    setting = f"{sitting(variant, task.seats)}. {the_score(task.stakes) if task.stakes else ''}"
    return asked | {"kind": "toss", "legal": task.held, "size": variant.tossed, "setting": setting}


def _judged(feedback: Feedback) -> Json:
    """Any `loss` has its kind, and is in points or else in the chance of winning."""
    judged: Json = {"blocks": as_json(feedback_blocks(feedback)), "loss": None}
    if isinstance(feedback, HandScore):
        if not is_right(feedback):
            kind = _UNDERCOUNT if feedback.awarded != feedback.total else _OVERCLAIM
            judged["loss"] = {"kind": kind, "points": feedback.muggins, "chance": 0}
        return judged | {"is_right": is_right(feedback), "chosen": [], "best": []}
    choice = feedback.decision
    if not is_a_best(choice):
        judged["loss"] = {
            "kind": CAUSES[choice.cause] if choice.cause else NEAR_ENOUGH,
            "points": choice.loss if choice.goal_loss is None else 0,
            "chance": choice.goal_loss or 0,
        }
    best = choice.chosen if is_a_best(choice) else choice.best
    return judged | {"is_right": not choice.severity, "chosen": choice.chosen, "best": best}
