"""Games and drills as state, with no terminal: and the events that they hand out."""

import json
import re
from itertools import islice

import pytest

from cribopt import CribbageError, DiscardView, Game, HandScore, PlayView
from cribopt._arena.simple import RandomPlayer
from cribopt._coach.drills import drills
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import TossPuzzle
from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._controllers.training import TrainController
from cribopt._rules import events as ev
from cribopt._rules.cards import spelled
from cribopt._rules.variant import CRIB_SIZE, USUAL, variant_for


def lowest(question):
    if isinstance(question, DiscardView):
        return spelled(question.hand[: question.toss_size])
    return question.legal[0] if isinstance(question, PlayView) else "2"


def best(task):
    if isinstance(task, HandScore):
        return str(task.total)
    return spelled(task.options[0].toss) if isinstance(task, TossPuzzle) else task.options[0].card


def play_on(controller, answers=10**6):
    controller.advance()
    while answers and controller.question:
        controller.answer(lowest(controller.question))
        controller.advance()
        answers -= 1
    return controller


def finished(players, seed):
    game = Game(players=players, seed=seed, target=61, muggins=True)
    game.run([RandomPlayer()] * players)
    return game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_deals_and_scores_as_its_variant_says(players):
    variant, events = variant_for(players, USUAL), finished(players, 1).events
    assert {len(hand) for hand in events[1].hands} == {variant.dealt}
    shows = {(event.crib, len(event.cards)) for event in events if isinstance(event, ev.Shown)}
    assert shows == {(False, variant.kept), (True, CRIB_SIZE)}
    assert all(e.side == variant.sides[e.seat] for e in events if isinstance(e, ev.Scored))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_events_keep_their_type_in_json_and_replay_from_it(players):
    game = finished(players, 2)
    record = json.loads(json.dumps([event.to_dict() for event in game.events]))
    assert {event["type"] for event in record} >= {"started", "said_go", "claimed", "ended"}
    assert len({event["type"] for event in record}) == len(set(map(type, game.events)))
    assert Game.replay(record).events == game.events


@pytest.mark.parametrize("record", [None, [], [3], ["started"], [{}], [{"type": "cut"}]])
def test_what_is_not_a_record_is_refused(record):
    with pytest.raises(CribbageError, match="events"):
        Game.replay(record)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_seat_learns_of_no_card_before_it_is_turned_up(players):
    game = finished(players, 3)
    for seat in range(players):
        masked = game.events_for(seat)
        assert masked[0].seed is None
        for whole, seen in zip(game.events, masked, strict=True):
            if isinstance(whole, ev.Dealt):
                own = set(whole.hands[seat])
            named = set(re.findall(r'"([2-9ATJQK][CDHS])"', json.dumps(seen.to_dict())))
            if isinstance(whole, ev.Dealt):
                assert named == own
            elif isinstance(whole, ev.Tossed):
                assert named == own & set(whole.cards)
            elif not isinstance(whole, ev.Started):
                assert seen == whole
        with pytest.raises(CribbageError, match="hide"):
            Game.replay(masked)


def test_the_loser_deals_first_in_the_next_game():
    controller, outcomes = PlayController(Terms(1, "random", games=8, target=61)), set()
    while play_on(controller).number < 8:
        first, winner = controller.events[0].dealer, controller.result.winner
        outcomes.add(first == winner)
        controller.next_game()
        assert controller.events[0].dealer == 1 - winner
    assert outcomes == {True, False}
    with pytest.raises(CribbageError, match="no next game"):
        controller.next_game()


@pytest.mark.parametrize(("players", "muggins"), [(2, True), (3, False), (4, False)])
def test_terms_and_choices_are_the_whole_state_of_a_series(players, muggins, capsys):
    terms = Terms(5, "random", players, games=2, target=61, muggins=muggins)
    first = play_on(PlayController(terms))
    first.next_game()
    play_on(first, 7)
    second = PlayController(terms, json.loads(json.dumps(first.choices)))
    for part in ("number", "events", "question", "deals", "match_points"):
        assert getattr(second, part) == getattr(first, part)
    assert capsys.readouterr() == ("", "")


def test_old_choices_replay_against_another_engine():
    first = play_on(PlayController(Terms(5, "random")), 12)
    assert PlayController(Terms(5, "tips"), first.choices).events == first.events


@pytest.mark.parametrize("answer", ["", "banana", "go", "2 3 4"])
def test_a_refused_answer_changes_nothing(answer):
    controller = PlayController(Terms(3, "random"))
    for answers in (0, 1):  # At a toss, and then at a card.
        before = play_on(controller, answers).choices
        with pytest.raises(CribbageError):
            controller.answer(answer)
        assert controller.choices == before


def test_undo_goes_back_a_choice_and_the_log_keeps_the_first_beside_the_last():
    controller = play_on(PlayController(Terms(3, "random")), 0)
    before, hand = controller.events, controller.question.hand
    with pytest.raises(CribbageError, match="no choice to take back"):
        controller.undo()
    play_on(controller, 2)
    controller.undo()
    assert controller.undo() == spelled(hand[:2])
    assert controller.events == before
    controller.answer(spelled(hand[-2:]))
    first, second, *_ = play_on(controller, 12).deals
    assert (first.first_toss, first.toss) == (hand[:2], hand[-2:])
    assert first.played
    assert sum(second.score) > 0
    again = PlayController(controller.terms, json.loads(json.dumps(controller.choices)))
    assert (again.events, again.deals) == (controller.events, controller.deals)


@pytest.mark.parametrize(
    ("position", "role"),
    [({"score": "110*-95"}, "dealer"), ({"score": "110-95", "role": "pone"}, "pone")],
)
def test_a_position_is_set_up_for_the_first_game_alone(position, role):
    terms = Terms(3, "random", games=2, cards="5H 5S JD 4C 6H KS", **position)
    controller = play_on(PlayController(terms))
    first = controller.deals[0]
    assert (spelled(first.cards), first.role, first.score) == ("4C 5H 5S 6H JD KS", role, (110, 95))
    controller.next_game()
    assert play_on(controller).deals[0].score == (0, 0)


def test_cards_without_suits_are_dealt_with_no_flush():
    for seed in range(20):
        hand = play_on(PlayController(Terms(seed, "random", cards="A23456")), 0).question.hand
        assert [card.rank for card in hand] == [1, 2, 3, 4, 5, 6]
        assert max(sum(card.suit == suit for card in hand) for suit in "CDHS") < 4


def test_nobody_answers_for_the_computer():
    controller = play_on(PlayController(Terms(3, "random")), 0)
    while controller.question:
        controller.answer(lowest(controller.question))
    for move in (lambda: controller.answer("5"), controller.hint):
        with pytest.raises(CribbageError):
            move()


def test_training_asks_every_kind_and_prints_nothing(capsys):
    training = TrainController(islice(drills(None, 3, (0, 1), Method()), 3), Method())
    while training.next_drill():
        while training.question:
            training.answer(best(training.question))
    assert {decision.kind for decision in training.decisions} == {"toss", "peg"}
    assert (training.number, len(training.counts)) == (3, 1)
    assert capsys.readouterr() == ("", "")
