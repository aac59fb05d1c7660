"""A game is the same game in the terminal's log, on the page, and after export and import."""

import io
from random import Random

import pytest

from cribopt import DiscardView, PlayView, review_log
from cribopt._cli import game_screen
from cribopt._controllers import against_computer
from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._logs.finding_games import find_games
from cribopt._logs.log_writer import LogWriter
from cribopt._logs.reader import read_logs
from cribopt._logs.row import Defaults
from cribopt._report.progress import split_of
from cribopt._rules.cards import spelled
from cribopt._rules.variant import SIX_CARD, TABLES
from tests.browsers import Browser, ask

EVERY_TABLE = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)


@pytest.fixture
def play(monkeypatch):
    """Plays in the terminal at random, with wrong claims, and undos that reach back deals."""
    monkeypatch.setattr(against_computer, "_PARTNER", "random")
    monkeypatch.setattr(game_screen, "_show_costs", lambda controller: None)

    def play(terms, log, meanwhile=lambda: None):
        controller, random = PlayController(terms), Random(terms.seed)
        undos = 0

        def answer(_, read, commands):
            nonlocal undos
            undos = undos or (random.randint(1, 6) if random.random() < 0.05 else 0)
            if controller.may_undo and undos and controller.choices.count("undo") < 15:
                undos -= 1
                commands["undo"]()
            question, undos = controller.question, 0
            if isinstance(question, DiscardView):
                meanwhile()
                return read(spelled(random.sample(question.hand, question.toss_size)))
            if isinstance(question, PlayView):
                return read(random.choice(question.legal))
            return read(random.choice(["0", "0", "1", "2", "4"]) if question else "")

        monkeypatch.setattr(game_screen, "ask", answer)
        game_screen.play_games(controller, LogWriter(log))
        return controller

    return play


def on_the_page(controller, choices):
    terms = controller.terms
    names = ("seed", "against", "target", "muggins", "score")
    same = {name: getattr(terms, name) for name in names}
    return ask("game", table=controller.variant.title, **same, choices=choices)["rows"]


def games_of(source):
    tables, _ = read_logs(source, Defaults(), None)
    ((games, notes),) = (find_games(table, Defaults()) for table in tables.values())
    return [(len(game.deals), game.won, game.score) for game in games], notes


def check_every_way(play, table, seeds, log):
    truth, here, there = [], Browser(), Browser()
    for seed in seeds:
        random = Random(seed)
        target = random.randint(31, 121)
        score = "-".join([str(target - 20)] * table.side_count) if seed % 3 == 0 else None
        terms = Terms(
            seed, "random", target=target, muggins=seed % 2 == 1, score=score, **table.options
        )
        game = play(terms, log)
        deals = sum(event.to_dict()["type"] == "dealt" for event in game.events)
        truth.append((deals, game.result.winner == 0, game.result.scores))

        # The page replays a game at each step, and it may be exported at any of them.
        early = on_the_page(game, game.choices[: random.randrange(len(game.choices))])
        if early:
            there.take(Browser(here.rows + early).export(), f"{seed}.csv")
        here = Browser(here.rows + on_the_page(game, game.choices))
        there.take(here.export(), f"{seed}.csv")
    assert games_of(log) == games_of(io.StringIO(here.export())) == (truth, [])
    assert here.games == truth
    assert (there.games, there.rows) == (truth, here.rows)
    here.take(there.export())
    assert here.rows == there.rows
    there.take(log.read_text())
    assert there.games == truth


@EVERY_TABLE
def test_games_with_undos_and_muggins_are_the_same_every_way(play, table, tmp_path):
    check_every_way(play, table, range(6), tmp_path / "log.csv")


@pytest.mark.slow
@EVERY_TABLE
@pytest.mark.parametrize("first", range(6, 106, 10))
def test_many_more_games_are_the_same_every_way(play, table, first, tmp_path):
    check_every_way(play, table, range(first, first + 10), tmp_path / "log.csv")


def test_an_undo_leaves_another_game_in_the_log_whole(play, tmp_path):
    log = tmp_path / "log.csv"
    other = play(Terms(1, "random"), tmp_path / "other.csv")
    waiting, writer = other.deals, LogWriter(log)
    game = play(Terms(2, "random"), log, lambda: waiting and writer.append(waiting.pop(0)))
    writer.append(*waiting)
    assert "undo" in game.choices
    assert [score for *_, score in games_of(log)[0]] == [other.result.scores, game.result.scores]


def test_the_page_and_review_split_a_game_with_undos_and_muggins_alike(play, tmp_path):
    log = tmp_path / "log.csv"
    game = play(Terms(7, "random", target=61, muggins=True, **SIX_CARD.options), log)
    (reviewed,) = review_log(log, jobs=1).games
    assert reviewed.muggins > 0 and reviewed.taken_back != 0
    (shown,) = Browser(on_the_page(game, game.choices)).progress()["games"]
    assert shown["errors"] == len(reviewed.mistakes)
    assert shown["split"] == split_of(reviewed)
