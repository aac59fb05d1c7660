"""The lessons, the guided game and the glossary."""

import json
import re
from random import Random

import pytest

from cribopt import rank_discards
from cribopt._analysis.motifs.names import MOTIFS
from cribopt._cli import prompts
from cribopt._coach.exercises import Count, Lay, Toss
from cribopt._coach.lessons import BEFORE_THE_GAME, LESSONS, TITLES
from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._controllers.learning import LessonController, first_game, guided_choice
from cribopt._report.document.text import as_text
from cribopt._report.glossary import GLOSSARY, look_up, word_asked_about
from cribopt._report.guide import next_step, why_scored
from cribopt._report.lessons import attempt_blocks, lesson_hint, question_of, setting_of
from cribopt._rules import events as ev
from cribopt._rules.cards import named, spelled
from cribopt._rules.notation import without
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
        assert words_in(re.sub(r"[Pp]ress\s+Enter", "", game.stdout)) <= known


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
    fifteen, three = (Lay("2H 8D 9C KS", "3S 5C JH QD", led).view for led in ("5C", "3S"))
    assert "Lay K♠ to score 2, for fifteen" in next_step(fifteen)
    assert "Avoid 2♥: any 10, J, Q or K would then make 15" in next_step(three)


def test_the_guide_names_every_risky_card():
    controller = PlayController(Terms(1, target=61, role="pone", cards="5C 5D TC QS 2H 8H"))
    controller.answer("2H 8H")
    controller.advance()
    assert re.fullmatch(r"Lead (10♣|Q♠)\. Avoid 5♣ and 5♦: .*", next_step(controller.question))


def test_the_engine_breaks_the_guide_s_ties():
    controller = PlayController(Terms(1, target=61, role="dealer", cards="2S 7C 9S JC JD QC"))
    controller.advance()
    assert guided_choice(controller.question) == controller.hint().best


@pytest.mark.parametrize("seed", range(2))
def test_the_guide_names_a_choice_and_it_is_never_an_error(seed):
    controller = PlayController(first_game(seed))
    controller.advance()
    while view := controller.question:
        choice = guided_choice(view)
        cards = without(view.hand, choice) if isinstance(view, DiscardView) else choice
        assert named(cards) in next_step(view).split("Avoid")[0]
        assert not controller.hint().judge(choice).severity
        controller.answer(spelled(choice))
        controller.advance()


def test_the_first_lesson_says_which_game_is_meant():
    assert "game to 61" in question_of(LESSONS["board"].steps[1].exercise)


@pytest.mark.parametrize(
    ("typed", "said"),
    [("10H", "10H would take"), ("10S", "do not hold 10S"), ("A 10", "not 'A 10'")],
)
def test_a_refusal_writes_a_ten_as_10(typed, said):
    with pytest.raises(CribbageError, match=said) as refusal:
        Lay("AD 3H TH KC", "2S 7D 8H QD", "QD KC 8H").game().play(typed)
    assert "T" not in str(refusal.value)


def test_a_command_from_another_prompt_gets_those_of_this_one(run):
    said = " ".join(run("learn", "game", "--seed", 1, stdin="\nwhy\n").stdout.split())
    assert "no 'why' here. Answer the question, or type hint, board, skip or quit." in said


def test_the_page_gives_a_tip_once():
    terms = {"table": "six-card", "seed": 1}
    drill = ask("drill", kind="broken-run", **terms)
    assert drill["tip"] not in drill["question"]["hint"]
    terms |= {"cards": "4C 5H 6D 6S 9C KH", "seat": 0}
    choices = ask("game", action="advance", **terms)["choices"]
    said = json.dumps(ask("game", action="hint", choices=choices, **terms))
    assert sum(said.count(words.tip.removesuffix(".")) for words in MOTIFS.values()) == 1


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
        ("? blunder", "blunder"),
        ("what is a mistake", "mistake"),
        ("? inaccuracies", "inaccuracy"),
        ("? go out", "out"),
        ("what does to peg out mean?", "out"),
        ("? count out", "out"),
        ("? press", "press"),
        ("? defend", "defend"),
    ],
)
def test_a_word_can_be_asked_about_in_many_ways(asked, name):
    assert word_asked_about(asked).name == name


@pytest.mark.parametrize("typed", ["", "go", "nineteen", "5?", "5H ?", "? ?", "why", "board"])
def test_an_answer_is_not_taken_for_a_question(typed):
    assert word_asked_about(typed) is None


def test_a_common_word_is_the_game_s_only_in_its_phrases():
    assert words_in("Call out the total, and go on.") == set()
    assert words_in("unless they go out first") == words_in("It pegs out.") == {"out"}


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
