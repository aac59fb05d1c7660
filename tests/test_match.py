import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from cribopt import CribbageError, Game, parse_cards, play_match, rank_discards
from cribopt._arena.contestant import Seating, play_games
from cribopt._arena.duplicate import pair_seed, paired_interval
from cribopt._arena.registry import entrant
from cribopt._arena.simple import RandomPlayer, Tips, greedy_choices, tips_choice
from cribopt._rules import events as ev
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import SIX_CARD, USUAL, variant_for

BOTS = """
import sys

class Lowest:
    def discard(self, view):
        return view.hand[-2:]
    def play(self, view):
        return view.legal[0]

class Chatty(Lowest):
    '''Remembers and draws at random, and must still repeat.'''
    turns = 0
    def play(self, view):
        self.turns += 1
        print("thinking")
        return view.rng.choice(view.legal) if self.turns % 2 else view.legal[0]

class Cheat(Lowest):
    def play(self, view):
        return view.toss[0] if view.starter == "5H" else view.legal[0]

class Crash(Lowest):
    def discard(self, view):
        return view.hand[: 2 // (view.hand[0].rank < 8)]

class Leaver(Lowest):
    def play(self, view):
        sys.exit()

class Silent(Lowest):
    def play(self, view):
        pass

class Hoarder(Lowest):
    def discard(self, view):
        return view.hand[:1]

class Lazy(Lowest):
    def discard(self, view):
        yield view.hand[9]

class Fussy(Lowest):
    def __init__(self, depth):
        pass

class Half:
    def discard(self, view):
        pass
"""


@pytest.fixture(scope="module")
def bot_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "somebots.py").write_text(BOTS)
    (folder / "brokenbot.py").write_text("import no_such_library\n")
    return folder


@pytest.fixture
def bots(bot_folder, monkeypatch):
    monkeypatch.chdir(bot_folder)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize(
    ("played", "legal", "greedy", "tips"),
    [
        ("", "2 4 5 K", "K", "4"),
        ("", "5 6", "6", "6"),
        ("K", "4 5 K", "K", "K"),
        ("7", "2 8 K", "8", "8"),
        ("3 9", "2 8", "8", "8"),
        ("4 7", "6 K", "K", "6"),
        ("A", "2 4", "4", "2"),
    ],
)
def test_greedy_takes_points_and_tips_also_guards_the_count(played, legal, greedy, tips):
    play, cards = read_sequence(played, SIX_CARD), parse_cards(legal)
    assert (max(greedy_choices(play, cards)), tips_choice(play, cards)) == (greedy, tips)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_tips_makes_the_plain_exact_discard_at_any_table(players):
    (events,) = play_games(
        [Seating([entrant("tips")] * players, 1)], variant_for(players, USUAL), target=61
    )
    hand = events[1].hands[0]
    toss = next(e.cards for e in events if isinstance(e, ev.Tossed) and e.seat == 0)
    ranking = rank_discards(hand, opponent="random", pegging=False, players=players)
    assert ranking.find("dealer", toss).behind == 0
    assert max(events[-1].scores) == 61


def test_a_player_against_itself_splits_every_pair():
    match = play_match("random", "random", games=20, seed=3)
    assert (match.win_rate, match.points_per_deal, match.match_points) == (0.5, 0, 0)
    assert match.interval[0] < 0.5 < match.interval[1]


def test_the_figures_are_those_of_the_games():
    match = play_match("greedy", "random", games=8, seed=5, match_points="1/2/4")
    a, b = entrant("greedy"), entrant("random")
    wins = skunks = net = deals = worth = 0
    for pair in range(4):
        for seat, seated in enumerate(([a, b], [b, a])):
            (events,) = play_games(
                [Seating(seated, pair_seed(5, pair))], SIX_CARD, target=121, match_points="1/2/4"
            )
            end, won = events[-1], events[-1].winner == seat
            wins, skunks = wins + won, skunks + (won and end.skunk > 0)
            net += end.scores[seat] - end.scores[1 - seat]
            deals += sum(isinstance(event, ev.Dealt) for event in events)
            worth += end.match_points if won else -end.match_points
    assert (match.win_rate, match.skunk_rate, match.match_points) == (
        wins / 8,
        skunks / 8,
        worth / 8,
    )
    assert match.points_per_deal == net / deals == pytest.approx(sum(p.net for p in match.points))


def test_changing_sides_mirrors_the_result():
    one, other = (play_match(*pair, games=10) for pair in (["tips", "random"], ["random", "tips"]))
    assert one.wins == 10 - other.wins > 5
    assert (one.points_per_deal, one.skunk_rate) == (-other.points_per_deal, other.skunked_rate)


def test_neighbouring_seeds_share_no_games():
    assert len({pair_seed(seed, pair) for seed in range(20) for pair in range(20)}) == 400


@pytest.mark.parametrize("pairs", [15, 200])
def test_the_interval_covers_the_truth_95_times_in_100(pairs):
    rng, covered = Random(0), 0
    for _ in range(2000):
        results = rng.choices(range(3), [0.1, 0.6, 0.3], k=pairs)
        low, high = paired_interval(*map(results.count, range(3)))
        covered += low <= 0.6 <= high
    assert 0.93 < covered / 2000 < 0.98


def test_a_clean_sweep_still_has_an_interval():
    low, high = paired_interval(0, 0, 5)
    assert 0.5 < low < 0.9
    assert high == 1


def test_a_class_an_object_and_a_name_play_alike():
    results = [play_match(a, "greedy", games=4) for a in ("random", RandomPlayer, RandomPlayer())]
    assert len({result.points for result in results}) == 1


def test_a_bot_gives_the_same_result_for_any_jobs_and_cannot_print_into_it(run, bots):
    words = ["match", "somebots:Chatty", "random", "--games=60", "--target=61", "--format=json"]
    alone = json.loads(run(*words, "--jobs=1").stdout)
    # -P keeps the folder off the path, as it is for the installed command.
    command = [sys.executable, "-P", "-m", "cribopt", *words, "--jobs=2"]
    shared = subprocess.run(command, capture_output=True, check=True)
    assert json.loads(shared.stdout) == alone
    assert {"games", "win_rate", "interval", "skunk_rate", "points_per_deal"} <= set(alone)
    low, high = alone["points_interval"]
    assert low < alone["points_per_deal"] < high


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("Cheat", "illegal move. You do not hold"),
        ("Crash", r"crashed: ZeroDivisionError.*\(somebots.py, line \d+\)"),
        ("Leaver", "crashed: SystemExit"),
        ("Silent", "illegal move. 'None' is not a card"),
        ("Hoarder", "illegal move. Toss two cards"),
        ("Lazy", "crashed: IndexError"),
    ],
)
def test_a_bots_fault_comes_with_the_seed_that_replays_it(refused, bots, bot, said):
    line = refused("match", "random", f"somebots:{bot}", "--games=400", "--jobs=1", "--seed=4")
    assert re.search(f"somebots:{bot} .*{said}", line)
    replay = re.search(r"--games 2 --seed \d+", line)[0].split()
    assert refused("match", "random", f"somebots:{bot}", *replay) == line


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("best random", "expert, points, tips"),
        ("../x:Y random", "module:Class"),
        ("nobots:Lowest random", "no module 'nobots'"),
        ("brokenbot:Bot random", "no_such_library"),
        ("somebots:Nobody random", "no 'Nobody'"),
        ("somebots:Fussy random", "no arguments"),
        ("somebots.py:Half random", "no play method"),
        ("random random --games 7", "Use 8"),
        ("random random --games 0", "whole number from 2"),
        ("random random --games 100000000000", "whole number from 2"),
        ("random random --score 121-0", "from 0 to 120"),
        ("random random --score 98-104 --players 3", "not a score for three"),
        ("random random --jobs 0", "jobs"),
        ("random random --match-points 2/3", "2/3/3"),
    ],
)
def test_match_refuses_in_one_line(refused, bots, words, said):
    assert said in refused("match", *words.split())


def test_the_library_keeps_a_bots_own_exception():
    class Crash(RandomPlayer):
        def play(self, view):
            raise KeyError("plan")

    with pytest.raises(CribbageError, match="Crash crashed") as caught:
        play_match(Crash, "random", games=2)
    assert isinstance(caught.value.__cause__, KeyError)


def test_the_report_gives_the_win_rate_first_and_fits(run):
    lines = run("match", "tips", "random", "--games", 10).stdout.splitlines()
    assert re.fullmatch(r"tips won [\d.]+% of 10 games against random\.", lines[0])
    assert max(map(len, lines)) <= 80
    header, row = run("match", "tips", "random", "--games=2", "--format=csv").stdout.splitlines()
    assert dict(zip(header.split(","), row.split(","), strict=True))["games"] == "2"


def test_games_that_are_played_together_are_those_played_alone():
    seatings = [Seating([entrant("expert"), entrant("points")], seed) for seed in range(4)]
    alone = [play_games([each], SIX_CARD, target=61)[0] for each in seatings]
    assert play_games(seatings, SIX_CARD, target=61) == alone


class Witness(RandomPlayer):
    """Notes its role and the scores at its first toss of each game."""

    def __init__(self, seen):
        self.seen, self.is_new = seen, True

    def discard(self, view):
        if self.is_new:
            self.seen.append((view.seat, view.scores))
        self.is_new = False
        return super().discard(view)


@pytest.mark.parametrize(
    ("score", "players", "starts"),
    [
        ("98*-104", 2, [(1, (98, 104)), (0, (104, 98))]),
        ("98-104*", 2, [(1, (104, 98)), (0, (98, 104))]),
        ("90-100*-110", 3, [(2, (100, 110, 90)), (0, (110, 90, 100)), (1, (90, 100, 110))]),
    ],
)
def test_every_game_starts_at_the_score_and_a_has_each_side_of_it(score, players, starts):
    seen, games = [], 4 * players
    match = play_match(lambda: Witness(seen), "random", games=games, players=players, score=score)
    assert seen == starts * 4
    assert match.score[match.first_dealer] == starts[0][1][0]


def test_a_score_without_a_star_is_cut_for_once_a_pack():
    seen = []
    match = play_match(lambda: Witness(seen), "random", games=20, score=(98, 104))
    assert set(zip(seen[::2], seen[1::2], strict=True)) == {
        ((1, (98, 104)), (0, (104, 98))),
        ((1, (104, 98)), (0, (98, 104))),
    }
    assert (match.score, match.first_dealer) == ((98, 104), None)


def test_the_points_that_a_game_starts_with_are_not_counted():
    match = play_match("greedy", "random", games=20, score="120-120")
    assert match.deals == 20
    assert sum(part.a for part in match.points) == pytest.approx(match.win_rate)
    assert match.points_per_deal == pytest.approx(2 * match.win_rate - 1)


@pytest.mark.parametrize("variant", ["six-card", "five-card"])
def test_a_match_from_no_score_is_the_usual_one(variant):
    usual, level = (
        play_match("greedy", "random", games=4, variant=variant, score=score)
        for score in (None, "0-0")
    )
    assert usual == replace(level, score=None)


def test_the_report_says_where_the_games_started(run):
    words = ["match", "tips", "random", "--games=2", "--score=110-115*"]
    assert "start at 110-115*." in run(*words).stdout
    assert ",110-115,1," in run(*words, "--format=csv").stdout


def test_a_game_takes_names_classes_and_objects_alike():
    results = {
        Game(seed=3, target=61).run(players)
        for players in (["random", "Tips"], [RandomPlayer, Tips], [RandomPlayer(), Tips()])
    }
    assert len(results) == 1
    replayed = Game.replay(Game(seed=3, target=61).events)
    assert {replayed.run(["random", "tips"])} == results


@pytest.mark.parametrize(
    ("players", "said"),
    [
        (["tips", "best"], "'best' is not a player"),
        ("tips", "Give a list"),
        (["tips"], "2 seats"),
        (["tips", None], "no discard method"),
    ],
)
def test_a_game_refuses_players_before_any_move(players, said):
    game = Game(seed=1)
    with pytest.raises(CribbageError, match=said):
        game.run(players)
    assert game.events == Game(seed=1).events
