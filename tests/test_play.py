import csv
import io
import re
import sys

import pytest

from cribopt import Game, review_log, score_hand, score_play
from cribopt._arena.simple import RandomPlayer
from cribopt._cli.prompts import Quit, ask
from cribopt._controllers.questions import read_claim
from cribopt._logs.from_game import logged_deals
from cribopt._report.commentary import Commentary
from cribopt._report.hints import hint_line
from cribopt._report.text_board import board
from cribopt._rules import events as ev
from cribopt._rules.cards import pretty
from cribopt._rules.notation import parse_cards, without
from cribopt._rules.position import Pegs
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import SIX_CARD

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

QUESTION = r"(You hold ([^.\r\n]+)\. ([^\r\n]+)|Your count|Your points[ ,][^\r\n]+ \[0\]): $"


class Terminal:
    """Sits at `cribopt play`, and always takes the lowest cards."""

    def __init__(self, *words):
        import pexpect

        command = ["-m", "cribopt", "play", *map(str, words)]
        self.child = pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=300)
        self.child.delaybeforesend = None
        self.screen = ""

    def question(self):
        """The next question, or `None` once the program has ended."""
        ended = self.child.expect([QUESTION, self.child.delimiter])
        self.screen += (self.child.before + ("" if ended else self.child.after)).replace("\r", "")
        if ended:
            self.child.close()
        return None if ended else self.child.match

    def play(self, until=lambda screen: False, count=lambda screen: 0):
        while (asked := self.question()) and not until(self.screen):
            if asked[2]:
                answer = " ".join(asked[2].split()[: 2 if "Toss two" in asked[3] else 1])
            else:
                answer = count(self.screen) if asked[1] == "Your count" else ""
            self.child.sendline(str(answer))
        return self.screen


def rows_of(log):
    return list(csv.DictReader(log.read_text().splitlines()))


@on_a_terminal
def test_a_whole_game_against_the_expert_is_logged_and_graded(tmp_path):
    log = tmp_path / "deals.csv"
    terminal = Terminal("--seed", 1, "--target", 61, "--log", log)
    screen = terminal.play()
    assert terminal.child.exitstatus == 0
    assert re.search(r"Computer wins, 61 to \d+, for [23] match points", screen)
    assert "Costliest errors" in screen
    assert max(map(len, screen.splitlines())) <= 80

    rows = rows_of(log)
    assert len(rows) == len(re.findall(r"^Deal \d+\.", screen, re.MULTILINE))
    for row in rows:
        assert f"You hold {pretty(parse_cards(row['cards']))}." in screen
        assert f"You {row['my_score']}, Computer {row['opp_score']}." in screen
    review = review_log(log, jobs=1)
    assert (len(review.deals), review.errors) == (len(rows), ())


@on_a_terminal
def test_ctrl_c_is_quiet_and_loses_no_finished_deal(tmp_path):
    log = tmp_path / "deals.csv"
    terminal = Terminal("--against", "random", "--seed", 2, "--log", log)
    terminal.play(until=lambda screen: "Deal 3." in screen)
    assert [len(score_play(row["played"]).plays) for row in rows_of(log)] == [8, 8]
    terminal.child.sendintr()
    assert terminal.question() is None
    assert terminal.child.exitstatus == 130
    assert "Traceback" not in terminal.screen


@pytest.mark.slow
@on_a_terminal
def test_three_play_two_games_for_match_points():
    words = ["--players", 3, "--games", 2, "--target", 61, "--match-points", "1/5/5", "--seed", 3]
    screen = Terminal(*words).play()
    assert "Playing three-handed to 61 against expert" in screen
    totals = dict.fromkeys(["You", "Left", "Right"], 0)
    for winner, worth in re.findall(r"(\w+) wins?, 61 to \d+ and \d+, for (\d) match", screen):
        totals[winner] += int(worth)
    assert sum(totals.values()) in (2, 6, 10)
    *_, result, suggestion = screen.split("\n\n")
    assert result.endswith("You {You}, Left {Left}, Right {Right}.".format(**totals))
    assert suggestion.endswith("closest match.\nTry cribopt play --against novice\n")
    assert len(set(re.findall(r"Deal 1\. (\w+)", screen))) == 2


@pytest.mark.slow
@on_a_terminal
def test_partners_play_muggins():
    def one_short(screen):
        last = re.search(r"Your (hand|crib): (.*), with (.*)\.\nYour count: $", screen)
        return max(score_hand(last[2], last[3], crib=last[1] == "crib").total - 1, 0)

    screen = Terminal("--players", 4, "--muggins", "--target", 61, "--seed", 4).play(
        count=one_short
    )
    assert re.search(r"You missed 1 point\. Fifteen two.*\nMuggins! Left takes one\.", screen)
    assert re.search(r"(They|You and Partner) win, 61 to", screen)


def test_a_mistyped_card_asks_again_and_end_of_input_is_quiet(run):
    result = run("play", "--players=3", "--seed=1", stdin=b"ZZ\n\n\xff\n2 3\nhelp\nboard\n")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.count("Toss one to") == 7
    assert "'ZZ' is not a card" in result.stdout
    assert result.stdout.count("You 0, Left 0, Right 0.") == 2


@pytest.mark.parametrize("players", [2, 4])
def test_following_the_hints_is_legal_and_no_mistake(run, monkeypatch, players):
    def follow_the_hint(question, read, commands):
        if len(given) == 6:  # One deal, and the next toss.
            raise Quit
        commands["hint"]()
        return read(re.match(r"Hint: (?:toss|lay) (.*?)(?: and keep| \(|,)", given[-1])[1])

    def recorded(hint):
        given.append(hint_line(hint))
        return given[-1]

    given = []
    monkeypatch.setattr("cribopt._cli.game_screen.ask", follow_the_hint)
    monkeypatch.setattr("cribopt._cli.game_screen.hint_line", recorded)
    printed = run("play", "--against=greedy", f"--players={players}", "--seed=5").stdout
    assert printed.count("Hint:") == 6
    assert "You made no mistakes." in printed


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--players 3 --variant five-card", "is for two"),
        ("--against tips --log other.csv", "first line"),
        ("--against nobody", "not a player"),
        ("--games 0", "--games"),
        ("--match-points 2", "2/3/3"),
    ],
)
def test_play_refuses_before_it_deals(refused, tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.csv").write_text("name,age\n")
    assert said in refused("play", *words.split())
    assert (tmp_path / "other.csv").read_text() == "name,age\n"


def test_q_is_a_queen_and_quit_quits(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("q\n" + "5" * 9000 + "\n30\nnineteen\nQuit\n7\n"))
    assert ask("Card:", parse_cards) == ("Q",)
    assert ask("Count:", read_claim) == 19
    assert capsys.readouterr().out.count("is not a count") == 2
    with pytest.raises(Quit):
        ask("Count:", read_claim)


def test_pegs_leapfrog_on_the_board():
    pegs = Pegs().moved_to(58).moved_to(62).moved_to(91)
    lines = board([("You", pegs), ("Them", Pegs(121, 1))], 121).splitlines()
    mine, theirs = (re.sub("[ |]", "", lines[at][6:] + lines[at + 3][6:]) for at in (1, 2))
    assert (len(mine), mine.index("○") + 1, mine.index("●") + 1) == (121, 62, 91)
    assert (theirs[0], theirs[-1]) == ("○", "●")
    assert "|●" in lines[4]
    assert max(map(len, lines)) <= 80


def test_the_commentary_keeps_hidden_cards_hidden():
    game = Game(seed=0, packs=["KC KD QC TD 2C 2D 5C 5D 5H JS 9C 9D JH"], muggins=True)
    game.discard("2C 2D"), game.discard("9C 9D"), game.play("KC"), game.claim(), game.play("5C")
    commentary = Commentary(game.events[0])
    assert commentary.tell(game.events).splitlines()[-4:] == [
        "The starter is J♥.",
        "You take two for his heels. [You 2]",
        "Computer lays K♣: ten.",
        "You lay 5♣: fifteen.",
    ]
    assert commentary.tell(game.claim(2)) == "Right. Fifteen for two. [You 4]\n"


@pytest.mark.parametrize("seed", range(12))
def test_every_deal_of_a_game_can_be_read_back_from_its_log_row(seed):
    game = Game(seed=seed, target=61)
    game.run([RandomPlayer()] * 2)
    deals = list(logged_deals(game.events, 0))
    assert len(deals) == sum(isinstance(event, ev.Dealt) for event in game.events)
    mine = []
    for deal in deals:
        seat, keep = int(deal.role == "dealer"), without(deal.cards, deal.toss)
        mine += read_sequence(deal.played, SIX_CARD, seat=seat, keep=keep).laid_by(seat)
    assert mine == [e.card for e in game.events if isinstance(e, ev.Laid) and e.seat == 0]


def test_why_explains_the_hint_or_the_last_choice_and_undo_takes_it_back(run, tmp_path):
    position = ("--cards", "5H 5S JD 4C 6H KS", "--score", "110-112", "--pone", "--seed", 3)
    typed = "hint\nwhy\n5 5\nwhy\nundo\nJ K\nwhy\nquit\n"
    text = run("play", *position, "--log", tmp_path / "a.csv", stdin=typed).stdout
    assert " ".join(text.split()).count("46 of 46 cuts put you out") == 3
    assert "You tossed 5♥ 5♠. A blunder." in text
    assert "You take back 5♥ 5♠." in text
    assert "You tossed J♦ K♠. That was best." in text
    assert [deal.toss for deal in review_log(tmp_path / "a.csv").deals] == [("5H", "5S")]


@pytest.mark.parametrize(
    "words", [("--cards", "5H 5S"), ("--score", "121-3"), ("--score", "3*-4", "--pone")]
)
def test_a_position_that_cannot_be_is_refused(refused, words):
    assert refused("play", *words).startswith("Error")


def test_the_last_choice_of_a_position_may_be_explained_and_taken_back(run, tmp_path):
    position = ("--score", "117-119", "--pone", "--cards", "A 2 4 7 9 K", "--seed", 1)
    log, typed = tmp_path / "a.csv", "9 K\n7\nwhy\nundo\nquit\n"
    for _ in range(2):
        text = run("play", *position, "--log", log, stdin=typed).stdout
    assert text.index("wins") < text.index("You laid 7") < text.index("You take back 7")
    assert [game.result for game in review_log(log).games] == [0, 0]


def test_a_game_that_muggins_decides_is_reviewed_as_it_ended(run, tmp_path):
    position = ("--score", "110-115", "--pone", "--cards", "5 5 J 4 6 K", "--seed", 1)
    typed = "J K\n" + "4\n5\n6\n0\n" * 30
    run(
        "play",
        *position,
        "--against",
        "tips",
        "--muggins",
        "--log",
        tmp_path / "a.csv",
        stdin=typed,
    )
    review = review_log(tmp_path / "a.csv")
    assert [game.result for game in review.games] == [0]
    assert review.games[0].muggins == pytest.approx(0.058, abs=0.005)
    assert review.notes == ()
