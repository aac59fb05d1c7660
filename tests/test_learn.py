"""The lessons, the guided game and the glossary."""

import json
import re
from random import Random

import pytest

from cribopt import rank_discards
from cribopt._cli import prompts
from cribopt._coach.exercises import Count, Lay, Toss
from cribopt._coach.lessons import BEFORE_THE_GAME, LESSONS, TITLES
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.learning import LessonController, first_game
from cribopt._report.document.text import as_text
from cribopt._report.glossary import GLOSSARY, look_up, word_asked_about
from cribopt._report.guide import next_step, why_scored
from cribopt._report.lessons import attempt_blocks, lesson_hint, question_of, setting_of
from cribopt._rules import events as ev
from cribopt._rules.cards import spelled
from cribopt._rules.views import DiscardView
from cribopt._support.errors import CribbageError
from cribopt._web.api import answer

STEPS = [(name, at) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]
FORMS = {form: word.name for word in GLOSSARY for form in word.forms}
A_FORM = re.compile(rf"\b({'|'.join(sorted(FORMS, key=len, reverse=True))})\b", re.I)


def words_in(text):
    return {FORMS[form.lower()] for form in A_FORM.findall(" ".join(text.split()))}


def introduced_by(teaching):
    return {look_up(new).name for new in teaching.split("**")[1::2]}


def right_answer(exercise):
    if isinstance(exercise, Toss | Lay):
        return spelled(exercise.best)
    return str(exercise.score().total if isinstance(exercise, Count) else exercise.answer)


def every_answer(exercise):
    if isinstance(exercise, Toss):
        hand = exercise.view.hand
        return [f"{one} {other}" for one in hand for other in hand if one < other]
    return exercise.view.legal if isinstance(exercise, Lay) else map(str, range(30))


def all_that_can_be_said(name, number):
    exercise = LESSONS[name].steps[number].exercise
    yield from (*setting_of(exercise), question_of(exercise), lesson_hint(exercise))
    for given in every_answer(exercise):
        controller = LessonController(LESSONS[name], number)
        while controller.number == number:
            yield as_text(attempt_blocks(controller.answer(given)))


def ask(route, **arguments):
    return json.loads(answer(route, json.dumps(arguments)).text)


def moves_of_a_game(seed):
    """Choices at random, as typed, with Enter at each pause. And the game that they make."""
    controller, random, typed, told = PlayController(first_game(seed)), Random(seed), [""], 2
    while True:
        controller.advance()
        events = controller.events
        for at in range(told, len(events)):
            has_shown = any(isinstance(each, ev.Shown) for each in events[:at])
            if isinstance(events[at], ev.Dealt if has_shown else ev.Shown):
                typed.append("")
        told, view = len(events), controller.question
        if view is None:
            return typed, controller
        is_toss = isinstance(view, DiscardView)
        typed.append(spelled(random.sample(view.hand, 2) if is_toss else view.legal[:1]))
        controller.answer(typed[-1])


def typing(lines):
    return "".join(f"{line}\n" for line in lines)


def test_no_word_is_used_before_it_is_introduced(run):
    known = set()
    for name, number in STEPS:
        teaching = LESSONS[name].steps[number].teaching
        assert not introduced_by(teaching) & known, "A word is introduced only once."
        known |= introduced_by(teaching)
        for said in (teaching.replace("**", ""), *all_that_can_be_said(name, number)):
            assert words_in(said) <= known, said
    known |= introduced_by(BEFORE_THE_GAME)
    for seed in range(6):
        game = run("learn", "game", "--seed", seed, stdin=typing(moves_of_a_game(seed)[0]))
        assert words_in(game.stdout) <= known


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_each_exercise_has_just_one_right_answer(name, number):
    exercise = LESSONS[name].steps[number].exercise
    right = [
        given
        for given in every_answer(exercise)
        if LessonController(LESSONS[name], number).answer(given).is_right
    ]
    assert right == [right_answer(exercise)]


def test_the_toss_that_is_taught_is_the_best_one():
    toss = LESSONS["crib"].steps[0].exercise
    assert set(rank_discards(toss.cards, role="pone").pone[0].toss) == set(toss.best)


def test_the_lessons_meet_every_way_to_score():
    kinds = set()
    for name, number in STEPS:
        exercise = LESSONS[name].steps[number].exercise
        if isinstance(exercise, Count):
            kinds |= {f"show {item.kind}" for item in exercise.score().items}
        elif isinstance(exercise, Lay):
            events = exercise.game().play(exercise.best)
            kinds |= {f"play {item.kind}" for item in events[0].items}
            kinds |= {"play go" for each in events if isinstance(each, ev.WonGo)}
    shown = {f"show {kind}" for kind in ("fifteen", "pair", "run", "flush", "nobs")}
    played = {f"play {kind}" for kind in ("fifteen", "pair", "run", "thirty-one", "go")}
    assert kinds == shown | played


def test_a_wrong_count_gets_its_likely_cause_and_then_the_answer(run):
    said = run("learn", "runs", stdin="3\nsix\n6\n7\n").stdout
    assert "'six' is not a number" in said
    assert "Not quite. Most likely: the pair 4♣ 4♦ was missed. Try again." in said
    assert "No. It scores 8." in said and "Lesson 4 of 8" in said


def test_a_beginner_goes_from_nothing_to_the_end_of_a_game(run):
    answers = [right_answer(LESSONS[name].steps[at].exercise) for name, at in STEPS]
    result = run("learn", "--seed", 1, stdin=typing(answers + moves_of_a_game(1)[0]))
    lessons, game = result.stdout.split("Lesson 8 of 8")
    assert lessons.count("Right.") == len(STEPS) and len(lessons.split()) < 2000
    assert "That is a whole game" in game and "To carry on" not in game
    assert result.exit_code == 0 and max(map(len, lessons.splitlines() + game.splitlines())) <= 80


@pytest.mark.parametrize("seed", range(4))
def test_the_guide_accounts_for_every_point_of_the_cut_and_the_play(seed):
    events = moves_of_a_game(seed)[1].events
    for at, event in enumerate(events):
        if isinstance(event, ev.Scored) and event.source in (ev.PEG, ev.HEELS):
            reasons = " ".join(why_scored(events, at))
            assert sum(map(int, re.findall(r"scores? (\d+)", reasons))) == event.points


def test_the_guide_points_out_a_score_and_a_risk():
    fifteen, three = (Lay("2H 8D JC KS", "3S 7C JH QD", led).view for led in ("7C", "3S"))
    assert "Lay 8♦ to score 2, for fifteen" in next_step(fifteen)
    assert "Avoid 2♥: any 10, J, Q or K would then make 15" in next_step(three)


@pytest.mark.parametrize("stdin", ["", "quit\n", "3\n"])
def test_stopping_says_how_to_carry_on(run, stdin):
    result = run("learn", "3", stdin=stdin)
    assert (result.exit_code, result.stdout.splitlines()[-1][-18:]) == (0, "cribopt learn runs")


def test_ctrl_c_says_so_too(run, monkeypatch):
    def interrupt(question):
        raise KeyboardInterrupt

    monkeypatch.setattr(prompts, "_answer_to", interrupt)
    result = run("learn", "crib")
    assert result.exit_code == 130 and "cribopt learn crib" in result.stdout


def test_skip_goes_through_the_lessons_that_the_help_lists(run):
    said, usage = run("learn", stdin="skip\n" * len(TITLES)).stdout, run("learn", "--help").stdout
    for number, (name, title) in enumerate(TITLES.items(), 1):
        assert f"Lesson {number} of 8: {title}" in said
        assert re.search(rf"{number} {name} +{title}", usage)


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("? pone", "pone"),
        ("?Nobs", "nobs"),
        ("what is a go", "go"),
        ("What's the crib?", "crib"),
        ("what are runs", "run"),
        ("what does his heels mean?", "his heels"),
        ("help pegging", "pegging"),
        ("starter?", "starter"),
    ],
)
def test_a_word_can_be_asked_about_in_many_ways(asked, name):
    assert word_asked_about(asked).name == name


@pytest.mark.parametrize("typed", ["", "go", "nineteen", "5?", "5H ?", "? ?", "why", "board"])
def test_an_answer_is_not_taken_for_a_question(typed):
    assert word_asked_about(typed) is None


def test_each_spelling_belongs_to_one_word():
    for word in GLOSSARY:
        assert {look_up(spelling) for spelling in (word.name, *word.forms)} == {word}


@pytest.mark.parametrize("command", ["learn", "play --against random", "train count"])
def test_every_prompt_gives_a_meaning_and_asks_again(run, command):
    said = run(*command.split(), "--seed", 1, stdin="? pone\n? flsh\n?\n").stdout
    assert "Pone: The player who is not the dealer." in said
    assert "Did you mean flush?" in said and "as in: ? pone" in said


def test_the_command_gives_meanings(run, refused):
    assert run("learn", "pone").stdout.startswith("Pone: The player who")
    assert run("learn", "what", "is", "a", "go").stdout.startswith("Go: ")
    assert run("learn", "words").stdout.count("\n\n") == len(GLOSSARY) - 1
    assert "'9' is not a lesson" in refused("learn", "9")


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_the_page_gets_the_terminal_s_lesson(name, number):
    teaching, exercise = LESSONS[name].steps[number]
    fresh = ask("lesson", name=name, number=number)
    assert (fresh["teaching"], fresh["task"]) == (teaching, question_of(exercise))
    assert not fresh["verdict"] and not fresh.get("best")
    verdict = ask("lesson", name=name, number=number, answers=[right_answer(exercise)])["verdict"]
    assert verdict["is_right"] and verdict["blocks"][0]["text"].startswith("Right.")


def test_the_page_s_guide_follows_the_game():
    controller = moves_of_a_game(2)[1]
    assert ask("guide", seed=2, choices=controller.choices)["next"].startswith("That is a whole")
    begun = PlayController(first_game(2))
    begun.advance()
    guide = ask("guide", seed=2, choices=begun.choices)
    assert (guide["next"], guide["points"]) == (next_step(begun.question), [])


def test_a_finished_lesson_takes_no_answer():
    with pytest.raises(CribbageError, match="no question left"):
        LessonController(LESSONS["runs"], len(LESSONS["runs"].steps)).answer("3")
